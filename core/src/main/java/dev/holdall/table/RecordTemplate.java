package dev.holdall.table;

import dev.holdall.function.Condition;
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
    <T, R extends @Nullable Object> boolean advance(FusedCursor<T, R> steps) {
        Condition<? super T>[] filters = steps.filters;
        Condition<? super T> first = filters.length == 0 ? null : filters[0];
        RowCursor<T> rows = steps.rows;
        while (rows.hasNext()) {
            Object cells = steps.cells.get();
            int end = rows.row + 1 + (int) Math.min(STRIDE, rows.remaining());
            for (int row = rows.row + 1; row < end; row++) {
                int step = FusedCursor.CONSTRUCTOR;
                try {
                    T record = (T) (Object) CONSTRUCTOR.invokeExact(cells, row);
                    step = 0;
                    // Most rows end at the first filter, and are spared the loop over the others.
                    if (first == null || first.test(record)) {
                        step = first == null ? 0 : 1;
                        while (step < filters.length && filters[step].test(record)) {
                            step++;
                        }
                        if (step == filters.length) {
                            return steps.give(row, steps.function.apply(record));
                        }
                    }
                } catch (Throwable e) {
                    throw steps.failure(row, step, e);
                }
            }
            rows.row = end - 1;
        }
        return false;
    }
}
