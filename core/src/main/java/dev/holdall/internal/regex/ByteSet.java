package dev.holdall.internal.regex;

import static dev.holdall.internal.bytes.Bytes.HIGH_BITS;
import static dev.holdall.internal.bytes.Bytes.ONES;

import dev.holdall.internal.bytes.Bytes;
import java.util.function.IntPredicate;

/** A set of byte values, and the quickest way to pass over a run of them. */
final class ByteSet {
    static final char ESCAPE = 0x1B;
    private static final int VALUES = 256;

    private final boolean[] members = new boolean[VALUES];

    /** Whether all that it lacks is one ASCII character, and spaces and controls. Then it is scanned by words. */
    private final boolean lacksLittle;

    private final boolean lacksNothing;

    // In each byte: that character, and the value just above the highest of those spaces and controls.
    private final long stop;
    private final long floor;

    ByteSet(IntPredicate contains) {
        int lacked = 0;
        int highest = 0;
        int low = 0;
        for (int value = 0; value < VALUES; value++) {
            members[value] = contains.test(value);
            if (!members[value] && value <= ' ') {
                low = value + 1;
            } else if (!members[value]) {
                highest = value;
                lacked++;
            }
        }
        this.lacksLittle = lacked <= 1 && highest < 0x80;
        this.lacksNothing = lacked == 0 && low == 0;
        this.stop = highest * ONES;
        this.floor = low * ONES;
    }

    boolean contains(int value) {
        return members[value & 0xFF];
    }

    /** The index of the first byte of a range that is not in the set, or {@code to}. */
    int skip(byte[] bytes, int from, int to) {
        int at = from;
        if (lacksNothing) {
            return to;
        } else if (lacksLittle) {
            for (; at <= to - Long.BYTES; at += Long.BYTES) {
                long word = Bytes.word(bytes, at);
                long suspects = ((word - floor) | ((word ^ stop) - ONES)) & ~word & HIGH_BITS;
                if (suspects != 0) {
                    at += Long.numberOfTrailingZeros(suspects) >>> 3;
                    break;
                }
            }
        }
        while (at < to && contains(bytes[at])) {
            at++;
        }
        return at;
    }

    /** Whether a range is ASCII without an ESC, which may begin a colour code. */
    static boolean isPlain(byte[] bytes, int from, int to) {
        long all = 0;
        if (to - from < Long.BYTES) {
            for (int at = from; at < to; at++) {
                all |= bytes[at] == ESCAPE ? -1 : bytes[at];
            }
        } else {
            all = oddBytes(Bytes.word(bytes, to - Long.BYTES));
            for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
                all |= oddBytes(Bytes.word(bytes, at));
            }
        }
        return (all & HIGH_BITS) == 0;
    }

    private static long oddBytes(long word) {
        return word | ((word ^ (ESCAPE * ONES)) - ONES);
    }
}
