package dev.holdall.internal.folds;

import dev.holdall.Fold;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator of {@link Fold#sumLong}: a long, and how often it has wrapped round. Only the total has to fit, so
 * the result does not depend on where partitions end.
 */
public final class ExactSum {
    private ExactSum() {}

    public static long[] start() {
        return new long[2];
    }

    public static long[] add(long[] sum, @Nullable Number number) {
        return addLong(sum, addend(number));
    }

    /** What a number adds to a sum. Throws {@link ArithmeticException} unless it is null, or whole and fits a long. */
    public static long addend(@Nullable Number number) {
        return number == null ? 0 : whole(number, "Fold.stats sums fractions");
    }

    public static long[] merge(long[] sum, long[] other) {
        sum[1] += other[1];
        return addLong(sum, other[0]);
    }

    public static long finish(long[] sum) {
        if (sum[1] != 0) {
            BigInteger total = BigInteger.valueOf(sum[1]).shiftLeft(64).add(BigInteger.valueOf(sum[0]));
            throw new ArithmeticException("the sum " + total + " does not fit a long");
        }
        return sum[0];
    }

    public static long[] addLong(long[] sum, long value) {
        if (overflows(sum[0], value)) {
            sum[1] += Long.signum(value);
        }
        sum[0] += value;
        return sum;
    }

    /** Whether the sum of two numbers does not fit a long. */
    public static boolean overflows(long one, long other) {
        long sum = one + other;
        return ((one ^ sum) & (other ^ sum)) < 0;
    }

    static long whole(Number number, String advice) {
        if (number instanceof Long || number instanceof Integer) {
            return number.longValue();
        }
        try {
            boolean binary = number instanceof Double || number instanceof Float;
            return (binary ? new BigDecimal(number.doubleValue()) : new BigDecimal(number.toString())).longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw new ArithmeticException(number + " is not a whole number that fits a long; " + advice);
        }
    }
}
