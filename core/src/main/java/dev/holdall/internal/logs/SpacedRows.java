package dev.holdall.internal.logs;

import dev.holdall.internal.bytes.Bytes;

/**
 * Splits a run of printable lines that each have a known number of fields, with a space between them. For one thread.
 *
 * <p>It lists all bytes that are spaces or unprintable, takes each so many for the bounds of a row, and then checks which
 * they are. So no row's search waits for that of the row before.
 */
final class SpacedRows {
    /** Of 64 bytes each. */
    private static final int MAX_GROUPS = 128;

    private static final int MAX_BOUNDS = 1024;

    /** The index just before each field. After a row's last comes its end, and then the LF if that is a CR. */
    final int[] bounds;

    /** The length of a row in {@link #bounds}. */
    int stride;

    final int fields;

    private final long[] masks = new long[MAX_GROUPS];
    private int groups = 8;

    SpacedRows(int fields) {
        this.fields = fields;
        this.bounds = new int[MAX_BOUNDS + 2 * Long.SIZE];
    }

    /**
     * Gives how many rows it has split from {@code from} on.
     *
     * @param limit the last place where one may end. 64 bytes must follow that.
     */
    int split(byte[] bytes, int from, int limit, int most) {
        int size = list(bytes, from, Math.min(groups, (limit - from) / Long.SIZE + 1));
        boolean twoBytes = fields < size && bytes[bounds[fields]] == '\r';
        stride = fields + (twoBytes ? 1 : 0);
        int rows = Math.min(most, (size - 1) / stride);
        int good = 0;
        while (good < rows && isRow(bytes, good * stride, limit, twoBytes)) {
            good++;
        }
        // It looks about twice as far as has lately been of use, so that little is wasted.
        groups = good == rows ? Math.min(MAX_GROUPS, 2 * groups) : groups / 2 + 4;
        return good;
    }

    private int list(byte[] bytes, int from, int count) {
        long[] bits = masks;
        for (int i = 0; i < count; i++) {
            bits[i] = Bytes.spacesOrUnprintable(bytes, from + Long.SIZE * i);
        }
        int[] found = bounds;
        found[0] = from - 1;
        int size = 1;
        for (int i = 0; i < count && size < MAX_BOUNDS; i++) {
            long mask = bits[i];
            int at = from + Long.SIZE * i;
            int next = size;
            size += Long.bitCount(mask);
            // Eight at a time, also beyond the last, since a branch for each would often be guessed wrong.
            do {
                for (int bit = 0; bit < 8; bit++) {
                    found[next + bit] = at + Long.numberOfTrailingZeros(mask);
                    mask &= mask - 1;
                }
                next += 8;
            } while (mask != 0);
        }
        return size;
    }

    private boolean isRow(byte[] bytes, int first, int limit, boolean twoBytes) {
        int[] found = bounds;
        int last = first + fields;
        int end = found[last];
        if (end > limit) {
            return false;
        }
        int others = 0;
        for (int i = first + 1; i < last; i++) {
            others |= bytes[found[i]] ^ ' ';
        }
        boolean ended = twoBytes ? bytes[end] == '\r' && bytes[end + 1] == '\n' : bytes[end] == '\n';
        return others == 0 && ended && bytes[found[first] + 1] > '#' && bytes[end - 1] != ' ';
    }
}
