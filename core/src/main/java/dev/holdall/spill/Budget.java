package dev.holdall.spill;

import java.util.concurrent.atomic.AtomicLong;

/** Bytes of heap that several holders share. Thread-safe. */
public final class Budget {
    private final long capacity;
    private final AtomicLong free;

    public Budget(long bytes) {
        this.capacity = bytes;
        this.free = new AtomicLong(bytes);
    }

    long capacity() {
        return capacity;
    }

    /** Takes {@code bytes} if there are that many left. Never waits. */
    public boolean reserve(long bytes) {
        return free.getAndUpdate(left -> left >= bytes ? left - bytes : left) >= bytes;
    }

    public void release(long bytes) {
        free.addAndGet(bytes);
    }
}
