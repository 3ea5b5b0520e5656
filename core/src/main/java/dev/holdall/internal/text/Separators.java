package dev.holdall.internal.text;

import static dev.holdall.internal.bytes.Bytes.HIGH_BITS;
import static dev.holdall.internal.bytes.Bytes.ONES;
import static dev.holdall.internal.bytes.Bytes.gather;

import dev.holdall.internal.bytes.Bytes;

/**
 * Lists the separators of a line. For one thread.
 *
 * <p>A search for one field's end has to wait for that of the field before. These are found 64 bytes at a time, and a
 * field that nobody wants then costs next to nothing.
 */
public final class Separators {
    /** The list takes four times as much. */
    public static final int MAX_LINE_BYTES = 1 << 20;

    /** Not final, so that it stays in a register. */
    private static long lowBits = ~HIGH_BITS;

    private int[] bounds = {};
    private int pieces;
    private boolean adjacent;

    /**
     * The index just before each piece of a range, and then its end. They are good until the next call. 64 bytes must
     * follow the range.
     *
     * @param ascii whether the range is known to be ASCII
     */
    public int[] split(byte[] bytes, int from, int to, char separator, boolean ascii) {
        if (bounds.length < to - from + Long.BYTES) {
            bounds = new int[2 * (to - from) + Long.BYTES];
        }
        int[] found = bounds;
        long repeated = separator * ONES;
        found[0] = from - 1;
        int size = 1;
        long pairs = 0;
        long before = 1;
        for (int at = from; at < to; at += Long.SIZE) {
            long others = ascii ? others(bytes, at, repeated) : othersInUtf8(bytes, at, separator);
            long mask = ~others & (-1L >>> Math.max(0, at + Long.SIZE - to));
            pairs |= mask & (mask << 1 | before);
            before = mask >>> 63;
            int next = size;
            size += Long.bitCount(mask);
            // Four at a time, also beyond the last, since a branch for each would often be guessed wrong.
            do {
                found[next] = at + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[next + 1] = at + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[next + 2] = at + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                found[next + 3] = at + Long.numberOfTrailingZeros(mask);
                mask &= mask - 1;
                next += 4;
            } while (mask != 0);
        }
        found[size] = to;
        pieces = size;
        adjacent = pairs != 0;
        return found;
    }

    /** How many the last range had. */
    public int pieces() {
        return pieces;
    }

    /** Whether one of those is empty, other than the last. */
    public boolean hasEmptyPiece() {
        return adjacent;
    }

    /** A bit for each of 64 bytes that is not the separator, exact up to the first beyond ASCII. */
    private static long others(byte[] bytes, int from, long repeated) {
        long bits = gather(0, differing(bytes, from + 56, repeated));
        bits = gather(bits, differing(bytes, from + 48, repeated));
        bits = gather(bits, differing(bytes, from + 40, repeated));
        bits = gather(bits, differing(bytes, from + 32, repeated));
        bits = gather(bits, differing(bytes, from + 24, repeated));
        bits = gather(bits, differing(bytes, from + 16, repeated));
        bits = gather(bits, differing(bytes, from + 8, repeated));
        return gather(bits, differing(bytes, from, repeated));
    }

    private static long differing(byte[] bytes, int at, long repeated) {
        return ((Bytes.word(bytes, at) ^ repeated) + lowBits) & HIGH_BITS;
    }

    private static long othersInUtf8(byte[] bytes, int from, char separator) {
        long bits = 0;
        for (int at = from + 56; at >= from; at -= Long.BYTES) {
            bits = gather(bits, Bytes.matches(Bytes.word(bytes, at), separator));
        }
        return ~bits;
    }
}
