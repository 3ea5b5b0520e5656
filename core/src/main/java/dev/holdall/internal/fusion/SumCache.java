package dev.holdall.internal.fusion;

import dev.holdall.internal.folds.ExactSum;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sums of whole numbers by key. It is a small cache before a combiner, and may decline any key. */
final class SumCache {
    private static final int SLOT_BITS = 13;
    private static final int MAX_KEYS = 1024;

    /** With so many keys it takes no more, unless they have repeated so often. */
    private static final int TRIAL_KEYS = 256;

    private static final int TRIAL_REPEATS = 32;

    /** The index of a key, or 0. One that finds its slot taken is declined. */
    private final char[] slots = new char[1 << SLOT_BITS];

    private Object[] keys = new Object[1];
    private long[] sums = new long[1];
    private int size = 1;
    private long repeats;

    /** Adds a number if it has this very instance of the key, as a reader gives for a common one. Small, so that it is inlined. */
    @SuppressWarnings("ReferenceEquality")
    boolean addKnown(Object key, long number) {
        int index = slots[slotOf(key)];
        if (keys[index] != key || ExactSum.overflows(sums[index], number)) {
            return false;
        }
        sums[index] += number;
        repeats++;
        return true;
    }

    /** Adds what it can, moves the rest to the front, and gives their number. */
    int addAll(@Nullable Object[] addends, long[] numbers, int count) {
        int most = size >= TRIAL_KEYS && repeats < TRIAL_REPEATS ? size : Math.min(MAX_KEYS, size + count);
        if (most > keys.length) {
            keys = Arrays.copyOf(keys, Math.min(MAX_KEYS, 2 * most));
            sums = Arrays.copyOf(sums, keys.length);
        }
        int before = size;
        int declined = 0;
        for (int i = 0; i < count; i++) {
            Object key = addends[i];
            if (key == null || !add(key, numbers[i], most)) {
                addends[declined] = key;
                numbers[declined++] = numbers[i];
            }
        }
        repeats += count - declined - (size - before);
        return declined;
    }

    private boolean add(Object key, long number, int most) {
        int slot = slotOf(key);
        int index = slots[slot];
        if (index == 0 && size < most) {
            keys[size] = key;
            sums[size] = number;
            slots[slot] = (char) size++;
            return true;
        }
        if (!key.equals(keys[index]) || ExactSum.overflows(sums[index], number)) {
            return false;
        }
        sums[index] += number;
        return true;
    }

    private static int slotOf(Object key) {
        return (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    }

    /** Removes as many keys and their sums as the arrays take, and gives their number. */
    int drainTo(@Nullable Object[] itsKeys, long[] itsSums) {
        int count = Math.min(size - 1, itsKeys.length);
        for (int i = 0; i < count; i++) {
            itsKeys[i] = keys[--size];
            itsSums[i] = sums[size];
            slots[slotOf(keys[size])] = 0;
        }
        return count;
    }
}
