package dev.holdall;

import dev.holdall.function.Fn;
import dev.holdall.internal.sort.KeyOrder;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sort order made of keys, as in {@code Order.by(Flight::carrier).thenDescending(Flight::delay)}. Immutable.
 *
 * <p>Keys compare in their natural order. In either direction NaN comes after every number, and null comes last.
 */
public final class Order<T extends @Nullable Object> implements Serializable {
    private record Key<T extends @Nullable Object>(Fn<? super T, ? extends @Nullable Object> of, boolean descending)
            implements Serializable {}

    private final List<Key<T>> keys;

    private Order(List<Key<T>> keys) {
        this.keys = keys;
    }

    /** Smallest key first. */
    public static <T extends @Nullable Object, C extends Comparable<? super C>> Order<T> by(
            Fn<? super T, ? extends @Nullable C> key) {
        return new Order<T>(List.of()).and(key, false);
    }

    /** Largest key first. */
    public static <T extends @Nullable Object, C extends Comparable<? super C>> Order<T> byDescending(
            Fn<? super T, ? extends @Nullable C> key) {
        return new Order<T>(List.of()).and(key, true);
    }

    /** Breaks the remaining ties, with the smallest key first. */
    public <C extends Comparable<? super C>> Order<T> then(Fn<? super T, ? extends @Nullable C> key) {
        return and(key, false);
    }

    /** Breaks the remaining ties, with the largest key first. */
    public <C extends Comparable<? super C>> Order<T> thenDescending(Fn<? super T, ? extends @Nullable C> key) {
        return and(key, true);
    }

    /** Every key in the other direction. NaN and null stay last, and ties stay in input order. */
    public Order<T> reversed() {
        List<Key<T>> reversed = new ArrayList<>();
        for (Key<T> key : keys) {
            reversed.add(new Key<T>(key.of(), !key.descending()));
        }
        return new Order<T>(reversed);
    }

    private Order<T> and(Fn<? super T, ? extends @Nullable Object> key, boolean descending) {
        List<Key<T>> longer = new ArrayList<>(keys);
        longer.add(new Key<T>(Objects.requireNonNull(key, "key"), descending));
        return new Order<T>(List.copyOf(longer));
    }

    /** What {@link #ofSortKeys} compares: the one key, or an array of several. */
    @Nullable
    Object sortKey(T element) throws Exception {
        if (keys.size() == 1) {
            return keys.get(0).of().apply(element);
        }
        @Nullable Object[] values = new Object[keys.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = keys.get(i).of().apply(element);
        }
        return values;
    }

    KeyOrder ofSortKeys() {
        // A stream here would add its start-up to every short job that sorts.
        List<Boolean> descending = new ArrayList<>();
        for (Key<T> key : keys) {
            descending.add(key.descending());
        }
        return new KeyOrder(descending);
    }
}
