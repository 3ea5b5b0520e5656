package dev.holdall.internal.fusion;

import dev.holdall.internal.folds.ExactSum;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sums of whole numbers by key. It is a small cache before a combiner, and may decline any key. */
@SuppressWarnings("ReferenceEquality") // a reader gives one instance of a common key
final class SumCache {
    private static final int SLOT_BITS = 12;
    private static final int MAX_KEYS = 1024;
    private static final int MAX_PROBES = 4;
    private static final int INSTANCE_SLOTS = 1 << 14;

    /** Only if its keys have come so often on average does it pay to look for their instances. */
    private static final int COMMON = 16;

    /** With so many keys it takes no more, unless they have repeated so often. */
    private static final int TRIAL_KEYS = 256;

    private static final int TRIAL_REPEATS = 32;

    /** The index of a key, or 0. One that finds all its slots taken is declined. */
    private final char[] slots = new char[(1 << SLOT_BITS) + MAX_PROBES];

    /** The same by identity, for the keys whose instance has come again. An index may be out of date. */
    private char[] byInstance = {};

    private @Nullable Object[] keys = new Object[1];
    private long[] sums = new long[1];
    private int size = 1;
    private long repeats;

    /** How often an instance has come again since the last {@link #addAll}. */
    private long recurrences;

    /** Whether nearly all did before that. Hashing a new instance by its identity takes as long as ten lookups. */
    private boolean instancesRecur;

    /**
     * Adds a number if it knows this very instance of the key. With {@code hashCode}, the JIT would inline a string's loop
     * into the caller's, and give it the registers.
     */
    boolean addKnown(Object key, long number) {
        if (!instancesRecur) {
            return false;
        }
        int index = byInstance[instanceSlot(key)];
        if (keys[index] != key || ExactSum.overflows(sums[index], number)) {
            return false;
        }
        sums[index] += number;
        recurrences++;
        return true;
    }

    /** Adds what it can, moves the rest to the front, and gives their number. */
    int addAll(@Nullable Object[] addends, long[] numbers, int count) {
        int most = size >= TRIAL_KEYS && repeats < TRIAL_REPEATS ? size : Math.min(MAX_KEYS, size + count);
        if (most > keys.length) {
            keys = Arrays.copyOf(keys, Math.min(MAX_KEYS, 2 * most));
            sums = Arrays.copyOf(sums, keys.length);
        }
        long all = recurrences + count;
        int before = size;
        int declined = 0;
        for (int i = 0; i < count; i++) {
            Object key = addends[i];
            if (key == null || !add(key, numbers[i], most)) {
                addends[declined] = key;
                numbers[declined++] = numbers[i];
            }
        }
        repeats += all - declined - (size - before);
        instancesRecur = repeats >= (long) COMMON * size && recurrences >= all - all / 8;
        if (instancesRecur && byInstance.length == 0) {
            byInstance = new char[INSTANCE_SLOTS];
        }
        recurrences = 0;
        return declined;
    }

    private boolean add(Object key, long number, int most) {
        int slot = (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
        int index = slots[slot];
        for (int probes = 1; index != 0 && !key.equals(keys[index]); index = slots[++slot]) {
            if (probes++ == MAX_PROBES) {
                return false;
            }
        }
        if (index == 0 && size < most) {
            keys[size] = key;
            sums[size] = number;
            slots[slot] = (char) size++;
            return true;
        } else if (index == 0 || ExactSum.overflows(sums[index], number)) {
            return false;
        }
        sums[index] += number;
        if (key == keys[index]) {
            recurrences++;
            if (instancesRecur) {
                byInstance[instanceSlot(key)] = (char) index;
            }
        }
        return true;
    }

    private static int instanceSlot(Object key) {
        return System.identityHashCode(key) & (INSTANCE_SLOTS - 1);
    }

    /** Removes as many keys and their sums as the arrays take, and gives their number. Nothing may be added until that is 0. */
    int drainTo(@Nullable Object[] itsKeys, long[] itsSums) {
        int count = Math.min(size - 1, itsKeys.length);
        size -= count;
        System.arraycopy(keys, size, itsKeys, 0, count);
        System.arraycopy(sums, size, itsSums, 0, count);
        Arrays.fill(keys, size, size + count, null);
        if (count > 0 && size == 1) {
            Arrays.fill(slots, (char) 0);
        }
        return count;
    }
}
