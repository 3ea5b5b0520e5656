package dev.holdall.local;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Skipped;
import dev.holdall.engine.StepCursor;
import dev.holdall.spill.Scratch;
import dev.holdall.spill.ScratchTask;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

final class LocalTask extends ScratchTask {
    /** The heap for one byte of a record in flight: its block, its objects and their serialized copies. */
    private static final int GROWTH = 12;

    private static final long POLL_NANOS = 2_000_000;

    private final Scope scope;
    private final BlockCache cache;
    private final Consumer<Skipped> skipped;

    LocalTask(
            String step,
            int partition,
            long memory,
            Scratch scratch,
            Scope scope,
            BlockCache cache,
            Consumer<Skipped> skipped) {
        super(step, partition, memory, scratch);
        this.scope = scope;
        this.cache = cache;
        this.skipped = skipped;
    }

    @Override
    public void checkCancelled() {
        scope.check();
    }

    /** The first task never waits. Nor does any while the cache is awaited, as the first may be waiting for this one. */
    @Override
    public void awaitRoomFor(long recordBytes) {
        long fit = Runtime.getRuntime().maxMemory() / GROWTH / Math.max(1, recordBytes);
        int most = (int) Math.max(1, Math.min(Integer.MAX_VALUE, fit));
        scope.lowerMostAtOnce(most);
        while (scope.ahead() >= most && !cache.isAwaited()) {
            scope.check();
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    @Override
    public void skip(Skipped record) {
        scope.check();
        skipped.accept(record);
    }

    @Override
    public void countBytes(long bytes) {
        scope.meter().countBytes(bytes);
    }

    /** The same elements, for as long as they are wanted. */
    <T extends @Nullable Object> Cursor<T> watch(Cursor<T> input) {
        if (scope.meter() != Meter.OfPartition.NONE) {
            return new RecordCounter<T>(input, scope);
        }
        return new StepCursor<T>(input) {
            @Override
            public boolean advance() {
                scope.check();
                return input.advance() && emit(input.current());
            }
        };
    }
}
