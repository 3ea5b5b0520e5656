package dev.holdall.local;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** An engine's threads. Nobody joins the tasks: what they do is claimed and awaited by a stage or a read-ahead. */
final class Workers {
    /**
     * How long a caller waits for a first worker before it does the work itself. The other job that holds them all may
     * be waiting for this one, as when a query inside a task reads a bag.
     */
    static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final int threads;
    private final ForkJoinPool pool;
    private final AtomicInteger started = new AtomicInteger();
    private final AtomicInteger busy = new AtomicInteger();
    private final Set<Thread> guests = ConcurrentHashMap.newKeySet();
    private volatile long lastProgress = System.nanoTime();

    Workers(int threads) {
        this.threads = threads;
        // The pool never adds a thread for one that blocks.
        this.pool = new ForkJoinPool(
                threads, Worker::new, null, true, threads, threads, 1, full -> true, 60, TimeUnit.SECONDS);
    }

    int threads() {
        return threads;
    }

    boolean hasIdle() {
        return busy.get() < threads;
    }

    boolean includeCurrentThread() {
        Thread thread = Thread.currentThread();
        return (thread instanceof Worker worker && worker.getPool() == pool) || guests.contains(thread);
    }

    /** Some task has ended, so the workers are not all stuck. */
    void noteProgress() {
        lastProgress = System.nanoTime();
    }

    /**
     * Whether the current thread, which has waited for a worker {@code since} then, must now {@link #workAsGuest}. A
     * guest takes memory beyond the budget, so each further one needs a standstill that is four times as long.
     */
    synchronized boolean admitGuest(long since) {
        long now = System.nanoTime();
        long waited = guests.isEmpty() ? now - since : Math.min(now - since, now - lastProgress);
        if (waited <= PATIENCE_NANOS << (2 * guests.size())) {
            return false;
        }
        lastProgress = now;
        return guests.add(Thread.currentThread());
    }

    void workAsGuest(Runnable work) {
        try {
            work.run();
        } finally {
            guests.remove(Thread.currentThread());
        }
    }

    /** Runs {@code work}, which must not throw, with the current thread's class loader. Drops it once closed. */
    void start(Runnable work) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        busy.incrementAndGet();
        try {
            pool.execute(() -> {
                Thread thread = Thread.currentThread();
                try {
                    thread.setContextClassLoader(loader);
                    work.run();
                } finally {
                    thread.setContextClassLoader(null);
                    Thread.interrupted();
                    busy.decrementAndGet();
                }
            });
        } catch (RejectedExecutionException closed) {
            // Closing has cancelled the job, and whoever waits for this work will see that.
            busy.decrementAndGet();
        }
    }

    void close() {
        pool.shutdown();
        boolean interrupted = Thread.interrupted();
        while (!pool.isTerminated() && !includeCurrentThread()) {
            try {
                pool.awaitTermination(1, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private final class Worker extends ForkJoinWorkerThread {
        Worker(ForkJoinPool pool) {
            super(pool);
            setName("holdall-worker-" + started.incrementAndGet());
            setDaemon(true);
        }
    }
}
