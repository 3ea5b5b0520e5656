package dev.holdall;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.function.BiFn;
import dev.holdall.function.Factory;
import dev.holdall.function.Fn;
import dev.holdall.internal.folds.Accumulator.Both;
import dev.holdall.internal.folds.DistinctSketch;
import dev.holdall.internal.folds.ExactSum;
import dev.holdall.internal.folds.Fractions;
import dev.holdall.internal.folds.QuantileSketch;
import dev.holdall.internal.folds.Quantiles;
import dev.holdall.internal.plan.Measure;
import dev.holdall.internal.types.Property;
import dev.holdall.internal.types.TypeModel;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/**
 * A reusable way to make one result from many elements, for {@link Bag#fold} and {@link Bag#foldBy}. Immutable.
 *
 * <p>Each part of the input is added, in order, to a fresh accumulator, and the accumulators are merged in order. The
 * result is that of a serial loop if the merge is associative and merging a fresh accumulator changes nothing.
 */
public final class Fold<T extends @Nullable Object, R extends @Nullable Object> implements Serializable {
    private final Steps<T, ?, R> steps;

    private Fold(Steps<T, ?, R> steps) {
        this.steps = steps;
    }

    /**
     * A fold whose accumulator is its result. A keyed step serializes accumulators.
     *
     * @param start makes a new, empty accumulator on each call
     * @param add gives the accumulator with one more element; it may change and return its first argument
     * @param merge combines an earlier accumulator and a later one; it may change and return either
     */
    public static <T extends @Nullable Object, A extends @Nullable Object> Fold<T, A> of(
            Factory<A> start, BiFn<A, ? super T, A> add, BiFn<A, A, A> merge) {
        Objects.requireNonNull(start, "start");
        Objects.requireNonNull(add, "add");
        Objects.requireNonNull(merge, "merge");
        return new Fold<>(new Steps<T, A, A>(start, add, merge, accumulator -> accumulator, Traits.CUSTOM));
    }

    /**
     * A stream collector as a fold, as in {@code Fold.from(Collectors::toSet)}. Its accumulator cannot be serialized,
     * so {@code foldBy} shuffles every element, which is slower than with other folds.
     */
    public static <T extends @Nullable Object, R extends @Nullable Object> Fold<T, R> from(
            Factory<? extends Collector<? super T, ?, R>> collector) {
        Objects.requireNonNull(collector, "collector");
        return new Fold<>(new Steps<T, Collecting<T, ?, R>, R>(
                () -> Collecting.<T, R>start(collector.create()),
                Collecting::add,
                Collecting::merge,
                Collecting::finish,
                Traits.COLLECTOR));
    }

    /** A fold that takes a value from each element, and keeps no element. */
    private static <T extends @Nullable Object, A, R extends @Nullable Object> Fold<T, R> builtIn(
            Traits traits, Factory<A> start, BiFn<A, T, A> add, BiFn<A, A, A> merge, Fn<A, R> finish) {
        return new Fold<>(new Steps<T, A, R>(start, add, merge, finish, traits));
    }

    /** The number of elements, nulls included. */
    public static <T extends @Nullable Object> Fold<T, Long> count() {
        return new Fold<>(new Steps<T, long[], Long>(
                () -> new long[1],
                (count, element) -> {
                    count[0]++;
                    return count;
                },
                (count, more) -> {
                    count[0] += more[0];
                    return count;
                },
                count -> count[0],
                Traits.EXACT,
                new Sum<T, long[]>(element -> 1, (count, measure) -> {
                    count[0] += measure.number();
                    return count;
                })));
    }

    /** The exact sum, ignoring nulls. A fraction, or a total that does not fit a long, fails the job. */
    public static <T extends @Nullable Object> Fold<T, Long> sumLong(Fn<? super T, ? extends @Nullable Number> value) {
        Objects.requireNonNull(value, "value");
        return new Fold<>(new Steps<T, long[], Long>(
                ExactSum::start,
                (sum, element) -> ExactSum.add(sum, value.apply(element)),
                ExactSum::merge,
                ExactSum::finish,
                Traits.EXACT,
                new Sum<T, long[]>(value, (sum, measure) -> ExactSum.addLong(sum, measure.number()))));
    }

    /**
     * Count, sum, mean, minimum, maximum and variance as doubles, ignoring nulls. A NaN makes all but the count NaN.
     */
    public static <T extends @Nullable Object> Fold<T, Stats> stats(Fn<? super T, ? extends @Nullable Number> value) {
        Objects.requireNonNull(value, "value");
        return Fold.<T, Moments, Stats>builtIn(
                Traits.SUMMARY,
                Moments::new,
                (moments, element) -> moments.add(value.apply(element)),
                Moments::merge,
                Moments::finish);
    }

    /**
     * The quantiles at these fractions, in their order: {@code quantiles(Request::millis, 0.5, 0.99)} gives the median
     * and the 99th percentile. Of n numbers, the quantile at q is the one of rank {@code ceil(q * n)}, with no
     * interpolation. Nulls are ignored, NaN ranks last, and the quantiles of no numbers are NaN.
     *
     * <p>They are exact at any size. Every number is kept, in eight bytes, and on disk where memory is short. A whole
     * number beyond 2^53 that a double would round fails the job if it may be the result: use {@link #quantileLong}.
     *
     * @throws IllegalArgumentException if there is no fraction, or one is not from 0 to 1
     */
    public static <T extends @Nullable Object> Fold<T, List<Double>> quantiles(
            Fn<? super T, ? extends @Nullable Number> value, double... fractions) {
        Objects.requireNonNull(value, "value");
        Fractions wanted = new Fractions(fractions);
        return Fold.<T, Quantiles, List<Double>>builtIn(
                Traits.ALL_VALUES,
                Quantiles::new,
                (numbers, element) -> numbers.addDouble(value.apply(element)),
                Quantiles::merge,
                numbers -> numbers.doubles(wanted));
    }

    /** One of the {@link #quantiles}. */
    public static <T extends @Nullable Object> Fold<T, Double> quantile(
            Fn<? super T, ? extends @Nullable Number> value, double fraction) {
        return Fold.<T>quantiles(value, fraction).map(quantiles -> quantiles.get(0));
    }

    /**
     * Like {@link #quantile}, for whole numbers of any size that fits a long, such as epoch nanoseconds. It is null if
     * there are none. A number with a fraction fails the job.
     */
    public static <T extends @Nullable Object> Fold<T, @Nullable Long> quantileLong(
            Fn<? super T, ? extends @Nullable Number> value, double fraction) {
        Objects.requireNonNull(value, "value");
        Fractions wanted = new Fractions(fraction);
        return Fold.<T, Quantiles, @Nullable Long>builtIn(
                Traits.ALL_VALUES,
                Quantiles::new,
                (numbers, element) -> numbers.addLong(value.apply(element)),
                Quantiles::merge,
                numbers -> numbers.whole(wanted));
    }

    /**
     * Like {@link #quantiles}, from a sketch that takes 32 KB for each doubling of the count beyond 4,096. Below that
     * count they are exact. From there on each is one of the numbers, whose rank is off by at most 1% of the count: the
     * median lies between the 49th and the 51st percentile. The minimum and maximum stay exact. The result is the same
     * on every run with the same partitions and memory.
     *
     * @throws IllegalArgumentException if there is no fraction, or one is not from 0 to 1
     */
    public static <T extends @Nullable Object> Fold<T, List<Double>> approximateQuantiles(
            Fn<? super T, ? extends @Nullable Number> value, double... fractions) {
        Objects.requireNonNull(value, "value");
        Fractions wanted = new Fractions(fractions);
        return Fold.<T, QuantileSketch, List<Double>>builtIn(
                Traits.SUMMARY,
                QuantileSketch::new,
                (sketch, element) -> sketch.add(value.apply(element)),
                QuantileSketch::merge,
                sketch -> sketch.finish(wanted));
    }

    /** One of the {@link #approximateQuantiles}, with the same error. */
    public static <T extends @Nullable Object> Fold<T, Double> approximateQuantile(
            Fn<? super T, ? extends @Nullable Number> value, double fraction) {
        return Fold.<T>approximateQuantiles(value, fraction).map(quantiles -> quantiles.get(0));
    }

    /**
     * An estimate of the number of distinct keys, including null, from a sketch of at most 16 KB. The count is exact up
     * to 1,024. Beyond that its standard error is 0.61%, so it is within 2% in about 999 cases of 1,000. It is the same
     * for any order and partitioning.
     *
     * <p>Keys are compared as in {@link Bag#distinctBy}. A key that can be hashed only by its class's own
     * {@code hashCode} fails the job, because each collision would lose a key. Use its text, or a record of its fields,
     * instead.
     */
    public static <T extends @Nullable Object> Fold<T, Long> approximateDistinct(Fn<? super T, ?> key) {
        Objects.requireNonNull(key, "key");
        return Fold.<T, DistinctSketch, Long>builtIn(
                Traits.SUMMARY,
                DistinctSketch::new,
                (sketch, element) -> sketch.add(key.apply(element)),
                DistinctSketch::merge,
                DistinctSketch::finish);
    }

    /** The k elements with the largest keys, as {@link Bag#topK} gives them. In {@code foldBy}, the top k of each key. */
    public static <T extends @Nullable Object, C extends Comparable<? super C>> Fold<T, List<T>> topK(
            int k, Fn<? super T, ? extends @Nullable C> by) {
        return Fold.<T>topK(k, Order.<T, C>by(by));
    }

    /** The k elements that are largest by {@code order}, largest first. */
    public static <T extends @Nullable Object> Fold<T, List<T>> topK(int k, Order<? super T> order) {
        return Fold.<T>bottomK(k, order.reversed());
    }

    /** The k elements with the smallest keys, as {@link Bag#bottomK} gives them. */
    public static <T extends @Nullable Object, C extends Comparable<? super C>> Fold<T, List<T>> bottomK(
            int k, Fn<? super T, ? extends @Nullable C> by) {
        return Fold.<T>bottomK(k, Order.<T, C>by(by));
    }

    /** The first k elements of a sort by {@code order}. The heap must have room for 2k elements. */
    public static <T extends @Nullable Object> Fold<T, List<T>> bottomK(int k, Order<? super T> order) {
        return new Fold<>(Ranking.<T>first(atLeast(0, k, "k"), order));
    }

    /** The first element with the smallest key, or null if there are no elements. NaN and then null rank last. */
    public static <T extends @Nullable Object, C extends Comparable<? super C>> Fold<T, @Nullable T> min(
            Fn<? super T, ? extends @Nullable C> by) {
        return Fold.<T, C>bottomK(1, by).<@Nullable T>map(Fold::<T>firstOrNull);
    }

    /** The first element with the largest key, or null if there are no elements. NaN and then null rank last. */
    public static <T extends @Nullable Object, C extends Comparable<? super C>> Fold<T, @Nullable T> max(
            Fn<? super T, ? extends @Nullable C> by) {
        return Fold.<T, C>topK(1, by).<@Nullable T>map(Fold::<T>firstOrNull);
    }

    /** The first element, or null if there is none. */
    public static <T extends @Nullable Object> Fold<T, @Nullable T> first() {
        return Fold.<T, List<T>>of(
                        () -> new ArrayList<>(1),
                        (first, element) -> {
                            if (first.isEmpty()) {
                                first.add(element);
                            }
                            return first;
                        },
                        (first, later) -> first.isEmpty() ? later : first)
                .<@Nullable T>map(Fold::<T>firstOrNull);
    }

    private static <T extends @Nullable Object> @Nullable T firstOrNull(List<T> elements) {
        return elements.isEmpty() ? null : elements.get(0);
    }

    /**
     * Several folds in one pass, whose results are the components of a record, in order. A result that does not have
     * its component's type fails the job.
     *
     * @throws IllegalArgumentException if the class is not a record, bean or Kotlin data class, or has a different
     *     number of components
     */
    @SafeVarargs
    public static <T extends @Nullable Object, R> Fold<T, R> toRecord(Class<R> type, Fold<? super T, ?>... folds) {
        List<String> names = TypeModel.of(type).names();
        if (names.size() != folds.length) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " needs a fold for each of " + names + ", not " + folds.length + " folds");
        }
        Fold<T, List<@Nullable Object>> all = Fold.<T, Boolean, List<@Nullable Object>>builtIn(
                Traits.EXACT, () -> true, (none, element) -> none, (none, later) -> none, none -> new ArrayList<>());
        for (Fold<? super T, ?> fold : folds) {
            all = Fold.<T>appending(all, fold);
        }
        return all.map(results -> create(type, results));
    }

    @SuppressWarnings("unchecked") // a result is only read
    private static <T extends @Nullable Object> Fold<T, List<@Nullable Object>> appending(
            Fold<T, List<@Nullable Object>> all, Fold<? super T, ?> next) {
        return Fold.<T, List<@Nullable Object>, @Nullable Object, List<@Nullable Object>>both(
                all, (Fold<? super T, @Nullable Object>) next, (results, result) -> {
                    results.add(result);
                    return results;
                });
    }

    private static <R> R create(Class<R> type, List<@Nullable Object> results) {
        TypeModel model = TypeModel.of(type);
        for (int i = 0; i < results.size(); i++) {
            Property component = model.property(i);
            Object result = results.get(i);
            if (result == null
                    ? component.erasure().isPrimitive()
                    : !component.type().boxed().isInstance(result)) {
                throw new IllegalArgumentException(component + " has the type " + component.type()
                        + ", but its fold gave "
                        + (result == null ? "null" : "a " + result.getClass().getSimpleName()));
            }
        }
        return type.cast(model.create(results.toArray()));
    }

    /** Two folds in one pass, with their results combined by {@code f}. */
    public static <
                    T extends @Nullable Object,
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    R extends @Nullable Object>
            Fold<T, R> both(Fold<? super T, A> a, Fold<? super T, B> b, BiFn<? super A, ? super B, ? extends R> f) {
        Objects.requireNonNull(f, "f");
        Steps<T, @Nullable Object, A> left = a.<T>steps();
        Steps<T, @Nullable Object, B> right = b.<T>steps();
        return new Fold<>(new Steps<T, Both, R>(
                () -> new Both(left.start().create(), right.start().create()),
                (both, element) -> {
                    both.left = left.add().apply(both.left, element);
                    both.right = right.add().apply(both.right, element);
                    return both;
                },
                (both, later) -> {
                    both.left = left.merge().apply(both.left, later.left);
                    both.right = right.merge().apply(both.right, later.right);
                    return both;
                },
                both -> f.apply(left.finish().apply(both.left), right.finish().apply(both.right)),
                left.traits().and(right.traits())));
    }

    /** This fold, with {@code f} applied to its result. */
    public <S extends @Nullable Object> Fold<T, S> map(Fn<? super R, ? extends S> f) {
        Objects.requireNonNull(f, "f");
        Steps<T, @Nullable Object, R> inner = this.<T>steps();
        return new Fold<>(new Steps<T, @Nullable Object, S>(
                inner.start(),
                inner.add(),
                inner.merge(),
                accumulator -> f.apply(inner.finish().apply(accumulator)),
                inner.traits(),
                inner.sum()));
    }

    // An accumulator only ever goes back to the fold that made it, so its type need not be known.
    @SuppressWarnings("unchecked")
    <E extends T> Steps<E, @Nullable Object, R> steps() {
        return (Steps<E, @Nullable Object, R>) steps;
    }

    record Steps<T extends @Nullable Object, A extends @Nullable Object, R extends @Nullable Object>(
            Factory<A> start,
            BiFn<A, ? super T, A> add,
            BiFn<A, A, A> merge,
            Fn<A, R> finish,
            Traits traits,
            @Nullable Sum<T, A> sum)
            implements Serializable {
        Steps(Factory<A> start, BiFn<A, ? super T, A> add, BiFn<A, A, A> merge, Fn<A, R> finish, Traits traits) {
            this(start, add, merge, finish, traits, null);
        }
    }

    /** The two halves of an {@code add} that sums a whole number of each element, and so can take partial sums too. */
    record Sum<T extends @Nullable Object, A extends @Nullable Object>(
            Fn<? super T, ? extends @Nullable Number> value, BiFn<A, Measure, A> add) implements Serializable {}

    /**
     * @param serializable whether an accumulator can pass through a shuffle
     * @param keepsElements whether an accumulator may hold an element, or a part of one
     * @param spills whether an accumulator may outgrow the heap, and so must be finished in a task
     * @param exact whether the result is the same wherever the input is cut, so that each chunk may be folded by itself
     */
    record Traits(boolean serializable, boolean keepsElements, boolean spills, boolean exact) implements Serializable {
        static final Traits CUSTOM = new Traits(true, true, false, false);
        static final Traits COLLECTOR = new Traits(false, true, false, false);
        static final Traits EXACT = new Traits(true, false, false, true);
        static final Traits SUMMARY = new Traits(true, false, false, false);
        static final Traits ALL_VALUES = new Traits(true, false, true, false);

        Traits and(Traits other) {
            return new Traits(
                    serializable && other.serializable,
                    keepsElements || other.keepsElements,
                    spills || other.spills,
                    exact && other.exact);
        }
    }

    /** A collector with one of its accumulators. */
    private static final class Collecting<
            T extends @Nullable Object, A extends @Nullable Object, R extends @Nullable Object> {
        private final Collector<? super T, A, R> collector;
        private final BiConsumer<A, ? super T> adder;
        private A accumulator;

        private Collecting(Collector<? super T, A, R> collector) {
            this.collector = collector;
            this.adder = collector.accumulator();
            this.accumulator = collector.supplier().get();
        }

        static <T extends @Nullable Object, R extends @Nullable Object> Collecting<T, ?, R> start(
                Collector<? super T, ?, R> collector) {
            return new Collecting<>(collector);
        }

        Collecting<T, A, R> add(T element) {
            adder.accept(accumulator, element);
            return this;
        }

        @SuppressWarnings("unchecked") // both come from one factory
        Collecting<T, A, R> merge(Collecting<T, ?, R> later) {
            accumulator = collector.combiner().apply(accumulator, (A) later.accumulator);
            return this;
        }

        R finish() {
            return collector.finisher().apply(accumulator);
        }
    }
}
