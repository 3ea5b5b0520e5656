package dev.holdall.internal.fusion;

import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.plan.MarkingCursor;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Adds up a chunk's whole numbers by key, on the thread that reads it. As a function it can be fused, so that most
 * elements never leave the loop that builds them. It gives null for those, and the {@link Measure} of any other.
 *
 * <p>It keeps keys of one class at a time, and hands those on before one of another class. So of keys that are equal
 * across classes, the first in the input still comes first.
 */
@SuppressWarnings("serial") // made by each task
public final class Tally<T extends @Nullable Object> implements Fn<T, @Nullable Measure> {
    private static final int MAX_KEYS = 1024;
    private static final int SLOT_BITS = 12;

    final Fn<? super T, ?> key;
    final Fn<? super T, ? extends @Nullable Number> number;

    private final Snapshots snapshots = new Snapshots();

    /** The index of a key, or 0. One that finds its slot taken is not kept. */
    private final char[] slots = new char[1 << SLOT_BITS];

    private Object[] keys = new Object[16];
    private long[] sums = new long[keys.length];
    private int size = 1;
    private @Nullable Class<?> type;

    private Tally(Fn<? super T, ?> key, Fn<? super T, ? extends @Nullable Number> number) {
        this.key = key;
        this.number = number;
    }

    /** Measures that have, for each key, the same sum as the elements. A null number counts as 0. */
    public static <T extends @Nullable Object> Cursor<Measure> of(
            Cursor<T> input, Fn<? super T, ?> key, Fn<? super T, ? extends @Nullable Number> number, Task task) {
        Tally<T> tally = new Tally<T>(key, number);
        return new Measures(tally, (MarkingCursor<@Nullable Measure>) Fusion.<T, @Nullable Measure>map(input, tally, task));
    }

    @Override
    public @Nullable Measure apply(T element) throws Exception {
        return add(key.apply(element), number.apply(element));
    }

    /** Small, so that it is inlined and the number need not be boxed. */
    @Nullable
    Measure add(@Nullable Object itsKey, @Nullable Number value) {
        if (value instanceof Long || value instanceof Integer) {
            return add(itsKey, value.longValue());
        }
        return value == null ? add(itsKey, 0) : new Measure(snapshots.<@Nullable Object>of(itsKey), value);
    }

    private @Nullable Measure add(@Nullable Object itsKey, long value) {
        if (itsKey != null && itsKey.getClass() == type) {
            int slot = slotOf(itsKey);
            int index = slots[slot];
            long sum = sums[index] + value;
            if (index != 0 && itsKey.equals(keys[index]) && ((sums[index] ^ sum) & (value ^ sum)) >= 0) {
                sums[index] = sum;
                return null;
            } else if (index == 0 && size < MAX_KEYS) {
                keep(slot, itsKey, value);
                return null;
            }
        }
        return new Measure(snapshots.<@Nullable Object>of(itsKey), value);
    }

    private static int slotOf(Object key) {
        return (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    }

    private void keep(int slot, Object itsKey, long value) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 4 * size);
            sums = Arrays.copyOf(sums, 4 * size);
        }
        keys[size] = itsKey;
        sums[size] = value;
        slots[slot] = (char) size++;
    }

    /** Removes the latest key. */
    private Measure take() {
        Object itsKey = keys[--size];
        slots[slotOf(itsKey)] = 0;
        return new Measure(itsKey, sums[size]);
    }

    /** What the map gives, and the sums. */
    private static final class Measures extends MarkingCursor<Measure> {
        private final Tally<?> tally;
        private final MarkingCursor<@Nullable Measure> map;

        /** Has a key of another class, and waits until the tally is empty. */
        private @Nullable Measure waiting;

        private boolean ended;

        Measures(Tally<?> tally, MarkingCursor<@Nullable Measure> map) {
            super(map);
            this.tally = tally;
            this.map = map;
        }

        @Override
        public boolean advance() {
            while (waiting == null && !ended) {
                ended = !map.advance();
                Measure measure = ended ? null : map.current();
                Object key = measure == null ? null : measure.key();
                if (key != null && key.getClass() != tally.type) {
                    waiting = measure;
                } else if (measure != null) {
                    return emit(measure);
                }
            }
            if (tally.size > 1) {
                return emit(tally.take());
            }
            Measure next = waiting;
            if (next == null) {
                return false;
            }
            waiting = null;
            Object key = next.key();
            boolean simple = key instanceof String || key instanceof Integer || key instanceof Long || key instanceof Enum;
            tally.type = simple ? key.getClass() : null;
            return emit(next);
        }
    }
}
