package dev.holdall.local;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Job;
import dev.holdall.engine.Plan;
import dev.holdall.engine.SkipLedger;
import dev.holdall.engine.StepCursor;
import dev.holdall.local.Lane.Part;
import dev.holdall.spill.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One action on the local engine. It owns the cancel flag, the scratch and the open streams. */
final class LocalJob implements Job {
    private final Scope scope = new Scope(null, () -> 0);
    private final SkipLedger skipped = new SkipLedger();
    private final List<Cursor<?>> streams = new CopyOnWriteArrayList<>();
    private final Workers workers;
    private final Scratch scratch;
    private final long taskMemory;
    private final Meter meter;
    private final Evaluator evaluator;
    private final Consumer<LocalJob> onClose;
    private boolean freed;

    /** The threads that wait for this job's tasks or do their work. Nothing is freed under them. Guards the next. */
    private final List<Thread> callers = new ArrayList<>();

    private boolean closed;

    LocalJob(
            Workers workers,
            BlockCache cache,
            Scratch scratch,
            long taskMemory,
            Meter meter,
            Consumer<LocalJob> onClose) {
        this.workers = workers;
        this.scratch = scratch;
        this.taskMemory = taskMemory;
        this.meter = meter;
        this.evaluator = new Evaluator(this, scope, workers, cache, scratch, taskMemory, skipped, meter);
        this.onClose = onClose;
    }

    @Override
    public <T extends @Nullable Object> List<T> collect(Plan<T> plan) {
        enter();
        try {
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
        return stream(plan, workers.includeCurrentThread());
    }

    @Override
    public <T extends @Nullable Object> Cursor<T> streamAsWorker(Plan<T> plan) {
        return stream(plan, true);
    }

    private <T extends @Nullable Object> Cursor<T> stream(Plan<T> plan, boolean consumerWorks) {
        enter();
        try {
            meter.expect(plan);
            evaluator.prepare(plan);
        } catch (RuntimeException | Error e) {
            throw failure(e);
        } finally {
            leave();
        }
        Meter.OfStage stage = meter.stage(plan);
        int partitions = plan.partitions();
        Cursor<Part<T>> parts = new Cursor<Part<T>>() {
            @Override
            public boolean advance() {
                int partition = (int) count();
                return partition < partitions
                        && emit(lane -> stage.<T>open(
                                partition, lane.scope, () -> evaluator.open(plan, partition, lane.scope)));
            }
        };
        ReadAhead<T> ahead = new ReadAhead<T>(parts, consumerWorks, workers, scope, taskMemory);
        streams.add(ahead);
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
                streams.remove(ahead);
                ahead.close();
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

    /** Tells the listeners of what the engine caught, and throws it as the caller should see it. */
    private RuntimeException failure(Throwable caught) {
        Throwable failure = caught instanceof CancellationException ? stopped() : caught;
        meter.failed(failure);
        throw Scope.rethrow(failure);
    }

    private HoldallException stopped() {
        return scope.isCancelled()
                ? new HoldallException("The job was stopped, as its stream or its engine was closed")
                : new HoldallException("The job was interrupted", new InterruptedException());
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

    /** If it cannot wait for another caller to notice, as it is interrupted, the last one to leave frees all. */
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
            streams.forEach(Cursor::close);
        } finally {
            onClose.accept(this);
            meter.end();
            skipped.settle();
        }
    }
}
