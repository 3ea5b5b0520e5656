package dev.holdall.internal.fusion;

import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.folds.ExactSum;
import dev.holdall.internal.plan.Measure;
import org.jspecify.annotations.Nullable;

/**
 * A map's function that collects the keys and numbers of some hundred elements, for {@link PartialSums}. It takes only
 * keys of one class that cannot change or fail. For any other element it gives the {@link Measure}, or just the key where
 * it counts. A number is read at once, since it may be an object that its function reuses.
 */
@SuppressWarnings("serial") // made by each task
final class Addends<T extends @Nullable Object> implements Fn<T, @Nullable Object> {
    /** The result for an element that has been collected. */
    static final Object TAKEN = new Object();

    /** The same, if there is no room for another. */
    static final Object FULL = new Object();

    private static final int CAPACITY = 256;
    private static final int USES = 256;

    final Fn<? super T, ?> key;

    /** Null where each element counts as 1. */
    final @Nullable Fn<? super T, ? extends @Nullable Number> number;

    @Nullable
    Object[] keys = new Object[CAPACITY];

    final long[] numbers = new long[CAPACITY];
    int size;

    final SumCache cache = new SumCache();

    private final Snapshots snapshots = new Snapshots();
    private int clearings;
    private @Nullable Class<?> type = String.class;

    Addends(Fn<? super T, ?> key, @Nullable Fn<? super T, ? extends @Nullable Number> number) {
        this.key = key;
        this.number = number;
    }

    @Override
    public @Nullable Object apply(T element) throws Exception {
        Object itsKey = key.apply(element);
        return number == null ? count(itsKey) : add(itsKey, number.apply(element));
    }

    @Nullable
    Object count(@Nullable Object itsKey) {
        return takes(itsKey) ? take(itsKey, 1) : itsKey;
    }

    /** Small, so that it is inlined and the number need not be boxed. */
    Object add(@Nullable Object itsKey, @Nullable Number value) {
        if (value instanceof Long || value instanceof Integer) {
            return add(itsKey, value.longValue());
        }
        return add(itsKey, ExactSum.addend(value));
    }

    private Object add(@Nullable Object itsKey, long value) {
        return takes(itsKey) ? take(itsKey, value) : new Measure(snapshots.<@Nullable Object>of(itsKey), value);
    }

    private boolean takes(@Nullable Object itsKey) {
        return itsKey == null || itsKey.getClass() == type;
    }

    private Object take(@Nullable Object itsKey, long value) {
        if (itsKey != null && cache.addKnown(itsKey, value)) {
            return TAKEN;
        }
        keys[size] = itsKey;
        numbers[size] = value;
        return ++size == CAPACITY ? FULL : TAKEN;
    }

    /** Now and then it takes a new array, since storing into one that has grown old costs the collector dearly. */
    void clear() {
        if (++clearings % USES == 0) {
            keys = new Object[CAPACITY];
        }
        size = 0;
    }

    /** From now on it takes keys of this one's class, if it takes any such. */
    void turnTo(Object itsKey) {
        boolean plain = itsKey instanceof String
                || itsKey instanceof Integer
                || itsKey instanceof Long
                || itsKey instanceof Enum;
        type = plain ? itsKey.getClass() : null;
    }
}
