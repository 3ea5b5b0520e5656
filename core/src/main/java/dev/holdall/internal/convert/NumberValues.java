package dev.holdall.internal.convert;

import static dev.holdall.internal.convert.TextValues.not;
import static dev.holdall.internal.convert.TextValues.outOfRange;
import static dev.holdall.internal.convert.TextValues.quoted;

import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.holdall.internal.convert.Notation.DecimalMark;
import dev.holdall.internal.convert.NumberText.Marks;
import dev.holdall.internal.convert.TextValues.Ambiguous;
import dev.holdall.internal.convert.TextValues.Conflict;
import dev.holdall.internal.convert.TextValues.Evidence;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The numbers of one field, read by its decimal mark and without boxing. {@link TextValues} states the contract. */
public final class NumberValues {
    private final NumberText number = new NumberText();
    private final Notation given;
    private final @Nullable Evidence evidence;
    private final boolean presumesPoint;
    private @Nullable DecimalMark decimalMark;
    private @Nullable String currency;

    NumberValues(Notation given, @Nullable Evidence evidence) {
        this.given = given;
        this.evidence = evidence;
        this.decimalMark = given.decimalMark();
        this.presumesPoint = decimalMark == null && (evidence == null || evidence.presumesPoint());
    }

    public byte toByte(byte[] bytes, int from, int to) {
        return (byte) toWhole(bytes, from, to, Byte.MAX_VALUE, "a byte");
    }

    public short toShort(byte[] bytes, int from, int to) {
        return (short) toWhole(bytes, from, to, Short.MAX_VALUE, "a short");
    }

    public int toInt(byte[] bytes, int from, int to) {
        return (int) toWhole(bytes, from, to, Integer.MAX_VALUE, "an int");
    }

    public long toLong(byte[] bytes, int from, int to) {
        return toWhole(bytes, from, to, Long.MAX_VALUE, "a long");
    }

    private long toWhole(byte[] bytes, int from, int to, long max, String kind) {
        long usual = ShortNumber.scan(bytes, from, to);
        if (ShortNumber.isWhole(usual) && ShortNumber.digits(usual) <= max) {
            return ShortNumber.toInt(usual);
        }
        NumberText parts = number(usual, bytes, from, to);
        try {
            long value = parts.toLong();
            if (value <= max && value >= -max - 1) {
                return value;
            }
        } catch (ArithmeticException e) {
            if (parts.toDecimal().stripTrailingZeros().scale() > 0) {
                throw not("a whole number", bytes, from, to);
            }
        }
        throw outOfRange(kind, bytes, from, to);
    }

    public float toFloat(byte[] bytes, int from, int to) {
        if (!scanNumber(ShortNumber.scan(bytes, from, to), bytes, from, to)) {
            return (float) special(bytes, from, to);
        }
        float value = JavaFloatParser.parseFloat(settled(bytes, from, to).toString());
        if (Float.isInfinite(value) || (value == 0 && !number.isZero())) {
            throw outOfRange("a float", bytes, from, to);
        }
        return value;
    }

    public double toDouble(byte[] bytes, int from, int to) {
        long usual = ShortNumber.scan(bytes, from, to);
        if (presumesPoint ? usual != ShortNumber.NONE : ShortNumber.isWhole(usual)) {
            return ShortNumber.toDouble(usual);
        } else if (!scanNumber(usual, bytes, from, to)) {
            return special(bytes, from, to);
        }
        double value = settled(bytes, from, to).toDouble();
        if (Double.isInfinite(value) || (value == 0 && !number.isZero())) {
            throw outOfRange("a double", bytes, from, to);
        }
        return value;
    }

    private static double special(byte[] bytes, int from, int to) {
        double value = NumberText.special(bytes, from, to);
        if (value == 0) {
            throw not("a number", bytes, from, to);
        }
        return value;
    }

    public BigDecimal toDecimal(byte[] bytes, int from, int to) {
        return number(ShortNumber.scan(bytes, from, to), bytes, from, to).toDecimal();
    }

    public BigInteger toBigInteger(byte[] bytes, int from, int to) {
        try {
            return toDecimal(bytes, from, to).toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw not("a whole number", bytes, from, to);
        }
    }

    /** The parts of a number without a currency or percent sign, whose marks are not {@link #settled} yet; or null. */
    @Nullable
    NumberText scanPlain(byte[] bytes, int from, int to) {
        return number.scan(bytes, from, to) ? number : null;
    }

    private boolean scanNumber(long usual, byte[] bytes, int from, int to) {
        return number.scan(usual, bytes, from, to) || scanAmount(bytes, from, to);
    }

    /** The number has no currency, so amounts in two would be added up unnoticed. */
    private boolean scanAmount(byte[] bytes, int from, int to) {
        if (!number.scanAmount(bytes, from, to)) {
            return false;
        }
        String own = number.currency;
        if (own != null && currency == null) {
            currency = evidence == null ? own : evidence.currency(own);
        }
        if (own != null && !own.equals(currency)) {
            throw new Conflict(quoted(bytes, from, to) + " is in another currency than the rows with " + currency
                    + ". Read it as a String, and convert it yourself");
        }
        return true;
    }

    private NumberText number(long usual, byte[] bytes, int from, int to) {
        if (!scanNumber(usual, bytes, from, to)) {
            throw not("a number", bytes, from, to);
        }
        return settled(bytes, from, to);
    }

    /** The number just scanned, read by the field's decimal mark. */
    NumberText settled(byte[] bytes, int from, int to) {
        Marks marks = number.marks;
        boolean point = marks == Marks.DECIMAL_POINT || marks == Marks.LONE_POINT;
        if (marks != Marks.NONE && !(point && presumesPoint)) {
            settle(point ? DecimalMark.POINT : DecimalMark.COMMA, bytes, from, to);
        }
        return number;
    }

    private void settle(DecimalMark own, byte[] bytes, int from, int to) {
        if (decimalMark == null && evidence != null) {
            decimalMark = evidence.decimalMark();
        }
        if (own == decimalMark) {
            return;
        }
        boolean lone = number.marks == Marks.LONE_POINT || number.marks == Marks.LONE_COMMA;
        if (lone && decimalMark == null) {
            throw new Ambiguous(
                    quoted(bytes, from, to)
                            + " is ambiguous: its mark may be a decimal mark or a thousands separator. Say which with decimalMark('.') or decimalMark(',')");
        } else if (lone) {
            number.groupThousands();
        } else if (given.decimalMark() != null) {
            throw not("a number with a decimal " + (own == DecimalMark.POINT ? "comma" : "point"), bytes, from, to);
        } else if (decimalMark != null) {
            throw new Ambiguous(
                    quoted(bytes, from, to)
                            + " has a different decimal mark from other rows. Say which is right with decimalMark('.') or decimalMark(',')");
        }
    }
}
