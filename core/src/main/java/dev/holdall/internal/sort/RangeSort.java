package dev.holdall.internal.sort;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.codec.Portable;
import dev.holdall.internal.messages.CallSites;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.shuffle.HashExchange;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.sort.KeySampler.Bound;
import dev.holdall.internal.sort.KeySampler.Survey;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort that runs its input once. Each partition sorts itself into runs, and samples its keys on the way. The
 * samples give the bounds, the runs are cut there, and each new partition merges its slices of them.
 */
public final class RangeSort {
    private RangeSort() {}

    /** The values, in the order of their keys. */
    public static <T extends @Nullable Object> Plan<T> of(
            String name, Plan<Entry<@Nullable Object, T>> entries, KeyOrder order) {
        int senders = entries.partitions();
        int width = HashExchange.width(entries);
        StoredPages<Survey> runs = StoredPages.<Entry<@Nullable Object, T>, Survey>of(name, entries, (input, task) -> {
            KeySampler sampler = new KeySampler(order, senders, width, task);
            return new StoredPages.Contents<>(RunWriter.<T>write(input, order, task, sampler), sampler.survey());
        });
        return new Plan.Deferred<T>(
                name, List.of("sorts each partition, then merges by range"), List.of(runs.exchange), width, job -> {
                    Portable<List<Bound>> bounds = new Portable<>(bounds(name, runs.summaries(job), order, width));
                    Plan<Page> slices = runs.cut(task -> () -> route(bounds.get(), order, task));
                    return StoredPages.<Page, T>lazyStep(
                            name,
                            new Plan.Exchange<>(name, slices, width, "range"),
                            (pages, task) -> RunMerge.<T>of(
                                    pages.drainTo(new ArrayList<>()),
                                    List.of(),
                                    commonPrefix(bounds.get(), task.partition()),
                                    order,
                                    task));
                });
    }

    /** Like {@link #of}, in one partition. It suits few entries, as one task sorts them all. */
    public static <T extends @Nullable Object> Plan<T> inOnePartition(
            String name, Plan<Entry<@Nullable Object, T>> entries, KeyOrder order) {
        return StoredPages.<Entry<@Nullable Object, T>, T>lazyStep(
                name, Positions.gather(name, entries), (input, task) -> RunMerge.<T>sort(input, order, task));
    }

    private static List<Bound> bounds(String name, List<Survey> surveys, KeyOrder order, int width) {
        try {
            return KeySampler.bounds(surveys, order, width);
        } catch (RuntimeException e) {
            throw new HoldallException(
                    CallSites.label(name) + " failed to compare its keys: " + Excerpt.ofReason(e.toString()), e);
        }
    }

    /** How many bytes a partition's bounds begin with, and so all keys between them. */
    private static int commonPrefix(List<Bound> bounds, int partition) {
        if (partition == 0 || partition >= bounds.size()) {
            return 0;
        }
        return Math.max(
                0,
                Arrays.mismatch(
                        bounds.get(partition - 1).bytes(), bounds.get(partition).bytes()));
    }

    /** For the records of one run. */
    private static ToIntFunction<RunReader> route(List<Bound> bounds, KeyOrder order, Task task) {
        return new ToIntFunction<>() {
            private int partition;

            @Override
            public int applyAsInt(RunReader record) {
                try {
                    while (partition < bounds.size() && bounds.get(partition).isBefore(record, order)) {
                        partition++;
                    }
                    return partition;
                } catch (RuntimeException e) {
                    throw task.failure(null, e);
                }
            }
        };
    }
}
