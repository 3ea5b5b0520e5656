package dev.holdall.internal.fusion;

import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/**
 * Sums a chunk by key on the thread that reads it, and gives {@link Measure}s with the same sums. The adding is a map's
 * function, so where that is fused, most elements never leave the loop that builds them.
 *
 * <p>The tally is handed on before a key of another class. So of keys that are equal across classes, the first in the
 * input still comes first.
 */
public final class PartialSums extends StepCursor<@Nullable Object> {
    /** What {@link Adder} gives for an element that is in the tally. */
    static final Object ADDED = new Object();

    private final Cursor<?> map;
    private final Tally tally;

    /** Has a key of another class, and waits until the tally is empty. */
    private @Nullable Object waiting;

    private boolean ended;

    private PartialSums(Cursor<?> map, Tally tally) {
        super(map);
        this.map = map;
        this.tally = tally;
    }

    /** Gives only measures. A null number counts as 0. */
    @SuppressWarnings("unchecked") // an adder with a number gives nothing else
    public static <T extends @Nullable Object> Cursor<Measure> sum(
            Cursor<T> input, Fn<? super T, ?> key, Fn<? super T, ? extends @Nullable Number> number, Task task) {
        Adder<T> adder = new Adder<T>(key, number);
        return (Cursor<Measure>)
                (Cursor<?>) new PartialSums(Fusion.<T, @Nullable Object>map(input, adder, task), adder.tally);
    }

    /** The elements, with measures in place of many equal ones if they come from a fused map. */
    @SuppressWarnings("unchecked") // only a combiner that knows of measures takes them
    public static <T extends @Nullable Object> Cursor<T> count(Cursor<T> input) {
        return input instanceof FusedCursor<?, ?> map ? (Cursor<T>) new PartialSums(map, map.countResults()) : input;
    }

    @Override
    public boolean advance() {
        while (waiting == null && !ended) {
            ended = !map.advance();
            Object element = ended ? ADDED : map.current();
            if (element != ADDED) {
                Object key = Measure.keyOf(element);
                if (key == null || tally.isFor(key)) {
                    return emit(element);
                }
                waiting = element;
            }
        }
        if (!tally.isEmpty()) {
            return emit(tally.take());
        }
        Object element = waiting;
        Object key = Measure.keyOf(element);
        if (key == null) {
            return false;
        }
        waiting = null;
        tally.turnTo(key);
        return emit(element);
    }

    /** Adds an element to the tally, or else gives its measure. Without a number, it gives the key. */
    @SuppressWarnings("serial") // made by each task
    static final class Adder<T extends @Nullable Object> implements Fn<T, @Nullable Object> {
        final Fn<? super T, ?> key;
        final @Nullable Fn<? super T, ? extends @Nullable Number> number;
        final Tally tally = new Tally();
        private final Snapshots snapshots = new Snapshots();

        Adder(Fn<? super T, ?> key, @Nullable Fn<? super T, ? extends @Nullable Number> number) {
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
            return tally.add(itsKey, 1) ? ADDED : itsKey;
        }

        /** Small, so that it is inlined and the number need not be boxed. */
        Object add(@Nullable Object itsKey, @Nullable Number value) {
            if (value instanceof Long || value instanceof Integer) {
                return add(itsKey, value.longValue());
            }
            return value == null ? add(itsKey, 0) : new Measure(snapshots.<@Nullable Object>of(itsKey), value);
        }

        private Object add(@Nullable Object itsKey, long value) {
            return tally.add(itsKey, value) ? ADDED : new Measure(snapshots.<@Nullable Object>of(itsKey), value);
        }
    }
}
