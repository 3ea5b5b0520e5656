package dev.holdall.internal.fusion;

import dev.holdall.internal.metrics.RecordCounter;
import dev.holdall.internal.types.OutOfLine;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The steps that are fused into a {@link BuildingCursor}. */
final class FusedSource<T, R extends @Nullable Object> extends FusedCursor<T, R> {
    private final RecordCounter<T> counter;
    private BuildingCursor<T> source;

    FusedSource(RecordCounter<T> counter, Fusion<T, R> steps) {
        this(BuildingCursor.of(counter.input()), counter, steps);
    }

    private FusedSource(BuildingCursor<T> source, RecordCounter<T> counter, Fusion<T, R> steps) {
        super(counter, source.code, steps);
        this.source = source;
        this.counter = counter;
    }

    @Override
    public boolean advance() {
        while (true) {
            BuildingCursor<T> rows = source;
            if (rows.next >= rows.end) {
                counter.startRecord();
                if (!rows.find()) {
                    if (OutOfLine.get(this::nextChunk)) {
                        continue;
                    }
                    return false;
                }
                counter.pause();
            }
            int from = rows.next;
            boolean emitted = search(rows.fields, from, rows.end);
            rows.next = emitted ? rows.next : rows.end;
            count(rows.next - from);
            if (emitted) {
                return true;
            }
        }
    }

    private boolean nextChunk() {
        source.finish();
        if (!counter.nextChunk()) {
            return false;
        }
        BuildingCursor<T> next = BuildingCursor.of(counter.input());
        if (next.code != source.code) {
            buildWith(next.code);
        }
        source = next;
        return true;
    }

    private void count(int records) {
        source.built(records);
        counter.add(records);
    }

    @Override
    protected void moveTo(int row) {
        source.next = row + 1;
    }

    /** Cancelling interrupts the thread, which is quicker to see than the task's flag. */
    @Override
    protected void built() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    @Override
    protected void reject(RuntimeException cause) {
        source.reject(cause);
        count(-1);
    }
}
