package dev.holdall;

import dev.holdall.function.BiFn;
import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.combine.Combiner;
import dev.holdall.internal.combine.FoldingCombiner;
import dev.holdall.internal.folds.Accumulator;
import dev.holdall.internal.fusion.PartialSums;
import dev.holdall.internal.plan.MarkingCursor;
import dev.holdall.internal.plan.Measure;
import dev.holdall.internal.shuffle.HashExchange;
import dev.holdall.internal.shuffle.HashGroups;
import dev.holdall.internal.shuffle.KeyCursor;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Operations that bring a key's elements together: an exchange by hash, with a step on either side. */
final class Grouping {
    private Grouping() {}

    static <T extends @Nullable Object, K extends @Nullable Object> Plan<Entry<K, T>> entries(
            String name, Plan<T> plan, Fn<? super T, ? extends K> key) {
        boolean held = Snapshots.areReadAhead(plan);
        return new Plan.Step<T, Entry<K, T>>(
                name,
                plan,
                (input, task) -> new MarkingCursor<Entry<K, T>>(input) {
                    private final Snapshots snapshots = new Snapshots();

                    @Override
                    public boolean advance() {
                        if (!input.advance()) {
                            return false;
                        }
                        try {
                            mark(true);
                            K itsKey = key.apply(input.current());
                            return emitAndRest(new Entry<K, T>(held ? snapshots.of(itsKey) : itsKey, input.current()));
                        } catch (Exception e) {
                            throw task.failure(input, e);
                        }
                    }
                },
                true);
    }

    /** One element for each key of an exchange by hash. */
    static <K extends @Nullable Object, V extends @Nullable Object, R extends @Nullable Object> Plan<R> eachKey(
            Plan<Page> exchange, BiFn<HashGroups<K, V>, Task, R> f) {
        return new Plan.Step<Page, R>(
                exchange.name(),
                exchange,
                (input, task) -> new KeyCursor<K, V, R>(input, task) {
                    @Override
                    protected boolean next() throws Exception {
                        return groups.nextKey() && emit(f.apply(groups, task));
                    }
                },
                false);
    }

    static <T extends @Nullable Object, K extends @Nullable Object> Plan<Pair<K, List<T>>> groupBy(
            Plan<T> plan, Fn<? super T, ? extends K> key) {
        return Grouping.<K, T, Pair<K, List<T>>>eachKey(
                HashExchange.<K, T>of("groupBy", Grouping.<T, K>entries("groupBy", plan, key)), (group, task) -> {
                    List<T> values = new ArrayList<>();
                    while (group.nextValue()) {
                        values.add(group.keepValue());
                    }
                    return new Pair<K, List<T>>(group.key(), values);
                });
    }

    static <
                    T extends @Nullable Object,
                    K extends @Nullable Object,
                    A extends @Nullable Object,
                    R extends @Nullable Object>
            Plan<Pair<K, R>> foldBy(
                    String name, Plan<T> plan, Fn<? super T, ? extends K> key, Fold.Steps<T, A, R> fold) {
        if (fold.traits().serializable()) {
            Fn<T, A> first = element -> fold.add().apply(fold.start().create(), element);
            return Grouping.<T, K, A, R>fold(
                    name,
                    plan,
                    key,
                    first,
                    fold.add(),
                    fold.merge(),
                    fold.finish(),
                    !fold.traits().keepsElements());
        }
        return Grouping.<K, T, Pair<K, R>>eachKey(
                HashExchange.<K, T>of(name, Grouping.<T, K>entries(name, plan, key)), (group, task) -> {
                    A accumulator = fold.start().create();
                    while (group.nextValue()) {
                        accumulator = fold.add().apply(accumulator, group.value());
                        Accumulator.spill(accumulator, task);
                    }
                    R result = fold.finish().apply(accumulator);
                    Accumulator.release(accumulator);
                    return new Pair<K, R>(group.key(), result);
                });
    }

    /** For a fold that is a {@link Fold.Sum}. The thread that reads a chunk sums it first. */
    @SuppressWarnings({"unchecked", "NullAway"}) // a measure has what the key function gave
    static <
                    T extends @Nullable Object,
                    K extends @Nullable Object,
                    A extends @Nullable Object,
                    R extends @Nullable Object>
            Plan<Pair<K, R>> sumBy(Plan<T> plan, Fn<? super T, ? extends K> key, Fold.Steps<T, A, R> fold) {
        String name = "foldBy";
        Fold.Sum<T, A> sum = Objects.requireNonNull(fold.sum());
        Plan<Measure> measures = new Plan.Step<T, Measure>(
                name, plan, (input, task) -> PartialSums.<T>sum(input, key, sum.value(), task), true);
        return Grouping.<Measure, K, A, R>foldBy(
                name,
                measures,
                measure -> (K) Measure.keyOf(measure),
                new Fold.Steps<Measure, A, R>(fold.start(), sum.add(), fold.merge(), fold.finish(), fold.traits()));
    }

    /** @param first gives an element as an accumulator, which {@code f} may change */
    static <T extends @Nullable Object, K extends @Nullable Object> Plan<Pair<K, T>> reduceBy(
            Plan<T> plan, Fn<? super T, ? extends K> key, Fn<T, T> first, BiFn<? super T, ? super T, ? extends T> f) {
        return Grouping.<T, K, T, T>fold("reduceBy", plan, key, first, f::apply, f, result -> result, false);
    }

    /** Folds by key within each partition, exchanges the accumulators, and merges them. */
    private static <
                    T extends @Nullable Object,
                    K extends @Nullable Object,
                    A extends @Nullable Object,
                    R extends @Nullable Object>
            Plan<Pair<K, R>> fold(
                    String name,
                    Plan<T> plan,
                    Fn<? super T, ? extends K> key,
                    Fn<? super T, A> first,
                    BiFn<A, ? super T, A> add,
                    BiFn<? super A, ? super A, ? extends A> merge,
                    Fn<A, R> finish,
                    boolean builtIn) {
        Plan<Page> accumulators = Grouping.<T>combine(
                name,
                plan,
                (input, mayHold, task, width) ->
                        new FoldingCombiner<T, K, A>(input, mayHold, task, width, key, first, add, builtIn));
        return Grouping.<K, A, Pair<K, R>>eachKey(accumulators, (group, task) -> {
            group.nextValue();
            A accumulator = group.value();
            while (group.nextValue()) {
                accumulator = merge.apply(accumulator, group.value());
                Accumulator.spill(accumulator, task);
            }
            R result = finish.apply(accumulator);
            Accumulator.release(accumulator);
            return new Pair<K, R>(group.key(), result);
        });
    }

    static <T extends @Nullable Object> Plan<Pair<T, Long>> frequencies(Plan<T> plan) {
        Plan<Page> counts = Grouping.<T>combine(
                "frequencies",
                Snapshots.areReadAhead(plan)
                        ? new Plan.Step<T, T>("frequencies", plan, (input, task) -> PartialSums.<T>count(input), true)
                        : plan,
                (input, mayHold, task, width) -> new Combiner.Counting<T>(input, mayHold, task, width));
        return Grouping.<T, Long, Pair<T, Long>>eachKey(counts, (group, task) -> {
            long total = 0;
            while (group.nextValue()) {
                total += group.value();
            }
            return new Pair<T, Long>(group.key(), total);
        });
    }

    static <T extends @Nullable Object> Plan<T> distinct(String name, Plan<T> plan) {
        return Grouping.<T, @Nullable Object, T>eachKey(
                Grouping.<T, T>firsts(name, plan, null), (group, task) -> group.key());
    }

    static <T extends @Nullable Object, K extends @Nullable Object> Plan<T> distinctBy(
            String name, Plan<T> plan, Fn<? super T, ? extends K> key) {
        return Grouping.<K, T, T>eachKey(Grouping.<T, K>firsts(name, plan, key), (group, task) -> {
            group.nextValue();
            return group.value();
        });
    }

    private static <T extends @Nullable Object, K extends @Nullable Object> Plan<Page> firsts(
            String name, Plan<T> plan, @Nullable Fn<? super T, ? extends K> key) {
        return Grouping.<T>combine(
                name,
                plan,
                (input, mayHold, task, width) -> new Combiner.Deduplicating<T, K>(input, mayHold, task, width, key));
    }

    private interface CombinerFactory<T extends @Nullable Object> extends Serializable {
        Cursor<Page> open(Cursor<T> input, boolean mayHold, Task task, int width);
    }

    /** An exchange by hash of what a combiner leaves of each partition. */
    private static <T extends @Nullable Object> Plan<Page> combine(
            String name, Plan<T> plan, CombinerFactory<T> combiner) {
        int width = HashExchange.width(plan);
        boolean mayHold = Snapshots.areReadAhead(plan);
        Plan<Page> sent =
                new Plan.Step<T, Page>(name, plan, (input, task) -> combiner.open(input, mayHold, task, width), false);
        return HashExchange.of(name, sent, width);
    }

    static <T extends @Nullable Object, K extends @Nullable Object, R extends @Nullable Object> Plan<R> mapGroups(
            Plan<T> plan,
            Fn<? super T, ? extends K> key,
            BiFn<? super K, ? super Iterator<T>, ? extends Iterable<? extends R>> f) {
        String name = "mapGroups";
        return new Plan.Step<Page, R>(
                name,
                HashExchange.<K, T>of(name, Grouping.<T, K>entries(name, plan, key)),
                (input, task) -> new KeyCursor<K, T, R>(input, task) {
                    private final Snapshots snapshots = new Snapshots();
                    private Iterator<? extends R> results = Collections.emptyIterator();

                    @Override
                    protected boolean next() throws Exception {
                        task.checkCancelled();
                        while (!results.hasNext()) {
                            if (!groups.nextKey()) {
                                return false;
                            }
                            results = f.apply(
                                            snapshots.of(groups.key()),
                                            groups.values().iterator())
                                    .iterator();
                        }
                        return emit(results.next());
                    }
                },
                false);
    }
}
