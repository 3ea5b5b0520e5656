package dev.holdall.internal.fusion;

import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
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
public abstract class FusedCursor<T, R extends @Nullable Object> extends MarkingCursor<R> implements Snapshots.Taker {
    final FilterCursor<T>[] filters;
    final Fn<? super T, ? extends R> function;

    /** Takes the place of the function, if it is set. */
    @Nullable
    Addends<T> addends;

    final Task task;
    private final RecordCode.Copy code;
    private RecordCode.@Nullable Copy forBuilt;
    private @Nullable Snapshots snapshots;

    /** @param origin tells the place of the current record */
    @SuppressWarnings("unchecked") // the array stays in this package, and a function takes its elements
    protected FusedCursor(Cursor<?> origin, RecordCode code, Fusion<T, R> steps) {
        super(origin);
        this.filters = (FilterCursor<T>[]) steps.filters().toArray(new FilterCursor<?>[0]);
        this.function = steps.function();
        this.task = steps.task();
        this.addends = function instanceof Addends<?> given ? (Addends<T>) given : null;
        this.code = code.copyFor(addends == null ? function : addends.key);
    }

    /** Makes a row's record the current one, before its result is emitted or its failure is reported. */
    protected void moveTo(int row) {}

    /** Called for each record before any filter. */
    protected void built(int row) {}

    /** Deals with what the current record's constructor has thrown. If this returns, the record is dropped. */
    protected abstract void reject(RuntimeException cause);

    /** Emits the result for the first row of a range that gives one. False if none does. */
    protected final boolean search(@Nullable Object fields, int from, int to) {
        return code.<T, R>search(fields, from, to, this);
    }

    /** Like {@link #search}, for a record that has been built. */
    final boolean offerBuilt(@Nullable Object record) {
        if (forBuilt == null) {
            forBuilt = RecordCode.identity().copyFor(addends == null ? function : addends.key);
        }
        return forBuilt.<T, R>search(record, 0, 1, this);
    }

    @Override
    public final int fusedCursors() {
        return 1 + filters.length;
    }

    @Override
    public final void takeSnapshots() {
        snapshots = new Snapshots();
    }

    /** From now on, the function's results are collected as keys that count 1 each. */
    final Addends<T> collectResults() {
        addends = new Addends<T>(function, null);
        return addends;
    }

    final void startMap() {
        mark(true);
    }

    /** Returns whether it has emitted the result, which it does unless that has been collected and there is room for more. */
    @SuppressWarnings({"unchecked", "NullAway"}) // the function's, or a measure for the step that has asked for those
    final boolean endMap(int row, @Nullable Object result) {
        if (result == Addends.TAKEN) {
            addToCount(1);
            mark(false);
            return false;
        }
        moveTo(row);
        return emitAndRest(snapshots == null || result == Addends.FULL ? (R) result : snapshots.<R>ofNext((R) result));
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
