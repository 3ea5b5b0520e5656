package dev.holdall.internal.sort;

import dev.holdall.internal.plan.GuardedCursor;
import dev.holdall.internal.shuffle.HashGroups;
import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts one group at a time for a user's function. Its entries arrive decoded, so a group that fits the memory is
 * sorted as objects, and only a larger one as bytes, in runs.
 */
public final class GroupSorter<T extends @Nullable Object> {
    private final KeyOrder order;
    private final Comparator<Entry<@Nullable Object, T>> byKey;
    private final Task task;
    private final SizeEstimator sizes = new SizeEstimator();
    private final Cursor<T> none = Cursor.<T>over(List.of());
    private Cursor<T> sorted = none;
    private GuardedCursor<T> lent = new GuardedCursor<T>(none);
    private long reserved;

    public GroupSorter(KeyOrder order, Task task) {
        this.order = order;
        this.byKey = (a, b) -> order.compare(a.key(), b.key());
        this.task = task;
    }

    /** The current group's values in the order of their sort keys, until {@link #close}. */
    @SuppressWarnings("NullAway") // it loses the nested annotation
    public Iterator<T> sort(HashGroups<?, Entry<@Nullable Object, T>> groups) {
        Cursor<Entry<@Nullable Object, T>> group = groups.values();
        List<Entry<@Nullable Object, T>> held = new ArrayList<>();
        boolean fits = true;
        while (fits && group.advance()) {
            held.add(group.current());
            long bytes = sizes.weigh(group.current());
            if (bytes > 0) {
                task.reserve(bytes);
                reserved += bytes;
                fits = reserved <= task.memory() / 2;
            }
        }
        Cursor<T> values = fits ? inHeap(held) : inRuns(held, group);
        sorted = values;
        lent = new GuardedCursor<T>(new Cursor<T>() {
            @Override
            @SuppressWarnings("ReferenceEquality") // whether the group is still this one
            public boolean advance() {
                return sorted == values && values.advance() && emit(values.current());
            }
        });
        return lent.iterator();
    }

    private Cursor<T> inHeap(List<Entry<@Nullable Object, T>> held) {
        held.sort(byKey);
        return new Cursor<T>() {
            @Override
            public boolean advance() {
                return count() < held.size() && emit(held.get((int) count()).value());
            }
        };
    }

    private Cursor<T> inRuns(List<Entry<@Nullable Object, T>> held, Cursor<Entry<@Nullable Object, T>> rest) {
        Cursor<T> values = RunMerge.<T>sort(
                Cursor.<Cursor<Entry<@Nullable Object, T>>, Entry<@Nullable Object, T>>flatten(
                        Cursor.over(List.of(Cursor.<Entry<@Nullable Object, T>>over(held), rest)), part -> part),
                order,
                task);
        held.clear();
        return values;
    }

    /** Throws what the lent values threw, so that a function that catches it cannot make a group look complete. */
    public void rethrow() {
        lent.rethrow();
    }

    /** Ends the group, and frees what it holds. */
    public void close() {
        sorted.close();
        sorted = none;
        task.release(reserved);
        reserved = 0;
    }
}
