package dev.holdall;

import dev.holdall.function.Fn;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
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

    /** Among equals so far, smallest key first. */
    public <C extends Comparable<? super C>> Order<T> then(Fn<? super T, ? extends @Nullable C> key) {
        return and(key, false);
    }

    /** Among equals so far, largest key first. */
    public <C extends Comparable<? super C>> Order<T> thenDescending(Fn<? super T, ? extends @Nullable C> key) {
        return and(key, true);
    }

    /** Every key in the other direction. NaN and null stay last, and equals stay in input order. */
    public Order<T> reversed() {
        return new Order<T>(keys.stream()
                .map(key -> new Key<T>(key.of(), !key.descending()))
                .toList());
    }

    private Order<T> and(Fn<? super T, ? extends @Nullable Object> key, boolean descending) {
        List<Key<T>> longer = new ArrayList<>(keys);
        longer.add(new Key<T>(Objects.requireNonNull(key, "key"), descending));
        return new Order<T>(List.copyOf(longer));
    }

    /** What {@link #compare} and {@link #rank} take: the one key, or an array of several. */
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

    int compare(@Nullable Object a, @Nullable Object b) {
        int order = 0;
        for (int i = 0; order == 0 && i < keys.size(); i++) {
            order = compareValues(value(a, i), value(b, i), keys.get(i).descending());
        }
        return order;
    }

    /** A number that never contradicts {@link #compare}, and for common types of key mostly settles it. */
    long rank(@Nullable Object sortKey) {
        Object first = value(sortKey, 0);
        if (first == null || isNaN(first)) {
            return Long.MAX_VALUE;
        }
        return keys.get(0).descending() ? ~prefix(first) : prefix(first);
    }

    private @Nullable Object value(@Nullable Object sortKey, int index) {
        return keys.size() == 1 ? sortKey : ((Object[]) Objects.requireNonNull(sortKey))[index];
    }

    @SuppressWarnings("unchecked") // the factories take only comparable keys
    private static int compareValues(@Nullable Object a, @Nullable Object b, boolean descending) {
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        if (isNaN(a) || isNaN(b)) {
            return Boolean.compare(isNaN(a), isNaN(b));
        }
        return descending ? ((Comparable<Object>) b).compareTo(a) : ((Comparable<Object>) a).compareTo(b);
    }

    private static boolean isNaN(Object value) {
        return (value instanceof Double d && d.isNaN()) || (value instanceof Float f && f.isNaN());
    }

    private static long prefix(Object value) {
        if (value instanceof String text) {
            return textPrefix(text);
        }
        if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        if (value instanceof Double || value instanceof Float) {
            long bits = Double.doubleToLongBits(((Number) value).doubleValue());
            return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
        }
        if (value instanceof Instant instant) {
            return instant.getEpochSecond();
        }
        return value instanceof LocalDate date ? date.toEpochDay() : 0;
    }

    /** Eight characters, a byte each. One that needs more ends the prefix, at its highest value. */
    private static long textPrefix(String text) {
        long prefix = 0;
        boolean wide = false;
        for (int i = 0; i < Long.BYTES; i++) {
            int c = i < text.length() ? text.charAt(i) : 0;
            wide |= c >= 0xFF;
            prefix = prefix << 8 | (wide ? 0xFF : c);
        }
        return prefix ^ Long.MIN_VALUE;
    }
}
