package dev.holdall;

import dev.holdall.internal.folds.Accumulator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The accumulator of {@link Fold#stats}. It uses Welford's method, since a plain sum of squares loses precision. */
final class Moments extends Accumulator {
    private long count;
    private double sum;
    private double mean;
    private double squares;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    @Override
    public long bytes(ToLongFunction<@Nullable Object> others) {
        return 64;
    }

    Moments add(@Nullable Number number) {
        if (number != null) {
            double value = number.doubleValue();
            double distance = value - mean;
            count++;
            sum += value;
            mean += distance / (double) count;
            squares += distance * (value - mean);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return this;
    }

    Moments merge(Moments other) {
        if (count == 0 || other.count == 0) {
            return count == 0 ? other : this;
        }
        double distance = other.mean - mean;
        double share = (double) other.count / (double) (count + other.count);
        squares += other.squares + distance * distance * (double) count * share;
        mean += distance * share;
        count += other.count;
        sum += other.sum;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        return this;
    }

    Stats finish() {
        if (count == 0) {
            return new Stats(0, 0, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
        }
        // The quotient is exact for whole numbers. The running mean is for a sum that overflowed from finite values.
        boolean overflowed = !Double.isFinite(sum) && Double.isFinite(min) && Double.isFinite(max);
        return new Stats(count, sum, overflowed ? mean : sum / (double) count, min, max, squares / (double) count);
    }
}
