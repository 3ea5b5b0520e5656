package dev.holdall.internal.csv.scan;

import static dev.holdall.internal.csv.scan.Dialect.isLineEnd;

import dev.holdall.internal.bytes.Holes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into rows and fields. It counts every row's fields, but finds the bounds of only the wanted ones.
 *
 * <p>A regular row is read from a {@link Window}'s masks. Any other is read byte by byte, which defines the meaning.
 */
public final class RowScanner {
    /** What is wrong with a row's quotes. */
    public enum Fault {
        STRAY_QUOTE(
                "text follows a closing quote. Inside quotes, a quote is written twice. If a backslash comes before "
                        + "it instead, use escape('\\\\'); for a file that does not quote its fields, use noQuotes()"),
        /** There is no telling how many rows it has swallowed, so it cannot be skipped as one. */
        RUNAWAY_QUOTE("a quote opens in this row, and the next quote, on a later line, does not end the field. "
                + Fault.ADVICE),
        UNCLOSED_QUOTE("a quote opens in this row and never closes. " + Fault.ADVICE);

        private static final String ADVICE =
                "Close it, or use noQuotes(), or escape('\\\\') if backslashes escape quotes";

        public final String reason;

        Fault(String reason) {
            this.reason = reason;
        }
    }

    public final Dialect dialect;
    public byte[] bytes = {};

    public int start;

    /** The index of the line end. */
    public int end;

    public int fields;

    /** A wanted field lies between the indexes at its own number and at the next, without either. */
    public int[] bounds;

    public boolean hasEscapes;
    public boolean isAscii;

    @Nullable
    public Fault fault;

    private final Window window;
    private final int maxFields;

    /** The masks know no escape but the doubled quote. */
    private final boolean hasEscape;

    /** The numbers of the separators next to wanted fields, ascending from 0 for the first, and then one never reached. */
    private final int[] wanted;

    private int limit;
    private int next;

    /** A scanner that wants these fields, and finds the bounds of none from {@code maxFields} on. */
    public RowScanner(Dialect dialect, int[] wantedFields, int maxFields) {
        this.dialect = dialect;
        this.window = new Window(dialect);
        this.maxFields = maxFields;
        this.hasEscape = dialect.hasEscape();
        int last = -1;
        for (int field : wantedFields) {
            last = Math.max(last, field);
        }
        this.bounds = new int[last + 2];
        boolean[] borders = new boolean[last + 1];
        for (int field : wantedFields) {
            if (field >= 0) {
                borders[field] = true;
                borders[Math.max(0, field - 1)] = true;
            }
        }
        this.wanted = new int[last + 2];
        int count = 0;
        for (int separator = 0; separator <= last; separator++) {
            if (borders[separator]) {
                wanted[count++] = separator;
            }
        }
        wanted[count] = Integer.MAX_VALUE;
    }

    /** The text must be followed by an LF and, for {@link #next}, by a window's worth of bytes. */
    public void open(byte[] text, int from, int to) {
        bytes = text;
        next = from;
        limit = to;
        window.endAt(from);
    }

    /** Moves to the next row that has at least one byte. */
    public boolean next() {
        while (next < limit && (bytes[next] != 0 || skipHole())) {
            if (hasEscape || !scanByMasks()) {
                scanByBytes();
            }
            if (end > start) {
                return true;
            }
        }
        return false;
    }

    /** Moves to the next row, even an empty one, and finds the bounds of all its fields. */
    public boolean nextInFull() {
        if (next >= limit || (bytes[next] == 0 && !skipHole())) {
            return false;
        }
        scanByBytes();
        return true;
    }

    /** Passes over the NULs before a row, and tells whether text follows. */
    private boolean skipHole() {
        open(bytes, Holes.skip(bytes, next), limit);
        return next < limit;
    }

    /** If a hole has cut this row off, ends it there and has the next row begin after the hole. */
    public boolean endAtHole() {
        int hole = Holes.lineEnd(bytes, start);
        if (hole >= end || bytes[hole] != 0) {
            return false;
        }
        end = hole;
        open(bytes, hole, limit);
        return true;
    }

    /** Where the row after this one begins. */
    public int following() {
        return Math.min(next, limit);
    }

    private boolean scanByMasks() {
        Window masks = window;
        int[] found = bounds;
        int count = 0;
        int wantedSoFar = 0;
        long escapes = 0;
        long nonAscii = 0;
        while (true) {
            long inRow = masks.ends ^ (masks.ends - 1);
            if ((masks.irregular & inRow) != 0) {
                return false;
            }
            escapes |= masks.escapes & inRow;
            nonAscii |= masks.nonAscii & inRow;
            long separators = masks.separators & inRow;
            int after = count + Long.bitCount(separators);
            for (; wanted[wantedSoFar] < after; wantedSoFar++) {
                int separator = wanted[wantedSoFar];
                if (separator > count) {
                    separators = withoutLowest(separators, separator - count);
                }
                found[separator + 1] = masks.base + Long.numberOfTrailingZeros(separators);
                separators &= separators - 1;
                count = separator + 1;
            }
            count = after;
            if (masks.ends != 0) {
                int at = masks.base + Long.numberOfTrailingZeros(masks.ends);
                masks.ends &= ~inRow;
                masks.separators &= ~inRow;
                masks.escapes &= ~inRow;
                masks.nonAscii &= ~inRow;
                if (at > limit || !isLineEnd(bytes[at])) {
                    return false;
                }
                hasEscapes = escapes != 0;
                isAscii = nonAscii == 0;
                fault = null;
                endRow(at, count + 1);
                return true;
            }
            if (masks.base + Window.SIZE > limit) {
                return false;
            }
            masks.advance(bytes);
        }
    }

    private static long withoutLowest(long bits, int count) {
        long rest = bits;
        for (int left = count; left > 0; left--) {
            rest &= rest - 1;
        }
        return rest;
    }

    private void scanByBytes() {
        hasEscapes = false;
        isAscii = false;
        fault = null;
        int at = next;
        int count = 0;
        while (true) {
            at = skipSpaces(at);
            if (bytes[at] == dialect.quote()) {
                at = passQuoted(at);
            }
            while (bytes[at] != dialect.separator() && !isLineEnd(bytes[at])) {
                at++;
            }
            count++;
            if (count >= bounds.length && count <= maxFields) {
                bounds = Arrays.copyOf(bounds, 2 * count);
            }
            if (isLineEnd(bytes[at])) {
                break;
            }
            if (count < bounds.length) {
                bounds[count] = at;
            }
            at++;
        }
        endRow(at, count);
        next += bytes[at] == '\r' && bytes[at + 1] == '\n' ? 1 : 0;
        window.endAt(next);
    }

    /** The index after a quoted field and its padding. */
    private int passQuoted(int opening) {
        int at = dialect.nextMark(bytes, opening + 1, limit);
        while (at < limit && (bytes[at] != dialect.quote() || bytes[at + 1] == dialect.quote())) {
            hasEscapes = true;
            at = dialect.nextMark(bytes, Math.min(at + 2, limit), limit);
        }
        if (at == limit) {
            fault = Fault.UNCLOSED_QUOTE;
            return limit;
        }
        int after = at + 1;
        while (bytes[after] != 0 && dialect.isPadding(bytes[after])) {
            after++;
        }
        if (bytes[after] != dialect.separator() && !isLineEnd(bytes[after]) && fault != Fault.RUNAWAY_QUOTE) {
            fault = Fault.STRAY_QUOTE;
            for (int i = opening; i < at; i++) {
                fault = isLineEnd(bytes[i]) ? Fault.RUNAWAY_QUOTE : fault;
            }
        }
        return after;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (dialect.isPadding(bytes[at])) {
            at++;
        }
        return at;
    }

    private void endRow(int at, int count) {
        start = next;
        end = at;
        fields = count;
        bounds[0] = start - 1;
        if (count < bounds.length) {
            bounds[count] = at;
        }
        next = at + 1;
    }

    /** Whether the row holds nothing but separators and white space. */
    public boolean isBlank() {
        int at = start;
        while (at < end && (bytes[at] == dialect.separator() || bytes[at] == ' ' || bytes[at] == '\t')) {
            at++;
        }
        return at == end;
    }
}
