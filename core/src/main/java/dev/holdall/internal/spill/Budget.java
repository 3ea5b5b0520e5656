package dev.holdall.internal.spill;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Bytes of heap that several holders share. It never waits. Thread-safe. */
public final class Budget {
    private final long capacity;
    private final AtomicLong free;
    private final @Nullable Budget whole;
    private final Runnable onRelease;

    public Budget(long bytes) {
        this(bytes, null, () -> {});
    }

    /** Calls {@code onRelease} whenever bytes have come back, to it or to one of its shares. */
    public Budget(long bytes, Runnable onRelease) {
        this(bytes, null, onRelease);
    }

    private Budget(long bytes, @Nullable Budget whole, Runnable onRelease) {
        this.capacity = bytes;
        this.free = new AtomicLong(bytes);
        this.whole = whole;
        this.onRelease = onRelease;
    }

    /** A budget that draws on this one, for at most {@code bytes}. Nothing is set aside for it. */
    public Budget share(long bytes) {
        return new Budget(bytes, this, onRelease);
    }

    public long capacity() {
        return capacity;
    }

    public boolean isOverdrawn() {
        return free.get() < 0;
    }

    /** Takes {@code bytes} if there are that many left. */
    public boolean reserve(long bytes) {
        return reserve(bytes, 0);
    }

    /** Takes {@code bytes} if that leaves at least {@code headroom}. */
    public boolean reserve(long bytes, long headroom) {
        for (long left = free.get(); left >= bytes && left - bytes >= headroom; left = free.get()) {
            if (free.compareAndSet(left, left - bytes)) {
                if (whole == null || whole.reserve(bytes)) {
                    return true;
                }
                free.addAndGet(bytes);
                return false;
            }
        }
        return false;
    }

    /** Takes {@code bytes} even if there are not that many left. */
    public void overdraw(long bytes) {
        free.addAndGet(-bytes);
        if (whole != null) {
            whole.overdraw(bytes);
        }
    }

    public void release(long bytes) {
        if (bytes > 0) {
            overdraw(-bytes);
            onRelease.run();
        }
    }
}
