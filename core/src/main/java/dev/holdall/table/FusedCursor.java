package dev.holdall.table;

import dev.holdall.function.Fn;
import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.internal.plan.MarkingCursor;
import dev.holdall.internal.types.Handles;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Task;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A map over the records of a table, which builds, filters and maps them in one loop. No record passes from cursor to
 * cursor, so the JIT need not allocate one, which would take most of the time of such a job. The cursors before it are
 * never advanced, but it keeps their counts and marks for listeners.
 */
final class FusedCursor<T, R extends @Nullable Object> extends MarkingCursor<R> {
    /** The step before the filters, which are numbered from 0 and followed by the map. */
    static final int CONSTRUCTOR = -1;

    final RowCursor<T> rows;
    final Supplier<Object> cells;
    final FilterCursor<T>[] filters;
    final Fn<? super T, ? extends R> function;
    private final Task task;
    private final RecordCode.Copy code;
    private final Supplier<Boolean> search;

    /** @param cells gives what {@code code} builds the records of the current batch from */
    @SuppressWarnings("unchecked") // the array stays in this package
    FusedCursor(
            RowCursor<T> rows,
            Supplier<Object> cells,
            RecordCode.Copy code,
            List<FilterCursor<T>> filters,
            Fn<? super T, ? extends R> function,
            Task task) {
        super(rows);
        this.rows = rows;
        this.cells = cells;
        this.code = code;
        this.search = () -> code.search(this);
        this.filters = (FilterCursor<T>[]) filters.toArray(new FilterCursor<?>[0]);
        this.function = function;
        this.task = task;
    }

    @Override
    public int fusedCursors() {
        return 1 + filters.length;
    }

    @Override
    public boolean advance() {
        if (!rows.hasNext()) {
            return false;
        }
        // Entering the loop takes as long as several rows, so the next row is tried by itself.
        int row = rows.nextRow();
        if (code.<T, R>offer(cells.get(), row, this)) {
            return true;
        }
        rows.skipTo(row);
        return OutOfLine.get(search);
    }

    void startMap(int row) {
        rows.skipTo(row);
        mark(true);
    }

    boolean endMap(R result) {
        return emitAndRest(result);
    }

    /** What that step's own cursor would have thrown. */
    RuntimeException failure(int row, int step, Throwable thrown) {
        rows.skipTo(row);
        if (step == CONSTRUCTOR || !(thrown instanceof Exception cause)) {
            return rows.task.failure(rows, Handles.unchecked(thrown));
        }
        return (step < filters.length ? filters[step].task : task).failure(rows, cause);
    }
}
