package dev.holdall.spi.format;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;

/** The arrays of one partition's blocks, reused so that they stay in the processor's cache. Thread-safe. */
final class Buffers {
    /** Small enough for a core's own cache, and for the collector to treat as an ordinary object. */
    static final int USUAL_BYTES = 256 << 10;

    /**
     * For a long text that cannot be cut. Its blocks go to other threads one at a time, which costs more than the cache
     * saves. The collector still treats this size as ordinary.
     */
    static final int SHARED_BYTES = Runtime.getRuntime().maxMemory() < 1L << 30 ? USUAL_BYTES : 500 << 10;

    /**
     * So many more blocks get a new array. If the first ones did not, the JIT would assume that parsers never change
     * arrays, and compile them all again at the next partition.
     */
    private static final AtomicInteger FRESH = new AtomicInteger(32);

    private final Deque<byte[]> free = new ArrayDeque<>();

    /** An array with room for {@code bytes} and a block's padding. */
    byte[] take(int bytes) {
        byte[] used;
        synchronized (this) {
            used = free.poll();
        }
        used = FRESH.get() > 0 && used != null && FRESH.decrementAndGet() >= 0 ? null : used;
        return used != null && used.length >= bytes + Block.PADDING ? used : new byte[bytes + Block.PADDING];
    }

    synchronized void give(byte[] array) {
        if (array.length <= SHARED_BYTES + Block.PADDING) {
            free.push(array);
        }
    }
}
