package dev.holdall.parquet.internal.write;

import dev.holdall.internal.types.OutOfLine;
import dev.holdall.parquet.internal.format.ByteInput;
import dev.holdall.parquet.internal.format.ByteOutput;
import java.util.Arrays;

/**
 * Finds the codes of a dictionary of text, with open addressing. A value is in the plain encoding: its length in four
 * bytes, and then its bytes.
 *
 * <p>A slot holds only a code, and values are compared with the dictionary itself, so that both stay in the core's cache.
 * The first, middle and last eight bytes are all of a short value, which thus takes no loop.
 */
final class TextIndex {
    private static final int MAX_SHORT_BYTES = 3 * Long.BYTES;

    /** So many that the first probe nearly always decides. */
    private static final int SLOTS_PER_ENTRY = 4;

    private static final long MIX = 0x9E3779B97F4A7C15L;

    /** Where each entry starts in the dictionary. */
    private int[] starts = new int[4];

    /** A code plus one, or 0. */
    private int[] slots = new int[SLOTS_PER_ENTRY * starts.length];

    private int entries;
    private boolean crowded;

    /** The bytes of the value at {@code from}, with its length. */
    static int sizeAt(byte[] values, int from) {
        return Integer.BYTES + (int) ByteInput.longAt(values, from);
    }

    /** Finds the codes of the first {@code count} values, and appends those that are new to the dictionary. */
    void find(byte[] values, int count, int[] codes, ByteOutput dictionary) {
        for (int i = 0, from = 0; i < count; i++) {
            int size = sizeAt(values, from);
            int slot = slotOf(values, from, size, dictionary.array());
            codes[i] = slots[slot] != 0 ? slots[slot] - 1 : add(slot, values, from, dictionary);
            from += size;
        }
    }

    /** The value's slot, or a free one. */
    private int slotOf(byte[] values, int from, int size, byte[] dictionary) {
        int lastWord = Math.max(0, size - Long.BYTES);
        int unusedBits = Byte.SIZE * (lastWord + Long.BYTES - size);
        long first = ByteInput.longAt(values, from) << unusedBits;
        long middle = ByteInput.longAt(values, from + (lastWord >>> 1)) << unusedBits;
        long last = ByteInput.longAt(values, from + lastWord) << unusedBits;
        long hash = first * MIX + middle * 0xC2B2AE3D27D4EB4FL + last * 0x165667B19E3779F9L;
        if (size > MAX_SHORT_BYTES) {
            for (int at = Long.BYTES; at < lastWord; at += Long.BYTES) {
                hash = mix(hash) + ByteInput.longAt(values, from + at);
            }
        }
        int mask = slots.length - 1;
        int slot = (int) (mix(hash) >>> Long.numberOfLeadingZeros(mask));
        for (int probes = 0; slots[slot] != 0; slot = (slot + 1) & mask) {
            int start = starts[slots[slot] - 1];
            long difference = (first ^ (ByteInput.longAt(dictionary, start) << unusedBits))
                    | (middle ^ (ByteInput.longAt(dictionary, start + (lastWord >>> 1)) << unusedBits))
                    | (last ^ (ByteInput.longAt(dictionary, start + lastWord) << unusedBits));
            if (difference == 0
                    && (size <= MAX_SHORT_BYTES
                            || Arrays.equals(values, from, from + size, dictionary, start, start + size))) {
                break;
            }
            crowded |= ++probes == CodeTable.MAX_PROBES;
        }
        return slot;
    }

    private static long mix(long hash) {
        return (hash ^ (hash >>> Integer.SIZE)) * MIX;
    }

    private int add(int slot, byte[] values, int from, ByteOutput dictionary) {
        starts[entries] = dictionary.size();
        dictionary.write(values, from, sizeAt(values, from));
        slots[slot] = ++entries;
        if (entries == starts.length) {
            OutOfLine.run(() -> grow(dictionary.array()));
        }
        return entries - 1;
    }

    private void grow(byte[] dictionary) {
        starts = Arrays.copyOf(starts, 2 * entries);
        slots = new int[SLOTS_PER_ENTRY * starts.length];
        for (int code = 0; code < entries; code++) {
            slots[slotOf(dictionary, starts[code], sizeAt(dictionary, starts[code]), dictionary)] = code + 1;
        }
    }

    int entries() {
        return entries;
    }

    /** See {@link CodeTable#isCrowded}. */
    boolean isCrowded() {
        return crowded;
    }

    long memory() {
        return ((long) slots.length + starts.length) * Integer.BYTES;
    }
}
