package dev.holdall.internal.accesslog;

import static dev.holdall.internal.bytes.Bytes.word;
import static dev.holdall.internal.text.Search.wordOf;

import dev.holdall.internal.text.Marks;
import java.util.Arrays;

/** Takes a request such as {@code GET /index.html HTTP/1.1} apart. A server logs whatever it was sent, junk included. */
final class RequestLine {
    private static final long HTTP_1_1 = wordOf("HTTP/1.1");
    private static final int GET = (int) wordOf("GET ");

    private RequestLine() {}

    /** Puts where the method, path and protocol begin and end into six {@code marks} from {@code first} on. */
    static void split(byte[] bytes, int from, int to, int[] marks, int first) {
        int space = from == Marks.ABSENT ? to : methodEnd(bytes, from, to);
        int path = space + 1;
        int protocol = path < to ? protocolStart(bytes, path, to) : to;
        // The oldest clients name no protocol.
        if (path >= to || space == from || bytes[space] != ' ' || (protocol == to && bytes[path] != '/')) {
            Arrays.fill(marks, first, first + 6, Marks.ABSENT);
            return;
        }
        marks[first] = from;
        marks[first + 1] = space;
        marks[first + 2] = path;
        marks[first + 3] = protocol == to ? to : protocol - 1;
        marks[first + 4] = protocol == to ? Marks.ABSENT : protocol;
        marks[first + 5] = to;
    }

    private static int methodEnd(byte[] bytes, int from, int to) {
        if ((int) word(bytes, from) == GET) {
            return from + 3;
        }
        int at = from;
        while (at < to && (isLetter(bytes[at]) || (at > from && (bytes[at] == '-' || bytes[at] == '_')))) {
            at++;
        }
        return at;
    }

    /** Where a last word of letters, a slash and a version begins, or {@code to} if the path has none after it. */
    private static int protocolStart(byte[] bytes, int path, int to) {
        int at = to - Long.BYTES;
        if (at - 1 > path && word(bytes, at) == HTTP_1_1 && bytes[at - 1] == ' ') {
            return at;
        }
        at = to - 1;
        while (at > path && ((bytes[at] >= '0' && bytes[at] <= '9') || bytes[at] == '.')) {
            at--;
        }
        int slash = at--;
        while (at > path && isLetter(bytes[at])) {
            at--;
        }
        return at > path && bytes[at] == ' ' && at + 1 < slash && bytes[slash] == '/' && slash + 1 < to ? at + 1 : to;
    }

    private static boolean isLetter(byte b) {
        return (b | 0x20) >= 'a' && (b | 0x20) <= 'z';
    }
}
