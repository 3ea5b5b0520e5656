package dev.holdall.local;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs one task for each partition, in order of partition, and waits for all of them.
 *
 * <p>A failure cancels the later tasks at once. Earlier ones get a moment to finish, so that of several bad records the
 * first is the one reported, whichever thread was faster. This object's lock guards all its state.
 *
 * <p>Claiming and finishing a partition allocate nothing, so that a full heap cannot lose one or leave it running for ever.
 */
final class Stage<R extends @Nullable Object> {
    private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final long POLL_MILLIS = 25;

    interface Body<R extends @Nullable Object> {
        List<R> run(int partition, Scope scope);
    }

    private final Workers workers;
    private final Scope job;
    private final Body<R> body;
    private final List<List<R>> results;
    private final @Nullable Scope[] scopes;
    private int running;
    private int next;
    private @Nullable Throwable failure;
    private int failedPartition = Integer.MAX_VALUE;
    private long failedAt;

    private Stage(Workers workers, Scope job, int partitions, Body<R> body) {
        this.workers = workers;
        this.job = job;
        this.body = body;
        this.scopes = new Scope[partitions];
        this.results = new ArrayList<>(Collections.nCopies(partitions, List.of()));
    }

    /** What the partitions gave, in their order. */
    static <R extends @Nullable Object> List<R> run(Workers workers, Scope job, int partitions, Body<R> body) {
        job.check();
        Stage<R> stage = new Stage<>(workers, job, partitions, body);
        if (workers.includeCurrentThread()) {
            stage.work();
        } else {
            for (int i = Math.min(partitions, workers.threads()); i > 0; i--) {
                workers.start(stage::work);
            }
        }
        while (!stage.await()) {
            workers.workAsGuest(stage::work);
        }
        List<R> all =
                new ArrayList<>(stage.results.stream().mapToInt(List::size).sum());
        stage.results.forEach(all::addAll);
        return all;
    }

    private void work() {
        while (true) {
            int partition;
            synchronized (this) {
                if (next == results.size()) {
                    return;
                }
                partition = next++;
                running++;
            }
            List<R> result = List.of();
            Throwable thrown = null;
            try {
                result = runTask(partition);
            } catch (Throwable t) {
                thrown = t;
            }
            finish(partition, result, thrown);
        }
    }

    private List<R> runTask(int partition) {
        Scope scope = new Scope(job, () -> runningBefore(partition));
        synchronized (this) {
            scopes[partition] = scope;
            if (partition > failedPartition) {
                scope.cancel();
            }
        }
        scope.enter();
        try {
            scope.check();
            return body.run(partition, scope);
        } finally {
            scope.leave();
        }
    }

    private synchronized int runningBefore(int partition) {
        int before = running;
        for (int later = partition; later < next; later++) {
            before -= scopes[later] == null ? 0 : 1;
        }
        return before;
    }

    private synchronized void finish(int partition, List<R> result, @Nullable Throwable thrown) {
        Scope scope = scopes[partition];
        scopes[partition] = null;
        running--;
        workers.noteProgress();
        if (thrown == null) {
            results.set(partition, result);
        } else if (scope == null || !scope.isCancelled()) {
            fail(partition, thrown);
        }
        if (running == 0) {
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
        cancelFrom(partition + 1);
    }

    private void cancelFrom(int first) {
        for (int partition = first; partition < scopes.length; partition++) {
            Scope scope = scopes[partition];
            if (scope != null) {
                scope.cancel();
            }
        }
    }

    /** Returns true when all tasks have ended, and false if no worker came and the caller is admitted as a guest. */
    private synchronized boolean await() {
        long since = System.nanoTime();
        boolean interrupted = false;
        while (next < results.size() || running > 0) {
            if (interrupted || job.isCancelled()) {
                fail(-1, new CancellationException());
            } else if (failure != null && System.nanoTime() - failedAt > GRACE_NANOS) {
                cancelFrom(0);
            } else if (next == 0 && workers.admitGuest(since)) {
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
