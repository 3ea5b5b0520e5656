package dev.holdall.internal.fusion;

import dev.holdall.internal.fusion.PartialSums.Adder;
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
    public Object build(Object fields, int row) {
        try {
            return (Object) CONSTRUCTOR.invokeExact(fields, row);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** Every call that gets the record is in this one method, since the JIT keeps its profiles by method. */
    @Override
    @SuppressWarnings("unchecked") // made by the constructor of T
    <T, R extends @Nullable Object> boolean offer(Object fields, int row, FusedCursor<T, R> steps) {
        T record;
        try {
            record = (T) (Object) CONSTRUCTOR.invokeExact(fields, row);
        } catch (Throwable e) {
            steps.constructorFailed(row, e);
            return false;
        }
        steps.built();
        FilterCursor<T>[] filters = steps.filters;
        int step = 0;
        try {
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
            Adder<T> adder = steps.adder;
            if (adder == null) {
                return steps.endMap(steps.function.apply(record));
            }
            Object key = adder.key.apply(record);
            return steps.endMap(adder.number == null ? adder.count(key) : adder.add(key, adder.number.apply(record)));
        } catch (Exception e) {
            throw steps.failure(row, step, e);
        }
    }

    @Override
    boolean search(Object fields, int from, int to, FusedCursor<?, ?> steps) {
        for (int row = from; row < to; row++) {
            if (offer(fields, row, steps)) {
                return true;
            }
        }
        return false;
    }
}
