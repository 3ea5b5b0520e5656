package dev.holdall.internal.folds;

import dev.holdall.Fold;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator of {@link Fold#approximateQuantiles}: a stack of compactors, as in the KLL sketch, but all of one
 * size and without random choices, so that every run gives the same result and the error bound is certain.
 *
 * <p>A number at level h has the weight 2^h. A full level is sorted and every other number moves up, which shifts any
 * rank by at most 2^h and happens at most n / (CAPACITY * 2^h) times. So each level in use adds an error of at most n /
 * CAPACITY.
 */
public final class QuantileSketch extends Accumulator {
    private static final int CAPACITY = 4096;
    private static final double[] NONE = {};

    private double[][] levels = {NONE};
    private int[] sizes = {0};

    /** For each level, whether the odd or the even positions move up next. Alternating makes the errors cancel. */
    private long odd;

    private long count;
    private double min = Double.NaN;
    private double max = Double.NEGATIVE_INFINITY;

    public QuantileSketch add(@Nullable Number number) {
        if (number != null) {
            double value = number.doubleValue();
            extend(value, value);
            count++;
            put(0, value);
        }
        return this;
    }

    public QuantileSketch merge(QuantileSketch later) {
        extend(later.min, later.max);
        count += later.count;
        for (int level = 0; level < later.levels.length; level++) {
            for (int i = 0; i < later.sizes[level]; i++) {
                put(level, later.levels[level][i]);
            }
        }
        return this;
    }

    /** NaN ranks last. */
    private void extend(double least, double greatest) {
        min = Double.compare(least, min) < 0 ? least : min;
        max = Math.max(max, greatest);
    }

    private void put(int level, double value) {
        while (level >= levels.length) {
            levels = Arrays.copyOf(levels, levels.length + 1);
            levels[levels.length - 1] = NONE;
            sizes = Arrays.copyOf(sizes, levels.length);
        }
        int size = sizes[level]++;
        if (size == levels[level].length) {
            levels[level] = Arrays.copyOf(levels[level], Math.max(1, 2 * size));
        }
        double[] values = levels[level];
        values[size] = value;
        if (size + 1 == CAPACITY) {
            Arrays.sort(values);
            sizes[level] = 0;
            odd ^= 1L << level;
            for (int i = (int) (odd >>> level & 1); i < CAPACITY; i += 2) {
                put(level + 1, values[i]);
            }
        }
    }

    public List<Double> finish(Fractions fractions) {
        for (int level = 0; level < levels.length; level++) {
            Arrays.sort(levels[level], 0, sizes[level]);
        }
        return Arrays.stream(fractions.ranks(count)).mapToObj(this::at).toList();
    }

    /** The least number whose weight, with that of all smaller ones, exceeds {@code rank}. */
    private double at(long rank) {
        if (rank == 0 || rank == count - 1) {
            return rank == 0 ? min : max;
        }
        double least = max;
        for (int level = 0; level < levels.length; level++) {
            int index = firstIndex(level, value -> countUpTo(value) > rank);
            if (index < sizes[level] && Double.compare(levels[level][index], least) < 0) {
                least = levels[level][index];
            }
        }
        return least;
    }

    private long countUpTo(double bound) {
        long total = 0;
        for (int level = 0; level < levels.length; level++) {
            total += (long) firstIndex(level, value -> Double.compare(value, bound) > 0) << level;
        }
        return total;
    }

    /** The first index in a sorted level whose number passes the test. */
    private int firstIndex(int level, DoublePredicate test) {
        int from = 0;
        for (int to = sizes[level]; from < to; ) {
            int middle = (from + to) >>> 1;
            if (test.test(levels[level][middle])) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return from;
    }

    @Override
    public long bytes(ToLongFunction<@Nullable Object> others) {
        // A bound that grows steadily, since a combiner extrapolates from the growth that one element causes.
        return 128 + 16 * Math.min(count, (long) CAPACITY * levels.length / 2);
    }
}
