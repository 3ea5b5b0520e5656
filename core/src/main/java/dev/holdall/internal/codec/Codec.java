package dev.holdall.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.spi.Entry;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as bytes, and reads back copies that behave as the originals did.
 *
 * <p>A codec is cheap to make, and serves one thread at a time. Each value stands alone: any codec on the same
 * {@link ClassTable}, or on a later copy of it, reads it, in any order. Within a value, shared objects stay shared and
 * cycles stay cycles. Reading never changes the input's buffer, so threads can share one.
 */
public final class Codec {
    // Kryo gives the streams and nothing more. Its object serializers drop transient fields, ignore readResolve and the
    // fields of a collection's subclass, and make Java 24 and later print a warning as soon as a Kryo is created.

    private static final int NULL = 0;
    private static final int STRING = 1;
    private static final int LONG = 2;
    private static final int INTEGER = 3;
    private static final int DOUBLE = 4;
    private static final int TRUE = 5;
    private static final int FALSE = 6;
    private static final int SEEN = 7;
    private static final int INSTANT = 8;
    private static final int ENTRY = 9;
    private static final int FIRST_CLASS = 10;

    /** Well short of what overflows a default stack, so that what was written can also be read. */
    private static final int MAX_DEPTH = 1200;

    private final ClassTable classes;
    /** False in the codecs that make the trial copies for another's checks. */
    private final boolean checks;

    /** Most codecs write values of one class, which this spares the look-up. */
    private ClassTable.@Nullable Slot firstSlot;

    // The rest is the state of the value at hand.
    private final ReferenceTable seen = new ReferenceTable();
    private int depth;
    private int reading;
    private boolean needsReadBack;
    private JavaSerializer.@Nullable Out javaOut;
    private JavaSerializer.@Nullable In javaIn;

    public Codec(ClassTable classes) {
        this(classes, true);
    }

    private Codec(ClassTable classes, boolean checks) {
        this.classes = classes;
        this.checks = checks;
    }

    /**
     * Appends one value. After a failure, the output ends in a part of it and the codec is fit for another.
     *
     * @throws IllegalArgumentException if the value could not be read back as it is; names the class, the field and the
     *     fix
     */
    public void write(Output out, @Nullable Object value) {
        if (value == null) {
            out.writeByte(NULL);
        } else if (value instanceof String text) {
            out.writeByte(STRING);
            StringSerializer.write(out, text);
        } else if (value instanceof Long number) {
            out.writeByte(LONG);
            out.writeVarLong(number, false);
        } else if (value instanceof Integer number) {
            out.writeByte(INTEGER);
            out.writeVarInt(number, false);
        } else if (value instanceof Double number) {
            out.writeByte(DOUBLE);
            out.writeDouble(number);
        } else if (value instanceof Boolean truth) {
            out.writeByte(truth ? TRUE : FALSE);
        } else if (value instanceof Instant time) {
            out.writeByte(INSTANT);
            out.writeLong(time.getEpochSecond());
            out.writeVarInt(time.getNano(), true);
        } else if (depth > 0) {
            writeObject(out, value);
        } else if (value instanceof Entry<?, ?> entry) {
            // An operation's own wrapper, around two values that each stand alone.
            out.writeByte(ENTRY);
            write(out, entry.key());
            write(out, entry.value());
        } else {
            writeRoot(out, value);
        }
    }

    /** Adds one to a positive {@code Long} that was written at this offset, unless that would take another byte. */
    public static boolean increment(byte[] bytes, int at) {
        // After the tag comes twice the number, in seven bits.
        int doubled = (bytes[at + 1] & 0xFF) + 2;
        if (doubled <= Byte.MAX_VALUE) {
            bytes[at + 1] = (byte) doubled;
        }
        return doubled <= Byte.MAX_VALUE;
    }

    /** Reads the next value. */
    public @Nullable Object read(Input in) {
        // A tag of one byte is read as such, since Kryo's varints are slow near the end of their input.
        int tag = in.readByte();
        if (tag < 0) {
            tag = (tag & 0x7F) | in.readVarInt(true) << 7;
        }
        return switch (tag) {
            case NULL -> null;
            case STRING -> StringSerializer.read(in);
            case LONG -> Long.valueOf(in.readVarLong(false));
            case INTEGER -> Integer.valueOf(in.readVarInt(false));
            case DOUBLE -> Double.valueOf(in.readDouble());
            case TRUE -> true;
            case FALSE -> false;
            case INSTANT -> Instant.ofEpochSecond(in.readLong(), in.readVarInt(true));
            case ENTRY -> new Entry<@Nullable Object, @Nullable Object>(read(in), read(in));
            case SEEN -> seen.get(in.readVarInt(true));
            default -> depth == 0 ? readRoot(in, tag) : readObject(in, tag);
        };
    }

    /**
     * Appends a number that stands for something that many values share, such as a schema. The class table holds the
     * constant itself, which must be immutable and have an {@code equals}.
     */
    public void writeConstant(Output out, Serializable constant) {
        out.writeVarInt(classes.constants().number(constant), true);
    }

    /** Reads what {@link #writeConstant} wrote. */
    public Serializable readConstant(Input in) {
        return classes.constants().get(in.readVarInt(true));
    }

    /** For serializers: whether an object is one of the value at hand that has been written in full. */
    public boolean hasWritten(Object object) {
        int number = seen.find(object);
        return number >= 0 && !seen.isOpen(number);
    }

    private void writeRoot(Output out, Object value) {
        try {
            writeObject(out, value);
            if (needsReadBack && checks) {
                checkReadsBack(value);
            }
        } catch (Refusal refusal) {
            throw refusal.within(value);
        } catch (StackOverflowError e) {
            throw tooDeep(value).within(value);
        } finally {
            reset();
        }
    }

    private void writeObject(Output out, Object value) {
        ClassTable.Slot slot = firstSlot;
        if (slot == null || slot.type() != value.getClass()) {
            slot = classes.slot(value.getClass());
            if (firstSlot == null) {
                firstSlot = slot;
            }
        }
        TypeSerializer serializer = slot.serializer();
        int number = -1;
        if (serializer.isTracked()) {
            number = seen.find(value);
            if (number >= 0) {
                needsReadBack |= seen.isOpen(number);
                out.writeByte(SEEN);
                out.writeVarInt(number, true);
                return;
            }
            number = seen.open(value);
        }
        if (++depth > MAX_DEPTH) {
            throw tooDeep(value);
        }
        out.writeVarInt(FIRST_CLASS + slot.id(), true);
        serializer.write(this, out, value);
        depth--;
        if (number >= 0) {
            seen.close(number);
        }
    }

    private static Refusal tooDeep(Object value) {
        return new Refusal(value.getClass(), "its objects are nested too deeply. Keep a long chain in a List");
    }

    private @Nullable Object readRoot(Input in, int tag) {
        try {
            return readObject(in, tag);
        } finally {
            reset();
        }
    }

    private @Nullable Object readObject(Input in, int tag) {
        TypeSerializer serializer = classes.slot(tag - FIRST_CLASS).serializer();
        Object value;
        depth++;
        if (serializer.isTracked()) {
            int outer = reading;
            int number = seen.reserve();
            reading = number;
            value = serializer.read(this, in);
            seen.set(number, value);
            reading = outer;
        } else {
            value = serializer.read(this, in);
        }
        depth--;
        return value;
    }

    private void reset() {
        seen.clear();
        depth = 0;
        needsReadBack = false;
        javaOut = null;
        javaIn = null;
    }

    /** Reads a value back at once, while a failure can still be blamed on the step that made the value. */
    private void checkReadsBack(Object value) {
        Codec trial = new Codec(classes, false);
        Input in = new Input(bytes(value));
        try {
            trial.readObject(in, in.readVarInt(true));
            for (Object part : trial.seen.all()) {
                Set<?> set = part instanceof Map<?, ?> map ? map.keySet() : part instanceof Set<?> keys ? keys : null;
                // An element that was inserted while its own fields were still being read may be in the wrong bucket.
                if (set != null && !set.stream().allMatch(set::contains)) {
                    throw new IllegalStateException("a set or map in a cycle loses its keys");
                }
            }
        } catch (RuntimeException | StackOverflowError e) {
            throw new Refusal(
                    value.getClass(),
                    "it cannot be read back (" + e
                            + "). Replace a reference that closes a cycle by an id, or fix the class's serialization methods",
                    e);
        }
    }

    /** For serializers: makes the object being read known before its parts are, as they may point back to it. */
    <T> T created(T object) {
        seen.set(reading, object);
        return object;
    }

    /** For serializers: the value being written might not be readable, so read it back as a check. */
    void requestReadBack() {
        needsReadBack = true;
    }

    boolean checks() {
        return checks;
    }

    /** For checks: a part's bytes, as a value of its own. */
    byte[] bytes(@Nullable Object part) {
        Output out = new Output(64, -1);
        trial().write(out, part);
        return out.toBytes();
    }

    /** For checks: a checksum of a part's bytes, which takes no memory however large the part is. */
    long checksum(Object part) {
        CRC32 sum = new CRC32();
        Output out = new Output(new CheckedOutputStream(OutputStream.nullOutputStream(), sum));
        trial().write(out, part);
        out.flush();
        return sum.getValue();
    }

    private Codec trial() {
        Codec trial = new Codec(classes, false);
        trial.depth = Math.max(depth, 1);
        return trial;
    }

    ClassTable classes() {
        return classes;
    }

    JavaSerializer.Out javaOut(Output out) throws IOException {
        if (javaOut == null) {
            javaOut = new JavaSerializer.Out(this, out);
        }
        return javaOut;
    }

    JavaSerializer.In javaIn(Input in) throws IOException {
        if (javaIn == null) {
            javaIn = new JavaSerializer.In(this, in);
        }
        return javaIn;
    }
}
