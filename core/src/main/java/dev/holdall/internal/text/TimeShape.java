package dev.holdall.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.convert.TimeText;
import java.io.Serializable;
import java.util.Arrays;

/**
 * What a time looks like, so that a scanner can check it and find its end without parsing it. A shape is text in which
 * each of the constants here stands for a kind of characters.
 */
public final class TimeShape implements Serializable {
    public static final int NO_MATCH = -1;

    public static final char DIGIT = 1;
    /** A space, a digit or a T. */
    public static final char GAP = 2;

    public static final char DIGITS = 3;
    public static final char LETTERS = 4;
    /** A point or a comma and digits, or nothing. */
    public static final char FRACTION = 5;
    /** Z, a sign and digits, or nothing. */
    public static final char OFFSET = 6;
    /** The name of a zone. */
    public static final char ZONE = 7;

    /** ISO 8601, also with a space for the T, and with or without a fraction and an offset. */
    public static final TimeShape ISO = new TimeShape(digits("0000-00-00" + GAP + "00:00:00") + FRACTION + OFFSET);

    private final byte[] shape;
    private final boolean namesDigits;
    private final boolean takesNoBreakSpaces;

    public TimeShape(String text) {
        this(text, false);
    }

    private TimeShape(String text, boolean takesNoBreakSpaces) {
        this.shape = text.getBytes(UTF_8);
        this.namesDigits = text.chars().anyMatch(c -> c >= '0' && c <= '9');
        this.takesNoBreakSpaces = takesNoBreakSpaces;
    }

    /** This shape, in which a space and a no-break space stand for each other. */
    public TimeShape withAnySpaces() {
        return new TimeShape(TimeText.withPlainSpaces(new String(shape, UTF_8)), true);
    }

    /** The shape in which each zero stands for a digit. */
    public static String digits(String zeros) {
        return zeros.replace('0', DIGIT);
    }

    /** Where the time ends that begins at {@code from}, or {@link #NO_MATCH}. A {@link TimeMatcher} is faster. */
    public int end(byte[] bytes, int from) {
        int at = from;
        for (int i = 0; i < shape.length && at != NO_MATCH; i++) {
            byte kind = shape[i];
            int wide = takesNoBreakSpaces && (kind == ' ' || kind == GAP) ? noBreakSpaceLength(bytes, at) : 0;
            at = wide > 0 ? at + wide : pass(kind, bytes, at);
            // Many languages end a short name with a point, and only in some months.
            if (kind == LETTERS && at != NO_MATCH && bytes[at] == '.' && i + 1 < shape.length) {
                at += shape[i + 1] != '.' || bytes[at + 1] == '.' ? 1 : 0;
            }
        }
        return at;
    }

    /**
     * Whether all text that differs from this time, and the byte after it, only in its digits is a time of the same length.
     * In {@code 10:00:00,x} it is not: with a digit after the comma, the time would go on.
     */
    boolean isTypical(byte[] bytes, int from, int end) {
        byte[] text = Arrays.copyOf(Arrays.copyOfRange(bytes, from, end + 1), end - from + 2 * Long.BYTES);
        text[end - from + 1] = '0';
        return !namesDigits && end(text, 0) == end - from;
    }

    private static int fractionEnd(byte[] bytes, int at) {
        return (bytes[at] == '.' || bytes[at] == ',') && isDigit(bytes[at + 1]) ? Search.digitsEnd(bytes, at + 2) : at;
    }

    /** Of U+00A0 or U+202F, or else 0. */
    private static int noBreakSpaceLength(byte[] bytes, int at) {
        if (bytes[at] == (byte) 0xC2) {
            return bytes[at + 1] == (byte) 0xA0 ? 2 : 0;
        }
        return bytes[at] == (byte) 0xE2 && bytes[at + 1] == (byte) 0x80 && bytes[at + 2] == (byte) 0xAF ? 3 : 0;
    }

    private static boolean isGap(byte b) {
        return b == 'T' || b == ' ' || isDigit(b);
    }

    private static int pass(byte kind, byte[] bytes, int at) {
        byte first = bytes[at];
        return switch (kind) {
            case DIGIT -> isDigit(first) ? at + 1 : NO_MATCH;
            case GAP -> isGap(first) ? at + 1 : NO_MATCH;
            case FRACTION -> fractionEnd(bytes, at);
            case OFFSET -> offsetEnd(bytes, at);
            case DIGITS -> isDigit(first) ? Search.digitsEnd(bytes, at) : NO_MATCH;
            case LETTERS, ZONE -> nameEnd(bytes, at, kind == ZONE);
            default -> first == kind ? at + 1 : NO_MATCH;
        };
    }

    private static int offsetEnd(byte[] bytes, int at) {
        if (bytes[at] == 'Z') {
            return at + 1;
        } else if ((bytes[at] != '+' && bytes[at] != '-') || !isDigit(bytes[at + 1])) {
            return at;
        }
        int end = Search.digitsEnd(bytes, at + 1);
        return end == at + 3 && bytes[end] == ':' && isDigit(bytes[end + 1]) ? Search.digitsEnd(bytes, end + 1) : end;
    }

    private static int nameEnd(byte[] bytes, int from, boolean zone) {
        int at = from;
        while ((bytes[at] < 0 && noBreakSpaceLength(bytes, at) == 0)
                || Character.isLetter(bytes[at])
                || (zone && (bytes[at] == '/' || bytes[at] == '_'))) {
            at++;
        }
        at = zone ? offsetEnd(bytes, at) : at;
        return at > from ? at : NO_MATCH;
    }

    public static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }
}
