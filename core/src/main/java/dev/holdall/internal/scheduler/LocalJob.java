package dev.holdall.internal.scheduler;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.metrics.Meter;
import dev.holdall.internal.plan.Rereading;
import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.internal.spill.Budget;
import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One action on the local engine. It owns the spill space and the open streams, and frees them when no thread needs
 * them.
 */
final class LocalJob implements Job {
    private final Scope scope;
    private final Budget shared;
    private final SkipLedger skipped = new SkipLedger();
    private final List<Cursor<?>> streams = new CopyOnWriteArrayList<>();
    private final List<Runnable> checks = new CopyOnWriteArrayList<>();
    private final SpillSpace scratch;
    private final Meter meter;
    private final Evaluator evaluator;
    private final Consumer<LocalJob> onClose;
    private boolean freed;

    /**
     * The threads that wait for this job's tasks or do their work. Nothing is freed while there are any. Its lock also
     * guards {@link #closed}.
     */
    private final List<Thread> callers = new ArrayList<>();

    private boolean closed;

    LocalJob(Scope scope, PersistedBags persisted, SpillSpace scratch, Meter meter, Consumer<LocalJob> onClose) {
        this.scope = scope;
        this.shared = new Budget(scope.memory.capacity() / 4);
        this.scratch = scratch;
        this.meter = meter;
        this.evaluator = new Evaluator(this, scope, persisted, scratch, skipped, meter);
        this.onClose = onClose;
    }

    @Override
    public <T extends @Nullable Object> List<T> collect(Plan<T> plan) {
        enter();
        try {
            Rereading.whereShared(plan);
            meter.expect(plan);
            evaluator.prepare(plan);
            return evaluator.<T, T>run(plan, (elements, partition, task) -> elements.drainTo(new ArrayList<>()));
        } catch (RuntimeException | Error e) {
            throw failure(e);
        } finally {
            leave();
        }
    }

    @Override
    public <T extends @Nullable Object> Cursor<T> stream(Plan<T> plan) {
        enter();
        try {
            Rereading.whereShared(plan);
            meter.expect(plan);
            evaluator.prepare(plan);
            Meter.OfStage stage = meter.stage(plan);
            ReadAhead<T> ahead = evaluator.stream(plan, stage);
            streams.add(ahead);
            stage.streams(ahead);
            return guarded(ahead, stage);
        } catch (RuntimeException | Error e) {
            throw failure(e);
        } finally {
            leave();
        }
    }

    @Override
    public <T extends @Nullable Object> Cursor<T> streamAsWorker(Plan<T> plan) {
        scope.client.callerStandsIn = true;
        return stream(plan);
    }

    /** The same elements, safe against another thread that closes the job. */
    private <T extends @Nullable Object> Cursor<T> guarded(ReadAhead<T> ahead, Meter.OfStage stage) {
        return new StepCursor<T>(ahead) {
            @Override
            public boolean advance() {
                boolean works = !ahead.hasBuffered();
                if (works) {
                    enter();
                }
                try {
                    if (ahead.advance()) {
                        return emit(ahead.current());
                    }
                } catch (RuntimeException | Error e) {
                    throw failure(e);
                } finally {
                    if (works) {
                        leave();
                    }
                }
                stage.close();
                return false;
            }

            @Override
            public void close() {
                if (streams.remove(ahead)) {
                    ahead.close();
                }
                stage.abandon();
            }
        };
    }

    private void enter() {
        synchronized (callers) {
            if (!scope.isCancelled()) {
                callers.add(Thread.currentThread());
                return;
            }
        }
        throw failure(new CancellationException());
    }

    private void leave() {
        synchronized (callers) {
            callers.remove(Thread.currentThread());
            if (!scope.isCancelled() || !callers.isEmpty()) {
                return;
            }
            callers.notifyAll();
            if (!closed) {
                return;
            }
        }
        free();
    }

    /** Reports a failure to the listeners, and returns it as the caller should see it. An {@code Error} is thrown. */
    private RuntimeException failure(Throwable caught) {
        Throwable failure = caught instanceof CancellationException ? stopped() : caught;
        meter.failed(failure);
        if (failure instanceof Error error) {
            throw error;
        }
        return (RuntimeException) failure;
    }

    private HoldallException stopped() {
        return scope.isCancelled()
                ? new HoldallException("The job was stopped, as its stream or its engine was closed")
                : new HoldallException("The job was interrupted", new InterruptedException());
    }

    @Override
    public boolean tryReserve(long bytes) {
        boolean fits = shared.reserve(bytes);
        if (fits) {
            scope.memory.reserve(scope, bytes);
        }
        return fits;
    }

    @Override
    public void release(long bytes) {
        shared.release(bytes);
        scope.memory.release(scope, bytes);
    }

    @Override
    public boolean inProcess() {
        return true;
    }

    @Override
    public void addCheck(Runnable check) {
        checks.add(check);
    }

    @Override
    public void check() {
        if (!checks.isEmpty()) {
            closeStreams();
            checks.forEach(Runnable::run);
        }
    }

    private void closeStreams() {
        for (Cursor<?> stream : List.copyOf(streams)) {
            if (streams.remove(stream)) {
                stream.close();
            }
        }
    }

    @Override
    public long badRecords() {
        return skipped.total();
    }

    @Override
    public void failed(Throwable failure) {
        meter.failed(failure);
    }

    void cancel() {
        scope.cancel();
    }

    /**
     * Waits for the other callers to leave. If that wait is interrupted, the last of them frees the job's resources.
     */
    @Override
    public void close() {
        cancel();
        synchronized (callers) {
            try {
                while (!callers.isEmpty() && !callers.contains(Thread.currentThread())) {
                    callers.wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            closed = true;
            if (!callers.isEmpty()) {
                return;
            }
        }
        free();
    }

    private synchronized void free() {
        if (freed) {
            return;
        }
        freed = true;
        try (scratch) {
            closeStreams();
        } finally {
            evaluator.close();
            scope.close();
            onClose.accept(this);
            meter.end();
            skipped.settle();
        }
    }
}
