package dev.holdall.internal.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the text of a number apart, whatever marks it has, and holds the parts until the next one. */
public final class NumberText {
    /** What a number's points and commas tell of the decimal mark. */
    public enum Marks {
        NONE,
        DECIMAL_POINT,
        DECIMAL_COMMA,
        /** As in 1.234, which may also be a thousand and more. */
        LONE_POINT,
        LONE_COMMA
    }

    /** Longer text is no number, since the time to convert one grows with the square of its length. */
    private static final int MAX_LENGTH = 10_000;

    private static final int MAX_AMOUNT_BYTES = 64;

    /** Compiled at the first use, since most jobs need none. */
    private static final class Amounts {
        /** What comes before and after a currency sign in front, or a currency or percent sign behind. */
        static final Pattern AMOUNT =
                Pattern.compile("([-+\\u2212(]?)\\h*(\\p{Sc})\\h*(.+)|(.+?)\\h*(?:(\\p{Sc})|%)(\\)?)");
    }

    private static final int LONG_DIGITS = 18;
    private static final int MAX_EXPONENT = 9999;
    private static final long EXACT_IN_A_DOUBLE = 1L << 53;
    static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    /** The sign of the last amount, or null if that was a percentage. */
    @Nullable
    String currency;

    public Marks marks = Marks.NONE;

    /** Whether it is written without a fraction or an exponent. */
    public boolean whole;

    /** Whether its spelling says more than its value, as that of 007 or of a telephone number does. */
    public boolean code;

    /** The value is its digits over ten to this power. */
    int scale;

    private boolean negative;
    private boolean exponent;

    /** The digits as one number, unless there are too many. Then they are in {@link #many}. */
    private long digits;

    private boolean big;
    private final StringBuilder many = new StringBuilder();

    /** Whether the text is a number. If not, the parts mean nothing. */
    public boolean scan(byte[] bytes, int from, int to) {
        return scan(ShortNumber.scan(bytes, from, to), bytes, from, to);
    }

    /** The same, given the {@code number} that {@link ShortNumber#scan} has made of the text. */
    boolean scan(long number, byte[] bytes, int from, int to) {
        negative = from < to && bytes[from] == '-';
        if (number == ShortNumber.NONE) {
            return scanPlain(bytes, from, negative ? from + 1 : from, to);
        }
        whole = ShortNumber.isWhole(number);
        digits = ShortNumber.digits(number);
        big = false;
        exponent = false;
        scale = ShortNumber.scale(number);
        code = ShortNumber.isCode(number);
        marks = ShortNumber.marks(number);
        return true;
    }

    /** Like {@link #scan}, for a number with a {@link #currency} sign or a percent sign: 12% is 0.12. */
    public boolean scanAmount(byte[] bytes, int from, int to) {
        if (to - from < 2 || to - from > MAX_AMOUNT_BYTES) {
            return false;
        }
        Matcher amount = Amounts.AMOUNT.matcher(new String(bytes, from, to - from, UTF_8));
        if (!amount.matches()) {
            return false;
        }
        boolean inFront = amount.group(1) != null;
        currency = amount.group(inFront ? 2 : 5);
        byte[] bare = (inFront ? amount.group(1) + amount.group(3) : amount.group(4) + amount.group(6)).getBytes(UTF_8);
        if (!scan(bare, 0, bare.length)) {
            return false;
        } else if (currency == null) {
            scale += 2;
            whole = false;
        }
        return true;
    }

    private boolean scanPlain(byte[] bytes, int from, int first, int to) {
        int point = -1;
        long value = 0;
        for (int at = first; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = 10 * value + digit;
            } else if (bytes[at] == '.' && point < 0) {
                point = at;
            } else {
                return scanAny(bytes, from, to);
            }
        }
        int count = to - first - (point < 0 ? 0 : 1);
        if (count == 0 || count > LONG_DIGITS) {
            return count > 0 && scanAny(bytes, from, to);
        }
        whole = point < 0;
        int before = (whole ? to : point) - first;
        boolean zero = bytes[first] == '0';
        digits = value;
        big = false;
        exponent = false;
        scale = whole ? 0 : to - point - 1;
        code = zero && before > 1;
        marks = whole ? Marks.NONE : isLone(before, scale, zero) ? Marks.LONE_POINT : Marks.DECIMAL_POINT;
        return true;
    }

    static boolean isLone(int before, int after, boolean leadingZero) {
        return after == 3 && before >= 1 && before <= 3 && !leadingZero;
    }

    private boolean scanAny(byte[] bytes, int from, int to) {
        if (to - from > MAX_LENGTH) {
            return false;
        }
        int at = from;
        boolean plus = bytes[at] == '+';
        boolean typographicMinus = startsWith(bytes, at, to, 0xE2, 0x88, 0x92);
        negative |= typographicMinus;
        at += typographicMinus ? 3 : negative || plus ? 1 : 0;
        // Accounts write (19.99) and 19.99-. Without a point or a comma that may as well be a footnote or a range.
        boolean bracketed = bytes[from] == '(' && bytes[to - 1] == ')';
        boolean accounting = bracketed || (at == from && bytes[to - 1] == '-');
        at += bracketed ? 1 : 0;
        int last = accounting ? to - 1 : to;
        int end = at;
        while (end < last && (bytes[end] | 0x20) != 'e') {
            end++;
        }
        exponent = end < last;
        if (!scanDigits(bytes, at, end)
                || (exponent && !scanExponent(bytes, end + 1, last))
                || (accounting && marks == Marks.NONE)) {
            return false;
        }
        negative |= accounting;
        code |= plus && whole && many.length() >= 8;
        int zeros = 0;
        while (zeros < many.length() - 1 && many.charAt(zeros) == '0') {
            zeros++;
        }
        many.delete(0, zeros);
        big = many.length() > LONG_DIGITS;
        digits = big ? 0 : Long.parseLong(many, 0, many.length(), 10);
        return true;
    }

    /** Reads runs of digits with marks between them. Only the last mark can be the decimal one. */
    private boolean scanDigits(byte[] bytes, int from, int to) {
        many.setLength(0);
        int count = 0;
        int firstRun = 0;
        int lastRun = 0;
        int run = 0;
        char first = 0;
        char last = 0;
        for (int at = from; at < to; ) {
            if (bytes[at] >= '0' && bytes[at] <= '9') {
                many.append((char) bytes[at++]);
                run++;
                continue;
            }
            int length = markLength(bytes, at, to);
            // Indian numbers have groups of two before the last.
            if (length == 0 || last != first || (count > 0 && run != 3 && (run != 2 || first != ','))) {
                return false;
            }
            last = bytes[at] == '.' || bytes[at] == ',' ? (char) bytes[at] : ' ';
            if (count++ == 0) {
                first = last;
                firstRun = run;
            }
            lastRun = run;
            run = 0;
            at += length;
        }
        if (many.isEmpty()) {
            return false;
        }
        boolean zero = many.charAt(0) == '0';
        boolean fraction = count > 0 && last != ' ' && (count == 1 || last != first);
        boolean grouped = count > (fraction ? 1 : 0);
        if ((grouped && (firstRun < 1 || firstRun > 3 || zero || (fraction ? lastRun : run) != 3))
                || (last == ',' && (run == 0 || firstRun == 0))) {
            return false;
        }
        whole = !fraction && !exponent;
        scale = fraction ? run : 0;
        code = (zero && (count == 0 ? run : firstRun) > 1)
                || (count == 3 && last == '.' && first == '.' && isAddress());
        if (count == 0 || last == ' ') {
            marks = Marks.NONE;
        } else if (count == 1 && !exponent && isLone(firstRun, run, zero)) {
            marks = last == '.' ? Marks.LONE_POINT : Marks.LONE_COMMA;
        } else {
            marks = (last == '.') == fraction ? Marks.DECIMAL_POINT : Marks.DECIMAL_COMMA;
        }
        return true;
    }

    /** Whether four groups could be an IP address. */
    private boolean isAddress() {
        for (int end = many.length(); end > 0; end -= 3) {
            if (Integer.parseInt(many, Math.max(0, end - 3), end, 10) > 255) {
                return false;
            }
        }
        return true;
    }

    /** The bytes of a point, a comma, an apostrophe or a space of any width, or else 0. */
    private static int markLength(byte[] bytes, int at, int to) {
        if (bytes[at] == '.' || bytes[at] == ',' || bytes[at] == ' ' || bytes[at] == '\'') {
            return 1;
        }
        if (startsWith(bytes, at, to, 0xC2, 0xA0)) {
            return 2;
        }
        return startsWith(bytes, at, to, 0xE2, 0x80, 0xAF)
                        || startsWith(bytes, at, to, 0xE2, 0x80, 0x89)
                        || startsWith(bytes, at, to, 0xE2, 0x80, 0x99)
                ? 3
                : 0;
    }

    private static boolean startsWith(byte[] bytes, int at, int to, int... sequence) {
        for (int expected : sequence) {
            if (at == to || bytes[at++] != (byte) expected) {
                return false;
            }
        }
        return true;
    }

    private boolean scanExponent(byte[] bytes, int from, int to) {
        int at = from < to && (bytes[from] == '-' || bytes[from] == '+') ? from + 1 : from;
        if (at == to) {
            return false;
        }
        int power = 0;
        for (; at < to; at++) {
            power = 10 * power + bytes[at] - '0';
            if (bytes[at] < '0' || bytes[at] > '9' || power > MAX_EXPONENT) {
                return false;
            }
        }
        scale += bytes[from] == '-' ? power : -power;
        return true;
    }

    /** Takes the lone mark as one that groups thousands. */
    void groupThousands() {
        scale -= 3;
        whole = scale == 0;
    }

    /** The number of digits, without leading zeros. */
    int precision() {
        if (big) {
            return many.length();
        }
        int estimate = ((64 - Long.numberOfLeadingZeros(digits)) * 1233) >>> 12;
        return digits >= (long) POWERS[estimate] ? estimate + 1 : Math.max(1, estimate);
    }

    /** Throws {@link ArithmeticException} if there is a fraction, or the number is too large. */
    long toLong() {
        if (big || scale < 0 || scale > LONG_DIGITS) {
            return toDecimal().longValueExact();
        }
        long value = digits;
        if (scale > 0) {
            long unit = (long) POWERS[scale];
            if (value % unit != 0) {
                throw new ArithmeticException();
            }
            value /= unit;
        }
        return negative ? -value : value;
    }

    /** Of a whole number. */
    public boolean fitsInt() {
        return !big && digits <= (negative ? 1L << 31 : Integer.MAX_VALUE);
    }

    /** Of a whole number. */
    public boolean fitsLong() {
        return !big
                || (many.length() == LONG_DIGITS + 1
                        && toDecimal().unscaledValue().bitLength() < Long.SIZE);
    }

    /** Of a whole number that fits an int. */
    public boolean isBelowThousand() {
        return digits < 1000;
    }

    boolean isZero() {
        return !big && digits == 0;
    }

    double toDouble() {
        if (big || digits > EXACT_IN_A_DOUBLE || Math.abs(scale) >= POWERS.length) {
            return JavaDoubleParser.parseDouble(toString());
        }
        // Both operands are exact, so the one rounding is the right one.
        double value = scale >= 0 ? (double) digits / POWERS[scale] : (double) digits * POWERS[-scale];
        return negative ? -value : value;
    }

    BigDecimal toDecimal() {
        return big ? new BigDecimal(toString()) : BigDecimal.valueOf(negative ? -digits : digits, scale);
    }

    /** Whether the nearest double, printed to as many digits, gives this number again. */
    public boolean fitsDouble() {
        if (!big && digits < 1_000_000_000_000_000L && Math.abs(scale) < 290) {
            return true;
        }
        if (whole) {
            return !big && digits <= EXACT_IN_A_DOUBLE;
        }
        double value = Math.abs(toDouble());
        if (!big && digits < 100_000_000_000_000_000L && scale >= 0 && scale < POWERS.length) {
            // The product and its rounding error together are exact, and far cheaper than a BigDecimal.
            double product = value * POWERS[scale];
            double error = Math.fma(value, POWERS[scale], -product);
            long floor = (long) product;
            if (Math.abs((double) (floor - digits) + (product - (double) floor) + error) <= 0.5) {
                return true;
            }
        }
        if (Double.isInfinite(value)) {
            return false;
        }
        BigDecimal exact = toDecimal().abs();
        MathContext asWritten = new MathContext(precision(), RoundingMode.HALF_EVEN);
        return BigDecimal.valueOf(value).compareTo(exact) == 0
                || (exponent && new BigDecimal(value).round(asWritten).compareTo(exact) == 0);
    }

    /** The value of NaN or of an infinity in one of their usual spellings, or else 0. */
    public static double special(byte[] bytes, int from, int to) {
        if (to - from < 3 || to - from > 9) {
            return 0;
        }
        boolean signed = bytes[from] == '-' || bytes[from] == '+';
        String word = new String(bytes, signed ? from + 1 : from, to - from - (signed ? 1 : 0), ISO_8859_1);
        if (word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity")) {
            return bytes[from] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return word.equalsIgnoreCase("nan") ? Double.NaN : 0;
    }

    /** As Java would parse it. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(negative ? "-" : "");
        return (big ? text.append(many) : text.append(digits))
                .append('e')
                .append(-scale)
                .toString();
    }
}
