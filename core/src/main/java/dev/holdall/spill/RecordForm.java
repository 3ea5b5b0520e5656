package dev.holdall.spill;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.engine.RecordClass;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A record: its components in order. The JVM lets only the canonical constructor fill a record, so that runs a second
 * time for the copy. If it has code of its own, each write first checks that a second run changes nothing.
 */
final class RecordForm extends Form {
    /** How many records of a class get the costly check. A constructor that alters its arguments does so at once. */
    private static final int TRIALS = 16;

    private final RecordClass type;
    private final boolean plain;
    private final AtomicInteger trialsPassed = new AtomicInteger();

    private RecordForm(RecordClass type) {
        super(!isFlat(type));
        this.type = type;
        this.plain = type.hasPlainConstructor();
    }

    static Form of(Class<?> type) {
        try {
            return new RecordForm(RecordClass.of(type));
        } catch (IllegalArgumentException closed) {
            return Fields.closed(type, type);
        }
    }

    private static boolean isFlat(RecordClass type) {
        for (int i = 0; i < type.size(); i++) {
            if (!Fields.isLeaf(type.component(i).getType())) {
                return false;
            }
        }
        return true;
    }

    @Override
    void write(Codec codec, Output out, Object record) {
        for (int i = 0; i < type.size(); i++) {
            try {
                codec.write(out, type.get(record, i));
            } catch (Refusal refusal) {
                throw refusal.in(type.component(i).getName());
            }
        }
        if (!plain && codec.checks()) {
            checkConstructor(codec, record);
        }
    }

    @Override
    Object read(Codec codec, Input in) {
        @Nullable Object[] parts = new Object[type.size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = codec.read(in);
        }
        return type.create(parts);
    }

    private void checkConstructor(Codec codec, Object record) {
        @Nullable Object[] parts = new Object[type.size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = type.get(record, i);
        }
        if (isTracked() && trialsPassed.get() < TRIALS) {
            checkLeavesArgumentsAlone(codec, parts);
            trialsPassed.incrementAndGet();
        }
        Object again = create(parts);
        for (int i = 0; i < parts.length; i++) {
            Object part = type.get(again, i);
            if (!Objects.deepEquals(parts[i], part) && !Arrays.equals(codec.bytes(parts[i]), codec.bytes(part))) {
                throw refusal("changes \"" + type.component(i).getName() + "\" again", null);
            }
        }
    }

    private void checkLeavesArgumentsAlone(Codec codec, @Nullable Object[] parts) {
        Object[] copies;
        try {
            copies = read(new Codec(codec.classes()), new Input(codec.bytes(parts)), Object[].class);
        } catch (RuntimeException cycle) {
            // These parts may still read well from where the whole value starts.
            codec.doubt();
            return;
        }
        byte[] before = codec.bytes(copies);
        create(copies);
        if (!Arrays.equals(before, codec.bytes(copies))) {
            throw refusal("alters what it is given", null);
        }
    }

    private Object create(@Nullable Object[] parts) {
        try {
            return type.create(parts);
        } catch (RuntimeException e) {
            throw refusal("refuses the record's own components (" + e + ")", e);
        }
    }

    private Refusal refusal(String fault, @Nullable Throwable cause) {
        return new Refusal(
                type.type(),
                "a copy has to pass the canonical constructor, which " + fault
                        + ". Move that code to a static factory method",
                cause);
    }
}
