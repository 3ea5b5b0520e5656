package dev.holdall.internal.shuffle;

/** A stable radix sort of signed 64-bit ranks. */
public final class RankSort {
    private static final int FEW = 24;

    /** With more digits than these, a round writes to more places than the processor's cache holds. */
    private static final int MAX_BITS = 11;

    private final long[] ranks;
    private final int[] order;
    private final long[] spareRanks;
    private final int[] spareOrder;

    private RankSort(long[] ranks, int size) {
        this.ranks = ranks;
        this.order = new int[size];
        this.spareRanks = new long[size];
        this.spareOrder = new int[size];
        for (int i = 0; i < size; i++) {
            order[i] = i;
        }
    }

    /** Sorts the first {@code size} ranks in place, and returns where each one was before. */
    public static int[] sort(long[] ranks, int size) {
        RankSort sort = new RankSort(ranks, size);
        if (size > FEW) {
            sort.distribute(0, size);
        }
        sort.insert(size);
        return sort.order;
    }

    /**
     * Distributes the ranks evenly over about as many slots as there are ranks, and recurses into each slot that has
     * more than a few. Hashes need two such rounds.
     */
    private void distribute(int from, int to) {
        long min = ranks[from];
        long max = min;
        for (int i = from; i < to; i++) {
            min = Math.min(min, ranks[i]);
            max = Math.max(max, ranks[i]);
        }
        if (min == max) {
            return;
        }
        int bits = Math.min(MAX_BITS, Integer.SIZE + 1 - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
        int[] ends = new int[(int) ((max - min) >>> shift) + 1];
        int fullest = count(from, to, min, shift, ends);
        move(from, to, min, shift, ends);
        for (int slot = 0, start = from; fullest > FEW && slot < ends.length; start = ends[slot++]) {
            if (ends[slot] - start > FEW) {
                distribute(start, ends[slot]);
            }
        }
    }

    /** Finds where each slot starts, and returns the size of the fullest. */
    private int count(int from, int to, long min, int shift, int[] starts) {
        for (int i = from; i < to; i++) {
            starts[(int) ((ranks[i] - min) >>> shift)]++;
        }
        int fullest = 0;
        for (int slot = 0, start = from; slot < starts.length; slot++) {
            int count = starts[slot];
            fullest = Math.max(fullest, count);
            starts[slot] = start;
            start += count;
        }
        return fullest;
    }

    private void move(int from, int to, long min, int shift, int[] next) {
        System.arraycopy(ranks, from, spareRanks, 0, to - from);
        System.arraycopy(order, from, spareOrder, 0, to - from);
        for (int i = 0; i < to - from; i++) {
            int target = next[(int) ((spareRanks[i] - min) >>> shift)]++;
            ranks[target] = spareRanks[i];
            order[target] = spareOrder[i];
        }
    }

    /** Finishes the sort, when no rank is more than a few places from its own. */
    private void insert(int size) {
        for (int i = 1; i < size; i++) {
            long rank = ranks[i];
            if (ranks[i - 1] > rank) {
                int index = order[i];
                int at = i;
                for (; at > 0 && ranks[at - 1] > rank; at--) {
                    ranks[at] = ranks[at - 1];
                    order[at] = order[at - 1];
                }
                ranks[at] = rank;
                order[at] = index;
            }
        }
    }
}
