package dev.holdall.internal.scheduler;

import dev.holdall.internal.metrics.Meter;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The chunks that go through one lane's steps. While no other thread could help, the next chunk follows in the same lane,
 * which spares the steps' set-up, and the JIT's work on that.
 */
final class ChunkRun<T extends @Nullable Object> implements Supplier<@Nullable Cursor<T>>, AutoCloseable {
    private final Cursor<? extends Chunk<T>> chunks;
    private final Lane<?> lane;
    private final Task task;
    private final Meter.OfCursors meter;
    private Cursor<T> current;
    private boolean endsWithChunk;

    ChunkRun(Cursor<T> first, Cursor<? extends Chunk<T>> chunks, Lane<?> lane, Task task, Meter.OfCursors meter) {
        this.current = first;
        this.chunks = chunks;
        this.lane = lane;
        this.task = task;
        this.meter = meter;
    }

    /**
     * Tells of each step. One that gathers elements, as into a batch or a compressed member, gets a single chunk. Otherwise
     * its size and its output would depend on which threads are free.
     */
    void goesThrough(Cursor<?> step) {
        endsWithChunk |= !(step instanceof StepCursor);
    }

    /** Closes the current chunk and opens the next, or gives null if the lane is to end. */
    @Override
    public @Nullable Cursor<T> get() {
        if (endsWithChunk || !lane.mayGoOn()) {
            return null;
        }
        current.close();
        if (!chunks.advance()) {
            return null;
        }
        meter.nextChunk();
        current = chunks.current().open(task);
        return current;
    }

    @Override
    public void close() {
        current.close();
    }
}
