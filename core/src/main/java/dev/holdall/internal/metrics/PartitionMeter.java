package dev.holdall.internal.metrics;

import dev.holdall.engine.JobEvent;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Meters one partition of a stage: its threads, its records and how far it is. Thread-safe. */
final class PartitionMeter implements Meter.OfPartition {
    /** @param depth more than 1 where a thread that works on the partition has taken up a chunk of it as well */
    private record Visit(Sampler.Watch watch, int depth) {}

    private final JobMeter job;
    private final StageMeter stage;
    private final int index;
    private final IdentityHashMap<Plan<?>, Tally.Reading> readings = new IdentityHashMap<>();
    private final Map<Thread, Visit> inside = new HashMap<>();
    private final CursorChain chain = new CursorChain();
    private final Portion whole = new Portion(false);
    private final List<ChunkMeter> unfinished = new ArrayList<>();
    private long bytesRead;
    private long bytesInChunks;
    private double bytesGivenUp;
    private boolean closed;

    PartitionMeter(JobMeter job, StageMeter stage, int index) {
        this.job = job;
        this.stage = stage;
        this.index = index;
    }

    @Override
    public synchronized void enter(boolean helping) {
        Thread thread = Thread.currentThread();
        Visit visit = inside.get(thread);
        if (visit != null) {
            inside.put(thread, new Visit(visit.watch, visit.depth + 1));
        } else if (!closed) {
            inside.put(thread, new Visit(Sampler.watch((stack, nanos) -> observe(thread, helping, stack, nanos)), 1));
            job.post(at -> new JobEvent.TaskStarted(job, at, stage.number, index, thread.getName()));
        }
    }

    @Override
    public synchronized void leave() {
        Thread thread = Thread.currentThread();
        Visit visit = inside.remove(thread);
        if (visit != null && visit.depth > 1) {
            inside.put(thread, new Visit(visit.watch, visit.depth - 1));
        } else if (visit != null) {
            left(thread, visit);
        }
    }

    private void left(Thread thread, Visit visit) {
        visit.watch.stop();
        job.post(at -> new JobEvent.TaskEnded(job, at, stage.number, index, thread.getName()));
    }

    private void observe(Thread thread, boolean helping, Supplier<CallStack> look, long nanos) {
        Plan<?> node = markedNode(thread, helping);
        if (node == null) {
            CallStack stack = look.get();
            if (!stack.isWorking()) {
                return;
            }
            synchronized (this) {
                node = chain.nodeAt(stack, job.counters.nodesOf(stage.plan, index), helping);
            }
        }
        job.counters.addTime(node, nanos);
    }

    private synchronized @Nullable Plan<?> markedNode(Thread thread, boolean helping) {
        for (ChunkMeter chunk : unfinished) {
            Plan<?> node = thread.equals(chunk.thread) ? chunk.portion.working() : null;
            if (node != null) {
                return node;
            }
        }
        return helping ? null : whole.working();
    }

    @Override
    public synchronized void countBytes(long bytes) {
        bytesRead += bytes;
    }

    /** Bytes are read a block or more ahead of the steps, and count only as those get through their records. */
    synchronized long bytesDone() {
        double ahead = bytesGivenUp;
        for (ChunkMeter chunk : unfinished) {
            ahead += (double) chunk.bytes * (1 - chunk.portion.done());
        }
        return (bytesInChunks > 0 && !closed ? bytesInChunks : bytesRead) - (long) ahead;
    }

    synchronized double done() {
        return closed ? whole.doneInTheEnd() : whole.done();
    }

    @Override
    public AutoCloseable count(Plan<?> node, int partition, Cursor<?> cursor) {
        return count(whole, node, partition, cursor);
    }

    private synchronized AutoCloseable count(Portion portion, Plan<?> node, int partition, Cursor<?> cursor) {
        chain.add(node, cursor, portion.add(node, cursor));
        if (node instanceof Plan.Cache<?> cache) {
            boolean computed = readings.containsKey(cache.input());
            PlanCounters.Node known = job.counters.of(node);
            (computed ? known.misses : known.hits).incrementAndGet();
            (computed ? job.counters.misses : job.counters.hits).incrementAndGet();
        }
        return reading(node, partition).add(() -> RecordCounter.recordsOf(cursor))::run;
    }

    private Tally.Reading reading(Plan<?> node, int partition) {
        return readings.computeIfAbsent(node, unused -> job.tallyOf(node).read(partition));
    }

    @Override
    public <A extends @Nullable Object, T extends @Nullable Object> Cursor<T> openInner(
            Plan.Transform<A, T> step, Cursor<A> input, Task task) {
        return this.<A, T>openInner(whole, step, input, task);
    }

    private <A extends @Nullable Object, T extends @Nullable Object> Cursor<T> openInner(
            Portion portion, Plan.Transform<A, T> step, Cursor<A> input, Task task) {
        Plan<?> node = job.attribution().stepOf(task.step(), step);
        if (node == null || task.partition() >= node.partitions()) {
            return step.apply(input, task);
        }
        InnerStep<T> cursor = new InnerStep<T>(step, input, task);
        synchronized (this) {
            portion.inner.put(cursor, node);
            Runnable endCount = reading(node, task.partition()).add(cursor::records);
            cursor.onClose(() -> {
                synchronized (this) {
                    if (portion.inner.remove(cursor) != null) {
                        endCount.run();
                    }
                }
            });
        }
        return cursor;
    }

    @Override
    public synchronized void readsAhead(Plan<?> node, Cursor<?> cursor) {
        whole.add(node, cursor);
        chain.addReadAhead(node, cursor);
    }

    @Override
    public synchronized Meter.OfCursors chunk() {
        ChunkMeter chunk = new ChunkMeter();
        chunk.nextChunk();
        unfinished.add(chunk);
        return chunk;
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            readings.values().forEach(Tally.Reading::end);
            inside.forEach(this::left);
            inside.clear();
            List.copyOf(unfinished).forEach(ChunkMeter::close);
        }
        stage.ended(this);
    }

    private final class ChunkMeter implements Meter.OfCursors {
        private final Portion portion = new Portion(true);
        private long bytes;

        /** The thread that opened it. */
        private volatile @Nullable Thread thread;

        @Override
        public void nextChunk() {
            synchronized (PartitionMeter.this) {
                bytes = bytesRead - bytesInChunks;
                bytesInChunks = bytesRead;
            }
        }

        @Override
        public AutoCloseable count(Plan<?> node, int partition, Cursor<?> cursor) {
            thread = Thread.currentThread();
            return PartitionMeter.this.count(portion, node, partition, cursor);
        }

        @Override
        public <A extends @Nullable Object, T extends @Nullable Object> Cursor<T> openInner(
                Plan.Transform<A, T> step, Cursor<A> input, Task task) {
            return PartitionMeter.this.<A, T>openInner(portion, step, input, task);
        }

        @Override
        public void close() {
            synchronized (PartitionMeter.this) {
                if (unfinished.remove(this)) {
                    bytesGivenUp += (double) bytes * (1 - portion.doneInTheEnd());
                }
            }
        }
    }
}
