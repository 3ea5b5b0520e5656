package dev.holdall.json.internal.read;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.Holes;
import dev.holdall.json.internal.scan.Tokens;
import dev.holdall.spi.format.Framing;
import java.io.Serializable;
import java.util.BitSet;

/**
 * Finds the records in a run of JSON values, by quotes and brackets alone. An array or object may span lines, and may
 * share a line with the next. Any other value takes a line.
 *
 * <p>Some pairs of neighbouring tokens occur inside no value, such as a closing brace and then an opening one. A record
 * begins at such a {@linkplain #isCut cut} whatever came before, so a file is divided there without reading it from its
 * start. A broken record never reaches beyond a cut, which makes the records the same however a file is divided.
 */
record RecordBounds(int maxDepth, boolean comments) implements Framing, Serializable {
    // How many bytes before and after a position decide whether it is a cut.
    static final int BEFORE_CUT = 16;
    static final int AFTER_CUT = 16;

    // In place of an end: the text cannot be JSON, or it goes on beyond the limit.
    private static final int BROKEN = -1;
    private static final int OPEN = -2;

    /** RFC 7464 and {@code jq --seq} put it before each value. */
    private static final byte RECORD_SEPARATOR = 0x1E;

    /** Whether a record begins at {@code at} for certain. A comment can hold anything, so they rule cuts out. */
    boolean isCut(byte[] bytes, int at, int limit) {
        if (comments || at == 0) {
            return false;
        }
        byte first = bytes[at];
        if (isLineEnd(bytes[at - 1])) {
            if (first > ' ') {
                return !isAny(first, "]},:/#") && !isAny(tokenBefore(bytes, at), "[{,: ");
            }
            // The indentation stays with its record, as it tells where a broken one ends.
            int seen = Math.min(limit, at + AFTER_CUT);
            return opensObject(bytes, skipIndent(bytes, at, seen), seen) && tokenBefore(bytes, at) == '}';
        } else if (bytes[at - 1] == 0) {
            return Holes.precede(bytes, at);
        }
        return opensObject(bytes, at, limit)
                && (bytes[at - 1] == '}' || (at > 1 && bytes[at - 1] == ' ' && bytes[at - 2] == '}'));
    }

    /** Not so the same bytes within a string, which their quote would end: no letter follows a string. */
    private static boolean opensObject(byte[] bytes, int at, int limit) {
        return at + 2 < limit && bytes[at] == '{' && bytes[at + 1] == '"' && startsName(bytes[at + 2]);
    }

    /** The last byte of the token that ends shortly before {@code at}, or a space. */
    private static byte tokenBefore(byte[] bytes, int at) {
        for (int i = at - 1; i >= Math.max(0, at - BEFORE_CUT); i--) {
            if (!isSpace(bytes[i])) {
                return bytes[i];
            }
        }
        return ' ';
    }

    @Override
    public int lastBoundary(byte[] bytes, int length) {
        if (Holes.precede(bytes, length)) {
            return length;
        }
        int boundary = lastCandidate(bytes, length);
        while (boundary > 0 && !isCut(bytes, boundary, length)) {
            boundary = lastCandidate(bytes, boundary);
        }
        for (int at = boundary; ; ) {
            int lastEnd = at;
            for (int next; at < length && (next = fillerEnd(bytes, at, length)) > at; at = next) {
                // A CR at the very end may be half of a CR LF.
                boundary = bytes[at] == '\n' || (bytes[at] == '\r' && at + 1 < length) ? at + 1 : boundary;
            }
            if (at == length) {
                return boundary;
            }
            boundary = Tokens.isOpener(bytes[at]) && boundary < lastEnd ? at : boundary;
            int comment = commentEnd(bytes, at, length);
            int end = comment != at ? comment : certainEnd(bytes, at, length);
            if (end == OPEN) {
                return boundary;
            }
            at = end;
        }
    }

    /** The last position before {@code limit} that may be a cut, or 0. */
    private static int lastCandidate(byte[] bytes, int limit) {
        int at = Math.max(0, limit - 1);
        while (at > 0 && bytes[at] != '{' && (bytes[at - 1] & 0xFF) > '\r') {
            at--;
        }
        return at;
    }

    /** Like {@link #end}, where more text follows the limit. */
    private int certainEnd(byte[] bytes, int start, int limit) {
        int end = wholeEnd(bytes, start, limit);
        return end == BROKEN ? brokenEnd(bytes, start, limit) : end;
    }

    /** Where the next record begins, or the limit. */
    int skipBlank(byte[] bytes, int from, int limit) {
        int at = from;
        while (at < limit) {
            int next = fillerEnd(bytes, at, limit);
            next = next > at ? next : commentEnd(bytes, at, limit);
            if (next <= at) {
                break;
            }
            at = next;
        }
        return at;
    }

    /** The end of a space, a NUL, a record separator, or an appended file's byte order mark; or else {@code at}. */
    private static int fillerEnd(byte[] bytes, int at, int limit) {
        byte b = bytes[at];
        if (b > ' ') {
            return at;
        }
        return isSpace(b) || b == 0 || b == RECORD_SEPARATOR ? at + 1 : Holes.markEnd(bytes, at, limit);
    }

    /** The end of the record at {@code start}, be it good or broken. */
    int end(byte[] bytes, int start, int limit) {
        int end = wholeEnd(bytes, start, limit);
        return end >= 0 ? end : endIfBroken(bytes, start, limit);
    }

    /** The end of the record at {@code start}, given that it is no JSON. */
    int endIfBroken(byte[] bytes, int start, int limit) {
        int end = brokenEnd(bytes, start, limit);
        if (end == OPEN) {
            end = limit;
            while (end > start + 1 && isSpace(bytes[end - 1])) {
                end--;
            }
        }
        return end;
    }

    /**
     * Where a whole object begins that was written straight after the broken one at {@code start} had been cut off, or else
     * {@code end}. It counts only in a place where it cannot be a value of the broken one.
     */
    int cutOffEnd(byte[] bytes, int start, int end) {
        BitSet inArray = new BitSet();
        int depth = 0;
        byte last = ':';
        for (int at = start; bytes[start] == '{' && at >= 0 && at < end && depth >= 0 && !isLineEnd(bytes[at]); ) {
            byte b = bytes[at];
            int next = b == '"' ? stringEnd(bytes, at + 1, end) : at + 1;
            // Within a string, the next object's first quote ends that string.
            int object = b == '"' ? next - 2 : at;
            boolean takesValue = b != '"' && (last == ':' || last == '[' || (last == ',' && inArray.get(depth)));
            if (object >= at && !takesValue && opensObject(bytes, object, end)) {
                int closed = closingEnd(bytes, object, end);
                return closed >= 0 && skipIndent(bytes, closed, end) == end ? object : end;
            } else if (Tokens.isOpener(b)) {
                inArray.set(++depth, b == '[');
            }
            depth -= Tokens.isCloser(b) ? 1 : 0;
            last = isSpace(b) ? last : b;
            at = next;
        }
        return end;
    }

    /** The end of an array or object, unless something other than the next such record follows it on its line. */
    private int wholeEnd(byte[] bytes, int start, int limit) {
        int end = Tokens.isOpener(bytes[start]) ? closingEnd(bytes, start, limit) : BROKEN;
        if (end < 0) {
            return end;
        }
        int next = skipIndent(bytes, end, limit);
        boolean alone = next == limit || fillerEnd(bytes, next, limit) > next;
        // A log line may well begin with "[7] [".
        return alone
                        || (bytes[next] == bytes[start] && (bytes[next] == '{' || next == end))
                        || commentEnd(bytes, next, limit) != next
                ? end
                : BROKEN;
    }

    /** The position after the bracket that closes the one at {@code start}, or a negative number. */
    int closingEnd(byte[] bytes, int start, int limit) {
        int depth = 0;
        byte last = ',';
        for (int at = start; at < limit; ) {
            byte b = bytes[at];
            if (b == '"') {
                at = stringEnd(bytes, at + 1, limit);
            } else if (isSpace(b)) {
                at++;
                continue;
            } else if (Tokens.isOpener(b)) {
                // Without these, each of many broken lines would be followed to the end of the block.
                boolean misplaced = last != ':' && last != ',' && last != '[';
                at = misplaced || depth++ > maxDepth ? BROKEN : at + 1;
            } else if (Tokens.isCloser(b) && --depth == 0) {
                return at + 1;
            } else if (commentEnd(bytes, at, limit) != at) {
                at = commentEnd(bytes, at, limit);
                b = last;
            } else {
                at = b == 0 ? BROKEN : at + 1;
            }
            if (at < 0) {
                return at;
            }
            last = b;
        }
        return OPEN;
    }

    /** The position after the closing quote, given the one after the opening quote, or a negative number. */
    static int stringEnd(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at++) {
            if (at + Long.BYTES <= limit) {
                long word = Bytes.word(bytes, at);
                long controls = (word - ('\r' + 1) * Bytes.ONES) & ~word & Bytes.HIGH_BITS;
                long stops = controls | Bytes.matches(word, '"') | Bytes.matches(word, '\\');
                at += Math.min(Long.BYTES - 1, Long.numberOfTrailingZeros(stops) >>> 3);
            }
            byte b = bytes[at];
            if (b == '"') {
                return at + 1;
            } else if (isLineEnd(b) || b == 0) {
                return BROKEN;
            } else if (b == '\\' && at + 1 < limit && bytes[at + 1] > ' ') {
                at++;
            }
        }
        return OPEN;
    }

    /**
     * A broken record takes its line. If that opens a value which is laid out over several, it also takes the lines that
     * are indented further or that close it.
     */
    private int brokenEnd(byte[] bytes, int start, int limit) {
        int end = lineEnd(bytes, start, limit);
        if (end == OPEN || !isLineEnd(bytes[end])) {
            return end;
        }
        byte last = tokenBefore(bytes, end);
        if (!Tokens.isOpener(last) && last != ',') {
            return end;
        }
        int indent = indentOf(bytes, start);
        for (boolean second = true; end != OPEN && isLineEnd(bytes[end]); second = false) {
            int next = end;
            while (next < limit && isSpace(bytes[next])) {
                next++;
            }
            if (next == limit) {
                return OPEN;
            }
            int nextIndent = indentOf(bytes, next);
            boolean continues = nextIndent > indent || isAny(bytes[next], "]},/#");
            if (!continues || isCut(bytes, next - nextIndent, limit) || (second && last == ',' && bytes[next] != '"')) {
                break;
            }
            end = lineEnd(bytes, next, limit);
        }
        return end;
    }

    /** The next line end, hole or cut. */
    private int lineEnd(byte[] bytes, int start, int limit) {
        for (int at = start + 1; at < limit; at++) {
            byte b = bytes[at];
            if (isLineEnd(b)
                    || (b == '{' && isCut(bytes, at, limit))
                    || (b == 0 && at + Holes.MIN_LENGTH <= limit && Holes.precede(bytes, at + Holes.MIN_LENGTH))) {
                return at;
            }
        }
        return OPEN;
    }

    /** The end of the comment or Markdown fence at {@code at}: {@code at} if there is none, or negative if it is open. */
    int commentEnd(byte[] bytes, int at, int limit) {
        return comments ? scanComment(bytes, at, limit) : at;
    }

    /** Apart from {@link #commentEnd}, so that the JIT inlines that. */
    private static int scanComment(byte[] bytes, int at, int limit) {
        byte second = at + 1 < limit ? bytes[at + 1] : 0;
        int end = at;
        if (bytes[at] == '/' && second == '*') {
            end += "/**/".length();
            while (end <= limit && (bytes[end - 2] != '*' || bytes[end - 1] != '/')) {
                end++;
            }
            return end <= limit ? end : OPEN;
        } else if (bytes[at] == '#'
                || (bytes[at] == '/' && second == '/')
                || (bytes[at] == '`' && (at == 0 || isLineEnd(bytes[at - 1])))) {
            while (end < limit && !isLineEnd(bytes[end])) {
                end++;
            }
        }
        return end;
    }

    /** The spaces and tabs before a token, if they are all that is before it on its line. */
    private static int indentOf(byte[] bytes, int token) {
        int at = token;
        while (at > 0 && (bytes[at - 1] == ' ' || bytes[at - 1] == '\t')) {
            at--;
        }
        return at == 0 || isLineEnd(bytes[at - 1]) ? token - at : 0;
    }

    private static int skipIndent(byte[] bytes, int from, int limit) {
        int at = from;
        while (at < limit && (bytes[at] == ' ' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    private static boolean startsName(byte b) {
        return ((b | 0x20) >= 'a' && (b | 0x20) <= 'z') || isAny(b, "_@$");
    }

    private static boolean isAny(byte b, String characters) {
        return characters.indexOf(b) >= 0;
    }

    static boolean isLineEnd(byte b) {
        return b == '\n' || b == '\r';
    }

    static boolean isSpace(byte b) {
        return b == ' ' || b == '\t' || isLineEnd(b);
    }
}
