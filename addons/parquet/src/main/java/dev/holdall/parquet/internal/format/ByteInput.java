package dev.holdall.parquet.internal.format;

import static dev.holdall.parquet.internal.format.Checks.check;
import static dev.holdall.parquet.internal.format.Checks.damaged;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads little-endian values from a range of an array, and never beyond it. */
public class ByteInput {
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    protected byte[] bytes;
    protected int position;
    protected int limit;

    public ByteInput(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.position = from;
        this.limit = to;
    }

    public ByteInput(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    /** The array that the last {@link #take} pointed into. */
    public final byte[] array() {
        return bytes;
    }

    public long remaining() {
        return (long) limit - position;
    }

    /** Passes over {@code length} bytes, and gives their offset in {@link #array}. */
    public final int take(long length) {
        if (length < 0 || length > limit - position) {
            check(length >= 0 && length <= remaining(), "a size points beyond the end of its data");
            refill(length);
        }
        int offset = position;
        position += (int) length;
        return offset;
    }

    /** Brings so many of the {@link #remaining} bytes into the array, for an input that holds only some. */
    protected void refill(long length) {}

    /** Passes over {@code length} bytes, and gives them as an input of their own. */
    public final ByteInput slice(long length) {
        int from = take(length);
        return new ByteInput(bytes, from, position);
    }

    public final int readByte() {
        int at = take(1);
        return bytes[at] & 0xFF;
    }

    public final int readInt() {
        int at = take(Integer.BYTES);
        return (int) INTS.get(bytes, at);
    }

    /** A number of up to eight bytes, without a sign. */
    public final long readUnsigned(int length) {
        int at = take(length);
        return length == 0 ? 0 : longAt(bytes, at) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
    }

    /** Fills a range with numbers of four or eight bytes, with their sign. */
    public final void readNumbers(int width, long[] into, int offset, int count) {
        int at = take((long) width * count);
        for (int i = 0; i < count; i++) {
            into[offset + i] = width == Long.BYTES
                    ? (long) LONGS.get(bytes, at + i * Long.BYTES)
                    : (int) INTS.get(bytes, at + i * Integer.BYTES);
        }
    }

    public final long readVarint() {
        long value = 0;
        // With a counter, the JIT would unroll all ten rounds into every caller.
        for (long weight = 1; weight != 0; weight <<= 7) {
            int part = readByte();
            value |= (part & 0x7F) * weight;
            if (part < 0x80) {
                return value;
            }
        }
        throw damaged("a variable-length integer is too long");
    }

    public final long readZigzag() {
        long value = readVarint();
        return (value >>> 1) ^ -(value & 1);
    }

    /** Eight bytes, of which those beyond the array's end are 0. */
    public static long longAt(byte[] bytes, int at) {
        if (at <= bytes.length - Long.BYTES) {
            return (long) LONGS.get(bytes, at);
        }
        long value = 0;
        for (int i = bytes.length - 1; i >= at; i--) {
            value = value << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return value;
    }
}
