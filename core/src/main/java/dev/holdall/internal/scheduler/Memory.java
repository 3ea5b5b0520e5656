package dev.holdall.internal.scheduler;

import dev.holdall.internal.spill.Budget;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * An engine's memory budget. Shuffles, the cache and read-aheads can each take up to a share, and never wait: when they
 * get nothing, the first two spill and the third reads less far. A task that cannot spill waits for its memory.
 *
 * <p>Tasks that wait while they hold memory could deadlock. So the task whose result a job needs first may overdraw the
 * budget: up to a task's share at any time, and beyond that in only one job at a time. At worst, large tasks run one
 * after another. A later task may exceed its share only if as much stays free as it holds, since the first task is
 * likely to need that much too.
 */
final class Memory {
    final Budget shuffles;
    final Budget cache;
    final Budget readAhead;

    private final Scheduler scheduler;
    private final Budget all;
    private final long taskShare;
    private final AtomicInteger waiting = new AtomicInteger();

    /** The one task that may exceed its share without leaving as much free, or null. */
    private @Nullable Scope debtor;

    Memory(long bytes, Scheduler scheduler) {
        this.scheduler = scheduler;
        this.all = new Budget(bytes, this::wakeWaiters);
        this.shuffles = all.share(bytes / 10 * 3);
        this.cache = all.share(bytes / 10 * 3);
        this.readAhead = all.share(bytes / 10 * 3);
        this.taskShare = bytes / 5 * 2 / scheduler.permits();
    }

    long capacity() {
        return all.capacity();
    }

    boolean isOverdrawn() {
        return all.isOverdrawn();
    }

    /** Half of a task's share, as it may fill two tables at once: a combiner's and a sorter's. */
    long forAStep() {
        return taskShare / 2;
    }

    void reserve(Scope scope, long bytes) {
        // An error may open a file again, to quote a record, when its partition has been closed.
        if (scope.isClosed() || takeAsLaterTask(scope, bytes)) {
            return;
        }
        waiting.incrementAndGet();
        scope.wantsMemory = true;
        try {
            scheduler.await(
                    scope, () -> scope.isFirst() ? takeAsFirstTask(scope, bytes) : takeAsLaterTask(scope, bytes));
        } finally {
            scope.wantsMemory = false;
            waiting.decrementAndGet();
        }
    }

    boolean tryReserve(Scope scope, long bytes) {
        return take(scope, bytes, 0);
    }

    private boolean takeAsFirstTask(Scope scope, long bytes) {
        if (takeAsLaterTask(scope, bytes)) {
            return true;
        }
        boolean fits = tryReserve(scope, bytes);
        if (fits && debtor == null && scope.reserved.get() > taskShare) {
            debtor = scope;
        }
        return fits || overdraw(scope, bytes);
    }

    private boolean takeAsLaterTask(Scope scope, long bytes) {
        long held = scope.reserved.get() + bytes;
        return take(scope, bytes, held > taskShare ? held : 0);
    }

    private boolean take(Scope scope, long bytes, long headroom) {
        boolean fits = all.reserve(bytes, headroom);
        if (fits) {
            scope.reserved.addAndGet(bytes);
        }
        return fits;
    }

    private boolean overdraw(Scope scope, long bytes) {
        if (scope.reserved.get() + bytes > taskShare) {
            if (debtor != null && debtor.client != scope.client && debtor.client.isActive()) {
                return false;
            }
            debtor = debtor != null && scope.isInside(debtor) ? debtor : scope;
        }
        all.overdraw(bytes);
        scope.reserved.addAndGet(bytes);
        return true;
    }

    void release(Scope scope, long bytes) {
        long held = scope.reserved.getAndAccumulate(bytes, (before, less) -> Math.max(0, before - less));
        all.release(Math.min(held, bytes));
    }

    /** Under the scheduler's lock, once the scope has left its parent. That may have made another one the first. */
    void closed(Scope scope) {
        if (debtor == scope) {
            debtor = null;
        }
        all.overdraw(-scope.reserved.getAndSet(0));
        wakeWaiters();
    }

    /** Under the scheduler's lock. */
    void forgiveDebt() {
        debtor = null;
    }

    private void wakeWaiters() {
        if (waiting.get() > 0) {
            scheduler.dispatch();
        }
    }
}
