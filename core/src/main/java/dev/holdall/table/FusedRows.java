package dev.holdall.table;

import dev.holdall.internal.fusion.FusedCursor;
import dev.holdall.internal.fusion.Fusion;
import dev.holdall.internal.fusion.RecordCode;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps that are fused into the cursor over a table's records. */
final class FusedRows<T, R extends @Nullable Object> extends FusedCursor<T, R> {
    /** The most rows that are dropped between two checks for cancellation, as a check slows the whole loop. */
    private static final int STRIDE = 128;

    private final RowCursor<T> rows;
    private final Supplier<Object> cells;

    /** @param cells gives what {@code code} builds the records of the current batch from */
    FusedRows(RowCursor<T> rows, Supplier<Object> cells, RecordCode code, Fusion<T, R> steps) {
        super(rows, code, steps);
        this.rows = rows;
        this.cells = cells;
    }

    @Override
    public boolean advance() {
        while (rows.hasNext()) {
            int end = rows.nextRow() + (int) Math.min(STRIDE, rows.remaining());
            if (search(cells.get(), rows.nextRow(), end)) {
                return true;
            }
            rows.skipTo(end - 1);
        }
        return false;
    }

    @Override
    protected void moveTo(int row) {
        rows.skipTo(row);
    }

    @Override
    protected void reject(RuntimeException cause) {
        throw rows.task.failure(rows, cause);
    }
}
