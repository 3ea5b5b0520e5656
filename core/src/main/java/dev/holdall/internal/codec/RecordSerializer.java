package dev.holdall.internal.codec;

import static java.lang.invoke.MethodType.methodType;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.types.Handles;
import dev.holdall.internal.types.Property;
import dev.holdall.internal.types.TypeModel;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A record: its components in order, with no tag or box where the declared type says enough. The JVM lets only the
 * canonical constructor fill a record, so that runs a second time for the copy, and each write checks that a second run
 * changes nothing. The JIT removes that check where the constructor only stores its arguments.
 */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // called through method handles, all with the same arguments
final class RecordSerializer extends TypeSerializer {
    /** How many records of a class get the costly check. A constructor that alters its arguments does so at once. */
    private static final int TRIALS = 16;

    /** Up to this many bytes, that check runs on a copy, so that it cannot alter the user's record. */
    private static final int MAX_TRIAL_COPY = 1 << 20;

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private final TypeModel type;
    private final MethodHandle writer;
    private final MethodHandle reader;
    /** Passes a record's components to the constructor. */
    private final MethodHandle copier;
    /** Takes a record and the codec, and throws if a copy differs. In one handle, the JIT need not build the copy. */
    private final MethodHandle checker;

    private final AtomicInteger trialsLeft;

    private RecordSerializer(TypeModel type) {
        super(hasParts(type, true));
        this.type = type;
        this.trialsLeft = new AtomicInteger(hasParts(type, false) ? TRIALS : 0);
        this.writer = type.deconstructor(List.of(Codec.class, Output.class), i -> writer(type.property(i)));
        this.reader =
                type.constructor(methodType(Object.class, Codec.class, Input.class), i -> reader(type.property(i)));
        this.copier = MethodHandles.catchException(
                type.constructor(
                        methodType(Object.class, Object.class),
                        i -> type.property(i).getter()),
                RuntimeException.class,
                Handles.method(LOOKUP, RecordSerializer.class, "refuse", Object.class, RuntimeException.class)
                        .bindTo(this));
        this.checker = MethodHandles.foldArguments(
                MethodHandles.permuteArguments(
                        type.deconstructor(List.of(Object.class, Codec.class), i -> comparer(type.property(i))),
                        methodType(void.class, Object.class, Object.class, Codec.class),
                        1,
                        0,
                        2),
                copier);
    }

    static TypeSerializer of(Class<?> type) {
        try {
            return new RecordSerializer(TypeModel.of(type));
        } catch (IllegalArgumentException closed) {
            return Fields.closed(type, type);
        }
    }

    /** Whether a component may be mutable. A constructor has no way to alter one that it knows only as an object. */
    private static boolean hasParts(TypeModel type, boolean orObjects) {
        for (Property property : type.properties()) {
            if (!Fields.isLeaf(property.erasure()) && (orObjects || property.erasure() != Object.class)) {
                return true;
            }
        }
        return false;
    }

    @Override
    void write(Codec codec, Output out, Object record) {
        try {
            long start = out.total();
            writer.invokeExact(record, codec, out);
            if (codec.checks()) {
                if (trialsLeft.get() > 0) {
                    checkLeavesArgumentsAlone(codec, record, out.total() - start);
                }
                checker.invokeExact(record, codec);
            }
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @Override
    Object read(Codec codec, Input in) {
        try {
            return (Object) reader.invokeExact(codec, in);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    private void checkLeavesArgumentsAlone(Codec codec, Object record, long size) throws Throwable {
        trialsLeft.decrementAndGet();
        Object subject = record;
        if (size <= MAX_TRIAL_COPY) {
            try {
                subject = read(new Codec(codec.classes()), new Input(codec.bytes(record)), Object.class);
            } catch (RuntimeException cycle) {
                // The record may still read well from where the whole value starts.
                codec.requestReadBack();
                return;
            }
        }
        long before = codec.checksum(subject);
        copier.invoke(subject);
        if (codec.checksum(subject) != before) {
            throw refusal("modifies its arguments", null);
        }
    }

    private Object refuse(RuntimeException e) {
        throw refusal("refuses the record's own components (" + e + ")", e);
    }

    private Refusal refusal(String fault, @Nullable Throwable cause) {
        return new Refusal(
                type.type(),
                "a copy has to go through the canonical constructor, which " + fault
                        + ". Move that code to a static factory method",
                cause);
    }

    /** The type that a component is written as: a long, a double, a float, a string or an object. */
    private static Class<?> carrier(Property property) {
        Class<?> type = property.erasure();
        return type == String.class || type == float.class ? type : Handles.widened(type);
    }

    /** The serializer of a component that is a record of leaves, and so is never shared or a part of itself. */
    private static @Nullable RecordSerializer flat(Class<?> type) {
        return type.isRecord()
                        && Arrays.stream(type.getRecordComponents()).allMatch(part -> Fields.isLeaf(part.getType()))
                        && TypeSerializer.of(type) instanceof RecordSerializer flat
                ? flat
                : null;
    }

    private static MethodHandle writer(Property property) {
        Class<?> carrier = carrier(property);
        RecordSerializer flat = flat(property.erasure());
        MethodHandle write = flat == null
                ? Handles.function(LOOKUP, "put", void.class, String.class, carrier, Codec.class, Output.class)
                : Handles.method(
                                LOOKUP,
                                RecordSerializer.class,
                                "writeNullable",
                                void.class,
                                String.class,
                                carrier,
                                Codec.class,
                                Output.class)
                        .bindTo(flat);
        return cast(write.bindTo(property.name()), 0, property);
    }

    private static MethodHandle reader(Property property) {
        Class<?> carrier = carrier(property);
        RecordSerializer flat = flat(property.erasure());
        MethodHandle read = flat == null
                ? Handles.function(
                        LOOKUP,
                        carrier.getSimpleName().toLowerCase(Locale.ROOT) + "Of",
                        carrier,
                        Codec.class,
                        Input.class)
                : Handles.method(LOOKUP, RecordSerializer.class, "readNullable", Object.class, Codec.class, Input.class)
                        .bindTo(flat);
        return MethodHandles.explicitCastArguments(read, read.type().changeReturnType(property.erasure()));
    }

    private MethodHandle comparer(Property property) {
        Class<?> carrier = Handles.widened(property.erasure());
        MethodHandle compare = MethodHandles.insertArguments(
                Handles.method(
                        LOOKUP,
                        RecordSerializer.class,
                        "compare",
                        void.class,
                        String.class,
                        carrier,
                        carrier,
                        Codec.class),
                0,
                this,
                property.name());
        return MethodHandles.filterArguments(cast(cast(compare, 0, property), 1, property), 1, property.getter());
    }

    private static MethodHandle cast(MethodHandle handle, int parameter, Property property) {
        return MethodHandles.explicitCastArguments(
                handle, handle.type().changeParameterType(parameter, property.erasure()));
    }

    private static void put(String name, long value, Codec codec, Output out) {
        out.writeVarLong(value, false);
    }

    private static void put(String name, double value, Codec codec, Output out) {
        out.writeLong(Double.doubleToRawLongBits(value));
    }

    private static void put(String name, float value, Codec codec, Output out) {
        out.writeInt(Float.floatToRawIntBits(value));
    }

    static void put(String name, @Nullable Object value, Codec codec, Output out) {
        try {
            codec.write(out, value);
        } catch (Refusal refusal) {
            throw refusal.in(name);
        }
    }

    private static void put(String name, @Nullable String value, Codec codec, Output out) {
        StringSerializer.writeNullable(out, value);
    }

    private void writeNullable(String name, @Nullable Object record, Codec codec, Output out) {
        out.writeBoolean(record != null);
        try {
            if (record != null) {
                write(codec, out, record);
            }
        } catch (Refusal refusal) {
            throw refusal.in(name);
        }
    }

    private @Nullable Object readNullable(Codec codec, Input in) {
        return in.readBoolean() ? read(codec, in) : null;
    }

    private static @Nullable Object objectOf(Codec codec, Input in) {
        return codec.read(in);
    }

    private static @Nullable String stringOf(Codec codec, Input in) {
        return StringSerializer.readNullable(in);
    }

    private static long longOf(Codec codec, Input in) {
        return in.readVarLong(false);
    }

    private static double doubleOf(Codec codec, Input in) {
        return Double.longBitsToDouble(in.readLong());
    }

    private static float floatOf(Codec codec, Input in) {
        return Float.intBitsToFloat(in.readInt());
    }

    private void compare(String name, long first, long again, Codec codec) {
        requireSame(name, first == again);
    }

    private void compare(String name, double first, double again, Codec codec) {
        requireSame(name, Double.compare(first, again) == 0);
    }

    private void compare(String name, @Nullable Object first, @Nullable Object again, Codec codec) {
        requireSame(name, Objects.deepEquals(first, again) || Arrays.equals(codec.bytes(first), codec.bytes(again)));
    }

    private void requireSame(String name, boolean same) {
        if (!same) {
            throw refusal("changes \"" + name + "\" again", null);
        }
    }
}
