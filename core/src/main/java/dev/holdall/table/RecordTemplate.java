package dev.holdall.table;

import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.internal.types.Handles;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The class that {@link RecordCode} copies. It is never initialized itself. */
final class RecordTemplate extends RecordCode.Copy {
    /** The most rows that are dropped between two checks for cancellation, as a check slows the whole loop. */
    private static final int STRIDE = 128;

    private static final MethodHandle CONSTRUCTOR;

    static {
        try {
            CONSTRUCTOR =
                    MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, MethodHandle.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("no constructor", e);
        }
    }

    @Override
    Object build(Object cells, int row) {
        try {
            return (Object) CONSTRUCTOR.invokeExact(cells, row);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Every call that gets the record is in this one method, since the JIT keeps its profiles by method. */
    @Override
    @SuppressWarnings("unchecked") // made by the constructor of T
    <T, R extends @Nullable Object> boolean offer(Object cells, int row, FusedCursor<T, R> steps) {
        FilterCursor<T>[] filters = steps.filters;
        int step = FusedCursor.CONSTRUCTOR;
        try {
            T record = (T) (Object) CONSTRUCTOR.invokeExact(cells, row);
            step = 0;
            // Most rows end at the first filter, and are spared the loop over the others.
            if (filters.length > 0) {
                filters[0].startTest();
                if (!filters[0].endTest(filters[0].keep.test(record))) {
                    return false;
                }
                for (step = 1; step < filters.length; step++) {
                    filters[step].startTest();
                    if (!filters[step].endTest(filters[step].keep.test(record))) {
                        return false;
                    }
                }
            }
            steps.startMap(row);
            return steps.endMap(steps.function.apply(record));
        } catch (Throwable e) {
            throw steps.failure(row, step, e);
        }
    }

    @Override
    boolean search(FusedCursor<?, ?> steps) {
        RowCursor<?> rows = steps.rows;
        while (rows.hasNext()) {
            Object cells = steps.cells.get();
            int end = rows.nextRow() + (int) Math.min(STRIDE, rows.remaining());
            for (int row = rows.nextRow(); row < end; row++) {
                if (offer(cells, row, steps)) {
                    return true;
                }
            }
            rows.skipTo(end - 1);
        }
        return false;
    }
}
