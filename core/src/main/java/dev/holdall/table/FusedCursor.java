package dev.holdall.table;

import dev.holdall.function.Condition;
import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.internal.plan.MapCursor;
import dev.holdall.internal.types.Handles;
import dev.holdall.internal.types.OutOfLine;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A map over the records of a table, which builds, filters and maps them in one loop. No record passes from cursor to
 * cursor, so the JIT need not allocate one, which would take most of the time of such a job.
 *
 * <p>While a listener counts and times the steps, they run one by one.
 */
final class FusedCursor<T, R extends @Nullable Object> extends MapCursor<T, R> {
    /** The step before the filters, which are numbered from 0 and followed by the map. */
    static final int CONSTRUCTOR = -1;

    /** The most rows that are dropped between two checks for cancellation, as a check slows the whole loop. */
    private static final int STRIDE = 128;

    final Condition<? super T>[] filters;
    private final List<FilterCursor<T>> filterSteps;
    private final RowCursor<T> rows;
    private final Supplier<Object> cells;
    private final RecordCode.Copy code;
    private final Supplier<Boolean> search = this::search;

    /** @param cells gives what {@code code} builds the records of the current batch from */
    @SuppressWarnings("unchecked") // the array stays in this package
    FusedCursor(
            RowCursor<T> rows,
            Supplier<Object> cells,
            RecordCode.Copy code,
            List<FilterCursor<T>> filters,
            MapCursor<T, R> map) {
        super(map);
        this.rows = rows;
        this.cells = cells;
        this.code = code;
        this.filterSteps = filters;
        this.filters = (Condition<? super T>[]) new Condition<?>[filters.size()];
        for (int i = 0; i < filters.size(); i++) {
            this.filters[i] = filters.get(i).keep;
        }
    }

    @Override
    public boolean advance() {
        if (isWatched()) {
            return super.advance();
        }
        // Entering the loop takes as long as several rows, so the next row is tried by itself.
        return rows.hasNext() && (code.<T, R>offer(cells.get(), ++rows.row, this) || OutOfLine.get(search));
    }

    private boolean search() {
        while (rows.hasNext()) {
            int from = rows.row + 1;
            int to = from + (int) Math.min(STRIDE, rows.remaining());
            if (code.offerEach(cells.get(), from, to, this)) {
                return true;
            }
            rows.row = to - 1;
        }
        return false;
    }

    boolean give(int row, R result) {
        rows.row = row;
        return emit(result);
    }

    /** What that step's own cursor would have thrown. */
    RuntimeException failure(int row, int step, Throwable thrown) {
        rows.row = row;
        if (step == CONSTRUCTOR || !(thrown instanceof Exception cause)) {
            return rows.task.failure(rows, Handles.unchecked(thrown));
        }
        return (step < filters.length ? filterSteps.get(step).task : task).failure(rows, cause);
    }
}
