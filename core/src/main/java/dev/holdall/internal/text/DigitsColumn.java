package dev.holdall.internal.text;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.types.OutOfLine;
import java.util.function.Supplier;

/** Parses one field of all rows, where that is up to eight digits. Within the loop that builds records, it takes far longer. */
final class DigitsColumn implements Supplier<Object> {
    static final int NOT_DIGITS = -1;

    private final Marks marks;
    private final int mark;
    private int[] column = new int[1];

    /** @param mark the index of the field's start in a row */
    DigitsColumn(Marks marks, int mark) {
        this.marks = marks;
        this.mark = mark;
    }

    void load() {
        if (marks.rows() > 1) {
            OutOfLine.get(this);
        } else {
            column[0] = parse(marks.bytes, marks.at[marks.first + mark], marks.at[marks.first + mark + 1]);
        }
    }

    int get(int row) {
        return column[row];
    }

    /** Out of line, so that the JIT compiles it once. */
    @Override
    public Object get() {
        int rows = marks.rows();
        if (rows > column.length) {
            column = new int[2 * rows];
        }
        int[] into = column;
        int[] at = marks.at;
        byte[] bytes = marks.bytes;
        int width = marks.width;
        for (int i = 0, index = marks.first + mark; i < rows; i++, index += width) {
            int to = at[index + 1];
            into[i] = parse(bytes, at[index], to);
        }
        return this;
    }

    private static int parse(byte[] bytes, int from, int to) {
        int length = to - from;
        if (from < 0 || length < 1 || length > Long.BYTES) {
            return NOT_DIGITS;
        }
        // Right-aligned in a word, neighbours join into pairs, fours and eights.
        long value = (Bytes.word(bytes, from) ^ ('0' * Bytes.ONES)) << (8 * (Long.BYTES - length));
        if ((((value + (0x7F - 9) * Bytes.ONES) | value) & Bytes.HIGH_BITS) != 0) {
            return NOT_DIGITS;
        }
        value = (10 * value + (value >>> 8)) & 0x00FF00FF00FF00FFL;
        value = (100 * value + (value >>> 16)) & 0x0000FFFF0000FFFFL;
        return (int) (10_000 * value + (value >>> 32));
    }
}
