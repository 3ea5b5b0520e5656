package dev.holdall;

import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.sort.KeyOrder;
import dev.holdall.spi.Entry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator for the first k elements of an order. It gathers twice as many before it sorts them and drops the rest,
 * so an element costs O(log k) however the input is arranged. Equals stay in input order, as the sort is stable.
 */
final class Ranking<T extends @Nullable Object> {
    /** With their sort keys. */
    private final ArrayList<Entry<@Nullable Object, T>> candidates = new ArrayList<>(2);

    /** Whether the first k are sorted, so that an element that does not beat the last of them can be rejected. */
    private boolean pruned;

    static <T extends @Nullable Object> Fold.Steps<T, Ranking<T>, List<T>> first(int k, Order<? super T> order) {
        KeyOrder keys = order.ofSortKeys();
        return new Fold.Steps<T, Ranking<T>, List<T>>(
                Ranking::new,
                (ranking, element) -> {
                    Object key = order.sortKey(element);
                    if (ranking.admits(key, k, keys)) {
                        ranking.add(new Entry<@Nullable Object, T>(new Snapshots().of(key), element), k, keys);
                    }
                    return ranking;
                },
                (ranking, later) -> {
                    for (Entry<@Nullable Object, T> candidate : later.candidates) {
                        if (ranking.admits(candidate.key(), k, keys)) {
                            ranking.add(candidate, k, keys);
                        }
                    }
                    return ranking;
                },
                ranking -> {
                    ranking.prune(k, keys);
                    List<T> elements = new ArrayList<>();
                    ranking.candidates.forEach(candidate -> elements.add(candidate.value()));
                    return elements;
                },
                Fold.Traits.CUSTOM);
    }

    private boolean admits(@Nullable Object key, int k, KeyOrder keys) {
        return k > 0 && (!pruned || keys.compare(key, candidates.get(k - 1).key()) < 0);
    }

    private void add(Entry<@Nullable Object, T> candidate, int k, KeyOrder keys) {
        candidates.add(candidate);
        if (candidates.size() >= 2L * k) {
            prune(k, keys);
        }
    }

    private void prune(int k, KeyOrder keys) {
        candidates.sort((a, b) -> keys.compare(a.key(), b.key()));
        if (candidates.size() >= k) {
            candidates.subList(k, candidates.size()).clear();
            pruned = true;
        }
    }
}
