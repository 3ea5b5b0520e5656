package dev.holdall.parquet.internal.format;

import java.util.Arrays;

/** A growing array of little-endian values, for one thread. */
public final class ByteOutput {
    private byte[] bytes = {};
    private int size;

    /** The array, which a later write may replace. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Adds {@code length} bytes for the caller to fill, and gives their offset in {@link #array}. */
    public int extend(int length) {
        if (length > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, length), size + size / 2 + Long.BYTES));
        }
        size += length;
        return size - length;
    }

    public void write(byte[] source, int from, int length) {
        int at = extend(length);
        System.arraycopy(source, from, bytes, at, length);
    }

    public void write(ByteOutput other) {
        write(other.bytes, 0, other.size);
    }

    public void writeInt(int value) {
        setInt(extend(Integer.BYTES), value);
    }

    public void setInt(int at, int value) {
        ByteInput.INTS.set(bytes, at, value);
    }

    /** The low {@code length} bytes of a number. */
    public void writeNumber(long value, int length) {
        int at = extend(Long.BYTES);
        ByteInput.LONGS.set(bytes, at, value);
        size = at + length;
    }

    public void writeVarint(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            writeNumber(rest | 0x80, 1);
        }
        writeNumber(rest, 1);
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }
}
