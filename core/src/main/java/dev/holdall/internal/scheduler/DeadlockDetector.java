package dev.holdall.internal.scheduler;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Breaks the deadlock in which every running task, including the spare one, is blocked in a user's function, waiting
 * for a job that needs a permit. The JVM gives no notice when a thread blocks, so this class polls. It runs only while
 * some job is stuck, and affects only when a task starts, never its result.
 *
 * <p>Tasks that merely wait for the network look the same. So each extra task doubles the delay before the next.
 */
final class DeadlockDetector {
    private static final long FIRST_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final int MAX_DOUBLINGS = 10;

    private final Scheduler scheduler;

    /** Guarded by the scheduler's lock. */
    private boolean watching;

    DeadlockDetector(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    boolean isWatching() {
        return watching;
    }

    void watch() {
        try {
            ThreadPool.startDaemon("holdall-deadlock-detector", this::run);
            watching = true;
        } catch (OutOfMemoryError noThread) {
            // The next dispatch tries again.
        }
    }

    private void run() {
        try {
            int exceptions = 0;
            while (scheduler.stuckClient() != null) {
                long ended = scheduler.tasksEnded();
                LockSupport.parkNanos(FIRST_DELAY_NANOS << Math.min(exceptions, MAX_DOUBLINGS));
                if (scheduler.tasksEnded() != ended) {
                    exceptions = Math.max(0, scheduler.runningThreads().size() - scheduler.permits() - 1);
                } else if (scheduler.runningThreads().stream().allMatch(DeadlockDetector::isBlocked)) {
                    scheduler.breakDeadlock();
                    exceptions++;
                }
            }
        } finally {
            synchronized (scheduler) {
                watching = false;
                scheduler.dispatch();
            }
        }
    }

    /** A thread that reads a socket counts as runnable, but is in a native method. */
    private static boolean isBlocked(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return thread.getState() != Thread.State.RUNNABLE || stack.length == 0 || stack[0].isNativeMethod();
    }
}
