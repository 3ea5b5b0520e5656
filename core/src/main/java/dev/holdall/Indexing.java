package dev.holdall;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Entry;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Job;
import dev.holdall.engine.Plan;
import dev.holdall.engine.StepCursor;
import dev.holdall.function.BiFn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Operations that need an element's index in the whole bag. A first pass counts the partitions, which is what makes
 * their results the same however the input is cut.
 */
final class Indexing {
    private static final List<String> COUNTS_FIRST = List.of("counts its input in a first pass");

    private Indexing() {}

    static <T extends @Nullable Object> Plan<Pair<Long, T>> withIndex(String name, Plan<T> plan) {
        return Narrow.<Entry<Long, T>, Pair<Long, T>>map(
                name, indexed(name, plan, true), entry -> new Pair<Long, T>(entry.key(), entry.value()));
    }

    /** The elements whose seeded draw from [0, 1) lies in [from, to). */
    static <T extends @Nullable Object> Plan<T> draw(String name, Plan<T> plan, long seed, double from, double to) {
        return values(name, Narrow.<Entry<Long, T>>filter(name, indexed(name, plan, false), entry -> {
            double draw = (double) (random(seed, entry.key()) >>> 11) * 0x1p-53;
            return from <= draw && draw < to;
        }));
    }

    /** Cuts [0, 1) in proportion to the weights, so that each element's one draw falls into one part. */
    static <T extends @Nullable Object> List<Plan<T>> split(Plan<T> plan, long seed, double[] weights) {
        double total = 0;
        for (double weight : weights) {
            total += weight >= 0 ? weight : Double.NaN;
        }
        if (!(total > 0 && Double.isFinite(total))) {
            throw new IllegalArgumentException(
                    "weights must be at least 0, with a sum above 0, not " + Arrays.toString(weights));
        }
        List<Plan<T>> parts = new ArrayList<>();
        double before = 0;
        for (double weight : weights) {
            parts.add(draw("randomSplit", plan, seed, before / total, (before + weight) / total));
            before += weight;
        }
        return parts;
    }

    /** The k elements with the lowest draws, in input order. */
    static <T extends @Nullable Object> Plan<T> choose(String name, Plan<T> plan, int k, long seed) {
        Plan<Entry<Long, T>> chosen = Sorting.<Entry<Long, T>>first(
                name,
                indexed(name, plan, false),
                k,
                Order.<Entry<Long, T>, Long>by(entry -> random(seed, entry.key())));
        return values(name, new Plan.Shuffle<Long, T>(name, chosen, new Layouts.ByIndex(1, 1)));
    }

    /** Shares the elements out evenly and in order, cutting only at multiples of {@code unit}. */
    static <T extends @Nullable Object> Plan<T> repartition(String name, Plan<T> plan, int partitions, int unit) {
        if (partitions == 1) {
            Plan<Entry<Long, T>> together = Grouping.<T, Long>entries(name, plan, element -> 0L);
            return plan.partitions() == 1
                    ? plan
                    : values(name, new Plan.Shuffle<Long, T>(name, together, new Layouts.ByIndex(1, 1)));
        }
        return new Plan.Deferred<T>(name, COUNTS_FIRST, List.of(plan), partitions, job -> {
            long[] starts = starts(name, plan, job);
            Layouts.ByIndex units = new Layouts.ByIndex(partitions, (starts[plan.partitions()] + unit - 1) / unit);
            // The target alone is the key: input order does the rest, and costs less to sort.
            Plan<Entry<Long, T>> targeted =
                    Narrow.<Entry<Long, T>, Entry<Long, T>>map(name, number(name, plan, starts, unit > 1), entry -> {
                        long index = entry.key() / unit;
                        return new Entry<Long, T>((long) units.partition(index, index), entry.value());
                    });
            return values(name, new Plan.Shuffle<Long, T>(name, targeted, new Layouts.ByIndex(partitions, partitions)));
        });
    }

    static <T extends @Nullable Object, U extends @Nullable Object, R extends @Nullable Object> Plan<R> zip(
            Plan<T> left, Plan<U> right, BiFn<? super T, ? super U, ? extends R> f) {
        return new Plan.Deferred<R>("zip", COUNTS_FIRST, List.of(left, right), left.partitions(), job -> {
            long[] leftStarts = starts("zip", left, job);
            long[] rightStarts = starts("zip", right, job);
            long size = leftStarts[left.partitions()];
            if (size != rightStarts[right.partitions()]) {
                throw new HoldallException(
                        "zip needs bags of one size, not " + size + " and " + rightStarts[right.partitions()]);
            }
            return Joins.<T, U, R>zip(
                    number("zip", left, leftStarts, true), number("zip", right, rightStarts, true), size, f);
        });
    }

    /** Counts partitions from the front, and only until they hold enough. */
    static <T extends @Nullable Object> Plan<T> limit(String name, Plan<T> plan, long n) {
        Plan<T> heads = Narrow.head(name, plan, partition -> n);
        if (plan.partitions() == 1) {
            return heads;
        }
        return new Plan.Deferred<T>(
                name, List.of("counts its first " + n + " in a first pass"), List.of(plan), plan.partitions(), job -> {
                    long[] quotas = new long[plan.partitions()];
                    try (Cursor<Long> counts = job.stream(Narrow.counts(name + " (count)", heads))) {
                        long missing = n;
                        for (int partition = 0; missing > 0 && counts.advance(); partition++) {
                            quotas[partition] = Math.min(missing, counts.current());
                            missing -= quotas[partition];
                        }
                    }
                    return Narrow.head(name, plan, partition -> quotas[partition]);
                });
    }

    private static <T extends @Nullable Object> Plan<Entry<Long, T>> indexed(String name, Plan<T> plan, boolean exact) {
        if (plan.partitions() == 1) {
            return number(name, plan, new long[2], false);
        }
        return new Plan.Deferred<Entry<Long, T>>(
                name,
                COUNTS_FIRST,
                List.of(plan),
                plan.partitions(),
                job -> number(name, plan, starts(name, plan, job), exact));
    }

    /** The index at which each partition starts, and then the total. */
    private static <T extends @Nullable Object> long[] starts(String name, Plan<T> plan, Job job) {
        List<Long> counts = job.collect(Narrow.counts(name + " (count)", plan));
        long[] starts = new long[counts.size() + 1];
        for (int i = 0; i < counts.size(); i++) {
            starts[i + 1] = starts[i] + counts.get(i);
        }
        return starts;
    }

    /** @param exact whether the result would be wrong if a partition's size has changed since it was counted */
    private static <T extends @Nullable Object> Plan<Entry<Long, T>> number(
            String name, Plan<T> plan, long[] starts, boolean exact) {
        return new Plan.Step<T, Entry<Long, T>>(
                name,
                plan,
                (input, task) -> new StepCursor<Entry<Long, T>>(input) {
                    private final long start = starts[task.partition()];
                    private final long end = starts[task.partition() + 1];

                    @Override
                    public boolean advance() {
                        long index = start + count();
                        boolean more = input.advance();
                        if (exact && more == (index == end)) {
                            throw new HoldallException(name + " reads its input twice, and partition "
                                    + task.partition() + " had another size the second time. Use functions that give"
                                    + " the same answer on each call, or persist() the input");
                        }
                        return more && emit(new Entry<Long, T>(index, input.current()));
                    }
                },
                false);
    }

    private static <T extends @Nullable Object> Plan<T> values(String name, Plan<Entry<Long, T>> entries) {
        return Narrow.<Entry<Long, T>, T>map(name, entries, Entry::value);
    }

    /** The index-th value of a SplitMix64 sequence, spelled out so that no JDK can change what a seed gives. */
    private static long random(long seed, long index) {
        return mix(mix(seed) + (index + 1) * 0x9E3779B97F4A7C15L);
    }

    private static long mix(long z) {
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
