package dev.holdall.internal.accesslog;

import static dev.holdall.internal.accesslog.FieldEnds.startsWith;
import static dev.holdall.internal.bytes.Bytes.word;
import static dev.holdall.internal.text.Marks.ABSENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.accesslog.LogField.Kind;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.Notation;
import dev.holdall.spi.format.Line;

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

    private final LogLayout layout;
    private final byte[] prefix;
    private final LogStep[] steps;
    private final FieldEnds ends;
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
        this.steps = new LogStep[layout.fields().size()];
        int spaced = -1;
        for (int i = steps.length - 1; i >= 0; i--) {
            steps[i] = new LogStep(layout, i);
            spaced = i < steps.length - 1 && steps[i].kind == Kind.DECODED_PATH && steps[i].stop == ' ' ? i : spaced;
        }
        this.ends = new FieldEnds(steps, clock);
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

    /** Whether the last line is all ASCII. */
    boolean isAscii() {
        return ends.ascii;
    }

    private void clearVirtualHost() {
        marks[2 * virtualHost] = ABSENT;
        marks[2 * virtualHost + 2] = ABSENT;
    }

    /** Gives the path one more word at a time, until the rest of the line fits. */
    private boolean scanLongerPath(Line line) {
        byte[] bytes = line.bytes();
        int start = marks[2 * spacedPath];
        int end = marks[2 * spacedPath + 1];
        for (int spaces = 0; spaces < MAX_PATH_SPACES && bytes[start] == '/' && bytes[end] == ' '; spaces++) {
            end = ends.textEnd(steps[spacedPath], bytes, end + 1);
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
        ends.ascii = true;
        int size = startsAsCommon ? UsualFields.common(bytes, start, marks, clock) : UsualFields.DECLINED;
        if (size != UsualFields.DECLINED) {
            int last =
                    lastUsualField(startsAsCombined ? UsualFields.combined(bytes, size, marks) : UsualFields.DECLINED);
            int next = pass(line, last, marks[2 * last], marks[2 * last + 1]);
            if (next >= 0) {
                scanFrom(line, last + 1, next);
            }
        } else if (!(usual && start == line.start() && scanAfterAddresses(line))) {
            if (!startsWith(bytes, start, prefix, prefix.length)) {
                throw bad("it does not begin with " + layout.literals().get(0));
            }
            scanFrom(line, 0, start + prefix.length);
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
        int last = lastUsualField(startsAsCombined ? UsualFields.combined(bytes, size, marks) : UsualFields.DECLINED);
        int end = marks[2 * last + 1];
        LogStep step = steps[last];
        if ((word(bytes, end) & step.endMask) != step.endWord) {
            return -1;
        }
        ends.ascii = true;
        clearVirtualHost();
        clearAfter(last);
        return end + step.mayEndAfter;
    }

    private static int lastUsualField(int agentEnd) {
        return (agentEnd == UsualFields.DECLINED ? UsualFields.COMMON : UsualFields.COMBINED) - 1;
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
            LogStep step = steps[i];
            long first = word(bytes, at);
            boolean dash = (byte) first == '-' && ((first >>> 8) & step.mask) == step.word;
            int end = dash ? at + 1 : ends.fieldEnd(step, bytes, at, first);
            marks[2 * i] = at;
            marks[2 * i + 1] = end;
            at = end > at && (word(bytes, end) & step.mask) == step.word ? end + step.length : pass(line, i, at, end);
        }
        if (!ends.ascii) {
            Bytes.text(bytes, line.start(), line.end());
        }
    }

    private void clearAfter(int lastField) {
        for (int later = lastField + 1; later < steps.length; later++) {
            marks[2 * later] = ABSENT;
        }
    }

    /** Passes whatever follows a field, the line's end included. Gives the next field's start, or -1. */
    private int pass(Line line, int index, int start, int foundEnd) {
        byte[] bytes = line.bytes();
        LogStep step = steps[index];
        int end = foundEnd;
        if (bytes[start] == '-' && end <= start + 1) {
            end = start + 1;
            marks[2 * index + 1] = end;
        } else if (end == start && !step.mayBeEmpty()) {
            throw mismatch(line, step, start, end);
        }
        if (step.mayEndAfter >= 0 && startsWith(bytes, end, step.after, step.mayEndAfter)) {
            int rest = end + step.mayEndAfter;
            while (bytes[rest] == ' ' || bytes[rest] == '\t') {
                rest++;
            }
            if (bytes[rest] == '\n' || bytes[rest] == '\r') {
                line.endsAt(rest);
                clearAfter(index);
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

    private IllegalArgumentException mismatch(Line line, LogStep step, int start, int end) {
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
}
