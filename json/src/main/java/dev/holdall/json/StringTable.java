package dev.holdall.json;

import static dev.holdall.json.Tokens.word;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The short strings that one thread has read lately, found by their bytes. A string that is used again costs no
 * allocation, and keeps its hash for the grouping that usually follows.
 */
final class StringTable {
    static final int LONGEST = 32;

    private static final int SLOT_BITS = 13;
    private static final int SLOTS = 1 << SLOT_BITS;
    private static final int MOST_PROBES = 8;

    /** Four masks for each length. */
    private static final long[] MASKS = new long[4 * (LONGEST + 1)];

    static {
        Arrays.setAll(MASKS, i -> Tokens.firstBytes(i / 4 - 8 * (i % 4)));
    }

    /** Four words for each slot, padded with zeros, which no JSON string holds. */
    private final long[] words = new long[4 * SLOTS];

    private final @Nullable String[] strings = new String[SLOTS];
    private int size;

    /** The string for the checked bytes between two quotes, at most {@link #LONGEST} of them. */
    String get(byte[] bytes, int start, int end, Strings asker) {
        int masks = 4 * (end - start);
        long a = word(bytes, start) & MASKS[masks];
        long b = word(bytes, start + 8) & MASKS[masks + 1];
        long c = word(bytes, start + 16) & MASKS[masks + 2];
        long d = word(bytes, start + 24) & MASKS[masks + 3];
        long mixed =
                (a ^ Long.rotateLeft(c, 29)) * 0x9E3779B97F4A7C15L + (b ^ Long.rotateLeft(d, 29)) * 0xC2B2AE3D27D4EB4FL;
        int slot = (int) (mixed >>> (64 - SLOT_BITS));
        for (int probes = 1; ; probes++) {
            String known = strings[slot];
            int at = 4 * slot;
            if (known != null
                    && ((words[at] ^ a) | (words[at + 1] ^ b) | (words[at + 2] ^ c) | (words[at + 3] ^ d)) == 0) {
                return known;
            }
            if (known == null || probes == MOST_PROBES) {
                return put(slot, a, b, c, d, asker.missed(bytes, start, end));
            }
            slot = (slot + 1) & (SLOTS - 1);
        }
    }

    private String put(int slot, long a, long b, long c, long d, String string) {
        if (++size > SLOTS * 3 / 4) {
            Arrays.fill(strings, null);
            size = 0;
        } else {
            words[4 * slot] = a;
            words[4 * slot + 1] = b;
            words[4 * slot + 2] = c;
            words[4 * slot + 3] = d;
            strings[slot] = string;
        }
        return string;
    }
}
