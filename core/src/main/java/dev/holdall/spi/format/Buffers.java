package dev.holdall.spi.format;

import java.util.ArrayDeque;
import java.util.Deque;

/** The arrays of one partition's blocks, reused so that they stay in the processor's cache. Thread-safe. */
final class Buffers {
    /** Small enough for a core's own cache, and for the collector to treat as an ordinary object. */
    static final int USUAL_BYTES = 256 << 10;

    /**
     * For a long text that cannot be cut. Its blocks go to other threads one at a time, which costs more than the cache
     * saves. The collector still treats this size as ordinary.
     */
    static final int SHARED_BYTES = Runtime.getRuntime().maxMemory() < 1L << 30 ? USUAL_BYTES : 500 << 10;

    private static final int FRESH_BLOCKS = 16;

    private final Deque<byte[]> free = new ArrayDeque<>();

    /** So many more blocks get a new array. */
    private int fresh;

    /**
     * @param first whether it is the source's first partition. Its first blocks each get a new array, or the JIT would
     *     assume that parsers never change arrays, and compile them all again at the next partition.
     */
    Buffers(boolean first) {
        this.fresh = first ? FRESH_BLOCKS : 0;
    }

    /** An array with room for {@code bytes} and a block's padding. */
    byte[] take(int bytes) {
        byte[] used;
        synchronized (this) {
            used = free.poll();
            if (fresh > 0) {
                fresh--;
                used = null;
            }
        }
        return used != null && used.length >= bytes + Block.PADDING ? used : new byte[bytes + Block.PADDING];
    }

    synchronized void give(byte[] array) {
        if (array.length <= SHARED_BYTES + Block.PADDING) {
            free.push(array);
        }
    }
}
