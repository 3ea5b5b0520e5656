package dev.holdall.internal.scheduler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An engine's daemon threads. Each worker is handed to a thread that has nothing else to do, so its start never depends
 * on another thread. That matters because all running threads may be waiting for this worker.
 *
 * <p>That is why each thread has a {@code ForkJoinPool} to itself. A pool of several may miss a task that comes just as a
 * thread goes idle, and leave it for a busy one to find. It would also lend idle threads to what a user's function forks.
 */
final class ThreadPool {
    private final int maxIdle;
    private final Deque<ForkJoinPool> idle;
    private final List<ForkJoinPool> all = new ArrayList<>();
    private final AtomicInteger created = new AtomicInteger();
    private boolean closed;

    ThreadPool(int maxIdle) {
        this.maxIdle = maxIdle;
        this.idle = new ArrayDeque<>(maxIdle);
    }

    /** Runs a worker, which must call {@link #retire} when it is about to end. */
    synchronized void execute(Runnable worker) {
        ForkJoinPool pool = idle.isEmpty() ? newPool() : idle.pop();
        try {
            pool.execute(worker);
        } catch (RuntimeException | Error noThread) {
            pool.shutdownNow();
            throw noThread;
        }
    }

    private ForkJoinPool newPool() {
        all.removeIf(ForkJoinPool::isTerminated);
        ForkJoinPool pool =
                new ForkJoinPool(1, this::newThread, null, true, 1, 1, 1, full -> true, 60, TimeUnit.SECONDS);
        all.add(pool);
        return pool;
    }

    /** Unlike a subclass of the thread, the JDK's factory keeps no hold on the class loaders of its caller. */
    private ForkJoinWorkerThread newThread(ForkJoinPool owner) {
        ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(owner);
        thread.setName("holdall-worker-" + created.incrementAndGet());
        return thread;
    }

    /** Keeps the current thread for another worker, unless enough are idle or it has forked tasks left to run. */
    synchronized void retire() {
        ForkJoinPool pool = ForkJoinTask.getPool();
        if (!closed && idle.size() < maxIdle && ForkJoinTask.getQueuedTaskCount() == 0) {
            idle.push(pool);
        } else {
            pool.shutdown();
        }
    }

    static void startDaemon(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, 0, false);
        thread.setDaemon(true);
        thread.start();
    }

    void close(boolean await) {
        List<ForkJoinPool> pools;
        synchronized (this) {
            closed = true;
            idle.clear();
            pools = List.copyOf(all);
        }
        pools.forEach(ForkJoinPool::shutdown);
        boolean interrupted = Thread.interrupted();
        for (ForkJoinPool pool : pools) {
            while (await && !pool.isTerminated()) {
                try {
                    pool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
