package dev.holdall.internal.scheduler;

import dev.holdall.internal.scheduler.Scheduler.Waiter;
import dev.holdall.internal.scheduler.Work.Demand;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job, as the {@link Scheduler} sees it. Guarded by the scheduler's lock. */
final class Client {
    /** The caller's context class loader, for the threads that run the job's tasks. */
    final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

    final List<Work> work = new ArrayList<>();
    final List<Waiter> waiters = new ArrayList<>();

    /** How many of its tasks hold a permit, or wait for nothing but one. */
    int active;

    long lastTurn;

    /** Whether its caller's thread works in place of a task that is blocked on it, and so has that task's permit. */
    volatile boolean callerStandsIn;

    /** The job whose task started this one, and runs it with its own permit. */
    private final @Nullable Client host;

    Client(@Nullable Client host) {
        this.host = host;
    }

    /** Whether any thread may be working for this job. */
    boolean isActive() {
        return active > 0 || (host != null && host.active > 0);
    }

    /** Whether it should get the next permit rather than {@code other}. */
    boolean precedes(Client other) {
        return active != other.active ? active < other.active : lastTurn < other.lastTurn;
    }

    /** Whether it needs what only other jobs' tasks can give back. */
    boolean isStuck() {
        return urgentWork() != null || stuckWaiter() != null;
    }

    @Nullable
    Work urgentWork() {
        for (int i = 0; i < work.size(); i++) {
            if (work.get(i).demand() == Demand.URGENT) {
                return work.get(i);
            }
        }
        return null;
    }

    /** A task that waits only for its permit, or for memory although it is needed first. */
    @Nullable
    Waiter stuckWaiter() {
        for (int i = 0; i < waiters.size(); i++) {
            if (waiters.get(i).ready || waiters.get(i).scope.isHeldUp()) {
                return waiters.get(i);
            }
        }
        return null;
    }
}
