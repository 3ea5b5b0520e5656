package dev.holdall.internal.logs;

import static dev.holdall.internal.text.Search.has;
import static dev.holdall.internal.text.Search.wordOf;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.Holes;
import dev.holdall.internal.text.Escapes;
import dev.holdall.internal.text.Search;
import dev.holdall.internal.text.TimeMatcher;
import dev.holdall.internal.text.TimeShape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One line of a container's log, in the form of CRI or of Docker's json-file driver. It ends at an LF: a CR is part of
 * what the container wrote.
 */
final class ContainerLine {
    static final int STDOUT = 0;
    static final int STDERR = 1;

    private static final long STDOUT_NAME = wordOf("stdout");
    private static final long STDERR_NAME = wordOf("stderr");
    private static final long LOG_KEY = wordOf("\"log\"");
    private static final long STREAM_KEY = wordOf("\"stream\"");
    private static final long TIME_KEY = wordOf("\"time\"");

    private static final int NONE = -1;

    // The line in its block.
    final int start;
    final int end;

    /** Holds the time and the message. It is the block's array, unless partial lines have been joined. */
    byte[] bytes;

    int timeFrom;
    int timeTo;
    int messageFrom;
    int messageTo;
    int stream;

    /** Whether the stream's next line goes on with this message. */
    boolean partial;

    /** Whether the message has JSON's escapes. */
    boolean escaped;

    boolean ascii = true;

    @Nullable
    IllegalArgumentException fault;

    private final TimeMatcher time;

    /** @param time for {@link TimeShape#ISO} */
    ContainerLine(byte[] block, int from, TimeMatcher time) {
        this.bytes = block;
        this.start = from;
        this.time = time;
        int stop = block[from] == '{' ? json() : cri();
        this.end = lineEnd(Math.max(from, stop));
        if (block[end] == 0) {
            fault = Holes.cutOff();
        } else if (stop != NONE && !(ascii && end == stop) && hidesAnother()) {
            fault = new IllegalArgumentException("its lines end in CR, and those of a container's log must end in LF");
        } else if (stop == NONE || end > stop + (block[stop] == '\r' ? 1 : 0)) {
            fault = new IllegalArgumentException(
                    "not a container's log line, such as 2024-01-01T00:00:00Z stdout F text"
                            + " or {\"log\":\"text\\n\",\"stream\":\"stdout\",\"time\":\"2024-01-01T00:00:00Z\"}");
        }
    }

    boolean isBlank() {
        int at = start;
        while (at < end && Character.isWhitespace(bytes[at])) {
            at++;
        }
        return at == end;
    }

    /** The message, without escapes. */
    byte[] message() {
        return escaped
                ? Backslashes.undo(bytes, messageFrom, messageTo)
                : Arrays.copyOfRange(bytes, messageFrom, messageTo);
    }

    /** Whether what follows a CR looks like the start of a line. */
    private boolean hidesAnother() {
        for (int at = Search.find(bytes, start, end, '\r'); at < end; at = Search.find(bytes, at + 1, end, '\r')) {
            int timeEnd = time.end(bytes, at + 1);
            if (timeEnd == TimeShape.NO_MATCH
                    ? bytes[start] == '{' && bytes[at + 1] == '{'
                    : streamAt(timeEnd + 1) != NONE) {
                return true;
            }
        }
        return false;
    }

    private int lineEnd(int from) {
        int at = bytes[from] == '\n' ? from : Holes.lineEnd(bytes, from);
        while (bytes[at] == '\r') {
            at = Holes.lineEnd(bytes, at + 1);
        }
        return at;
    }

    private int cri() {
        timeFrom = start;
        timeTo = time.end(bytes, start);
        int tag = timeTo + " stdout ".length();
        stream = timeTo == TimeShape.NO_MATCH ? NONE : streamAt(timeTo + 1);
        if (stream == NONE
                || bytes[timeTo] != ' '
                || bytes[tag - 1] != ' '
                || (bytes[tag] != 'F' && bytes[tag] != 'P')) {
            return NONE;
        }
        int stop = Bytes.printableEnd(bytes, tag);
        ascii = bytes[stop] == '\n';
        stop = ascii ? stop : lineEnd(stop);
        partial = bytes[tag] == 'P';
        messageTo = bytes[stop - 1] == '\r' ? stop - 1 : stop;
        // More tags may follow the first, after colons.
        int tagEnd = bytes[tag + 1] == ':' ? Search.find(bytes, tag, messageTo, ' ') : tag + 1;
        messageFrom = Math.min(tagEnd + 1, messageTo);
        return tagEnd == messageTo || bytes[tagEnd] == ' ' ? stop : NONE;
    }

    private int streamAt(int at) {
        return has(bytes, at, STDOUT_NAME, 6) ? STDOUT : has(bytes, at, STDERR_NAME, 6) ? STDERR : NONE;
    }

    /** Reads an object's members, and gives where it ends. */
    private int json() {
        timeFrom = NONE;
        messageFrom = NONE;
        stream = NONE;
        int at = start;
        do {
            at = member(pastSpaces(at + 1));
            if (at == NONE) {
                return NONE;
            }
            at = pastSpaces(at);
        } while (bytes[at] == ',');
        return bytes[at] == '}' && messageFrom != NONE && timeFrom != NONE && stream != NONE
                ? pastSpaces(at + 1)
                : NONE;
    }

    private int member(int key) {
        boolean isLog = has(bytes, key, LOG_KEY, 5);
        boolean isTime = has(bytes, key, TIME_KEY, 6);
        boolean isStream = has(bytes, key, STREAM_KEY, 8);
        int keyEnd = isLog ? key + 5 : isTime ? key + 6 : isStream ? key + 8 : stringEnd(key);
        if (keyEnd == NONE || bytes[keyEnd] != ':') {
            return NONE;
        }
        int value = pastSpaces(keyEnd + 1);
        if (isLog) {
            return log(value);
        }
        int valueEnd = bytes[value] == '{' ? attributesEnd(value) : stringEnd(value);
        if (isStream && valueEnd == value + 8) {
            stream = streamAt(value + 1);
        } else if (isTime && valueEnd != NONE && time.end(bytes, value + 1) == valueEnd - 1) {
            timeFrom = value + 1;
            timeTo = valueEnd - 1;
        }
        return valueEnd;
    }

    private int log(int quote) {
        int plain = bytes[quote] == '"' ? Bytes.plainEnd(bytes, quote + 1) : NONE;
        int past = plain == NONE ? NONE : pastQuote(plain);
        if (past != NONE) {
            messageFrom = quote + 1;
            messageTo = past - 1;
            partial = !endsInEscape('n');
            messageTo -= partial ? 0 : 2;
            messageTo -= !partial && endsInEscape('r') ? 2 : 0;
            escaped = plain < messageTo;
        }
        return past;
    }

    private boolean endsInEscape(char code) {
        return bytes[messageTo - 1] == code && Escapes.isEscaped(bytes, messageTo - 1);
    }

    /** Docker adds labels and variables as an object of strings. */
    private int attributesEnd(int brace) {
        int at = brace + 1;
        while (at != NONE && bytes[at] != '}') {
            at = bytes[at] == ':' || bytes[at] == ',' || bytes[at] == ' ' ? at + 1 : stringEnd(at);
        }
        return at == NONE ? NONE : at + 1;
    }

    private int stringEnd(int quote) {
        return bytes[quote] == '"' ? pastQuote(Bytes.plainEnd(bytes, quote + 1)) : NONE;
    }

    /** Goes on from where a string's plain text has ended, to just past its closing quote. */
    private int pastQuote(int from) {
        int at = from;
        while (bytes[at] != '"') {
            if (bytes[at] < 0) {
                ascii = false;
            } else if (bytes[at] != '\\' || bytes[++at] < ' ') {
                return NONE;
            }
            at = Bytes.plainEnd(bytes, at + 1);
        }
        return at + 1;
    }

    private int pastSpaces(int from) {
        int at = from;
        while (bytes[at] == ' ') {
            at++;
        }
        return at;
    }
}
