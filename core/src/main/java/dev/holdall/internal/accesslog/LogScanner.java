package dev.holdall.internal.accesslog;

import static dev.holdall.internal.bytes.Bytes.HIGH_BITS;
import static dev.holdall.internal.bytes.Bytes.ONES;
import static dev.holdall.internal.bytes.Bytes.word;
import static dev.holdall.internal.text.Marks.ABSENT;
import static dev.holdall.internal.text.Search.digitsEnd;
import static dev.holdall.internal.text.Search.nonDigits;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.accesslog.LogField.Kind;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.Notation;
import dev.holdall.spi.format.Line;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * Checks every byte of an access log's line against its layout, and marks where the fields are. For one thread.
 *
 * <p>A field ends at the first byte of the fixed text after it. Only a decoded path is tried at more than one
 * length, and a bounded number of times, so time is linear.
 */
final class LogScanner {
    private static final int MAX_PATH_SPACES = 64;
    private static final byte[] HTTP = "HTTP/".getBytes(UTF_8);

    /** Where each slot begins and ends. One without a value holds a dash, or begins at {@code ABSENT}. */
    final int[] marks;

    final LogClock clock;

    /** Whether the line is all ASCII. */
    boolean ascii;

    private final LogLayout layout;
    private final byte[] prefix;
    private final Step[] steps;
    private final boolean startsAsCommon;
    private final boolean startsAsCombined;

    /** The decoded path, if a space ends it, or else -1. */
    private final int spacedPath;

    private final int protocol;

    /** Whether no layout has been given, so that a virtual host and unquoted addresses may be added to the usual one. */
    private final boolean usual;

    /** The slot of that host, which that of its port follows. */
    private final int virtualHost;

    /** Apache's query, which is empty or begins with a question mark, or else -1. */
    private final int markedQuery;

    LogScanner(LogLayout layout, Notation notation) {
        this.clock = new LogClock(notation);
        this.layout = layout;
        this.prefix = layout.literals().get(0).getBytes(UTF_8);
        this.steps = new Step[layout.fields().size()];
        int spaced = -1;
        for (int i = steps.length - 1; i >= 0; i--) {
            steps[i] = new Step(layout, i);
            spaced = i < steps.length - 1 && steps[i].kind == Kind.DECODED_PATH && steps[i].stop == ' ' ? i : spaced;
        }
        this.startsAsCommon = layout.startsAsUsual(UsualFields.COMMON);
        this.startsAsCombined = layout.startsAsUsual(UsualFields.COMBINED)
                && layout.literals().get(UsualFields.COMBINED).startsWith("\"");
        this.spacedPath = spaced;
        this.protocol = layout.field("protocol");
        this.markedQuery = spacedPath >= 0 && layout.isApache() ? layout.field("query") : -1;
        this.usual = layout.source().isEmpty();
        this.virtualHost = steps.length + LogLayout.REQUEST_PARTS.size();
        this.marks = new int[2 * (virtualHost + LogLayout.PREFIX_PARTS.size())];
    }

    /** A field and the text after it, prepared for comparing by words. */
    private static final class Step {
        final int index;
        final LogField field;
        final Kind kind;
        final byte[] after;
        final int length;
        final byte stop;
        final long stops;
        final int mayEndAfter;

        /** How many stops a time holds itself. */
        final int innerStops;

        /** For an address that a colon ends: that colon, and those between the numbers after it. Otherwise 0. */
        final int colonsAfter;

        final boolean mayHavePort;

        /** Whether a path follows with nothing between. */
        final boolean touchesPath;

        /** Whether the first stop ends the text, as it mostly does. */
        final boolean simple;

        /** The text after the field where it fits a word and the line goes on, and otherwise what nothing matches. */
        final long word;

        final long mask;

        /** Likewise for the text that a line may end with here, and an LF. */
        final long endWord;

        final long endMask;

        Step(LogLayout layout, int index) {
            String text = layout.literals().get(index + 1);
            this.index = index;
            this.field = layout.fields().get(index);
            this.kind = field.kind();
            this.after = text.getBytes(UTF_8);
            this.length = after.length;
            this.stop = length == 0 ? (byte) '\n' : after[0];
            this.stops = (stop < 0 ? '\n' : stop) * ONES;
            this.innerStops = field.countInTime(stop);
            this.colonsAfter = stop == ':' && field.isAddress() ? colonsAfter(layout, index) : 0;
            this.mayHavePort =
                    field.names().contains("http_host") || field.name().equals("upstream_addr");
            this.touchesPath = length == 0 && index < layout.fields().size() - 1;
            boolean spaced = stop == ' ' && (kind == Kind.USER || kind == Kind.LIST || kind == Kind.REQUEST);
            this.simple = !spaced && innerStops == 0 && colonsAfter == 0 && !touchesPath;
            int end = layout.endAfter(index);
            this.mayEndAfter = end < 0 ? end : text.substring(0, end).getBytes(UTF_8).length;
            boolean quick = length < Long.BYTES && index < layout.fields().size() - 1;
            this.mask = quick ? (1L << (8 * length)) - 1 : 0;
            this.word = quick ? word(Arrays.copyOf(after, Long.BYTES), 0) : 1;
            boolean ends = mayEndAfter >= 0 && mayEndAfter < Long.BYTES - 1;
            this.endMask = ends ? (1L << (8 * mayEndAfter + 8)) - 1 : 0;
            this.endWord =
                    ends ? word(Arrays.copyOf((text.substring(0, end) + '\n').getBytes(UTF_8), Long.BYTES), 0) : 1;
        }

        private static int colonsAfter(LogLayout layout, int index) {
            int next = index + 1;
            while (next < layout.fields().size()
                    && layout.literals().get(next).equals(":")
                    && layout.fields().get(next).isNumber()
                    && layout.literals().get(next + 1).startsWith(":")) {
                next++;
            }
            return next - index;
        }
    }

    /** Throws {@link IllegalArgumentException} with the reason if the line is bad. */
    void scan(Line line) {
        if (spacedPath < 0) {
            clearVirtualHost();
            scanOnce(line, line.start());
            return;
        }
        marks[2 * spacedPath] = ABSENT;
        try {
            scanOnce(line, line.start());
            requireMarkedQuery(line.bytes());
        } catch (IllegalArgumentException fault) {
            if (marks[2 * spacedPath] == ABSENT || !scanLongerPath(line)) {
                throw fault;
            }
        }
    }

    void clearVirtualHost() {
        marks[2 * virtualHost] = ABSENT;
        marks[2 * virtualHost + 2] = ABSENT;
    }

    /** Gives the path one more word at a time, until the rest of the line fits. */
    private boolean scanLongerPath(Line line) {
        byte[] bytes = line.bytes();
        int start = marks[2 * spacedPath];
        int end = marks[2 * spacedPath + 1];
        for (int spaces = 0; spaces < MAX_PATH_SPACES && bytes[start] == '/' && bytes[end] == ' '; spaces++) {
            end = textEnd(steps[spacedPath], bytes, end + 1);
            marks[2 * spacedPath + 1] = end;
            try {
                scanFrom(line, spacedPath + 1, pass(line, spacedPath, start, end));
                requireMarkedQuery(bytes);
                // Otherwise a line with a field too many would fit, with its protocol in the path.
                if (protocol < spacedPath || startsWith(bytes, marks[2 * protocol], HTTP, HTTP.length)) {
                    return true;
                }
            } catch (IllegalArgumentException stillTooShort) {
                // The caller reports what was wrong with the shortest.
            }
        }
        return false;
    }

    private void requireMarkedQuery(byte[] bytes) {
        if (markedQuery > spacedPath) {
            int start = marks[2 * markedQuery];
            if (marks[2 * markedQuery + 1] > start && bytes[start] != '?' && bytes[start] != '-') {
                throw bad("the query does not begin with ?");
            }
        }
    }

    private void scanOnce(Line line, int start) {
        byte[] bytes = line.bytes();
        ascii = true;
        int size = startsAsCommon ? UsualFields.common(bytes, start, marks, clock) : UsualFields.DECLINED;
        if (size == UsualFields.DECLINED) {
            if (usual && start == line.start() && scanAfterAddresses(line)) {
                return;
            } else if (!startsWith(bytes, start, prefix, prefix.length)) {
                throw bad("it does not begin with " + layout.literals().get(0));
            }
            scanFrom(line, 0, start + prefix.length);
            return;
        }
        int agent = startsAsCombined ? UsualFields.combined(bytes, size, marks) : UsualFields.DECLINED;
        int last = (agent == UsualFields.DECLINED ? UsualFields.COMMON : UsualFields.COMBINED) - 1;
        int end = marks[2 * last + 1];
        Step step = steps[last];
        if ((word(bytes, end) & step.endMask) == step.endWord) {
            endAfter(line, last, end + step.mayEndAfter);
            return;
        }
        int next = pass(line, last, marks[2 * last], end);
        if (next >= 0) {
            scanFrom(line, last + 1, next);
        }
    }

    /** Marks a line that has the common or the combined format and no more, and gives its end. Gives -1 for any other. */
    int scanUsual(byte[] bytes, int start) {
        int size = startsAsCommon && spacedPath < 0
                ? UsualFields.common(bytes, start, marks, clock)
                : UsualFields.DECLINED;
        if (size == UsualFields.DECLINED) {
            return -1;
        }
        int agent = startsAsCombined ? UsualFields.combined(bytes, size, marks) : UsualFields.DECLINED;
        int last = (agent == UsualFields.DECLINED ? UsualFields.COMMON : UsualFields.COMBINED) - 1;
        int end = marks[2 * last + 1];
        Step step = steps[last];
        if ((word(bytes, end) & step.endMask) != step.endWord) {
            return -1;
        }
        for (int later = last + 1; later < steps.length; later++) {
            marks[2 * later] = ABSENT;
        }
        return end + step.mayEndAfter;
    }

    /** Scans a line that has a virtual host first, or a list of addresses as its host. False if it has neither. */
    private boolean scanAfterAddresses(Line line) {
        byte[] bytes = line.bytes();
        int colon = AddressLists.virtualHostColon(bytes, line.start());
        int first = colon < 0 ? line.start() : AddressLists.tokenEnd(bytes, colon) + 1;
        int last = AddressLists.lastStart(bytes, first);
        if (last == line.start()) {
            return false;
        }
        scanOnce(line, last);
        if (colon >= 0) {
            mark(virtualHost, line.start(), colon);
            mark(virtualHost + 1, colon + 1, first - 1);
        }
        if (last > first) {
            if (marks[2 * UsualFields.COMBINED] == ABSENT) {
                mark(UsualFields.COMBINED, first, marks[1]);
            }
            mark(0, first, AddressLists.addressEnd(bytes, first));
        }
        return true;
    }

    private void mark(int slot, int from, int to) {
        marks[2 * slot] = from;
        marks[2 * slot + 1] = to;
    }

    private void scanFrom(Line line, int firstField, int from) {
        byte[] bytes = line.bytes();
        for (int i = firstField, at = from; at >= 0; i++) {
            Step step = steps[i];
            long first = word(bytes, at);
            boolean dash = (byte) first == '-' && ((first >>> 8) & step.mask) == step.word;
            int end = dash ? at + 1 : fieldEnd(step, bytes, at, first);
            marks[2 * i] = at;
            marks[2 * i + 1] = end;
            at = end > at && (word(bytes, end) & step.mask) == step.word ? end + step.length : pass(line, i, at, end);
        }
        if (!ascii) {
            Bytes.text(bytes, line.start(), line.end());
        }
    }

    private void endAfter(Line line, int lastField, int end) {
        line.endsAt(end);
        for (int later = lastField + 1; later < steps.length; later++) {
            marks[2 * later] = ABSENT;
        }
    }

    private int fieldEnd(Step step, byte[] bytes, int at, long first) {
        Kind kind = step.kind;
        if (kind == Kind.TIME) {
            return clock.isTime(bytes, at) ? at + LogClock.LENGTH : otherTimeEnd(step, bytes, at);
        }
        if (kind == Kind.STATUS) {
            return (int) nonDigits(first) == 0x8000_0000 ? at + 3 : at;
        }
        if (kind == Kind.WHOLE || kind == Kind.DECIMAL) {
            int end = digitsEnd(bytes, at);
            return kind == Kind.DECIMAL && end > at && bytes[end] == '.' && isDigit(bytes[end + 1])
                    ? digitsEnd(bytes, end + 1)
                    : end;
        }
        int end = textEnd(step, bytes, at);
        return step.simple ? end : otherEnd(step, bytes, at, end);
    }

    /** Where a field ends that may hold its own stop, or has none. */
    private int otherEnd(Step step, byte[] bytes, int from, int firstStop) {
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
    private static int addressEnd(Step step, byte[] bytes, int from, int firstColon) {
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
    private int textEnd(Step step, byte[] bytes, int from) {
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
    private int pastInnerSpaces(Step step, byte[] bytes, int from, int firstSpace) {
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

    private int otherTimeEnd(Step step, byte[] bytes, int at) {
        int end = textEnd(step, bytes, at);
        try {
            clock.parse(bytes, at, end);
            return end;
        } catch (IllegalArgumentException noTime) {
            return at;
        }
    }

    /** Passes whatever follows a field, the line's end included. Gives the next field's start, or -1. */
    private int pass(Line line, int index, int start, int foundEnd) {
        byte[] bytes = line.bytes();
        Step step = steps[index];
        int end = foundEnd;
        if (bytes[start] == '-' && end <= start + 1) {
            end = start + 1;
            marks[2 * index + 1] = end;
        } else if (end == start && !mayBeEmpty(step)) {
            throw mismatch(line, step, start, end);
        }
        if (step.mayEndAfter >= 0 && startsWith(bytes, end, step.after, step.mayEndAfter)) {
            int rest = end + step.mayEndAfter;
            while (bytes[rest] == ' ' || bytes[rest] == '\t') {
                rest++;
            }
            if (bytes[rest] == '\n' || bytes[rest] == '\r') {
                endAfter(line, index, rest);
                return -1;
            }
        }
        if (index == steps.length - 1 || !startsWith(bytes, end, step.after, step.length)) {
            boolean afterAgent =
                    usual && index == UsualFields.COMBINED - 1 && bytes[end] == '"' && bytes[end + 1] == ' ';
            int list = afterAgent ? AddressLists.listEnd(bytes, end + 2) : -1;
            if (list >= 0 && (bytes[list] == '\n' || bytes[list] == '\r')) {
                mark(UsualFields.COMBINED, end + 2, list);
                line.endsAt(list);
                return -1;
            }
            throw mismatch(line, step, start, end);
        }
        return end + step.length;
    }

    private static boolean mayBeEmpty(Step step) {
        return switch (step.kind) {
            case QUERY -> true;
            case TEXT, DECODED_PATH, USER, LIST, REQUEST -> step.stop != ' ' && step.length > 0;
            case TIME, STATUS, WHOLE, DECIMAL -> false;
        };
    }

    private IllegalArgumentException mismatch(Line line, Step step, int start, int end) {
        String name = step.field.name();
        byte[] bytes = line.bytes();
        if (end >= line.end()) {
            return bad("it ends at the " + name);
        }
        String where = " at byte " + (end - line.start() + 1);
        if (bytes[end] >= 0 && bytes[end] < ' ' && bytes[end] != '\t') {
            return bad("a control character" + where);
        }
        return bad(end == start ? "no valid " + name + where : "unexpected text after the " + name + where);
    }

    private IllegalArgumentException bad(String fault) {
        return new IllegalArgumentException(
                layout.source().isEmpty()
                        ? "not in the common or combined format: " + fault + ". For another layout, use format(...)"
                        : "not in the given format: " + fault);
    }

    /** No fixed text holds a line end, so this stops within the line. */
    private static boolean startsWith(byte[] bytes, int at, byte[] text, int length) {
        for (int i = 0; i < length; i++) {
            if (bytes[at + i] != text[i]) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }
}
