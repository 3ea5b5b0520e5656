package dev.holdall.internal.sort;

import dev.holdall.engine.HoldallException;
import dev.holdall.function.BiFn;
import dev.holdall.internal.messages.CallSites;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A plan's elements, stored and counted in one run, so that they can be partitioned by their index in the whole. */
public final class Positions<T extends @Nullable Object> implements Serializable {
    /** For {@code explain()}. */
    public static final List<String> DETAILS = List.of("keeps its input until all of it is counted");

    private final String name;
    private final StoredPages<Long> stored;

    public Positions(String name, Plan<T> plan) {
        this.name = name;
        this.stored = StoredPages.<T, Long>of(
                name,
                plan,
                (input, task) -> new StoredPages.Contents<>(
                        StoredPages.write(input, task.partition(), StoredPages.RECORDS, task), input.count()));
    }

    /** All elements in one partition, in order. */
    public static <T extends @Nullable Object> Plan<T> gather(String name, Plan<T> plan) {
        Plan<Page> pages = StoredPages.<T, Page>lazyStep(
                name, plan, (input, task) -> Cursor.over(StoredPages.write(input, 0, StoredPages.RECORDS, task)));
        return new Plan.Step<Page, T>(name, new Plan.Exchange<>(name, pages, 1, "range"), StoredPages::<T>read, false);
    }

    /** What a deferred node that builds on this names as its input. */
    public Plan<?> node() {
        return stored.exchange;
    }

    /** The elements in their own partitions. A job may read them any number of times. */
    public Plan<T> values() {
        return stored.<T>values();
    }

    /** Like {@link #values()}, for a reader that relies on these {@link #starts(Job) starts}. */
    public Plan<T> values(long[] starts) {
        return stored.counted(starts).<T>values();
    }

    /** The index at which each partition starts, and then the total. */
    public long[] starts(Job job) {
        return starts(stored.summaries(job));
    }

    /** Like {@link #starts(Job)}, for partitions of these sizes. */
    public static long[] starts(List<Long> sizes) {
        long[] starts = new long[sizes.size() + 1];
        for (int i = 0; i < sizes.size(); i++) {
            starts[i + 1] = starts[i] + sizes.get(i);
        }
        return starts;
    }

    /** Divides the elements evenly and in order among the partitions, cutting only at multiples of {@code unit}. */
    public Plan<T> repartition(int partitions, int unit, Job job) {
        Plan<Page> slices = cut(starts(job), partitions, unit);
        return new Plan.Step<Page, T>(
                name, new Plan.Exchange<>(name, slices, partitions, "range"), StoredPages::<T>read, false);
    }

    /** {@code f} of the elements at each index. */
    public <U extends @Nullable Object, R extends @Nullable Object> Plan<R> zip(
            Positions<U> other, BiFn<? super T, ? super U, ? extends R> f, Job job) {
        long[] left = starts(job);
        long[] right = other.starts(job);
        if (total(left) != total(right)) {
            throw new HoldallException(CallSites.label(name) + " needs bags of the same size, not " + total(left)
                    + " and " + total(right));
        }
        int partitions = left.length - 1;
        Plan<Page> both = Plan.Concat.of(cut(left, partitions, 1), other.cut(right, partitions, 1));
        return StoredPages.<Page, R>lazyStep(
                name,
                new Plan.Exchange<>(name, both, partitions, "range"),
                (pages, task) -> Positions.<T, U, R>pairs(pages.drainTo(new ArrayList<>()), f, task));
    }

    /** The first half of the records are the left side's. */
    private static <T extends @Nullable Object, U extends @Nullable Object, R extends @Nullable Object> Cursor<R> pairs(
            List<Page> pages, BiFn<? super T, ? super U, ? extends R> f, Task task) {
        int middle = 0;
        for (long missing = pages.stream().mapToLong(Page::records).sum() / 2; missing > 0; middle++) {
            missing -= pages.get(middle).records();
        }
        Cursor<T> left = StoredPages.<T>read(Cursor.over(pages.subList(0, middle)), task);
        Cursor<U> right = StoredPages.<U>read(Cursor.over(pages.subList(middle, pages.size())), task);
        return new Cursor<R>() {
            @Override
            public boolean advance() {
                if (!left.advance() || !right.advance()) {
                    return false;
                }
                try {
                    return emit(f.apply(left.current(), right.current()));
                } catch (Exception e) {
                    throw task.failure(null, e);
                }
            }
        };
    }

    private Plan<Page> cut(long[] starts, int partitions, int unit) {
        long units = (total(starts) + unit - 1) / unit;
        return stored.counted(starts).cut(task -> {
            ToIntFunction<RunReader> route = new ToIntFunction<>() {
                private long index = starts[task.partition()];
                private int partition = -1;
                private long end;

                @Override
                public int applyAsInt(RunReader record) {
                    while (index >= end) {
                        partition++;
                        end += unit * (units / partitions + (partition < units % partitions ? 1 : 0));
                    }
                    index++;
                    return partition;
                }
            };
            return () -> route;
        });
    }

    private static long total(long[] starts) {
        return starts[starts.length - 1];
    }
}
