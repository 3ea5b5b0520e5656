package dev.holdall;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Entry;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Plan;
import dev.holdall.engine.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Sorts, and the first few of a sort. */
final class Sorting {
    /** A larger k is sorted in full, which can spill. */
    private static final int MOST_IN_A_HEAP = 4096;

    private static final int SAMPLES_FOR_A_BOUND = 16;

    private Sorting() {}

    /** A first pass samples the keys, to find bounds that share them out evenly. */
    static <T extends @Nullable Object> Plan<T> sort(String name, Plan<T> plan, Order<? super T> order) {
        Plan<Entry<@Nullable Object, T>> entries = Grouping.<T, @Nullable Object>entries(name, plan, order::sortKey);
        int width = Layouts.width(plan);
        int samples = (SAMPLES_FOR_A_BOUND * width + plan.partitions() - 1) / plan.partitions();
        Plan<Sample> sampled = new Plan.Step<Entry<@Nullable Object, T>, Sample>(
                name + " (sample)", entries, (input, task) -> Cursor.over(sample(input, samples, task)), false);
        return new Plan.Deferred<T>(
                name,
                List.of("samples the keys in a first pass, then shuffles by range"),
                List.of(plan),
                width,
                job -> shuffle(entries, order, width, bounds(name, job.collect(sampled), order, width)));
    }

    static <T extends @Nullable Object> Plan<T> first(String name, Plan<T> plan, int k, Order<? super T> order) {
        if (k > MOST_IN_A_HEAP) {
            return Indexing.limit(name, sort(name, plan, order), k);
        }
        Plan<Entry<@Nullable Object, T>> best = new Plan.Step<T, Entry<@Nullable Object, T>>(
                name, plan, (input, task) -> Cursor.over(Sorting.<T>best(input, k, order, task)), false);
        return Narrow.head(name, shuffle(best, order, 1, new ArrayList<>()), partition -> k);
    }

    private static <T extends @Nullable Object> Plan<T> shuffle(
            Plan<Entry<@Nullable Object, T>> entries, Order<?> order, int width, List<@Nullable Object> bounds) {
        String name = entries.name();
        return Narrow.<Entry<@Nullable Object, T>, T>map(
                name,
                new Plan.Shuffle<@Nullable Object, T>(name, entries, new Layouts.ByOrder(order, width, bounds)),
                Entry::value);
    }

    /** A partition's first k by the order, in input order. */
    private static <T extends @Nullable Object> List<Entry<@Nullable Object, T>> best(
            Cursor<T> input, int k, Order<? super T> order, Task task) {
        Comparator<Candidate<T>> ranking = (a, b) -> {
            int byKey = order.compare(a.key(), b.key());
            return byKey != 0 ? byKey : Long.compare(a.index(), b.index());
        };
        PriorityQueue<Candidate<T>> worstFirst = new PriorityQueue<>(ranking.reversed());
        while (k > 0 && input.advance()) {
            try {
                Object key = order.sortKey(input.current());
                if (worstFirst.size() == k) {
                    if (order.compare(key, worstFirst.element().key()) >= 0) {
                        continue;
                    }
                    worstFirst.remove();
                }
                worstFirst.add(new Candidate<T>(key, input.count(), input.current()));
            } catch (Exception e) {
                throw task.failure(input, e);
            }
        }
        List<Entry<@Nullable Object, T>> best = new ArrayList<>();
        worstFirst.stream()
                .sorted(Comparator.comparingLong(Candidate::index))
                .forEachOrdered(
                        candidate -> best.add(new Entry<@Nullable Object, T>(candidate.key(), candidate.element())));
        return best;
    }

    private record Candidate<T extends @Nullable Object>(
            @Nullable Object key, long index, T element) {}

    /** A key, and how many elements it stands for. */
    private record Sample(@Nullable Object key, double weight) {}

    private static <T extends @Nullable Object> List<Sample> sample(
            Cursor<Entry<@Nullable Object, T>> input, int size, Task task) {
        SplittableRandom random = new SplittableRandom(task.partition());
        List<@Nullable Object> reservoir = new ArrayList<>();
        long seen = 0;
        while (input.advance()) {
            long slot = ++seen <= size ? -1 : random.nextLong(seen);
            if (slot < 0) {
                reservoir.add(input.current().key());
            } else if (slot < size) {
                reservoir.set((int) slot, input.current().key());
            }
        }
        double weight = (double) seen / reservoir.size();
        return reservoir.stream().map(key -> new Sample(key, weight)).toList();
    }

    private static List<@Nullable Object> bounds(String name, List<Sample> samples, Order<?> order, int width) {
        List<Sample> sorted = new ArrayList<>(samples);
        try {
            sorted.sort((a, b) -> order.compare(a.key(), b.key()));
        } catch (RuntimeException e) {
            throw new HoldallException(name + " failed to compare its keys: " + e, e);
        }
        double share = sorted.stream().mapToDouble(Sample::weight).sum() / width;
        List<@Nullable Object> bounds = new ArrayList<>();
        double passed = 0;
        for (Sample sample : sorted) {
            passed += sample.weight();
            if (bounds.size() < width - 1 && passed >= share * (bounds.size() + 1)) {
                bounds.add(sample.key());
            }
        }
        return bounds;
    }
}
