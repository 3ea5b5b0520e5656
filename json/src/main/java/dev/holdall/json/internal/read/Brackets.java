package dev.holdall.json.internal.read;

import static dev.holdall.internal.bytes.Bytes.ONES;
import static dev.holdall.internal.bytes.Bytes.matches;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.json.internal.scan.Tokens;

/**
 * Finds where an object ends, eight bytes at a time and without a branch for each string. One thread does this for all
 * elements of an array, so it checks nothing: the threads that parse them do.
 */
final class Brackets {
    /** With these bits set, all four brackets are DEL. So are three other characters. */
    private static final long BRACKET_BITS = 0x26 * ONES;

    private final int maxDepth;
    private boolean mayHaveLineEnd;

    Brackets(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    /** False if the last object that was found is sure to be on one line. */
    boolean mayHaveLineEnd() {
        return mayHaveLineEnd;
    }

    /**
     * The position after the bracket that closes the one at {@code start}. It is -1 if more than {@code maxDepth}
     * brackets are open at once or the end is beyond the limit, and may be -1 if the end is within eight bytes of the limit.
     */
    int closingEnd(byte[] bytes, int start, int limit) {
        int depth = 0;
        long inString = 0;
        long controls = 0;
        for (int at = start; at <= limit - Long.BYTES; ) {
            long word = Bytes.word(bytes, at);
            int next = at + Long.BYTES;
            long lows = (word - ('\r' + 1) * ONES) & ~word;
            long backslashes = matches(word, '\\');
            if (backslashes != 0) { // the word ends there, and the next begins after the escaped byte
                int before = Long.numberOfTrailingZeros(backslashes) >>> 3;
                word &= (1L << (Byte.SIZE * before)) - 1;
                next = at + before + 2;
            }
            // Each byte of the product counts the quotes up to that byte, so its lowest bit tells if a string is open.
            long quotes = (matches(word, '"') >>> 7) * ONES;
            long found = matches(word | BRACKET_BITS, '\u007F') & ~((quotes ^ inString) << 7);
            inString ^= (quotes << 7) >> 63;
            for (; found != 0; found &= found - 1) {
                int index = at + (Long.numberOfTrailingZeros(found) >>> 3);
                depth += Tokens.isOpener(bytes[index]) ? 1 : Tokens.isCloser(bytes[index]) ? -1 : 0;
                if (depth == 0) {
                    mayHaveLineEnd = ((controls | (lows & (Long.lowestOneBit(found) - 1))) & Bytes.HIGH_BITS) != 0;
                    return index + 1;
                } else if (depth > maxDepth) {
                    return -1;
                }
            }
            controls |= lows;
            at = next;
        }
        return -1;
    }
}
