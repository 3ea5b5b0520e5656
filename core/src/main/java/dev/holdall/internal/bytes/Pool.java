package dev.holdall.internal.bytes;

import dev.holdall.internal.types.OutOfLine;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The parsers of a format that no thread is using. They are used again, so that what one has learnt from its records is
 * not lost. Thread-safe, and empty once it has been serialized.
 *
 * <p>A thread gets its own parser back if that is idle. Its tables are still in that core's cache, and it gives the very
 * strings that the thread's groups have as keys, which are then equal at a glance.
 */
public final class Pool<T> implements Serializable {
    private record Idle<T>(T parser, long thread) {}

    private transient @Nullable List<Idle<T>> idle;

    /** The one that this thread gave back last, or else any other, or else a new one. */
    public T take(Supplier<T> create) {
        return OutOfLine.get(() -> {
            T parser = takeIdle(Thread.currentThread().getId());
            return parser != null ? parser : create.get();
        });
    }

    private synchronized @Nullable T takeIdle(long thread) {
        if (idle == null || idle.isEmpty()) {
            return null;
        }
        int at = idle.size() - 1;
        while (at > 0 && idle.get(at).thread() != thread) {
            at--;
        }
        return idle.remove(at).parser();
    }

    public synchronized void give(T used) {
        if (idle == null) {
            idle = new ArrayList<>();
        }
        idle.add(new Idle<>(used, Thread.currentThread().getId()));
    }
}
