package dev.holdall.internal.scheduler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one task for each partition, in order of partition, and waits for all of them.
 *
 * <p>A failure cancels the later tasks. The earlier ones run on, so the failure that is thrown is the one that a serial
 * loop would have met, whichever thread was faster.
 */
final class Stage<R extends @Nullable Object> implements Work {
    interface Body<R extends @Nullable Object> {
        List<R> run(int partition, Scope scope);
    }

    private final Scheduler scheduler;
    private final Scope scope;
    private final Body<R> body;
    private final List<List<R>> results;
    private int next;
    private int unfinished;
    private @Nullable Throwable failure;

    private Stage(Scope job, int partitions, Body<R> body) {
        this.scheduler = job.scheduler;
        this.body = body;
        this.results = new ArrayList<>(Collections.nCopies(partitions, List.of()));
        this.scope = job.newGroup();
    }

    /**
     * What the partitions gave, in their order.
     *
     * @param onThisThread whether the caller runs the tasks itself
     */
    static <R extends @Nullable Object> List<R> run(Scope job, int partitions, boolean onThisThread, Body<R> body) {
        job.check();
        Stage<R> stage = new Stage<>(job, partitions, body);
        try {
            if (onThisThread) {
                stage.runHere();
            } else {
                stage.runOnWorkers();
            }
        } finally {
            stage.scope.close();
        }
        job.check();
        Failures.rethrow(stage.failure);
        List<R> all = new ArrayList<>();
        for (List<R> part : stage.results) {
            all.addAll(part);
        }
        return all;
    }

    private void runHere() {
        while (hasNext()) {
            claim().run();
        }
    }

    private void runOnWorkers() {
        try {
            scheduler.submit(this);
            scheduler.await(scope, () -> !hasNext() && unfinished == 0);
        } finally {
            scheduler.withdraw(this);
            scope.cancel();
            scheduler.awaitEnd(scope, () -> unfinished == 0);
        }
    }

    private boolean hasNext() {
        return next < results.size() && failure == null && !scope.isCancelled();
    }

    @Override
    public Scope scope() {
        return scope;
    }

    /** Waiting tasks count as running here. Otherwise every partition would be opened, only to wait for memory. */
    @Override
    public Demand demand() {
        if (!hasNext() || unfinished >= scheduler.permits()) {
            return Demand.NONE;
        }
        return unfinished == 0 ? Demand.URGENT : Demand.NORMAL;
    }

    @Override
    public Runnable claim() {
        try {
            int partition = next++;
            Scope task = scope.newTask();
            Runnable work = () -> runTask(partition, task);
            unfinished++;
            return work;
        } catch (OutOfMemoryError e) {
            abort(e);
            return NOTHING;
        }
    }

    @Override
    public void abort(Throwable thrown) {
        failure = thrown;
    }

    private void runTask(int partition, Scope task) {
        Throwable thrown = null;
        try {
            try {
                task.enter();
                task.check();
                results.set(partition, body.run(partition, task));
            } finally {
                task.leave();
            }
        } catch (Throwable t) {
            thrown = t;
        }
        synchronized (scheduler) {
            unfinished--;
            // A task that is later than a failure has been cancelled, so this one is the earliest so far.
            if (thrown != null && !task.isCancelled()) {
                failure = thrown;
                scope.cancelAfter(task);
            }
            task.close();
        }
    }
}
