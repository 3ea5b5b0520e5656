package dev.holdall;

import static dev.holdall.internal.messages.Arguments.atLeast;
import static java.util.Objects.requireNonNull;

import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Action;
import dev.holdall.function.BiFn;
import dev.holdall.function.Condition;
import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Lending;
import dev.holdall.internal.codec.Lending.Lender;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.plan.Explain;
import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.internal.sources.Sources;
import dev.holdall.io.BadRecord;
import dev.holdall.local.LocalEngine;
import dev.holdall.spi.Engines;
import dev.holdall.spi.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A lazy, immutable sequence of elements, split into partitions that are computed in parallel.
 *
 * <p>A method that returns a bag only describes a step. The others are actions: each call runs the whole pipeline, and
 * throws {@link HoldallException} if the data, I/O or one of your functions fails, or the caller is interrupted.
 *
 * <p>Results are those of a serial loop, however the input is split. Steps keep their input's order, except that the
 * keys of a keyed step come in an order that is unspecified, though the same on every run. Null is a value like any
 * other. Functions are called from several threads. Operations that read their input twice, such as {@link #sample} and
 * {@link #limit}, call the earlier functions twice for an element. Keyed steps, sorts, joins and most other steps that
 * need their whole input serialize it, spill to disk by themselves, and give back copies.
 *
 * <p>A function may reuse one object for several elements. To allow that, a mutable object that one of your functions
 * returns is copied before a step or action keeps it. This includes {@link #toList} and {@link #forEach}.
 */
public final class Bag<T extends @Nullable Object> {
    private static final int PARTITIONS_OF_A_LIST = 16;

    private final Plan<T> plan;
    private final @Nullable Engine engine;

    /** Whether the elements come from a user's function, which may reuse one object for several of them. */
    private final boolean reused;

    private Bag(Plan<T> plan, @Nullable Engine engine, boolean reused) {
        this.plan = plan;
        this.engine = engine;
        this.reused = reused;
    }

    // Sources

    /** These elements, in up to 16 partitions. */
    @SafeVarargs
    @SuppressWarnings("varargs") // the array is only read
    public static <T extends @Nullable Object> Bag<T> of(T... elements) {
        int partitions = Math.max(1, Math.min(elements.length, PARTITIONS_OF_A_LIST));
        return ofPlan(Sources.<T>list("of", Arrays.asList(elements), partitions));
    }

    /** The elements that the collection has now, divided evenly among the partitions. */
    public static <T extends @Nullable Object> Bag<T> from(Collection<? extends T> elements, int partitions) {
        return ofPlan(Sources.<T>list("from", elements, atLeast(1, partitions, "partitions")));
    }

    /** The numbers from {@code from}, inclusive, to {@code to}, exclusive. */
    public static Bag<Long> range(long from, long to, int partitions) {
        return ofPlan(Sources.range(from, to, atLeast(1, partitions, "partitions")));
    }

    /**
     * A bag whose partitions are computed by {@code partition} from their index, counted from 0. It must return the
     * same elements each time it is called. An iterator that an earlier pass or action has used up fails the job.
     */
    public static <T extends @Nullable Object> Bag<T> generate(
            int partitions, Fn<? super Integer, ? extends Iterable<? extends T>> partition) {
        return ofPlan(Sources.<T>generate(atLeast(1, partitions, "partitions"), requireNonNull(partition)));
    }

    // Element by element

    /** The result of applying {@code f} to each element. */
    public <R extends @Nullable Object> Bag<R> map(Fn<? super T, ? extends R> f) {
        return withReused(Narrow.<T, R>map("map", plan, requireNonNull(f)));
    }

    /**
     * Like {@link #map}, but an element on which {@code parser} throws is a bad record. It is left out and passed to
     * {@code each}: once per job, one at a time, in the caller's JVM. A {@link HoldallException} still fails the job.
     *
     * <p>The bad record has the element's file and line where {@link #located} would find them, and otherwise its
     * partition and its number there. Its text is the element if that is text, or else the start of its line.
     */
    public <R extends @Nullable Object> Bag<R> parse(
            Fn<? super T, ? extends R> parser, Consumer<? super BadRecord> each) {
        Parsing<T, R> step = new Parsing<T, R>(requireNonNull(parser), requireNonNull(each));
        return withReused(new Plan.Step<T, R>("parse", plan, step, true));
    }

    /** The elements for which {@code keep} is true. */
    public Bag<T> filter(Condition<? super T> keep) {
        return withSame(Narrow.<T>filter("filter", plan, requireNonNull(keep)));
    }

    /** The elements of the iterables that {@code f} returns, in order. Each iterable is consumed lazily. */
    public <R extends @Nullable Object> Bag<R> flatMap(Fn<? super T, ? extends Iterable<? extends R>> f) {
        return withReused(
                Narrow.<T, Iterable<? extends R>, R>flatMap("flatMap", plan, requireNonNull(f), Iterable::iterator));
    }

    /** Like {@link #flatMap}. Each stream is closed, also after a failure or an early end. */
    public <R extends @Nullable Object> Bag<R> flatMapStream(Fn<? super T, ? extends Stream<? extends R>> f) {
        return withReused(
                Narrow.<T, Stream<? extends R>, R>flatMap("flatMapStream", plan, requireNonNull(f), Stream::iterator));
    }

    /**
     * The results of applying {@code f} to an iterator over each partition. An iterator that it returns is closed if it
     * is {@link AutoCloseable}.
     */
    public <R extends @Nullable Object> Bag<R> mapPartitions(
            Fn<? super Iterator<T>, ? extends Iterator<? extends R>> f) {
        requireNonNull(f);
        return this.<R>mapPartitionsWithIndex((index, elements) -> f.apply(elements));
    }

    /** Like {@link #mapPartitions}, with the partition's index. */
    public <R extends @Nullable Object> Bag<R> mapPartitionsWithIndex(
            BiFn<? super Integer, ? super Iterator<T>, ? extends Iterator<? extends R>> f) {
        return withReused(Narrow.<T, R>mapPartitions(inTurn(), requireNonNull(f)));
    }

    /**
     * Each element with its file and line. Only maps, filters and flat maps may come between the reader and this step.
     */
    public Bag<Located<T>> located() {
        return withSame(Narrow.<T>located(plan));
    }

    // By key

    /** Each distinct element, and how often it occurs. */
    public Bag<Pair<T, Long>> frequencies() {
        return with(Grouping.<T>frequencies(inTurn()));
    }

    /** Each key with its elements in input order. One key's list must fit the heap; {@link #foldBy} is faster. */
    public <K extends @Nullable Object> Bag<Pair<K, List<T>>> groupBy(Fn<? super T, ? extends K> key) {
        return with(Grouping.<T, K>groupBy(inTurn(), requireNonNull(key)));
    }

    /** Each key with the fold of its elements, which are folded before they are shuffled. */
    public <K extends @Nullable Object, R extends @Nullable Object> Bag<Pair<K, R>> foldBy(
            Fn<? super T, ? extends K> key, Fold<? super T, R> fold) {
        Lender<T> lender = fold.steps().traits().keepsElements() ? null : Lending.<T>request(plan);
        if (lender == null && fold.steps().sum() != null && Snapshots.areReadAhead(plan)) {
            return withReused(Grouping.<T, K, @Nullable Object, R>sumBy(plan, requireNonNull(key), fold.<T>steps()));
        }
        return withReused(Grouping.<T, K, @Nullable Object, R>foldBy(
                "foldBy", inputOf("foldBy", fold), Lending.<T, K>guard(lender, requireNonNull(key)), fold.<T>steps()));
    }

    /**
     * Each key with its elements combined by {@code f}, which must be associative. It may modify its first argument.
     */
    public <K extends @Nullable Object> Bag<Pair<K, T>> reduceBy(
            Fn<? super T, ? extends K> key, BiFn<? super T, ? super T, ? extends T> f) {
        requireNonNull(f);
        return with(Grouping.<T, K>reduceBy(held(), requireNonNull(key), Bag::<T>own, f));
    }

    /** Gives each element a key, for joins, sessions, and groups that do not fit the heap. */
    public <K extends @Nullable Object> Keyed<K, T> keyBy(Fn<? super T, ? extends K> key) {
        return new Keyed<K, T>(with(inTurn()), key);
    }

    /** The first of each set of equal elements. */
    public Bag<T> distinct() {
        return with(Grouping.<T>distinct("distinct", inTurn()));
    }

    /** The first element of each key. */
    public <K extends @Nullable Object> Bag<T> distinctBy(Fn<? super T, ? extends K> key) {
        return with(Grouping.<T, K>distinctBy("distinctBy", inTurn(), requireNonNull(key)));
    }

    /** Like {@link #distinctBy}, with the elements in input order. This costs an extra sort. */
    public <K extends @Nullable Object> Bag<T> distinctInOrderBy(Fn<? super T, ? extends K> key) {
        return with(Indexing.<T, K>distinctInOrder(inTurn(), requireNonNull(key)));
    }

    // In order

    /**
     * The k elements with the largest keys, largest first. Ties keep their input order; NaN and then null rank last.
     */
    public <C extends Comparable<? super C>> Bag<T> topK(int k, Fn<? super T, ? extends @Nullable C> by) {
        return topK(k, Order.<T, C>by(by));
    }

    /** The k elements that are largest by {@code order}, largest first: the first k of {@code order.reversed()}. */
    public Bag<T> topK(int k, Order<? super T> order) {
        return with(Sorting.<T>first("topK", held(), atLeast(0, k, "k"), order.reversed()));
    }

    /**
     * The k elements with the smallest keys, smallest first. Ties keep their input order; NaN and then null rank last.
     */
    public <C extends Comparable<? super C>> Bag<T> bottomK(int k, Fn<? super T, ? extends @Nullable C> by) {
        return bottomK(k, Order.<T, C>by(by));
    }

    /** The first k elements of a sort by {@code order}, without sorting the rest. */
    public Bag<T> bottomK(int k, Order<? super T> order) {
        return with(Sorting.<T>first("bottomK", held(), atLeast(0, k, "k"), requireNonNull(order)));
    }

    /** Smallest key first; see {@link #sortBy(Order)}. */
    public <C extends Comparable<? super C>> Bag<T> sortBy(Fn<? super T, ? extends @Nullable C> key) {
        return sortBy(Order.<T, C>by(key));
    }

    /** Largest key first; see {@link #sortBy(Order)}. */
    public <C extends Comparable<? super C>> Bag<T> sortByDescending(Fn<? super T, ? extends @Nullable C> key) {
        return sortBy(Order.<T, C>byDescending(key));
    }

    /** The elements in {@code order}, with ties in input order. */
    public Bag<T> sortBy(Order<? super T> order) {
        return with(Sorting.<T>sort("sortBy", inTurn(), requireNonNull(order)));
    }

    // With another bag

    /** This bag's elements and then the other's. */
    public Bag<T> concat(Bag<? extends T> other) {
        Plan<T> both = Plan.Concat.<T>of(inTurn(), Bag.<T>widen(other).inTurn());
        return new Bag<T>(both, engineWith(other), reused || other.reused);
    }

    /** The distinct elements that are also in {@code other}. */
    public Bag<T> intersection(Bag<? extends T> other) {
        String name = "intersection";
        return with(
                other,
                Joins.<T>among(
                        name,
                        Grouping.<T>distinct(name, inTurn()),
                        Bag.<T>widen(other).inTurn(),
                        true));
    }

    /** The elements that are not in {@code other}, including duplicates. */
    public Bag<T> difference(Bag<? extends T> other) {
        return with(
                other,
                Joins.<T>among("difference", inTurn(), Bag.<T>widen(other).inTurn(), false));
    }

    /** The result of applying {@code f} to the two elements at each index. Bags of different sizes fail the job. */
    public <U extends @Nullable Object, R extends @Nullable Object> Bag<R> zip(
            Bag<U> other, BiFn<? super T, ? super U, ? extends R> f) {
        return withReused(other, Indexing.<T, U, R>zip(inTurn(), other.inTurn(), requireNonNull(f)));
    }

    /**
     * The result of applying {@code f} to every pair, in the order of two nested loops. {@code other} is copied to each
     * partition.
     */
    public <U extends @Nullable Object, R extends @Nullable Object> Bag<R> cross(
            Bag<U> other, BiFn<? super T, ? super U, ? extends R> f) {
        return withReused(other, Joins.<T, U, R>cross(inTurn(), other.inTurn(), requireNonNull(f)));
    }

    // By position. Of these, limit and the random ones make two passes over an input of several partitions

    /** Each element as the value, with its index from 0 as the key. */
    public Bag<Pair<Long, T>> zipWithIndex() {
        return withSame(Indexing.<T>withIndex("zipWithIndex", inTurn()));
    }

    /** The first n elements. Partitions after them are not read to their end. */
    public Bag<T> limit(long n) {
        atLeast(0, n, "n");
        return withSame(Indexing.<T>limit("limit", inTurn(), n));
    }

    /** Lists of {@code size} elements in order, and a shorter last one for what is left. */
    public Bag<List<T>> batches(int size) {
        Plan<T> aligned = Indexing.<T>repartition(
                "batches", plan.partitions() == 1 ? held() : inTurn(), plan.partitions(), atLeast(1, size, "size"));
        return with(Narrow.<T>batches(aligned, size));
    }

    /**
     * For each element, the fold of all elements up to and including it: the running sum of 1, 2, 3 is 1, 3, 6. A fold
     * that is made from a collector is not supported.
     */
    public <R extends @Nullable Object> Bag<R> runningFold(Fold<? super T, R> fold) {
        return withReused(Folding.<T, @Nullable Object, R>running(inputOf(fold), fold.<T>steps()));
    }

    /**
     * Each element with probability {@code fraction}. The result depends only on the seed and on each element's index.
     */
    public Bag<T> sample(double fraction, long seed) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new IllegalArgumentException("fraction must be from 0 to 1, not " + fraction);
        }
        return withSame(Indexing.<T>draw("sample", inTurn(), seed, 0, fraction));
    }

    /** k elements, or all if there are fewer, chosen uniformly and without replacement, in input order. */
    public Bag<T> sampleK(int k, long seed) {
        return with(Indexing.<T>choose("sampleK", held(), atLeast(0, k, "k"), seed));
    }

    /**
     * Each element zero or more times, in input order. The number is drawn from a Poisson distribution with the mean
     * {@code fraction}, which may be above 1. The result depends only on the seed and on each element's index.
     */
    public Bag<T> sampleWithReplacement(double fraction, long seed) {
        if (!(fraction >= 0 && Double.isFinite(fraction))) {
            throw new IllegalArgumentException("fraction must be finite and at least 0, not " + fraction);
        }
        return withSame(Indexing.<T>poisson("sampleWithReplacement", inTurn(), fraction, seed));
    }

    /**
     * k uniform draws with replacement, in input order, or none from an empty bag. Each draw takes eight bytes of heap.
     */
    public Bag<T> sampleKWithReplacement(int k, long seed) {
        return withSame(Indexing.<T>drawK("sampleKWithReplacement", inTurn(), atLeast(0, k, "k"), seed));
    }

    /** The elements in a random order, which depends only on the seed and on the number of elements. */
    public Bag<T> shuffle(long seed) {
        return with(Indexing.<T>shuffle(inTurn(), seed));
    }

    /**
     * One bag for each weight. Each element is in exactly one of them, with a probability in proportion to that bag's
     * weight.
     */
    public List<Bag<T>> randomSplit(long seed, double... weights) {
        return Indexing.<T>split(inTurn(), seed, weights).stream()
                .map(this::withSame)
                .toList();
    }

    /** The same elements in the same order, in this many partitions of even size. */
    public Bag<T> repartition(int partitions) {
        return withSame(Indexing.<T>repartition("repartition", inTurn(), atLeast(1, partitions, "partitions"), 1));
    }

    // How it runs

    /**
     * This bag, cached by the engine once it has been computed. The cache is serialized, and spills to disk if it does
     * not fit the engine's memory.
     */
    public Bag<T> persist() {
        return plan instanceof Plan.Cache ? this : withSame(new Plan.Cache<T>(inTurn(), UUID.randomUUID()));
    }

    /** Frees this bag's cache, if it came from {@link #persist}, and returns the uncached bag. */
    public Bag<T> unpersist() {
        if (plan instanceof Plan.Cache<T> cache) {
            Engines.unpersist(engine(), cache.id());
            return withSame(cache.input());
        }
        return this;
    }

    /**
     * This bag, with its whole pipeline and all that is made from it running on {@code engine} instead of
     * {@link LocalEngine#shared}. When two bags are combined, the first one that has an engine decides.
     */
    public Bag<T> on(Engine engine) {
        return new Bag<T>(plan, requireNonNull(engine), reused);
    }

    /** The number of partitions. Runs nothing. */
    public int partitions() {
        return plan.partitions();
    }

    /** The plan as text: files, partitions, fused steps, shuffles and the fields that are read. Runs nothing. */
    public String explain() {
        return Explain.of(plan);
    }

    /** Its steps and partitions on one line, as in {@code Bag(Text.read -> filter, 4 partitions)}. Runs nothing. */
    @Override
    public String toString() {
        return "Bag(" + Explain.summary(plan) + ")";
    }

    // Actions

    /** All elements, in a new list. They must fit the heap. */
    public List<T> toList() {
        return collect("toList", held());
    }

    /** The first n elements, or all if there are fewer. Reading stops once they are found. */
    public List<T> take(int n) {
        return take("take", held(), atLeast(0, n, "n"));
    }

    /** The first element. Throws {@link NoSuchElementException} if there is none. */
    public T first() {
        return only(take("first", held(), 1));
    }

    /** The number of elements. */
    public long count() {
        return collect("count", Narrow.<T>counts("count", Lending.<T>borrowed("count", plan))).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** Whether {@code test} is true for some element. Stops at the first such element. */
    public boolean anyMatch(Condition<? super T> test) {
        return !take(
                        "anyMatch",
                        Narrow.<T>filter("anyMatch", Lending.<T>borrowed("anyMatch", plan), requireNonNull(test)),
                        1)
                .isEmpty();
    }

    /**
     * Whether {@code test} is true for every element, which it is for an empty bag. Stops at the first that fails it.
     */
    public boolean allMatch(Condition<? super T> test) {
        requireNonNull(test);
        return take(
                        "allMatch",
                        Narrow.<T>filter(
                                "allMatch", Lending.<T>borrowed("allMatch", plan), element -> !test.test(element)),
                        1)
                .isEmpty();
    }

    /** The fold of all elements. */
    public <R extends @Nullable Object> R fold(Fold<? super T, R> fold) {
        return Engines.<R>run(
                engine(),
                "fold",
                plan,
                job -> Folding.<T, @Nullable Object, R>fold(
                        job, Engines.inProcess(engine()), inputOf("fold", fold), fold.<T>steps()));
    }

    /**
     * All elements combined by {@code f}, which must be associative. It may modify its first argument. Throws
     * {@link NoSuchElementException} if there are none.
     */
    public T reduce(BiFn<? super T, ? super T, ? extends T> f) {
        Plan<T> partials = Folding.<T, T>partials("reduce", held(), Bag::<T>own, requireNonNull(f));
        return only(Engines.<List<T>>run(engine(), "reduce", plan, job -> Folding.<T>reduce(job, partials, f)));
    }

    /** The first element with the smallest key. Throws {@link NoSuchElementException} if there is none. */
    public <C extends Comparable<? super C>> T min(Fn<? super T, ? extends @Nullable C> by) {
        return only(collect("min", Sorting.<T>first("min", held(), 1, Order.<T, C>by(by))));
    }

    /** The first element with the largest key. Throws {@link NoSuchElementException} if there is none. */
    public <C extends Comparable<? super C>> T max(Fn<? super T, ? extends @Nullable C> by) {
        return only(collect("max", Sorting.<T>first("max", held(), 1, Order.<T, C>byDescending(by))));
    }

    /** Gives each element to {@code action}, in order, on the caller's thread. */
    public void forEach(Action<? super T> action) {
        requireNonNull(action);
        Engines.<Long>run(engine(), "forEach", plan, job -> JobStream.<T>forEach(job.stream(held()), action));
    }

    /** Gives each element to {@code action} on the engine's threads, in no order, and returns when all are done. */
    public void forEachParallel(Action<? super T> action) {
        requireNonNull(action);
        collect("forEachParallel", Narrow.<T>filter("forEachParallel", plan, element -> {
            action.accept(element);
            return false;
        }));
    }

    /**
     * The elements in order, with a limited number computed ahead. Close the stream to stop the job and free its files.
     */
    public Stream<T> stream() {
        return JobStream.<T>of(engine(), held());
    }

    /** Writes the elements. The output is published completely or not at all. */
    public WriteResult write(Output<? super T> output) {
        return SkipLedger.asOneAction(() -> output.<T>write(this, List.of()));
    }

    /** Writes each element to the files of its keys. The keys replace the {@code {}} in the output's path, in order. */
    @SafeVarargs
    public final WriteResult write(
            Output<? super T> output,
            Fn<? super T, ? extends @Nullable String> key,
            Fn<? super T, ? extends @Nullable String>... moreKeys) {
        List<Fn<? super T, ? extends @Nullable String>> keys = new ArrayList<>();
        keys.add(requireNonNull(key));
        for (Fn<? super T, ? extends @Nullable String> next : moreKeys) {
            keys.add(requireNonNull(next));
        }
        return SkipLedger.asOneAction(() -> output.<T>write(this, keys));
    }

    // For this package, and through spi.format.Bags for writers of engines and formats

    static <T extends @Nullable Object> Bag<T> ofPlan(Plan<T> plan) {
        boolean reused = plan instanceof Plan.Read<T> read && read.source().reusesElements();
        return new Bag<T>(requireNonNull(plan), null, reused);
    }

    /** For a plan that never changes an element after it has emitted it. */
    <R extends @Nullable Object> Bag<R> with(Plan<R> next) {
        return new Bag<R>(requireNonNull(next), engine, false);
    }

    Plan<T> plan() {
        return plan;
    }

    @Nullable
    Engine givenEngine() {
        return engine;
    }

    /** The engine that this bag's actions run on. */
    Engine engine() {
        return engine == null ? LocalEngine.shared() : engine;
    }

    <R extends @Nullable Object> Bag<R> with(Bag<?> other, Plan<R> next) {
        return new Bag<R>(next, engineWith(other), false);
    }

    <R extends @Nullable Object> Bag<R> withReused(Bag<?> other, Plan<R> next) {
        return new Bag<R>(next, engineWith(other), true);
    }

    private @Nullable Engine engineWith(Bag<?> other) {
        return engine == null ? other.engine : engine;
    }

    /** For a plan that gives what a user's function returns. */
    <R extends @Nullable Object> Bag<R> withReused(Plan<R> next) {
        return new Bag<R>(next, engine, true);
    }

    /** For a plan that may pass this bag's elements on. */
    private <R extends @Nullable Object> Bag<R> withSame(Plan<R> next) {
        return new Bag<R>(next, engine, reused);
    }

    /** The input for a step that keeps elements while it reads more. It copies them if they may be reused. */
    private Plan<T> held() {
        return reused ? Snapshots.step(plan) : plan;
    }

    /**
     * The input for a step that is not elementwise, but is done with each element before it reads the next. It copies
     * them only if the engine may buffer them on the way.
     */
    private Plan<T> inTurn() {
        return reused && Snapshots.areReadAhead(plan) ? held() : plan;
    }

    private Plan<T> inputOf(Fold<? super T, ?> fold) {
        return fold.steps().traits().keepsElements() ? held() : inTurn();
    }

    /** For a step that takes its input directly, and so can borrow what the fold does not keep. */
    private Plan<T> inputOf(String name, Fold<? super T, ?> fold) {
        return fold.steps().traits().keepsElements() ? held() : Lending.<T>borrowed(name, inTurn());
    }

    /** A copy of the first element, to serve as an accumulator that a function may change. */
    private static <T extends @Nullable Object> T own(T element) {
        return new Snapshots().of(element);
    }

    private <R extends @Nullable Object> List<R> collect(String action, Plan<R> results) {
        return Engines.<List<R>>run(engine(), action, plan, job -> job.collect(results));
    }

    private List<T> take(String action, Plan<T> wanted, int n) {
        Plan<T> heads = Narrow.<T>head(action, wanted, partition -> n);
        return n == 0
                ? new ArrayList<>()
                : Engines.<List<T>>run(engine(), action, plan, job -> JobStream.<T>take(job.stream(heads), n));
    }

    private T only(List<T> result) {
        if (result.isEmpty()) {
            throw new NoSuchElementException("The bag is empty");
        }
        return result.get(0);
    }

    @SuppressWarnings("unchecked") // a bag only gives elements out
    private static <T extends @Nullable Object> Bag<T> widen(Bag<? extends T> bag) {
        return (Bag<T>) bag;
    }
}
