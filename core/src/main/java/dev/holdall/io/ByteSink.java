package dev.holdall.io;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing array for one thread. The JDK's takes a lock on every write, which costs more than a short record. */
final class ByteSink extends OutputStream {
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

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * size));
        }
    }

    int size() {
        return size;
    }

    /** Empties this into a new array. */
    byte[] take() {
        byte[] taken = Arrays.copyOf(bytes, size);
        size = 0;
        return taken;
    }

    /** Empties this into {@code other}. */
    void moveTo(ByteSink other) {
        other.write(bytes, 0, size);
        size = 0;
    }
}
