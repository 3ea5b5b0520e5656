package dev.holdall.internal.logs;

import static dev.holdall.internal.logs.ContainerLine.STDERR;
import static dev.holdall.internal.logs.ContainerLine.STDOUT;
import static dev.holdall.internal.text.Search.has;
import static dev.holdall.internal.text.Search.wordOf;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.LineEnds;
import dev.holdall.internal.text.TimeMatcher;
import dev.holdall.internal.text.TimeShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The messages of one block. The usual line is whole, and has ASCII without escapes. It is compared by words, and takes a
 * row of numbers. Any other is left to {@link ContainerLine}, which defines what a line means.
 */
final class ContainerLines {
    // What a row holds.
    static final int START = 0;
    static final int STREAM = 1;
    static final int TIME_FROM = 2;
    static final int TIME_TO = 3;
    static final int MESSAGE_FROM = 4;
    static final int MESSAGE_TO = 5;
    static final int ROW = 6;

    /** The stream in a row that stands for the next of {@link #others}. */
    static final int OTHER = -1;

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
    final List<ContainerLine> others = new ArrayList<>();
    int[] rows = new int[16 * ROW];

    /** The index in {@link #rows} after the last row. */
    int size;

    /**
     * Adds the usual lines from {@code from} on, and gives where the first other one begins.
     *
     * @param streams a bit for each stream whose lines are wanted
     */
    int addUsual(byte[] bytes, LineEnds ends, int from, int length, int streams, int maxLineBytes) {
        int at = from;
        while (at < length) {
            int[] row = room();
            int end = bytes[at] == '{' ? docker(bytes, at, row, size) : cri(bytes, ends, at, row, size);
            if (end < 0 || end - at > maxLineBytes || (streams >>> row[size + STREAM] & 1) == 0) {
                break;
            }
            row[size + START] = at;
            size += ROW;
            at = end + 1;
        }
        return at;
    }

    void add(ContainerLine line) {
        int[] row = room();
        row[size + START] = line.start;
        row[size + STREAM] = OTHER;
        size += ROW;
        others.add(line);
    }

    void clear() {
        size = 0;
        others.clear();
    }

    private int[] room() {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
        }
        return rows;
    }

    /** Fills a row and gives the line's end, or -1. */
    private int cri(byte[] bytes, LineEnds ends, int from, int[] rows, int row) {
        int timeTo = time.end(bytes, from);
        long tag = timeTo < 0 ? 0 : Bytes.word(bytes, timeTo + 1);
        if ((tag != CRI_STDOUT && tag != CRI_STDERR) || bytes[timeTo] != ' ' || bytes[timeTo + 9] != ' ') {
            return -1;
        }
        int end = ends.find(timeTo + 10);
        rows[row + MESSAGE_TO] = end;
        rows[row + MESSAGE_FROM] = timeTo + 10;
        rows[row + TIME_TO] = timeTo;
        rows[row + TIME_FROM] = from;
        rows[row + STREAM] = tag == CRI_STDOUT ? STDOUT : STDERR;
        return bytes[end] == '\n' && ends.isPrintable() ? end : -1;
    }

    private int docker(byte[] bytes, int from, int[] rows, int row) {
        if (Bytes.word(bytes, from) != BEFORE_MESSAGE) {
            return -1;
        }
        int at = Bytes.plainEnd(bytes, from + 8);
        long stream = Bytes.word(bytes, at + 16);
        if (Bytes.word(bytes, at) != AFTER_MESSAGE
                || Bytes.word(bytes, at + 8) != BEFORE_STREAM
                || (stream != DOCKER_STDOUT && stream != DOCKER_STDERR)
                || !has(bytes, at + 24, BEFORE_TIME, 6)) {
            return -1;
        }
        int timeTo = time.end(bytes, at + 30);
        rows[row + MESSAGE_TO] = at;
        rows[row + MESSAGE_FROM] = from + 8;
        rows[row + TIME_TO] = timeTo;
        rows[row + TIME_FROM] = at + 30;
        rows[row + STREAM] = stream == DOCKER_STDOUT ? STDOUT : STDERR;
        return timeTo >= 0 && has(bytes, timeTo, AFTER_TIME, 3) ? timeTo + 2 : -1;
    }
}
