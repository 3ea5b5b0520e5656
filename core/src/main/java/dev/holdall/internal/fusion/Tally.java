package dev.holdall.internal.fusion;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums of whole numbers by key, for one chunk. It is a cache before a combiner, and may decline any key.
 *
 * <p>It keeps keys of one class at a time, whose {@code equals} is known.
 */
final class Tally {
    private static final int SLOT_BITS = 12;
    private static final int MAX_KEYS = 1024;

    /** With so many keys it stops growing, unless they have repeated so often. */
    private static final int TRIAL_KEYS = 256;

    private static final int TRIAL_REPEATS = 32;

    /** The index of a key, or 0. One that finds its slot taken is declined. */
    private final char[] slots = new char[1 << SLOT_BITS];

    private Object[] keys = new Object[16];
    private long[] sums = new long[keys.length];
    private int size = 1;
    private int repeats;
    private @Nullable Class<?> type = String.class;

    /** False if it declines. */
    boolean add(@Nullable Object key, long number) {
        if (key == null || key.getClass() != type) {
            return false;
        }
        int slot = slotOf(key);
        int index = slots[slot];
        if (index == 0) {
            return keep(slot, key, number);
        }
        long sum = sums[index] + number;
        if (!key.equals(keys[index]) || ((sums[index] ^ sum) & (number ^ sum)) < 0) {
            return false;
        }
        sums[index] = sum;
        repeats++;
        return true;
    }

    private boolean keep(int slot, Object key, long number) {
        if (size == keys.length) {
            if (size == MAX_KEYS || (size == TRIAL_KEYS && repeats < TRIAL_REPEATS)) {
                return false;
            }
            keys = Arrays.copyOf(keys, 4 * size);
            sums = Arrays.copyOf(sums, 4 * size);
        }
        keys[size] = key;
        sums[size] = number;
        slots[slot] = (char) size++;
        return true;
    }

    private static int slotOf(Object key) {
        return (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    }

    boolean isEmpty() {
        return size == 1;
    }

    /** Removes a key and its sum. */
    Measure take() {
        Object key = keys[--size];
        slots[slotOf(key)] = 0;
        return new Measure(key, sums[size]);
    }

    /** Whether its keys are of this one's class. */
    boolean isFor(Object key) {
        return key.getClass() == type;
    }

    /** Makes it for keys of this one's class, or else for none. It must be empty. */
    void turnTo(Object key) {
        boolean known = key instanceof String || key instanceof Integer || key instanceof Long || key instanceof Enum;
        type = known ? key.getClass() : null;
    }
}
