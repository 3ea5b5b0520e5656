package dev.holdall.internal.bytes;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing array for one thread. The JDK's takes a lock on every write, which costs more than a short record. */
public final class ByteSink extends OutputStream {
    /** Only a large record takes it past this, and then spare room and copies would fill a small heap. */
    private static final int LARGE = 2 << 20;

    private byte[] bytes = {};
    private int size;

    @Override
    public void write(int b) {
        reserve(1);
        bytes[size++] = (byte) b;
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    @Override
    public void write(byte[] source) {
        write(source, 0, source.length);
    }

    /** Writes the first {@code count} of sixteen bytes, which costs less than copying an array of so few. */
    public void writeWords(long first, long second, int count) {
        byte[] array = reserve(2 * Long.BYTES);
        Bytes.setWord(array, size, first);
        Bytes.setWord(array, size + Long.BYTES, second);
        size += count;
    }

    /** The array, with room for so many more bytes from {@link #size} on. Fill them, then call {@link #resize}. */
    public byte[] reserve(int more) {
        if (more > bytes.length - size) {
            grow(Math.addExact(size, more));
        }
        return bytes;
    }

    private void grow(int needed) {
        bytes = Arrays.copyOf(bytes, Math.max(needed, needed > LARGE ? needed + needed / 8 : 2 * size));
    }

    /** Takes back the last bytes, or takes in some that were reserved. */
    public void resize(int newSize) {
        size = newSize;
    }

    /** Ends a list in which each item is followed by a comma: the bracket replaces the last, if there is one. */
    public void closeList(char bracket) {
        size -= bytes[size - 1] == ',' ? 1 : 0;
        write(bracket);
    }

    public int size() {
        return size;
    }

    /** Empties this into a new array. */
    public byte[] take() {
        byte[] taken = Arrays.copyOf(bytes, size);
        clear();
        return taken;
    }

    /** Empties this into {@code other}. */
    public void moveTo(ByteSink other) {
        other.write(bytes, 0, size);
        clear();
    }

    private void clear() {
        size = 0;
        if (bytes.length > LARGE) {
            bytes = new byte[0];
        }
    }
}
