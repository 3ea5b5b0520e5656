package dev.holdall.internal.fusion;

import dev.holdall.internal.metrics.RecordCounter;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps that are fused into a {@link BuildingCursor}. */
final class FusedSource<T, R extends @Nullable Object> extends FusedCursor<T, R> implements Supplier<Object> {
    private static final int ROWS_BETWEEN_CHECKS = 8;

    private final RecordCounter<T> counter;
    private BuildingCursor<T> source;

    FusedSource(BuildingCursor<T> source, RecordCounter<T> counter, Fusion<T, R> steps) {
        super(counter, source.code, steps);
        this.source = source;
        this.counter = counter;
    }

    @Override
    public boolean advance() {
        return searchChunk() || (Boolean) OutOfLine.get(this);
    }

    private boolean searchChunk() {
        BuildingCursor<T> rows = source;
        while (true) {
            if (rows.next >= rows.end) {
                counter.resume();
                if (!rows.find()) {
                    return false;
                }
                counter.pause();
            }
            int from = rows.next;
            boolean emitted = rows.ready ? offerBuilt(rows.fields) : search(rows.fields, from, rows.end);
            rows.next = emitted ? rows.next : rows.end;
            count(rows.next - from);
            if (emitted) {
                return true;
            }
        }
    }

    /** Does the rest of {@link #advance}, out of the JIT's sight. */
    @Override
    public Object get() {
        while (nextChunk()) {
            if (searchChunk()) {
                return true;
            }
        }
        return false;
    }

    private boolean nextChunk() {
        source.finish();
        boolean more = counter.nextChunk();
        Cursor<T> next = counter.input();
        source = next instanceof BuildingCursor<T> building && building.code == source.code
                ? building
                : new Built<T>(next, source.code);
        return more;
    }

    /** A chunk of another kind, or the empty input after the last. */
    private static final class Built<T> extends BuildingCursor<T> {
        private final Cursor<T> records;

        Built(Cursor<T> records, RecordCode code) {
            super(code);
            this.records = records;
        }

        @Override
        protected boolean find() {
            return records.advance() && foundBuilt(records.current());
        }

        @Override
        protected void reject(RuntimeException cause) {
            throw cause;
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

    @Override
    protected void built(int row) {
        if ((row & (ROWS_BETWEEN_CHECKS - 1)) == 0) {
            task.checkCancelled();
        }
    }

    @Override
    protected void reject(RuntimeException cause) {
        source.reject(cause);
        count(-1);
    }
}
