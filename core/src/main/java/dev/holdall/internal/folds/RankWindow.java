package dev.holdall.internal.folds;

import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Tracks one quantile while values are added. It keeps a sorted window of the values around that quantile, and scans
 * all values again only when the quantile leaves the window.
 */
final class RankWindow {
    private static final int ENTRY_BYTES = 96;
    private static final int MIN_CAPACITY = 1024;

    private final long capacity;

    /** How often each value from {@code low} to {@code high} occurs. Empty before the first selection. */
    private final TreeMap<Long, Long> counts = new TreeMap<>();

    private long low;
    private long high;

    // The value that was selected last, and how many values and how many entries lie below it.
    private long selected;
    private long valuesBelow;
    private long entriesBelow;

    RankWindow(long memory) {
        this.capacity = Math.max(MIN_CAPACITY, memory / ENTRY_BYTES);
    }

    void add(long value) {
        valuesBelow += value < selected ? 1 : 0;
        if (value < low || value > high) {
            return;
        }
        if (counts.merge(value, 1L, Long::sum) == 1 && value < selected) {
            entriesBelow++;
        }
        if (counts.size() > capacity) {
            if (entriesBelow > capacity / 2) {
                low = counts.pollFirstEntry().getKey() + 1;
                entriesBelow--;
            } else {
                high = counts.pollLastEntry().getKey() - 1;
            }
        }
    }

    /** The value at {@code rank} among the {@code count} that are in {@code pages}. */
    long select(long rank, long count, RankSelection.PagedValues pages, UnaryOperator<long[]> selectAnew) {
        if (counts.isEmpty() || !moveTo(rank)) {
            long reach = capacity / 2 - 1;
            long[] around =
                    selectAnew.apply(new long[] {Math.max(0, rank - reach), rank, Math.min(count - 1, rank + reach)});
            low = rank <= reach ? Long.MIN_VALUE : around[0];
            selected = around[1];
            high = rank + reach >= count - 1 ? Long.MAX_VALUE : around[2];
            counts.clear();
            valuesBelow = 0;
            entriesBelow = 0;
            pages.scan(page -> {
                for (long value : page) {
                    add(value);
                }
            });
        }
        return selected;
    }

    private boolean moveTo(long rank) {
        while (rank < valuesBelow) {
            Long lower = counts.lowerKey(selected);
            if (lower == null) {
                return false;
            }
            selected = lower;
            valuesBelow -= occurrences();
            entriesBelow--;
        }
        while (rank >= valuesBelow + occurrences()) {
            Long higher = counts.higherKey(selected);
            if (higher == null) {
                return false;
            }
            valuesBelow += occurrences();
            entriesBelow++;
            selected = higher;
        }
        return true;
    }

    private long occurrences() {
        return counts.getOrDefault(selected, 0L);
    }
}
