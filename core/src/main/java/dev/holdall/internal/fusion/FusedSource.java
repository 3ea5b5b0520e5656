package dev.holdall.internal.fusion;

import java.util.concurrent.CancellationException;
import dev.holdall.internal.metrics.RecordCounter;
import org.jspecify.annotations.Nullable;

/** The steps that are fused into a {@link BuildingCursor}. */
final class FusedSource<T, R extends @Nullable Object> extends FusedCursor<T, R> {
    private final BuildingCursor<T> source;
    private final RecordCounter<T> counter;

    FusedSource(BuildingCursor<T> source, RecordCounter<T> counter, Fusion<T, R> steps) {
        super(source, source.code, steps);
        this.source = source;
        this.counter = counter;
    }

    @Override
    public boolean advance() {
        BuildingCursor<T> rows = source;
        while (true) {
            if (rows.next >= rows.end) {
                counter.startRecord();
                if (!rows.find()) {
                    counter.exhaust();
                    return rows.finish();
                }
                counter.pause();
            }
            int from = rows.next;
            // Entering the loop takes as long as several rows, so the next row is tried by itself.
            boolean emitted = offer(rows.fields, from) || (from + 1 < rows.end && search(rows.fields, from + 1, rows.end));
            rows.next = emitted ? rows.next : rows.end;
            count(rows.next - from);
            if (emitted) {
                return true;
            }
        }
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
