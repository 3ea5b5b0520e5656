package dev.holdall.local;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs one task for each partition, in order of partition, and waits for all of them.
 *
 * <p>A failure cancels the later tasks at once. Earlier ones get a moment to finish, so that of several bad records the
 * first is the one reported, whichever thread was faster. This object's lock guards all its state.
 */
final class Stage<R extends @Nullable Object> {
    private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long POLL_MILLIS = 25;

    interface Body<R extends @Nullable Object> {
        List<R> run(int partition, Scope scope);
    }

    private final Scope job;
    private final Body<R> body;
    private final List<List<R>> results;
    private final NavigableMap<Integer, Scope> running = new TreeMap<>();
    private int next;
    private @Nullable Throwable failure;
    private int failedPartition = Integer.MAX_VALUE;
    private long failedAt;

    private Stage(Scope job, int partitions, Body<R> body) {
        this.job = job;
        this.body = body;
        this.results = new ArrayList<>(Collections.nCopies(partitions, List.of()));
    }

    /** What the partitions gave, in their order. */
    static <R extends @Nullable Object> List<R> run(Workers workers, Scope job, int partitions, Body<R> body) {
        job.check();
        Stage<R> stage = new Stage<>(job, partitions, body);
        if (workers.includeCurrentThread()) {
            stage.work();
        } else {
            for (int i = Math.min(partitions, workers.threads()); i > 0; i--) {
                workers.start(stage::work);
            }
        }
        while (!stage.await()) {
            stage.work();
        }
        List<R> all =
                new ArrayList<>(stage.results.stream().mapToInt(List::size).sum());
        stage.results.forEach(all::addAll);
        return all;
    }

    private void work() {
        while (true) {
            Scope scope = new Scope(job);
            int partition;
            synchronized (this) {
                if (next == results.size()) {
                    return;
                }
                partition = next++;
                running.put(partition, scope);
            }
            List<R> result = List.of();
            Throwable thrown = null;
            scope.enter();
            try {
                scope.check();
                result = body.run(partition, scope);
            } catch (Throwable t) {
                thrown = t;
            }
            scope.leave();
            finish(partition, scope, result, thrown);
        }
    }

    private synchronized void finish(int partition, Scope scope, List<R> result, @Nullable Throwable thrown) {
        running.remove(partition);
        if (thrown == null) {
            results.set(partition, result);
        } else if (!scope.isCancelled()) {
            fail(partition, thrown);
        }
        if (running.isEmpty()) {
            notifyAll();
        }
    }

    private void fail(int partition, Throwable thrown) {
        if (failure == null) {
            failedAt = System.nanoTime();
        }
        if (partition < failedPartition) {
            failure = thrown;
            failedPartition = partition;
        }
        next = results.size();
        running.tailMap(partition, false).values().forEach(Scope::cancel);
    }

    /** Returns true when all tasks have ended, and false if no worker came to start one. */
    private synchronized boolean await() {
        long since = System.nanoTime();
        boolean interrupted = false;
        while (next < results.size() || !running.isEmpty()) {
            if (interrupted || job.isCancelled()) {
                fail(-1, new CancellationException());
            } else if (failure != null && System.nanoTime() - failedAt > GRACE_NANOS) {
                running.values().forEach(Scope::cancel);
            } else if (next == 0 && System.nanoTime() - since > Workers.PATIENCE_NANOS) {
                return false;
            }
            try {
                wait(POLL_MILLIS);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        job.check();
        if (failure != null) {
            throw Scope.rethrow(failure);
        }
        return true;
    }
}
