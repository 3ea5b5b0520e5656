package dev.holdall;

import dev.holdall.function.BiFn;
import dev.holdall.function.Fn;
import dev.holdall.internal.join.JoinKind;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Plan;
import java.time.Duration;
import java.time.temporal.Temporal;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A bag with a key for each element, from {@link Bag#keyBy}. Immutable and lazy.
 *
 * <p>In a join, this is the left side. A null key matches nothing. A key's pairs come in the order of its left
 * elements, and for each of those in the order of the right ones. The order among keys is unspecified. The elements of
 * one key need not fit the heap, and each side is computed once.
 *
 * <p>Numbers match by value, whatever their class. If the keys of the two sides can never be equal, as text and numbers
 * cannot, the job fails.
 */
public final class Keyed<K extends @Nullable Object, T extends @Nullable Object> {
    private final Bag<T> bag;
    private final Fn<? super T, ? extends K> key;

    Keyed(Bag<T> bag, Fn<? super T, ? extends K> key) {
        this.bag = bag;
        this.key = Objects.requireNonNull(key, "key");
    }

    /** An inner join: the result of applying {@code f} to each pair of elements with equal keys. */
    public <U extends @Nullable Object, R extends @Nullable Object> Bag<R> join(
            Keyed<K, U> other, BiFn<? super T, ? super U, ? extends R> f) {
        return this.<R>pairs("join", JoinKind.INNER, other, f);
    }

    /**
     * A left outer join: like {@link #join}, but {@code f} also gets each unmatched left element, with null for the
     * right.
     */
    public <U extends @Nullable Object, R extends @Nullable Object> Bag<R> leftJoin(
            Keyed<K, U> other, BiFn<? super T, ? super @Nullable U, ? extends R> f) {
        return this.<R>pairs("leftJoin", JoinKind.LEFT, other, f);
    }

    /**
     * A right outer join: like {@link #join}, but {@code f} also gets each unmatched right element, with null for the
     * left.
     */
    public <U extends @Nullable Object, R extends @Nullable Object> Bag<R> rightJoin(
            Keyed<K, U> other, BiFn<? super @Nullable T, ? super U, ? extends R> f) {
        return this.<R>pairs("rightJoin", JoinKind.RIGHT, other, f);
    }

    /**
     * A full outer join: like {@link #join}, but {@code f} also gets the unmatched elements of each side, with null for
     * the other.
     */
    public <U extends @Nullable Object, R extends @Nullable Object> Bag<R> fullJoin(
            Keyed<K, U> other, BiFn<? super @Nullable T, ? super @Nullable U, ? extends R> f) {
        return this.<R>pairs("fullJoin", JoinKind.FULL, other, f);
    }

    /** The left elements that have a match, each once. */
    public <U extends @Nullable Object> Bag<T> semiJoin(Keyed<K, U> other) {
        return filter("semiJoin", JoinKind.SEMI, other);
    }

    /** The left elements that have no match. */
    public <U extends @Nullable Object> Bag<T> antiJoin(Keyed<K, U> other) {
        return filter("antiJoin", JoinKind.ANTI, other);
    }

    /**
     * For each key of either side, null included, the elements of both. The key is that of the first left element, if
     * there is one. One key's lists must fit the heap.
     */
    public <U extends @Nullable Object> Bag<CoGroup<K, T, U>> cogroup(Keyed<K, U> other) {
        return bag.with(other.bag, Joins.<K, T, U>cogroup(entries("cogroup"), other.entries("cogroup")));
    }

    /**
     * The results of applying {@code f} to each key and its elements, which it gets in {@code order}, with ties in
     * input order. A group need not fit the heap. The iterator is valid until the last of {@code f}'s results has been
     * taken.
     */
    public <R extends @Nullable Object> Bag<R> mapGroups(
            Order<? super T> order, BiFn<? super K, ? super Iterator<T>, ? extends Iterable<? extends R>> f) {
        Objects.requireNonNull(order, "order");
        return bag.withReused(Sorting.<T, K, R>mapGroups(bag.plan(), key, order, Objects.requireNonNull(f, "f")));
    }

    /** Like {@link #mapGroups(Order, BiFn)}, with the elements in input order. */
    public <R extends @Nullable Object> Bag<R> mapGroups(
            BiFn<? super K, ? super Iterator<T>, ? extends Iterable<? extends R>> f) {
        return bag.withReused(Grouping.<T, K, R>mapGroups(bag.plan(), key, Objects.requireNonNull(f, "f")));
    }

    /** Like {@link #sessions(Fn, Duration, Fold)}, with a list of each session's elements, which must fit the heap. */
    public <C extends Temporal & Comparable<? super C>> Bag<Pair<K, List<T>>> sessions(
            Fn<? super T, ? extends C> time, Duration gap) {
        return this.<C, List<T>>sessions(time, gap, Fold.<T, List<T>>from(Collectors::toList));
    }

    /**
     * A pair for each session of each key, with the fold of its elements in order of time. A session ends where more
     * than {@code gap} passes before the key's next element. A key's sessions come one after the other, the earliest
     * first. A null time fails the job.
     *
     * @param time such as an {@code Instant}, a {@code LocalDateTime} or a {@code LocalDate}, which counts as its
     *     midnight. It is called twice for an element
     */
    public <C extends Temporal & Comparable<? super C>, R extends @Nullable Object> Bag<Pair<K, R>> sessions(
            Fn<? super T, ? extends C> time, Duration gap, Fold<? super T, R> fold) {
        Objects.requireNonNull(time, "time");
        if (gap.isNegative()) {
            throw new IllegalArgumentException("gap must be at least 0, not " + gap);
        }
        return bag.withReused(Sessions.<T, K, C, @Nullable Object, R>of(bag.plan(), key, time, gap, fold.<T>steps()));
    }

    private <R extends @Nullable Object> Bag<R> pairs(
            String name, JoinKind kind, Keyed<K, ?> other, BiFn<?, ?, ? extends R> f) {
        Objects.requireNonNull(f, "f");
        return bag.withReused(other.bag, Joins.<R>pairs(name, kind, entries(name), other.entries(name), f));
    }

    private Bag<T> filter(String name, JoinKind kind, Keyed<K, ?> other) {
        return bag.with(other.bag, Joins.<T>filter(name, kind, entries(name), other.keys(name)));
    }

    /** The entries without their elements. */
    private Plan<Entry<?, ?>> keys(String name) {
        return Narrow.<Entry<K, T>, Entry<?, ?>>map(
                name, entries(name), entry -> new Entry<K, @Nullable Object>(entry.key(), null));
    }

    private Plan<Entry<K, T>> entries(String name) {
        return Grouping.<T, K>entries(name, bag.plan(), key);
    }
}
