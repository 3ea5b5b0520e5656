package dev.holdall.internal.logs;

import static dev.holdall.internal.text.Search.has;
import static dev.holdall.internal.text.Search.wordOf;

import dev.holdall.internal.text.Marks;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.PlainLines;
import dev.holdall.internal.text.TimeMatcher;
import dev.holdall.internal.text.TimeShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The messages of one block. The usual line is whole, and has ASCII without escapes. It is compared by words, and takes a
 * row of {@link Marks}. Any other is left to {@link ContainerLine}, which defines what a line means.
 */
final class ContainerLines {
    // The slots of the marks, and the length of their rows.
    static final int TIME = 0;
    static final int STREAM = 1;
    static final int MESSAGE = 2;
    static final int ROW = Marks.width(3);

    /** @param row the index in {@link #rows} of the usual line that follows it */
    record Other(int row, ContainerLine line) {}

    private static final long CRI_STDOUT = wordOf("stdout F");
    private static final long CRI_STDERR = wordOf("stderr F");

    // What Docker writes around the message and the time, when it adds no attributes.
    private static final long BEFORE_MESSAGE = wordOf("{\"log\":\"");
    private static final long AFTER_MESSAGE = wordOf("\\n\",\"str");
    private static final long BEFORE_STREAM = wordOf("eam\":\"st");
    private static final long DOCKER_STDOUT = wordOf("dout\",\"t");
    private static final long DOCKER_STDERR = wordOf("derr\",\"t");
    private static final long BEFORE_TIME = wordOf("ime\":\"");
    private static final long AFTER_TIME = wordOf("\"}\n");

    final TimeMatcher time = new TimeMatcher(TimeShape.ISO);
    final List<Other> others = new ArrayList<>();
    private final PlainLines lines = new PlainLines();
    int[] rows = new int[16 * ROW];

    /** The index in {@link #rows} after the last row. */
    int size;

    /**
     * Adds the usual lines from {@code from} on, and gives where the first other one begins.
     *
     * @param streams a bit for each stream whose lines are wanted
     */
    int addUsual(byte[] bytes, int from, int length, int streams, int maxLineBytes) {
        int at = from;
        while (at < length && bytes[at] == '{') {
            int end = docker(bytes, at, streams);
            if (end < 0 || end - at > maxLineBytes) {
                return at;
            }
            size += ROW;
            at = end + 1;
        }
        while (at < length) {
            int count = lines.find(bytes, at, at + Math.min(maxLineBytes, length - at));
            int taken = 0;
            while (taken < count && cri(bytes, lines.starts[taken], lines.ends[taken], streams)) {
                size += ROW;
                taken++;
            }
            lines.took(taken);
            at = taken == 0 ? at : lines.ends[taken - 1] + 1;
            if (taken < count || count == 0) {
                break;
            }
        }
        return at;
    }

    void add(ContainerLine line) {
        others.add(new Other(size, line));
    }

    void clear() {
        size = 0;
        others.clear();
    }

    /** Fills the next row, and tells whether it counts. */
    private boolean cri(byte[] bytes, int from, int end, int streams) {
        int timeTo = time.end(bytes, from);
        long tag = timeTo < 0 ? 0 : Bytes.word(bytes, timeTo + 1);
        int stream = streamOf(tag >>> 40);
        if (tag != CRI_STDOUT + stream * (CRI_STDERR - CRI_STDOUT) || bytes[timeTo] != ' ' || bytes[timeTo + 9] != ' ') {
            return false;
        }
        fill(from, end, from, timeTo, stream, timeTo + 10, end);
        return bytes[end] == '\n' && (streams >>> stream & 1) != 0;
    }

    /** Fills the next row and gives the line's end, or -1. */
    private int docker(byte[] bytes, int from, int streams) {
        if (Bytes.word(bytes, from) != BEFORE_MESSAGE) {
            return -1;
        }
        int at = Bytes.plainEnd(bytes, from + 8);
        long tag = Bytes.word(bytes, at + 16);
        int stream = streamOf(tag >>> 24);
        if (Bytes.word(bytes, at) != AFTER_MESSAGE
                || Bytes.word(bytes, at + 8) != BEFORE_STREAM
                || tag != DOCKER_STDOUT + stream * (DOCKER_STDERR - DOCKER_STDOUT)
                || !has(bytes, at + 24, BEFORE_TIME, 6)) {
            return -1;
        }
        int timeTo = time.end(bytes, at + 30);
        fill(from, timeTo + 2, at + 30, timeTo, stream, from + 8, at);
        return timeTo >= 0 && has(bytes, timeTo, AFTER_TIME, 3) && (streams >>> stream & 1) != 0 ? timeTo + 2 : -1;
    }

    /** Tells the last letters of stdout and stderr apart without a branch, which would often be guessed wrong. */
    private static int streamOf(long lastLetter) {
        return (int) lastLetter >>> 1 & 1;
    }

    private void fill(int start, int end, int timeFrom, int timeTo, int stream, int messageFrom, int messageTo) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
        }
        int[] marks = rows;
        int row = size;
        marks[row + 7] = end;
        marks[row] = timeFrom;
        marks[row + 1] = timeTo;
        marks[row + 2] = Marks.REPLACED;
        marks[row + 3] = stream;
        marks[row + 4] = messageFrom;
        marks[row + 5] = messageTo;
        marks[row + 6] = start;
    }
}
