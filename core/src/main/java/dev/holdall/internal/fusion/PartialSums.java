package dev.holdall.internal.fusion;

import static java.util.Objects.requireNonNull;

import dev.holdall.function.Fn;
import dev.holdall.internal.plan.Measure;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sums a run of chunks by key on the thread that reads it, and gives {@link Measure}s with the same sums. The keys and
 * numbers are collected by a map's function, so where that is fused, no element leaves the loop that builds it.
 *
 * <p>All that has been collected is handed on before a key of another class. So of keys that are equal across classes,
 * the first in the input still comes first. Only such a key can fail a later step, and the map still stands at its
 * element then.
 */
public final class PartialSums extends StepCursor<@Nullable Object> implements Supplier<Object> {
    private final Cursor<?> map;
    private final Addends<?> addends;
    private final SumCache cache;

    // The addends that are to be handed on.
    private int next;
    private int end;

    /** What the map has given in place of collecting it. */
    private @Nullable Object waiting;

    private boolean ended;

    private PartialSums(Cursor<?> map, Addends<?> addends) {
        super(map);
        this.map = map;
        this.addends = addends;
        this.cache = addends.cache;
    }

    /** Gives only measures. A null number counts as 0. */
    @SuppressWarnings("unchecked") // with a number, it gives nothing else
    public static <T extends @Nullable Object> Cursor<Measure> sum(
            Cursor<T> input, Fn<? super T, ?> key, Fn<? super T, ? extends @Nullable Number> number, Task task) {
        Addends<T> addends = new Addends<T>(key, number);
        return (Cursor<Measure>)
                (Cursor<?>) new PartialSums(Fusion.<T, @Nullable Object>map(input, addends, task), addends);
    }

    /** The elements, with measures in place of many equal ones if they come from a fused map. */
    @SuppressWarnings("unchecked") // only a combiner that knows of measures takes them
    public static <T extends @Nullable Object> Cursor<T> count(Cursor<T> input) {
        return input instanceof FusedCursor<?, ?> map ? (Cursor<T>) new PartialSums(map, map.collectResults()) : input;
    }

    @Override
    public boolean advance() {
        return next < end ? emitNext() : (Boolean) OutOfLine.get(this);
    }

    private boolean emitNext() {
        Object key = addends.keys[next];
        long sum = addends.numbers[next++];
        return emit(sum == 1 && addends.number == null ? key : new Measure(key, sum));
    }

    /** Does the rest of {@link #advance}, which the JIT would otherwise compile again into each cursor above. */
    @Override
    public Object get() {
        next = 0;
        end = 0;
        while (end == 0 && waiting == null && !ended) {
            collect();
            end = addends.size == 0 ? 0 : cache.addAll(addends.keys, addends.numbers, addends.size);
        }
        if (end == 0) {
            end = cache.drainTo(addends.keys, addends.numbers);
        }
        if (end > 0) {
            return emitNext();
        } else if (ended) {
            return false;
        }
        Object element = waiting;
        addends.turnTo(requireNonNull(Measure.keyOf(element)));
        waiting = null;
        return emit(element);
    }

    private void collect() {
        addends.clear();
        Object result;
        do {
            ended = !map.advance();
            result = ended ? Addends.FULL : map.current();
        } while (result == Addends.TAKEN);
        waiting = result == Addends.FULL ? null : result;
    }
}
