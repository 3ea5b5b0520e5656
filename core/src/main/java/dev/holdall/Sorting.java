package dev.holdall;

import dev.holdall.function.BiFn;
import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.shuffle.EntryWriter;
import dev.holdall.internal.shuffle.HashExchange;
import dev.holdall.internal.shuffle.KeyCursor;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.shuffle.Sender;
import dev.holdall.internal.sort.GroupSorter;
import dev.holdall.internal.sort.KeyOrder;
import dev.holdall.internal.sort.RangeSort;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Plan;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Sorts a whole bag, its first k elements, or the elements of each key. */
final class Sorting {
    /** A larger k is sorted in full, which can spill. */
    private static final int MAX_IN_A_HEAP = 4096;

    private Sorting() {}

    static <T extends @Nullable Object> Plan<T> sort(String name, Plan<T> plan, Order<? super T> order) {
        return RangeSort.<T>of(
                name, Grouping.<T, @Nullable Object>entries(name, plan, order::sortKey), order.ofSortKeys());
    }

    static <T extends @Nullable Object> Plan<T> first(String name, Plan<T> plan, int k, Order<? super T> order) {
        if (k > MAX_IN_A_HEAP) {
            return Indexing.limit(name, sort(name, plan, order), k);
        }
        Plan<Entry<@Nullable Object, T>> best = new Plan.Step<T, Entry<@Nullable Object, T>>(
                name, plan, (input, task) -> new TopK<T>(input, k, order, task), false);
        return Narrow.head(name, RangeSort.<T>inOnePartition(name, best, order.ofSortKeys()), partition -> k);
    }

    static <T extends @Nullable Object, K extends @Nullable Object, R extends @Nullable Object> Plan<R> mapGroups(
            Plan<T> plan,
            Fn<? super T, ? extends K> key,
            Order<? super T> order,
            BiFn<? super K, ? super Iterator<T>, ? extends Iterable<? extends R>> f) {
        String name = "mapGroups";
        KeyOrder keyOrder = order.ofSortKeys();

        return new Plan.Step<Page, R>(
                name,
                Sorting.<T>exchangeWithSortKeys(name, plan, key, order),
                (input, task) -> new KeyCursor<K, Entry<@Nullable Object, T>, R>(input, task) {
                    private final GroupSorter<T> sorter = new GroupSorter<T>(keyOrder, task);
                    private final Snapshots snapshots = new Snapshots();
                    private Iterator<? extends R> results = Collections.emptyIterator();

                    @Override
                    protected boolean next() throws Exception {
                        task.checkCancelled();
                        while (!results.hasNext()) {
                            sorter.close();
                            sorter.rethrow();
                            if (!groups.nextKey()) {
                                return false;
                            }
                            K itsKey = snapshots.of(groups.key());
                            results = f.apply(itsKey, sorter.sort(groups)).iterator();
                        }
                        R result = results.next();
                        sorter.rethrow();
                        return emit(result);
                    }

                    @Override
                    public void close() {
                        sorter.close();
                        super.close();
                    }
                },
                false);
    }

    /**
     * Exchanges the elements by the hash of their key, each in an entry with its sort key. That is computed before the
     * exchange, where a failure can still name the element's file and line.
     */
    static <T extends @Nullable Object> Plan<Page> exchangeWithSortKeys(
            String name, Plan<T> plan, Fn<? super T, ? extends @Nullable Object> key, Order<? super T> order) {
        int width = HashExchange.width(plan);
        Plan<Page> sent = new Plan.Step<T, Page>(
                name,
                plan,
                (input, task) -> new Sender(EntryWriter.forGroups(task, width)) {
                    private final Snapshots snapshots = new Snapshots();

                    @Override
                    protected boolean fill() {
                        while (input.advance()) {
                            T value = input.current();
                            try {
                                // Both functions may fill the same object.
                                Object itsKey = snapshots.<@Nullable Object>of(key.apply(value));
                                writer.add(itsKey, new Entry<@Nullable Object, T>(order.sortKey(value), value));
                            } catch (Exception e) {
                                throw task.failure(input, e);
                            }
                            if (writer.isFull()) {
                                return true;
                            }
                        }
                        return false;
                    }
                },
                false);
        return HashExchange.of(name, sent, width);
    }
}
