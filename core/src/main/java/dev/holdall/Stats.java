package dev.holdall;

import java.io.Serializable;

/**
 * A summary of numbers, from {@link Fold#stats}. Of no numbers, the count and sum are zero and the rest is NaN.
 *
 * @param variance of the population
 */
public record Stats(long count, double sum, double mean, double min, double max, double variance)
        implements Serializable {
    /** Of the population. */
    public double standardDeviation() {
        return Math.sqrt(variance);
    }
}
