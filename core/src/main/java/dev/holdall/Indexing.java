package dev.holdall;

import dev.holdall.function.BiFn;
import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.sort.KeyOrder;
import dev.holdall.internal.sort.Positions;
import dev.holdall.internal.sort.RangeSort;
import dev.holdall.internal.sources.TwoPasses;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Operations that need an element's index in the whole bag, which makes their results independent of the partitioning.
 * Those that return all of their input store it while they count it. Those that return a part count it in a first pass,
 * since storing it would fill the disk with what they drop.
 */
final class Indexing {
    private static final List<String> COUNTS_FIRST = List.of("counts its input in a first pass");

    private Indexing() {}

    static <T extends @Nullable Object> Plan<Pair<Long, T>> withIndex(String name, Plan<T> plan) {
        Plan<Entry<Long, T>> entries;
        if (plan.partitions() == 1 || isKept(plan)) {
            entries = indexed(name, plan);
        } else {
            Positions<T> kept = new Positions<T>(name, plan);
            entries = new Plan.Deferred<Entry<Long, T>>(
                    name, Positions.DETAILS, List.of(kept.node()), plan.partitions(), job -> {
                        long[] starts = kept.starts(job);
                        return number(name, kept.values(starts), starts);
                    });
        }
        return Narrow.<Entry<Long, T>, Pair<Long, T>>map(
                name, entries, entry -> new Pair<Long, T>(entry.key(), entry.value()));
    }

    /** Whether the elements lie in files, a collection or a cache, so that reading them again runs no user's function. */
    static boolean isKept(Plan<?> plan) {
        return plan instanceof Plan.Cache
                || (plan instanceof Plan.Read<?> read && !read.source().reusesElements());
    }

    /** The elements whose seeded draw from [0, 1) lies in [from, to). */
    static <T extends @Nullable Object> Plan<T> draw(String name, Plan<T> plan, long seed, double from, double to) {
        return values(name, Narrow.<Entry<Long, T>>filter(name, indexed(name, plan), entry -> {
            double draw = uniform(seed, entry.key());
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
                name, indexed(name, plan), k, Order.<Entry<Long, T>, Long>by(entry -> random(seed, entry.key())));
        Plan<Entry<@Nullable Object, T>> byIndex = Narrow.<Entry<Long, T>, Entry<@Nullable Object, T>>map(
                name, chosen, entry -> new Entry<@Nullable Object, T>(entry.key(), entry.value()));
        return RangeSort.<T>inOnePartition(name, byIndex, new KeyOrder(List.of(false)));
    }

    /** Sorts by each element's draw. No two indexes draw the same. */
    static <T extends @Nullable Object> Plan<T> shuffle(Plan<T> plan, long seed) {
        String name = "shuffle";
        Plan<Entry<@Nullable Object, T>> drawn = Narrow.<Pair<Long, T>, Entry<@Nullable Object, T>>map(
                name,
                withIndex(name, plan),
                indexed -> new Entry<@Nullable Object, T>(random(seed, indexed.key()), indexed.value()));
        return RangeSort.<T>of(name, drawn, new KeyOrder(List.of(false)));
    }

    /** An element repeats once for each arrival of a Poisson process before the time {@code mean}. */
    static <T extends @Nullable Object> Plan<T> poisson(String name, Plan<T> plan, double mean, long seed) {
        return repeat(name, indexed(name, plan), index -> {
            long own = random(seed, index);
            long arrivals = 0;
            for (double time = 0; (time -= StrictMath.log(1 - uniform(own, arrivals))) < mean; ) {
                arrivals++;
            }
            return arrivals;
        });
    }

    /** Draws k indexes, once it knows how many there are. */
    static <T extends @Nullable Object> Plan<T> drawK(String name, Plan<T> plan, int k, long seed) {
        return new Plan.Deferred<T>(name, COUNTS_FIRST, List.of(plan), plan.partitions(), job -> {
            List<Long> sizes = sizes(name, plan, job);
            long total = sizes.stream().mapToLong(Long::longValue).sum();
            long[] drawn = LongStream.range(0, total == 0 ? 0 : k)
                    .map(draw -> Long.remainderUnsigned(random(seed, draw), total))
                    .sorted()
                    .toArray();
            return repeat(name, again(name, plan, sizes), index -> below(drawn, index + 1) - below(drawn, index));
        });
    }

    /** How many of the sorted numbers are less than {@code bound}. */
    private static int below(long[] sorted, long bound) {
        int from = 0;
        for (int to = sorted.length; from < to; ) {
            int middle = (from + to) >>> 1;
            if (sorted[middle] < bound) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return from;
    }

    private interface Repeats extends Serializable {
        long of(long index);
    }

    /** All but the last of an element's repeats are copies, as the next step may change what it gets. */
    private static <T extends @Nullable Object> Plan<T> repeat(
            String name, Plan<Entry<Long, T>> indexed, Repeats times) {
        return new Plan.Step<Entry<Long, T>, T>(
                name,
                indexed,
                (input, task) -> new StepCursor<T>(input) {
                    private final Snapshots snapshots = new Snapshots();
                    private long left;

                    @Override
                    public boolean advance() {
                        task.checkCancelled();
                        while (left == 0 && input.advance()) {
                            left = times.of(input.current().key());
                        }
                        if (left == 0) {
                            return false;
                        }
                        T element = input.current().value();
                        return emit(--left == 0 ? element : snapshots.of(element));
                    }
                },
                false);
    }

    /** An element with its position, which unlike its index needs no count of the earlier partitions. */
    private record Placed<T extends @Nullable Object>(int partition, long offset, T element) {}

    /** Takes the first element of each key, and sorts those by their position in the input. */
    static <T extends @Nullable Object, K extends @Nullable Object> Plan<T> distinctInOrder(
            Plan<T> plan, Fn<? super T, ? extends K> key) {
        String name = "distinctInOrderBy";
        Plan<Placed<T>> placed = new Plan.Step<T, Placed<T>>(
                name,
                plan,
                (input, task) -> new StepCursor<Placed<T>>(input) {
                    @Override
                    public boolean advance() {
                        return input.advance() && emit(new Placed<T>(task.partition(), count(), input.current()));
                    }
                },
                false);
        Plan<Entry<@Nullable Object, T>> firsts = Narrow.<Placed<T>, Entry<@Nullable Object, T>>map(
                name,
                Grouping.<Placed<T>, K>distinctBy(name, placed, each -> key.apply(each.element())),
                first -> new Entry<@Nullable Object, T>(
                        new Object[] {first.partition(), first.offset()}, first.element()));
        return RangeSort.<T>of(name, firsts, new KeyOrder(List.of(false, false)));
    }

    /** Divides the elements evenly and in order among the partitions, cutting only at multiples of {@code unit}. */
    static <T extends @Nullable Object> Plan<T> repartition(String name, Plan<T> plan, int partitions, int unit) {
        if (partitions == 1) {
            return plan.partitions() == 1 ? plan : Positions.<T>gather(name, plan);
        }
        Positions<T> kept = new Positions<T>(name, plan);
        return new Plan.Deferred<T>(
                name,
                Positions.DETAILS,
                List.of(kept.node()),
                partitions,
                job -> kept.repartition(partitions, unit, job));
    }

    static <T extends @Nullable Object, U extends @Nullable Object, R extends @Nullable Object> Plan<R> zip(
            Plan<T> left, Plan<U> right, BiFn<? super T, ? super U, ? extends R> f) {
        Positions<T> lefts = new Positions<T>("zip", left);
        Positions<U> rights = new Positions<U>("zip", right);
        return new Plan.Deferred<R>(
                "zip",
                Positions.DETAILS,
                List.of(lefts.node(), rights.node()),
                left.partitions(),
                job -> lefts.<U, R>zip(rights, f, job));
    }

    /** Counts partitions from the front, and only until they hold enough. */
    static <T extends @Nullable Object> Plan<T> limit(String name, Plan<T> plan, long n) {
        Plan<T> heads = Narrow.head(name, plan, partition -> n);
        if (plan.partitions() == 1) {
            return heads;
        }
        return new Plan.Deferred<T>(
                name, List.of("counts its first " + n + " in a first pass"), List.of(plan), plan.partitions(), job -> {
                    long[] counts = TwoPasses.<long[]>first(name, plan, () -> leadingCounts(name, heads, n, job));
                    return front(name, plan, counts, n);
                });
    }

    /** The sizes of the partitions that hold the first n elements, of which the last may be cut. */
    private static <T extends @Nullable Object> long[] leadingCounts(String name, Plan<T> heads, long n, Job job) {
        LongStream.Builder taken = LongStream.builder();
        try (Cursor<Long> counts = job.stream(Narrow.counts(name + " (count)", heads))) {
            for (long missing = n; missing > 0 && counts.advance(); missing -= counts.current()) {
                taken.add(Math.min(missing, counts.current()));
            }
        }
        return taken.build().toArray();
    }

    /** The counted elements of each partition. Fails if a partition before the last of them has changed its size. */
    private static <T extends @Nullable Object> Plan<T> front(String name, Plan<T> plan, long[] counts, long n) {
        int whole = Arrays.stream(counts).sum() == n ? counts.length - 1 : counts.length;
        long[] sizes = Arrays.copyOf(counts, plan.partitions());
        return TwoPasses.second(
                name, Narrow.head(name, plan, partition -> sizes[partition] + (partition < whole ? 1 : 0)), sizes);
    }

    private static <T extends @Nullable Object> Plan<Entry<Long, T>> indexed(String name, Plan<T> plan) {
        if (plan.partitions() == 1) {
            return number(name, plan, new long[1]);
        }
        return new Plan.Deferred<Entry<Long, T>>(
                name, COUNTS_FIRST, List.of(plan), plan.partitions(), job -> again(name, plan, sizes(name, plan, job)));
    }

    private static <T extends @Nullable Object> List<Long> sizes(String name, Plan<T> plan, Job job) {
        return TwoPasses.<List<Long>>first(name, plan, () -> job.collect(Narrow.counts(name + " (count)", plan)));
    }

    /** The second pass, which numbers the elements. */
    private static <T extends @Nullable Object> Plan<Entry<Long, T>> again(
            String name, Plan<T> plan, List<Long> sizes) {
        Plan<T> same = TwoPasses.second(
                name, plan, sizes.stream().mapToLong(Long::longValue).toArray());
        return number(name, same, Positions.starts(sizes));
    }

    /** @param starts the index of each partition's first element */
    private static <T extends @Nullable Object> Plan<Entry<Long, T>> number(String name, Plan<T> plan, long[] starts) {
        return new Plan.Step<T, Entry<Long, T>>(
                name,
                plan,
                (input, task) -> new StepCursor<Entry<Long, T>>(input) {
                    private final long start = starts[task.partition()];

                    @Override
                    public boolean advance() {
                        return input.advance() && emit(new Entry<Long, T>(start + count(), input.current()));
                    }
                },
                false);
    }

    private static <T extends @Nullable Object> Plan<T> values(String name, Plan<Entry<Long, T>> entries) {
        return Narrow.<Entry<Long, T>, T>map(name, entries, Entry::value);
    }

    /** From [0, 1). */
    private static double uniform(long seed, long index) {
        return (double) (random(seed, index) >>> 11) * 0x1p-53;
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
