package dev.holdall.internal.fusion;

import dev.holdall.function.Fn;
import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.internal.plan.MarkingCursor;
import dev.holdall.internal.types.Handles;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/**
 * A map that builds, filters and maps each record in one method, so that no record passes from cursor to cursor. The
 * cursors before it are never advanced, but it keeps their counts and marks for listeners.
 */
public abstract class FusedCursor<T, R extends @Nullable Object> extends MarkingCursor<R> {
    final FilterCursor<T>[] filters;
    final Fn<? super T, ? extends R> function;

    private final Task task;
    private final RecordCode.Copy code;

    /** @param origin tells the place of the current record */
    @SuppressWarnings("unchecked") // the array stays in this package
    protected FusedCursor(Cursor<?> origin, RecordCode code, Fusion<T, R> steps) {
        super(origin);
        this.filters = (FilterCursor<T>[]) steps.filters().toArray(new FilterCursor<?>[0]);
        this.function = steps.function();
        this.task = steps.task();
        this.code = code.copyFor(function instanceof Tally<?> tally ? tally.key : function);
    }

    /** Makes a row's record the current one, before it is mapped or its failure is reported. */
    protected void moveTo(int row) {}

    /** Called for each record before any filter. */
    protected void built() {}

    /** Deals with what the current record's constructor has thrown. If this returns, the record is dropped. */
    protected abstract void reject(RuntimeException cause);

    /** Emits the result for a row, unless it is dropped. Returns whether it did. */
    protected final boolean offer(Object fields, int row) {
        return code.<T, R>offer(fields, row, this);
    }

    /** Offers the rows of a range until one gives a result. False if none does. */
    protected final boolean search(Object fields, int from, int to) {
        return code.search(fields, from, to, this);
    }

    @Override
    public final int fusedCursors() {
        return 1 + filters.length;
    }

    final void startMap(int row) {
        moveTo(row);
        mark(true);
    }

    final boolean endMap(R result) {
        return emitAndRest(result);
    }

    final boolean endMapWithout() {
        mark(false);
        return false;
    }

    final void constructorFailed(int row, Throwable thrown) {
        moveTo(row);
        reject(Handles.unchecked(thrown));
    }

    /** What that step's own cursor would have thrown. The filters are numbered from 0, and followed by the map. */
    final RuntimeException failure(int row, int step, Exception cause) {
        moveTo(row);
        return (step < filters.length ? filters[step].task : task).failure(this, cause);
    }
}
