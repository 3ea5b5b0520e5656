package dev.holdall.internal.convert;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Conversions between classes of number. Each gives null where a digit would change. */
public final class Numbers {
    /** Text such as 1e999999999 is short, and its digits would fill the heap. */
    private static final int MAX_SPELLED_OUT = 1000;

    private static final long EXACT_IN_A_DOUBLE = 1L << 53;

    private Numbers() {}

    public static @Nullable Object to(Number value, Class<?> type) {
        if (type == Double.class) {
            return toDouble(value);
        } else if (type == Float.class) {
            float near = value.floatValue();
            boolean same = isBinary(value) && Double.compare(near, value.doubleValue()) == 0;
            return (same || keepsDigits(near, exact(value), 9)) ? near : null;
        } else if (type == BigDecimal.class) {
            return exact(value);
        } else if (type == BigInteger.class) {
            BigDecimal whole = whole(value);
            return whole == null ? null : whole.toBigInteger();
        }
        Long number = toLong(value);
        if (number == null || type == Long.class) {
            return number;
        } else if (type == Integer.class && number == number.intValue()) {
            return number.intValue();
        } else if (type == Short.class && number == number.shortValue()) {
            return number.shortValue();
        }
        return type == Byte.class && number == number.byteValue() ? Byte.valueOf(number.byteValue()) : null;
    }

    static @Nullable Object parse(String text, Class<?> type) {
        if (text.equals("NaN")
                || text.equals("Infinity")
                || text.equals("-Infinity")
                || (text.equals("-0.0") && (type == Double.class || type == Float.class))) {
            return to(Double.valueOf(text), type);
        }
        return text.length() > MAX_SPELLED_OUT ? null : to(new BigDecimal(text), type);
    }

    static String text(BigDecimal number) {
        return Math.abs((long) number.scale()) > MAX_SPELLED_OUT ? number.toString() : number.toPlainString();
    }

    private static @Nullable Double toDouble(Number value) {
        double near = value.doubleValue();
        boolean same = isBinary(value) || (isInteger(value) && Math.abs(near) < EXACT_IN_A_DOUBLE);
        return (same || keepsDigits(near, exact(value), 17)) ? near : null;
    }

    /** Whether {@code near} is the number, or prints as it when rounded to as many digits as it has. */
    private static boolean keepsDigits(double near, @Nullable BigDecimal number, int maxDigits) {
        if (number == null || !Double.isFinite(near)) {
            return false;
        }
        BigDecimal held = new BigDecimal(near);
        // The zeros that end a whole number are digits of it.
        int digits = number.scale() == 0
                ? number.precision()
                : number.stripTrailingZeros().precision();
        return held.compareTo(number) == 0
                || (digits <= maxDigits && held.round(new MathContext(digits)).compareTo(number) == 0);
    }

    private static @Nullable Long toLong(Number value) {
        if (isInteger(value)) {
            return value.longValue();
        }
        BigDecimal whole = whole(value);
        return (whole == null || whole.toBigInteger().bitLength() >= Long.SIZE) ? null : whole.longValue();
    }

    private static @Nullable BigDecimal whole(Number value) {
        BigDecimal number = isBinary(value) && Double.isFinite(value.doubleValue())
                ? new BigDecimal(value.doubleValue())
                : exact(value);
        if (number == null || number.scale() == 0) {
            return number;
        }
        BigDecimal bare = number.stripTrailingZeros();
        return bare.scale() <= 0 && bare.scale() >= -MAX_SPELLED_OUT ? bare : null;
    }

    /** The digits that the number prints with. */
    public static @Nullable BigDecimal exact(Number value) {
        if (value instanceof BigDecimal number) {
            return number;
        } else if (value instanceof BigInteger number) {
            return new BigDecimal(number);
        } else if (isInteger(value)) {
            return BigDecimal.valueOf(value.longValue());
        }
        return isBinary(value) && Double.isFinite(value.doubleValue()) ? new BigDecimal(value.toString()) : null;
    }

    private static boolean isInteger(Number value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    private static boolean isBinary(Number value) {
        return value instanceof Double || value instanceof Float;
    }
}
