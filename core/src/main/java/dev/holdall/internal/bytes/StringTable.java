package dev.holdall.internal.bytes;

import static dev.holdall.internal.bytes.Bytes.word;

import dev.holdall.internal.types.OutOfLine;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The short strings that one thread has read lately, found by their bytes. A string that is used again costs no
 * allocation, and keeps its hash for the grouping that usually follows.
 */
public final class StringTable {
    /** Four words, less one byte for the length. */
    private static final int MAX_LENGTH = 31;

    /** A larger table falls out of the core's cache, and finding a string there takes longer than making one. */
    private static final int MAX_SIZE = 1 << 12;

    /** Four slots for each string, so that the first probe nearly always decides, and its branch is guessed right. */
    private static final int SLOT_BITS = 14;

    private static final int SLOTS = 1 << SLOT_BITS;
    private static final int MAX_PROBES = 8;

    /** Most tables stay this small. */
    private static final int FIRST_SIZE = 512;

    /** A field is judged each time that it has missed the table so often. */
    private static final int TRIAL_MISSES = 2048;

    /** And this often on the way, so that among many, one whose values hardly repeat stops before it fills the table. */
    private static final int GLANCE_MISSES = 512;

    private static final int PAUSE = 200_000;

    /**
     * With so many fields that make new strings, reading a block pushes the table out of the core's cache. A lookup then
     * costs more than a new string, unless the same few values keep coming.
     */
    private static final int MANY_PAUSED = 4;

    /** Four masks for each length. */
    private static final long[] MASKS = new long[4 * (MAX_LENGTH + 1)];

    static {
        for (int i = 0; i < MASKS.length; i++) {
            int bytes = Math.max(0, i / 4 - 8 * (i % 4));
            MASKS[i] = bytes >= 8 ? -1 : (1L << (8 * bytes)) - 1;
        }
    }

    /** Makes a string of bytes, and of the same bytes always the same one. */
    @FunctionalInterface
    public interface Decoder {
        String decode(byte[] bytes, int from, int to);
    }

    private final Decoder decoder;

    /** The number of a string, from 1, or 0 if the slot is empty. */
    private final char[] slots = new char[SLOTS];

    /** For each string, its bytes, with one more than their number as the last. So those of number 0 match none. */
    private long[] words = new long[4 * FIRST_SIZE];

    private String[] strings = new String[FIRST_SIZE];
    private int size = 1;

    /** By all fields. It may wrap around. */
    private int allMisses;

    private int pausedFields;

    public StringTable(Decoder decoder) {
        this.decoder = decoder;
    }

    public Field newField() {
        return new Field();
    }

    /**
     * Makes the strings of one field, and uses the table for as long as the field's values repeat. The more that other
     * fields miss, the more often they must repeat, so that in a wide record only the fields with few values stay.
     */
    public final class Field {
        private int lookups;
        private int misses;
        private int allMissesBefore = allMisses;
        private int paused;

        /** Whether all its strings have had less than a word, as levels and methods have. */
        private boolean isShort = true;

        private Field() {}

        /** The decoder's string. The array must have 32 bytes from {@code from} on, as a block's does. */
        public String get(byte[] bytes, int from, int to) {
            return looksUp(to - from) ? find(bytes, from, to, this) : decoder.decode(bytes, from, to);
        }

        /** Like {@link #get}, for ASCII that the decoder would leave as it is. */
        @SuppressWarnings("deprecation") // that constructor is right for ASCII, and small enough to be inlined
        public String getPlain(byte[] bytes, int from, int to) {
            return looksUp(to - from) ? find(bytes, from, to, this) : new String(bytes, 0, from, to - from);
        }

        /**
         * Like {@link #getPlain} for so many elements of {@code into}, from pairs of bounds that lie {@code stride} apart. It
         * gives null for those that begin below 0, and tells whether there were none.
         */
        public boolean getAllPlain(
                byte[] bytes, int[] bounds, int first, int stride, @Nullable String[] into, int rows) {
            if (paused > 0) {
                paused = Math.max(0, paused - rows);
                pausedFields -= (paused - 1) >>> 31;
                return copyAll(bytes, bounds, first, stride, into, rows, 0) == rows;
            }
            if (isShort) {
                int found = findShort(bytes, bounds, first, stride, into, rows);
                lookups += found;
                return found == rows || getRest(bytes, bounds, first, stride, into, rows, rows - found);
            }
            // The first string tells which kind is likely to be the only one.
            boolean startsLong = bounds[first + 1] - bounds[first] > MAX_LENGTH;
            int left = rows - (startsLong ? copyAll(bytes, bounds, first, stride, into, rows, MAX_LENGTH + 1) : 0);
            int found = left == 0 ? 0 : findAll(bytes, bounds, first, stride, into, rows, startsLong);
            lookups += found;
            return found == left || getRest(bytes, bounds, first, stride, into, rows, left - found);
        }

        private boolean getRest(
                byte[] bytes, int[] bounds, int first, int stride, @Nullable String[] into, int rows, int count) {
            int left = count;
            for (int i = 0, at = first; i < rows; i++, at += stride) {
                if (into[i] == null && bounds[at] >= 0) {
                    into[i] = getPlain(bytes, bounds[at], bounds[at + 1]);
                    isShort &= bounds[at + 1] - bounds[at] < Long.BYTES;
                    left--;
                }
            }
            return left == 0;
        }

        private boolean looksUp(int length) {
            if (paused > 0) {
                pausedFields -= (--paused - 1) >>> 31; // at zero; the JIT would drop so rare a branch
                return false;
            }
            return length <= MAX_LENGTH;
        }

        private void judge() {
            int all = allMisses - allMissesBefore;
            boolean crowded = all > 2L * misses;
            long needed = misses == TRIAL_MISSES ? 2L * all : crowded ? misses + misses / 32 : 0;
            if (pausedFields >= MANY_PAUSED) {
                needed = Math.max(needed, 4L * misses);
            }
            if (Integer.toUnsignedLong(lookups) < needed) {
                paused = PAUSE;
                pausedFields++;
            }
            if (paused > 0 || misses == TRIAL_MISSES) {
                lookups = 0;
                misses = 0;
                allMissesBefore = allMisses;
            }
        }
    }

    @SuppressWarnings("deprecation") // as in getPlain
    private static int copyAll(
            byte[] bytes, int[] bounds, int first, int stride, @Nullable String[] into, int rows, int minLength) {
        int copied = 0;
        for (int i = 0, at = first; i < rows; i++, at += stride) {
            int from = bounds[at];
            int length = bounds[at + 1] - from;
            if (from >= 0 && length >= minLength) {
                into[i] = new String(bytes, 0, from, length);
                copied++;
            } else {
                into[i] = null;
            }
        }
        return copied;
    }

    /** Fills in the strings that their first probe finds, and gives their number. The others become null, but for long ones that it has. */
    private int findAll(
            byte[] bytes, int[] bounds, int first, int stride, @Nullable String[] into, int rows, boolean hasLong) {
        char[] numbers = slots;
        long[] known = words;
        String[] texts = strings;
        int found = 0;
        for (int i = 0, index = first; i < rows; i++, index += stride) {
            int length = bounds[index + 1];
            int from = bounds[index];
            length -= from;
            if (from < 0 || length > MAX_LENGTH) {
                into[i] = hasLong ? into[i] : null;
                continue;
            }
            long d = (word(bytes, from + 24) & MASKS[4 * length + 3]) | (length + 1L) << 56;
            long a = word(bytes, from) & MASKS[4 * length];
            long b = word(bytes, from + 8) & MASKS[4 * length + 1];
            long c = word(bytes, from + 16) & MASKS[4 * length + 2];
            int entry = numbers[slotOf(a, b, c, d)];
            int at = 4 * entry;
            if (((known[at + 3] ^ d) | (known[at] ^ a) | (known[at + 1] ^ b) | (known[at + 2] ^ c)) == 0) {
                into[i] = texts[entry];
                found++;
            } else {
                into[i] = null;
            }
        }
        return found;
    }

    /** Like {@link #findAll}, for strings of less than a word. */
    private int findShort(byte[] bytes, int[] bounds, int first, int stride, @Nullable String[] into, int rows) {
        int found = 0;
        for (int i = 0, index = first; i < rows; i++, index += stride) {
            int length = bounds[index + 1];
            int from = bounds[index];
            length -= from;
            int entry = 0;
            if (from >= 0 && length < Long.BYTES) {
                long a = word(bytes, from) & ~(-1L << (8 * length));
                long d = (length + 1L) << 56;
                entry = slots[slotOf(a, 0, 0, d)];
                entry = ((words[4 * entry + 3] ^ d) | (words[4 * entry] ^ a)) == 0 ? entry : 0;
            }
            into[i] = strings[entry];
            found += -entry >>> 31;
        }
        return found;
    }

    private static int slotOf(long a, long b, long c, long d) {
        long mixed =
                (a ^ Long.rotateLeft(c, 29)) * 0x9E3779B97F4A7C15L + (b ^ Long.rotateLeft(d, 29)) * 0xC2B2AE3D27D4EB4FL;
        return (int) (mixed >>> (64 - SLOT_BITS));
    }

    private String find(byte[] bytes, int from, int to, Field asker) {
        asker.lookups++;
        int masks = 4 * (to - from);
        long a = word(bytes, from) & MASKS[masks];
        long b = word(bytes, from + 8) & MASKS[masks + 1];
        long c = word(bytes, from + 16) & MASKS[masks + 2];
        long d = (word(bytes, from + 24) & MASKS[masks + 3]) | (to - from + 1L) << 56;
        int slot = slotOf(a, b, c, d);
        for (int probesLeft = MAX_PROBES - 1; ; probesLeft--) {
            int entry = slots[slot];
            int at = 4 * entry;
            if (((words[at] ^ a) | (words[at + 1] ^ b) | (words[at + 2] ^ c) | (words[at + 3] ^ d)) == 0) {
                return strings[entry];
            }
            if (entry * probesLeft == 0) { // empty, or the last: one branch, as the last comes late
                // The entry after the last waits for its string, so that the words need not be passed on.
                words[4 * size] = a;
                words[4 * size + 1] = b;
                words[4 * size + 2] = c;
                words[4 * size + 3] = d;
                return OutOfLine.get(new Miss(asker, bytes, from, to, slot));
            }
            slot = (slot + 1) & (SLOTS - 1);
        }
    }

    /** Makes the string that the table lacks. As a lambda, the JIT would compile it twice. */
    private final class Miss implements Supplier<String> {
        private final Field asker;
        private final byte[] bytes;
        private final int from;
        private final int to;
        private final int slot;

        Miss(Field asker, byte[] bytes, int from, int to, int slot) {
            this.asker = asker;
            this.bytes = bytes;
            this.from = from;
            this.to = to;
            this.slot = slot;
        }

        @Override
        public String get() {
            allMisses++;
            if (++asker.misses % GLANCE_MISSES == 0) {
                asker.judge();
            }
            String made = decoder.decode(bytes, from, to);
            // Threads that share a file then give one instance of a key, which a grouping need not compare by its text.
            String string = allMisses >= 0 && allMisses < MAX_SIZE ? made.intern() : made;
            strings[size] = string;
            slots[slot] = (char) size++;
            if (size == strings.length) {
                Arrays.fill(slots, (char) 0);
                size = 1;
                words = new long[4 * MAX_SIZE];
                strings = new String[MAX_SIZE];
            }
            return string;
        }
    }
}
