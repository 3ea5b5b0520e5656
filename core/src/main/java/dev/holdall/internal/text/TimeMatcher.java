package dev.holdall.internal.text;

import dev.holdall.internal.bytes.Bytes;
import java.util.Arrays;

/**
 * Does what {@link TimeShape#end} does, for one thread. A log's times mostly differ only in their digits, so each is
 * first compared, by words, with one that has been accepted.
 */
public final class TimeMatcher {
    private static final int MAX_BYTES = 5 * Long.BYTES;

    /** So that the odd time with a shorter fraction does not replace the usual one. */
    private static final int MISSES_TO_LEARN = 3;

    private final TimeShape shape;

    /** For each word: the lowest value of each byte, what lifts too high a byte to its high bit, and which bytes count. */
    private final long[] rules = new long[3 * MAX_BYTES / Long.BYTES];

    private int length = TimeShape.NO_MATCH;
    private int misses = MISSES_TO_LEARN - 1;

    public TimeMatcher(TimeShape shape) {
        this.shape = shape;
    }

    /** Where the time ends that begins at {@code from}, or {@link TimeShape#NO_MATCH}. 40 bytes must follow its line. */
    public int end(byte[] bytes, int from) {
        int end = usualEnd(bytes, from);
        if (end < 0) {
            return parse(bytes, from);
        }
        misses = 0;
        return end;
    }

    /** Like {@link #end}, but negative too for any time that is not of the usual form. It calls nothing, and so suits a tight loop. */
    public int usualEnd(byte[] bytes, int from) {
        long faults = faults(bytes, from, 2) | faults(bytes, from, 0) | faults(bytes, from, 1);
        if (length >= 3 * Long.BYTES) {
            faults |= faults(bytes, from, 3) | (length < 4 * Long.BYTES ? 0 : faults(bytes, from, 4));
        }
        return faults != 0 || length < 0 ? TimeShape.NO_MATCH : from + length;
    }

    /** Says that a time of the usual form has come. */
    public void sawUsual() {
        misses = 0;
    }

    /**
     * Does {@link #end} for so many times, each {@code offset} after its position. A negative position has no match.
     *
     * @param ends gets the results, from {@code first} on and {@code stride} apart
     */
    public void endAll(byte[] bytes, int[] positions, int offset, int count, int[] ends, int first, int stride) {
        int missed = 0;
        for (int i = 0, index = first; i < count; i++, index += stride) {
            int end = positions[i] < 0 ? TimeShape.NO_MATCH : usualEnd(bytes, positions[i] + offset);
            ends[index] = end;
            missed += end >>> 31;
        }
        if (missed > 0) {
            endMissed(bytes, positions, offset, count, ends, first, stride);
        }
    }

    private void endMissed(byte[] bytes, int[] positions, int offset, int count, int[] ends, int first, int stride) {
        for (int i = 0, index = first; i < count; i++, index += stride) {
            if (ends[index] >= 0) {
                misses = 0;
            } else if (positions[i] >= 0) {
                ends[index] = end(bytes, positions[i] + offset);
            }
        }
    }

    private long faults(byte[] bytes, int from, int word) {
        long above = Bytes.word(bytes, from + Long.BYTES * word) ^ rules[3 * word];
        return ((above + rules[3 * word + 1]) | above) & rules[3 * word + 2];
    }

    private int parse(byte[] bytes, int from) {
        int end = shape.end(bytes, from);
        if (end > from && end - from < MAX_BYTES && ++misses == MISSES_TO_LEARN) {
            misses = 0;
            if (shape.isTypical(bytes, from, end)) {
                learn(bytes, from, end);
            }
        }
        return end;
    }

    /** The byte after the time counts too, as it shows that the time ends there. */
    private void learn(byte[] bytes, int from, int end) {
        Arrays.fill(rules, 0);
        length = end - from;
        for (int i = 0; i <= length; i++) {
            boolean digit = TimeShape.isDigit(bytes[from + i]);
            int rule = 3 * (i / Long.BYTES);
            int shift = 8 * (i % Long.BYTES);
            rules[rule] |= (digit ? '0' : bytes[from + i] & 0xFFL) << shift;
            rules[rule + 1] |= (digit ? 0x7FL - 9 : 0x7FL) << shift;
            rules[rule + 2] |= 0x80L << shift;
        }
    }
}
