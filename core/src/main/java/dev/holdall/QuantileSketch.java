package dev.holdall;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.mapping.CubicallyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator of {@link Fold#quantiles}: the numbers themselves while they are few, and then a DDSketch, which
 * counts them in buckets of fixed bounds. Neither depends on the order of adding and merging.
 */
final class QuantileSketch {
    private static final int EXACT_UP_TO = 256;
    private static final double RELATIVE_ERROR = 0.01;
    private static final double[] NONE = {};

    // These rank at the ends, and a sketch cannot hold them.
    private long negativeInfinities;
    private long positiveInfinities;
    private long notNumbers;

    // The finite numbers.
    private long count;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private double[] few = NONE;
    private @Nullable DDSketch many;

    QuantileSketch add(@Nullable Number number) {
        if (number == null) {
            return this;
        }
        double value = number.doubleValue();
        if (Double.isFinite(value)) {
            addFinite(value);
        } else if (Double.isNaN(value)) {
            notNumbers++;
        } else if (value < 0) {
            negativeInfinities++;
        } else {
            positiveInfinities++;
        }
        return this;
    }

    QuantileSketch merge(QuantileSketch other) {
        negativeInfinities += other.negativeInfinities;
        positiveInfinities += other.positiveInfinities;
        notNumbers += other.notNumbers;
        if (other.many == null) {
            for (int i = 0; i < other.count; i++) {
                addFinite(other.few[i]);
            }
        } else {
            sketch().mergeWith(other.many);
            count += other.count;
            min = Math.min(min, other.min);
            max = Math.max(max, other.max);
        }
        return this;
    }

    List<Double> finish(double[] fractions) {
        if (many == null) {
            Arrays.sort(few, 0, (int) count);
        }
        return Arrays.stream(fractions).mapToObj(this::quantile).toList();
    }

    private double quantile(double fraction) {
        long total = negativeInfinities + count + positiveInfinities + notNumbers;
        // In decimal, because 0.07 * 100 is a little over 7 in binary.
        long nearestRank = BigDecimal.valueOf(fraction)
                .multiply(BigDecimal.valueOf(total))
                .setScale(0, RoundingMode.CEILING)
                .longValue();
        long index = Math.max(nearestRank, 1) - 1 - negativeInfinities;
        if (index < 0) {
            return Double.NEGATIVE_INFINITY;
        } else if (index >= count) {
            return index < count + positiveInfinities ? Double.POSITIVE_INFINITY : Double.NaN;
        } else if (many == null) {
            return few[(int) index];
        } else if (index == 0 || index == count - 1) {
            return index == 0 ? min : max;
        }
        // The half keeps the sketch's own rounding from landing on the number before.
        double estimate = many.getValueAtQuantile((index + 0.5) / (double) (count - 1));
        return Math.max(min, Math.min(max, estimate));
    }

    private void addFinite(double value) {
        if (many != null || count == EXACT_UP_TO) {
            accept(sketch(), value);
        } else {
            if (count == few.length) {
                few = Arrays.copyOf(few, Math.max(1, few.length * 2));
            }
            few[(int) count] = value;
        }
        count++;
        min = Math.min(min, value);
        max = Math.max(max, value);
    }

    private DDSketch sketch() {
        if (many == null) {
            many = new DDSketch(new CubicallyInterpolatedMapping(RELATIVE_ERROR), UnboundedSizeDenseStore::new);
            for (int i = 0; i < count; i++) {
                accept(many, few[i]);
            }
            few = NONE;
        }
        return many;
    }

    /** The sketch refuses the last percent of a double's range. */
    private static void accept(DDSketch sketch, double value) {
        double largest = Double.MAX_VALUE / (1 + 2 * RELATIVE_ERROR);
        sketch.accept(Math.max(-largest, Math.min(largest, value)));
    }
}
