package dev.holdall.internal.logs;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.LineEnds;

/** Splits a run of printable lines that each have a known number of fields, with a space between them. For one thread. */
final class SpacedRows {
    private static final int MAX_BOUNDS = 2048;

    /** For each row, the index just before each of its fields, and then its end. */
    final int[] bounds;

    /** The length of a row in {@link #bounds}. */
    final int stride;

    SpacedRows(int fields) {
        this.stride = fields + 1;
        this.bounds = new int[Math.max(MAX_BOUNDS, stride) + 2 * Long.SIZE];
    }

    /**
     * Gives how many rows it has split from {@code from} on.
     *
     * @param limit the last place where one may end. 64 bytes must follow that.
     */
    int split(byte[] bytes, int from, int limit, int most) {
        int rows = Math.min(most, Math.max(1, MAX_BOUNDS / stride));
        int at = from;
        for (int row = 0; row < rows; row++) {
            int end = at < limit && bytes[at] > '#' ? splitRow(bytes, at, limit, row * stride) : -1;
            if (end < 0) {
                return row;
            }
            at = LineEnds.past(bytes, end);
        }
        return rows;
    }

    /** Takes the first bytes that are spaces or unprintable for its bounds, and then checks which they are. */
    private int splitRow(byte[] bytes, int from, int limit, int first) {
        int[] found = bounds;
        int last = first + stride - 1;
        found[first] = from - 1;
        int size = first + 1;
        for (int at = from; size <= last; at += Long.SIZE) {
            if (at > limit) {
                return -1;
            }
            long mask = Bytes.spacesOrUnprintable(bytes, at);
            int next = size;
            size += Long.bitCount(mask);
            // Four at a time, also beyond the last, since a branch for each would often be guessed wrong.
            for (int stop = Math.min(size, last + 1); next < stop; next += 4) {
                found[next] = at + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[next + 1] = at + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[next + 2] = at + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[next + 3] = at + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
            }
        }
        int others = 0;
        for (int i = first + 1; i < last; i++) {
            others |= bytes[found[i]] ^ ' ';
        }
        int end = found[last];
        return others == 0 && end <= limit && (bytes[end] == '\n' || bytes[end] == '\r') && bytes[end - 1] != ' ' ? end : -1;
    }
}
