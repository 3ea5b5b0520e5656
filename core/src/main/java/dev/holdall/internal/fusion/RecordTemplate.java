package dev.holdall.internal.fusion;

import dev.holdall.function.Condition;
import dev.holdall.function.Fn;
import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.internal.types.Handles;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** The class that {@link RecordCode} copies. It is never initialized itself. */
final class RecordTemplate extends RecordCode.Copy {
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
    public Object build(@Nullable Object fields, int row) {
        try {
            return (Object) CONSTRUCTOR.invokeExact(fields, row);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Every call that gets the record is in this one method, since the JIT keeps its profiles by method. */
    @Override
    @SuppressWarnings("unchecked") // made by the constructor of T
    <T, R extends @Nullable Object> boolean search(@Nullable Object fields, int from, int to, FusedCursor<T, R> steps) {
        // In local variables, so that the JIT checks their classes once, before the loop.
        FilterCursor<T>[] filters = steps.filters;
        FilterCursor<T> first = filters.length == 0 ? null : filters[0];
        Condition<? super T> keep = first == null ? null : first.keep;
        Addends<T> addends = steps.addends;
        Fn<? super T, ?> function = addends == null ? steps.function : addends.key;
        Fn<? super T, ? extends @Nullable Number> number = addends == null ? null : addends.number;
        // Only listeners need the marks and counts. Without them, the loop's values mostly stay in registers.
        boolean watched = first == null ? steps.isWatched() : first.isWatched();
        boolean hasMoreFilters = filters.length > 1;
        int row = from;
        // With the test at its end, the JIT sees no loop at all for a source of single rows.
        rows:
        do {
            T record;
            try {
                record = (T) (Object) CONSTRUCTOR.invokeExact(fields, row);
            } catch (Throwable e) {
                steps.constructorFailed(row, e);
                continue;
            }
            steps.built(row);
            int step = 0;
            try {
                // Most rows end at the first filter, and are spared the loop over the others.
                if (first != null && keep != null) {
                    if (watched) {
                        first.startTest();
                    }
                    boolean passes = keep.test(record);
                    if (!(watched ? first.endTest(passes) : passes)) {
                        continue;
                    }
                    for (step = 1; hasMoreFilters && step < filters.length; step++) {
                        filters[step].startTest();
                        if (!filters[step].endTest(filters[step].keep.test(record))) {
                            continue rows;
                        }
                    }
                }
                if (watched) {
                    steps.startMap();
                }
                Object result = function.apply(record);
                if (addends != null) {
                    result = number == null ? addends.count(result) : addends.add(result, number.apply(record));
                }
                if ((watched || result != Addends.TAKEN) && steps.endMap(row, result)) {
                    return true;
                }
            } catch (Exception e) {
                throw steps.failure(row, step, e);
            }
        } while (++row < to);
        return false;
    }
}
