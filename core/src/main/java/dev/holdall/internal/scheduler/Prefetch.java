package dev.holdall.internal.scheduler;

import dev.holdall.spi.Cursor;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The elements of one cursor, which an idle worker advances a few elements ahead. {@link ReadAhead} computes several
 * parts in parallel, while this pipelines a single sequence over two threads. If no worker is free, the consumer
 * advances the cursor itself.
 */
final class Prefetch<T> extends Cursor<T> implements Work {
    private final Scheduler scheduler;
    private final Scope scope;
    private final Cursor<T> source;
    private final int depth;

    // Guarded by the scheduler's lock.
    private final Deque<T> ready;
    private boolean claimed;
    private boolean ended;
    private @Nullable Throwable failure;

    private boolean closed;

    Prefetch(Cursor<T> source, int depth, Scope parent) {
        this.scheduler = parent.scheduler;
        this.scope = parent.newGroup();
        this.source = source;
        this.depth = depth;
        this.ready = new ArrayDeque<>(depth);
        scheduler.submit(this);
    }

    @Override
    public boolean advance() {
        while (true) {
            boolean mine;
            synchronized (scheduler) {
                if (!ready.isEmpty()) {
                    T next = ready.remove();
                    if (demand() != Demand.NONE) {
                        scheduler.dispatch();
                    }
                    return emit(next);
                } else if (ended) {
                    Failures.rethrow(failure);
                    return false;
                }
                mine = !claimed;
                claimed = true;
            }
            if (mine) {
                fetch(1, false);
            } else {
                scheduler.await(scope, () -> !ready.isEmpty() || !claimed);
            }
        }
    }

    /** Adds up to so many elements, and gives up the claim. Never throws. */
    private void fetch(int count, boolean onWorker) {
        Throwable thrown = null;
        boolean more = true;
        try {
            try {
                if (onWorker) {
                    scope.enter();
                }
                for (int i = 0; i < count && more; i++) {
                    scope.check();
                    more = source.advance();
                    if (more && !offer(source.current(), onWorker)) {
                        break;
                    }
                }
            } finally {
                if (onWorker) {
                    scope.leave();
                }
            }
        } catch (Throwable t) {
            thrown = t;
        }
        synchronized (scheduler) {
            failure = thrown;
            ended = !more || thrown != null;
            claimed = false;
        }
    }

    /** Returns whether there is room for another. */
    private boolean offer(T element, boolean consumerMayWait) {
        synchronized (scheduler) {
            ready.add(element);
            if (consumerMayWait && ready.size() == 1) {
                scheduler.dispatch();
            }
            return ready.size() < depth;
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            scheduler.withdraw(this);
            scope.cancel();
            scheduler.awaitEnd(scope, () -> !claimed);
            scope.close();
            source.close();
        }
    }

    @Override
    public Scope scope() {
        return scope;
    }

    /** Ranks above optional work, such as parsing what this cursor gives, since any number of threads can do that. */
    @Override
    public Demand demand() {
        return claimed || ended || ready.size() > depth / 2 || scope.isCancelled() ? Demand.NONE : Demand.NORMAL;
    }

    /** A short task, so that other jobs get their turns. */
    @Override
    public Runnable claim() {
        claimed = true;
        return () -> fetch(4 * depth, true);
    }

    @Override
    public void abort(Throwable cause) {
        failure = cause;
        ended = true;
    }
}
