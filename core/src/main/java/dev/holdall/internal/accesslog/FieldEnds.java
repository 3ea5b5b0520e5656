package dev.holdall.internal.accesslog;

import static dev.holdall.internal.bytes.Bytes.HIGH_BITS;
import static dev.holdall.internal.bytes.Bytes.ONES;
import static dev.holdall.internal.bytes.Bytes.word;
import static dev.holdall.internal.text.Search.digitsEnd;
import static dev.holdall.internal.text.Search.nonDigits;

import dev.holdall.internal.accesslog.LogField.Kind;
import dev.holdall.internal.text.TimeShape;
import java.util.HexFormat;

/** Finds where a field of an access log ends, by its kind. One that is not of its kind ends where it begins. For one thread. */
final class FieldEnds {
    /** Cleared when a field has a byte beyond ASCII. */
    boolean ascii;

    private final LogStep[] steps;
    private final LogClock clock;

    FieldEnds(LogStep[] steps, LogClock clock) {
        this.steps = steps;
        this.clock = clock;
    }

    /** @param first the word at {@code at} */
    int fieldEnd(LogStep step, byte[] bytes, int at, long first) {
        Kind kind = step.kind;
        if (kind == Kind.TIME) {
            return clock.isTime(bytes, at) ? at + LogClock.LENGTH : otherTimeEnd(step, bytes, at);
        }
        if (kind == Kind.STATUS) {
            return (int) nonDigits(first) == 0x8000_0000 ? at + 3 : at;
        }
        if (kind == Kind.WHOLE || kind == Kind.DECIMAL) {
            int end = digitsEnd(bytes, at);
            return kind == Kind.DECIMAL && end > at && bytes[end] == '.' && TimeShape.isDigit(bytes[end + 1])
                    ? digitsEnd(bytes, end + 1)
                    : end;
        }
        int end = textEnd(step, bytes, at);
        return step.simple ? end : otherEnd(step, bytes, at, end);
    }

    /** Where a field ends that may hold its own stop, or has none. */
    private int otherEnd(LogStep step, byte[] bytes, int from, int firstStop) {
        if (step.touchesPath) {
            return pathStart(bytes, from, textEnd(steps[step.index + 1], bytes, from));
        }
        if (step.colonsAfter > 0) {
            return addressEnd(step, bytes, from, firstStop);
        }
        int end = firstStop;
        for (int stops = 0; stops < step.innerStops && bytes[end] == step.stop; stops++) {
            end = textEnd(step, bytes, end + 1);
        }
        return step.innerStops > 0 ? end : pastInnerSpaces(step, bytes, from, end);
    }

    /** The first slash, or else the dash or the star that stands for a request without a path. */
    private static int pathStart(byte[] bytes, int from, int pathEnd) {
        for (int at = from; at < pathEnd; at++) {
            if (bytes[at] == '/') {
                return at;
            }
        }
        return pathEnd > from && (bytes[pathEnd - 1] == '-' || bytes[pathEnd - 1] == '*') ? pathEnd - 1 : pathEnd;
    }

    /** An IPv6 address, or one with a port, takes all colons of its run but for those that the layout has after it. */
    private static int addressEnd(LogStep step, byte[] bytes, int from, int firstColon) {
        for (int at = from; at < firstColon && !step.mayHavePort; at++) {
            if (bytes[at] == '.') {
                return firstColon;
            }
        }
        int end = firstColon;
        boolean zone = false;
        for (byte b = bytes[end]; ; b = bytes[++end]) {
            zone = b == '%' || (zone && b != ':');
            if (!(zone ? b > ' ' : HexFormat.isHexDigit(b) || b == ':' || b == '.' || b == ']')) {
                break;
            }
        }
        for (int colons = 0; colons < step.colonsAfter && end > firstColon; ) {
            colons += bytes[--end] == ':' ? 1 : 0;
        }
        return end;
    }

    /** The first stop that is not escaped, or else the first control character, such as the line's end. */
    int textEnd(LogStep step, byte[] bytes, int from) {
        long stops = step.stops;
        int at = from;
        while (true) {
            long word = word(bytes, at);
            // Exact for the first byte that is a stop, a backslash, a control character or not ASCII.
            long special = ((word ^ stops) - ONES) | ((word ^ ('\\' * ONES)) - ONES) | (word - ' ' * ONES) | word;
            if ((special & HIGH_BITS) == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(special & HIGH_BITS) >>> 3;
            byte found = bytes[at];
            if (found == step.stop || (found >= 0 && found < ' ' && found != '\t')) {
                if (found >= 0 || startsWith(bytes, at, step.after, step.length)) {
                    return at;
                }
            }
            ascii &= found >= 0;
            at += found == '\\' && (bytes[at + 1] == '"' || bytes[at + 1] == '\\') ? 2 : 1;
        }
    }

    /** Where a field that a space ends does end, given that some have spaces of their own. */
    private int pastInnerSpaces(LogStep step, byte[] bytes, int from, int firstSpace) {
        int end = firstSpace;
        for (int spaces = 0; end > from && bytes[end] == ' '; spaces++) {
            boolean colon = bytes[end + 1] == ':' && bytes[end + 2] == ' ';
            // A dash among a name's words shows that the line has more fields than the layout.
            boolean inner = switch (step.kind) {
                case USER ->
                    step.length > 1
                            && !startsWith(bytes, end, step.after, step.length)
                            && !(bytes[end - 1] == '-' && (end - 1 == from || bytes[end - 2] == ' '))
                            && !(bytes[end + 1] == '-' && bytes[end + 2] == ' ');
                case LIST -> bytes[end - 1] == ',' || colon;
                case REQUEST -> spaces < 2 && bytes[from] != '-';
                default -> false;
            };
            if (!inner) {
                break;
            }
            end = textEnd(step, bytes, end + (colon && step.kind == Kind.LIST ? 3 : 1));
        }
        return end;
    }

    private int otherTimeEnd(LogStep step, byte[] bytes, int at) {
        int end = textEnd(step, bytes, at);
        try {
            clock.parse(bytes, at, end);
            return end;
        } catch (IllegalArgumentException noTime) {
            return at;
        }
    }

    /** No fixed text holds a line end, so this stops within the line. */
    static boolean startsWith(byte[] bytes, int at, byte[] text, int length) {
        for (int i = 0; i < length; i++) {
            if (bytes[at + i] != text[i]) {
                return false;
            }
        }
        return true;
    }
}
