package dev.holdall.internal.scheduler;

import dev.holdall.internal.metrics.Meter;
import dev.holdall.internal.metrics.RecordCounter;
import dev.holdall.internal.scheduler.Lane.Part;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Skipped;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one node of a plan sees of the {@link Scope} that it runs in. */
final class LocalTask extends AbstractTask {
    /** Memory is taken from the budget in steps, so that a node may reserve for each element. */
    private static final long MAX_STEP_BYTES = 256 << 10;

    private final Scope scope;
    private final Meter.OfCursors meter;
    private final @Nullable Reading reading;
    private final long stepBytes;

    /**
     * Bytes that have been taken from the budget, but not yet reserved by the node. Atomic, because the thread of a
     * chunk may open the node's file too.
     */
    private final AtomicLong unused = new AtomicLong();

    LocalTask(
            String step,
            int partition,
            SpillSpace scratch,
            Scope scope,
            Meter.OfCursors meter,
            @Nullable Reading reading) {
        super(step, partition, scope.memory.forAStep(), scratch);
        this.scope = scope;
        this.meter = meter;
        this.reading = reading;
        this.stepBytes = Math.min(MAX_STEP_BYTES, memory() / 16);
    }

    @Override
    public void checkCancelled() {
        scope.check();
    }

    @Override
    public void reserve(long bytes) {
        long missing = takeUnused(bytes);
        if (missing > 0) {
            scope.memory.reserve(scope, missing + stepBytes);
            unused.addAndGet(stepBytes);
        }
    }

    @Override
    public boolean tryReserve(long bytes) {
        long missing = takeUnused(bytes);
        if (missing == 0) {
            return true;
        }
        boolean fits = scope.memory.tryReserve(scope, missing + stepBytes);
        unused.addAndGet(fits ? stepBytes : bytes - missing);
        return fits;
    }

    /** Returns how many of these bytes are still missing. */
    private long takeUnused(long bytes) {
        return Math.max(0, bytes - unused.getAndAccumulate(bytes, (left, wanted) -> Math.max(0, left - wanted)));
    }

    @Override
    public void release(long bytes) {
        if (unused.addAndGet(bytes) > 2 * stepBytes) {
            scope.memory.release(scope, unused.getAndSet(0));
        }
    }

    @Override
    public void awaitRoomFor(long recordBytes) {
        scope.reserveForRecord(recordBytes);
    }

    @Override
    public <T extends @Nullable Object> Cursor<T> computeAhead(Cursor<Supplier<T>> work) {
        Cursor<Part<T>> parts = Cursor.<Supplier<T>, Part<T>>flatten(
                work,
                next -> Cursor.<Part<T>>over(
                        List.<Part<T>>of(lane -> new Pipe<T>(Cursor.<T>over(Collections.singletonList(next.get()))))));
        return new ReadAhead<T>(parts, ReadAhead.Consumer.OWNER, scope);
    }

    @Override
    public <T> Cursor<T> prefetch(Cursor<T> elements, int depth) {
        return new Prefetch<T>(elements, depth, scope);
    }

    @Override
    public void skip(Skipped record) {
        scope.check();
        reading().skip(sinkPart(), record);
    }

    @Override
    public void endPartition(LongSupplier kept) {
        reading().end(kept);
    }

    private Reading reading() {
        if (reading == null) {
            throw new IllegalStateException("Only the cursor of a node with a BadRecordSink can skip records");
        }
        return reading;
    }

    @Override
    public void countBytes(long bytes) {
        scope.meter().countBytes(bytes);
    }

    @Override
    public <A extends @Nullable Object, T extends @Nullable Object> Cursor<T> openInner(
            Plan.Transform<A, T> transform, Cursor<A> input) {
        return meter.<A, T>openInner(transform, input, this);
    }

    /** The same elements, with a check for cancellation before each. */
    <T extends @Nullable Object> Cursor<T> watch(Cursor<T> input) {
        return watch(input, null);
    }

    <T extends @Nullable Object> Cursor<T> watch(Cursor<T> input, @Nullable ChunkRun<T> run) {
        return new RecordCounter<T>(input, this, scope.meter() != Meter.OfPartition.NONE, run);
    }
}
