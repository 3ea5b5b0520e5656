package dev.holdall.internal.text;

import static dev.holdall.internal.bytes.Bytes.HIGH_BITS;
import static dev.holdall.internal.bytes.Bytes.ONES;
import static dev.holdall.internal.bytes.Bytes.gather;

import dev.holdall.internal.bytes.Bytes;
import java.util.Arrays;

/**
 * Lists the separators of a line. For one thread.
 *
 * <p>A search for one field's end has to wait for that of the field before. These are found 64 bytes at a time, together
 * with the line's end, and a field that nobody wants then costs next to nothing.
 */
public final class Separators {
    /** The list can take four times as much. */
    public static final int MAX_LINE_BYTES = 1 << 20;

    /** Not final, so that it stays in a register. */
    private static long lowBits = ~HIGH_BITS;

    private int[] bounds = new int[4 * Long.SIZE];
    private int pieces;
    private boolean adjacent;

    /**
     * Splits a block's line, and gives its end. Gives -1 for one that is left to {@link #split}, because it is very long, or
     * has a byte beyond ASCII or a control character other than the separator.
     */
    public int splitLine(byte[] bytes, int from, char ascii) {
        int[] found = bounds;
        long repeated = ascii * ONES;
        found[0] = from - 1;
        int size = 1;
        long pairs = 0;
        long before = 1;
        for (int at = from; at - from < MAX_LINE_BYTES && size < found.length - Long.SIZE; at += Long.SIZE) {
            long mask = ~others(bytes, at, repeated);
            long ends = Bytes.hasUnprintable(bytes, at) ? Bytes.unprintable(bytes, at) : 0;
            // A byte beyond ASCII may pass for a separator, and must still end the line.
            ends &= ascii < ' ' ? exactOthers(bytes, at, ascii) : -1;
            mask &= ends ^ (ends - 1);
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
            if (ends != 0) {
                int end = at + Long.numberOfTrailingZeros(ends);
                found[size] = end;
                pieces = size;
                adjacent = pairs != 0;
                return bytes[end] == '\n' || bytes[end] == '\r' ? end : -1;
            }
        }
        return -1;
    }

    /** Splits any range. */
    public void split(byte[] bytes, int from, int to, char ascii) {
        bounds[0] = from - 1;
        pieces = 0;
        adjacent = false;
        for (int at = from; at <= to; at++) {
            int end = Search.find(bytes, at, to, ascii);
            adjacent |= end == at && end < to;
            if (++pieces == bounds.length) {
                bounds = Arrays.copyOf(bounds, 2 * pieces);
            }
            bounds[pieces] = end;
            at = end;
        }
    }

    /** The index just before each piece of what was split last, and then its end. */
    public int[] bounds() {
        return bounds;
    }

    public int pieces() {
        return pieces;
    }

    /** Whether a piece other than the last is empty. */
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

    private static long exactOthers(byte[] bytes, int from, char ascii) {
        long bits = 0;
        for (int at = from + 56; at >= from; at -= Long.BYTES) {
            bits = gather(bits, Bytes.matches(Bytes.word(bytes, at), ascii));
        }
        return ~bits;
    }

    private static long differing(byte[] bytes, int at, long repeated) {
        return ((Bytes.word(bytes, at) ^ repeated) + lowBits) & HIGH_BITS;
    }
}
