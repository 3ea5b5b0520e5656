package dev.holdall.internal.scheduler;

import dev.holdall.internal.scheduler.Work.Demand;
import dev.holdall.internal.types.OutOfLine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides which task runs next. A task runs only while its thread holds a permit, which it hands over while it
 * {@linkplain #await waits} for anything in the engine.
 *
 * <p>A free permit goes first to a task whose wait is over, and then to the job that holds the fewest. There is one for
 * each thread, and a spare for a job that would otherwise stand still: a short one beside long tasks, or one that a
 * task has started through an executor. Only the oldest jobs take turns, as each holds results between its tasks.
 *
 * <p>Loops use an index and allocate no iterator, so that the end of a task is handled even when the heap is full.
 */
final class Scheduler {
    private static final ThreadLocal<Worker> CURRENT = new ThreadLocal<>();

    private final int permits;
    private final int maxClients;
    private final ThreadPool pool;
    private final DeadlockDetector detector = new DeadlockDetector(this);

    /** Oldest first. */
    private final List<Client> clients = new ArrayList<>();

    /** The holders of permits. */
    private final List<Worker> running;

    /** How many of their permits are free for others, because the threads that stand in for them are waiting. */
    private int lent;

    /** Workers start one after the other: each takes a task, and then calls for the next worker. */
    private @Nullable Worker starting;

    /** Gets the next task whether or not there is a permit for it. */
    private @Nullable Work deadlocked;

    private long turns;
    private long tasksEnded;

    Scheduler(int permits, int maxClients) {
        this.permits = permits;
        this.maxClients = maxClients;
        this.pool = new ThreadPool(permits);
        this.running = new ArrayList<>(permits + 1);
    }

    int permits() {
        return permits;
    }

    synchronized boolean hasFreePermit() {
        return taken() < permits;
    }

    private int taken() {
        return running.size() - lent;
    }

    /** Whether the current thread is inside one of this scheduler's tasks. */
    boolean isInTask() {
        return currentWorker() != null;
    }

    private @Nullable Worker currentWorker() {
        Worker worker = CURRENT.get();
        return worker != null && worker.scheduler() == this ? worker : null;
    }

    synchronized Client register() {
        Worker worker = currentWorker();
        Client client = new Client(worker == null ? null : worker.client);
        clients.add(client);
        return client;
    }

    synchronized void unregister(Client client) {
        clients.remove(client);
    }

    synchronized void submit(Work work) {
        work.scope().client.work.add(work);
        if (work.demand() != Demand.NONE) {
            dispatch();
        }
    }

    synchronized void withdraw(Work work) {
        work.scope().client.work.remove(work);
    }

    /**
     * Waits until {@code condition} has held once, or throws if the scope is cancelled or the thread interrupted. Any
     * thread may test the condition, under the lock, and none does again once it has held.
     */
    void await(Scope scope, BooleanSupplier condition) {
        await(scope, 0, condition);
    }

    /** The same, for a condition that also changes once by itself, after {@code delayNanos}. */
    void await(Scope scope, long delayNanos, BooleanSupplier condition) {
        block(new Waiter(scope, condition, true, currentWorker()), delayNanos);
        scope.check();
    }

    /** Waits for cancelled tasks to end, which is soon, and so keeps its permit. Nothing cuts this short. */
    void awaitEnd(Scope scope, BooleanSupplier ended) {
        block(new Waiter(scope, ended, false, null), 0);
    }

    private void block(Waiter waiter, long delayNanos) {
        synchronized (this) {
            if (waiter.condition.getAsBoolean()) {
                return;
            }
            waiter.scope.client.waiters.add(waiter);
            if (waiter.worker != null) {
                waiter.worker.release();
            }
            lent += waiter.lends ? 1 : 0;
            dispatch();
        }
        long due = System.nanoTime() + delayNanos;
        for (long left = delayNanos; !waiter.resumed; ) {
            if (left > 0) {
                LockSupport.parkNanos(this, left);
                left = due - System.nanoTime();
            } else {
                LockSupport.park(this);
            }
            if (Thread.interrupted()) {
                waiter.interrupted = true;
            }
            if (!waiter.resumed) {
                dispatch();
            }
        }
        if (waiter.interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Wakes and starts whatever can go on. */
    void dispatch() {
        OutOfLine.run(this::dispatchNow);
    }

    private synchronized void dispatchNow() {
        resumeWaiters();
        if (starting == null) {
            Work next = choose();
            if (next != null) {
                startWorker(next);
            } else if (!detector.isWatching() && stuckClient() != null) {
                detector.watch();
            }
        }
    }

    private void resumeWaiters() {
        for (int c = 0; c < clients.size(); c++) {
            List<Waiter> waiters = clients.get(c).waiters;
            for (int w = 0; w < waiters.size(); w++) {
                if (waiters.get(w).mayResume()) {
                    waiters.get(w--).resume();
                }
            }
        }
    }

    /** The work whose task should start now, if any. */
    private @Nullable Work choose() {
        if (deadlocked != null && deadlocked.demand() != Demand.NONE) {
            return deadlocked;
        }
        deadlocked = null;
        Demand least = taken() < permits ? Demand.OPTIONAL : Demand.URGENT;
        Work best = null;
        int contenders = 0;
        for (int c = 0; c < clients.size() && contenders < maxClients && taken() <= permits; c++) {
            Client client = clients.get(c);
            boolean contends = client.active > 0 || client.stuckWaiter() != null;
            for (int w = 0; w < client.work.size(); w++) {
                Work work = client.work.get(w);
                Demand demand = work.demand();
                contends |= demand != Demand.NONE;
                if (demand.compareTo(least) >= 0 && (best == null || precedes(work, best))) {
                    best = work;
                }
            }
            contenders += contends ? 1 : 0;
        }
        return best;
    }

    private static boolean precedes(Work work, Work other) {
        boolean optional = work.demand() == Demand.OPTIONAL;
        return optional == (other.demand() == Demand.OPTIONAL)
                ? work.scope().client.precedes(other.scope().client)
                : !optional;
    }

    private void startWorker(Work reason) {
        try {
            Worker worker = new Worker();
            pool.execute(worker);
            starting = worker;
        } catch (RuntimeException | Error noThread) {
            reason.abort(noThread);
            dispatch();
        }
    }

    // For the deadlock detector

    /** The newest job that is stuck, since a job that a task waits for is newer than the task's own. */
    synchronized @Nullable Client stuckClient() {
        for (int c = clients.size() - 1; c >= 0; c--) {
            if (clients.get(c).isStuck()) {
                return clients.get(c);
            }
        }
        return null;
    }

    synchronized long tasksEnded() {
        return tasksEnded;
    }

    synchronized List<Thread> runningThreads() {
        return running.stream().map(worker -> worker.thread).toList();
    }

    /** Lets one stuck task go on beyond the limits. */
    synchronized void breakDeadlock() {
        Client client = stuckClient();
        Waiter waiter = client == null ? null : client.stuckWaiter();
        if (client != null && waiter == null) {
            deadlocked = client.urgentWork();
        } else if (waiter != null && waiter.ready) {
            waiter.resume();
        } else if (waiter != null) {
            waiter.scope.memory.forgiveDebt();
        }
        dispatch();
    }

    /** Call it once all jobs are closed. */
    void close() {
        pool.close(!isInTask());
    }

    /** A thread that runs one task after the other, for as long as it gets a permit and a task. */
    private final class Worker implements Runnable {
        private Thread thread = Thread.currentThread();
        private @Nullable Client client;

        @Override
        public void run() {
            thread = Thread.currentThread();
            CURRENT.set(this);
            try {
                for (Runnable task = next(); task != null; task = next()) {
                    task.run();
                    Thread.interrupted();
                }
            } finally {
                CURRENT.remove();
                thread.setContextClassLoader(null);
            }
        }

        private @Nullable Runnable next() {
            synchronized (Scheduler.this) {
                if (starting == this) {
                    starting = null;
                } else {
                    tasksEnded++;
                }
                // Waiters are resumed once before the release, while the job still counts as active. Otherwise another
                // job could overdraw the budget beside a task that is about to resume.
                resumeWaiters();
                release();
                resumeWaiters();
                Work work = choose();
                Runnable task = null;
                if (work == null) {
                    pool.retire();
                } else {
                    deadlocked = null;
                    client = work.scope().client;
                    client.active++;
                    client.lastTurn = ++turns;
                    running.add(this);
                    thread.setContextClassLoader(client.loader);
                    task = work.claim();
                }
                dispatch();
                return task;
            }
        }

        Scheduler scheduler() {
            return Scheduler.this;
        }

        void release() {
            if (running.remove(this) && client != null) {
                client.active--;
            }
        }
    }

    /** A parked thread: a caller, or a task that has handed over its permit. */
    final class Waiter {
        final Thread thread = Thread.currentThread();
        final Scope scope;
        final BooleanSupplier condition;
        final boolean cancellable;
        private final @Nullable Worker worker;
        private final boolean lends;
        boolean ready;
        volatile boolean interrupted;
        volatile boolean resumed;

        private Waiter(Scope scope, BooleanSupplier condition, boolean cancellable, @Nullable Worker worker) {
            this.scope = scope;
            this.condition = condition;
            this.cancellable = cancellable;
            this.worker = worker;
            this.lends = worker == null && cancellable && scope.client.callerStandsIn;
        }

        /** A cancelled task only has to clean up, which is not worth waiting for a permit. */
        boolean mayResume() {
            boolean cancelled = cancellable && (interrupted || scope.isCancelled());
            Client owner = worker == null ? null : worker.client;
            if (!ready && (cancelled || condition.getAsBoolean())) {
                ready = true;
                if (owner != null) {
                    owner.active++;
                }
            }
            return ready && (owner == null || cancelled || taken() < permits + (owner.active == 1 ? 1 : 0));
        }

        void resume() {
            scope.client.waiters.remove(this);
            if (worker != null) {
                running.add(worker);
            }
            lent -= lends ? 1 : 0;
            resumed = true;
            LockSupport.unpark(thread);
        }
    }
}
