package dev.holdall.internal.folds;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.holdall.Fold;
import dev.holdall.internal.keys.Keys;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator of {@link Fold#approximateDistinct}: the keys' hashes while they are few, and then an UltraLogLog.
 * Neither depends on the order of adding and merging.
 */
public final class DistinctSketch {
    private static final int EXACT_UP_TO = 1024;
    /** 2^14 registers of a byte each, for a standard error of 0.782 / 2^7. */
    private static final int PRECISION = 14;

    private static final long[] NONE = {};

    /** Sorted, up to {@code size}. */
    private long[] few = NONE;

    private int size;
    private @Nullable UltraLogLog many;

    public DistinctSketch add(@Nullable Object key) {
        // Only hashes are compared, so each collision loses a key, and a typical hashCode has many.
        Class<?> weak = Keys.ownHashCode(key);
        if (weak != null) {
            throw new IllegalArgumentException("Cannot estimate distinct keys by the hashCode of " + weak.getName()
                    + ", which may be the same for many. Use a string, a number or a record of them as the key.");
        }
        addHash(Keys.hash(key));
        return this;
    }

    public DistinctSketch merge(DistinctSketch other) {
        if (other.many != null) {
            sketch().add(other.many);
        }
        for (int i = 0; i < other.size; i++) {
            addHash(other.few[i]);
        }
        return this;
    }

    public long finish() {
        return many == null ? size : Math.max(EXACT_UP_TO + 1, Math.round(many.getDistinctCountEstimate()));
    }

    private void addHash(long hash) {
        if (many != null) {
            many.add(hash);
            return;
        }
        int place = -Arrays.binarySearch(few, 0, size, hash) - 1;
        if (place < 0) {
            return;
        } else if (size == EXACT_UP_TO) {
            sketch().add(hash);
            return;
        } else if (size == few.length) {
            few = Arrays.copyOf(few, Math.max(1, size * 2));
        }
        System.arraycopy(few, place, few, place + 1, size - place);
        few[place] = hash;
        size++;
    }

    private UltraLogLog sketch() {
        if (many == null) {
            many = UltraLogLog.create(PRECISION);
            for (int i = 0; i < size; i++) {
                many.add(few[i]);
            }
            few = NONE;
            size = 0;
        }
        return many;
    }
}
