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
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One action on the local engine. It owns the cancel flag, the scratch and the open streams. */
final class LocalJob implements Job {
    private final Scope scope = new Scope(null);
    private final SkipLedger skipped = new SkipLedger();
    private final List<Cursor<?>> streams = new CopyOnWriteArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Workers workers;
    private final Scratch scratch;
    private final long taskMemory;
    private final Evaluator evaluator;
    private final Consumer<LocalJob> onClose;

    LocalJob(Workers workers, BlockCache cache, Scratch scratch, long taskMemory, Consumer<LocalJob> onClose) {
        this.workers = workers;
        this.scratch = scratch;
        this.taskMemory = taskMemory;
        this.evaluator = new Evaluator(this, scope, workers, cache, scratch, taskMemory, skipped);
        this.onClose = onClose;
    }

    @Override
    public <T extends @Nullable Object> List<T> collect(Plan<T> plan) {
        try {
            evaluator.prepare(plan);
            return Stage.<T>run(workers, scope, plan.partitions(), (partition, task) -> {
                try (Pipe<T> pipe = evaluator.open(plan, partition, task)) {
                    return pipe.cursor().drainTo(new ArrayList<>());
                }
            });
        } catch (CancellationException e) {
            throw stopped();
        }
    }

    @Override
    public <T extends @Nullable Object> Cursor<T> stream(Plan<T> plan) {
        try {
            evaluator.prepare(plan);
        } catch (CancellationException e) {
            throw stopped();
        }
        int partitions = plan.partitions();
        Cursor<Part<T>> parts = new Cursor<Part<T>>() {
            @Override
            public boolean advance() {
                int partition = (int) count();
                return partition < partitions && emit(lane -> evaluator.open(plan, partition, lane.scope));
            }
        };
        Cursor<T> ahead = new ReadAhead<T>(parts, workers.includeCurrentThread(), workers, scope, taskMemory);
        streams.add(ahead);
        return new StepCursor<T>(ahead) {
            @Override
            public boolean advance() {
                try {
                    return ahead.advance() && emit(ahead.current());
                } catch (CancellationException e) {
                    throw stopped();
                }
            }

            @Override
            public void close() {
                streams.remove(ahead);
                ahead.close();
            }
        };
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

    void cancel() {
        scope.cancel();
    }

    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        cancel();
        try (scratch) {
            streams.forEach(Cursor::close);
        } finally {
            onClose.accept(this);
            skipped.settle();
        }
    }
}
