package dev.holdall.internal.text;

import static dev.holdall.internal.text.Search.wordOf;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.PlainLines;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The form that most lines of a log have: fields with a few fixed bytes after each, and then the message. For one thread.
 *
 * <p>It marks one field of many lines before the next field. Within a line each search waits for the one before, but
 * the processor overlaps those of different lines.
 */
public final class UsualLine {
    /** In place of a position, for a line that has another form. */
    public static final int MISFIT = -1;

    /** What a field looks like. None is empty, except for a missing {@link #PROCESS}. */
    public enum Shape {
        /** As its matcher says, after so many letters as its width. */
        TIME,
        /** One of the usual six, padded to its width. */
        LEVEL,
        /** Up to a space. */
        WORD,
        /** Up to a space, colon or opening bracket. */
        NAME,
        /** Up to a square bracket, and not as long as its width. */
        BRACKETED,
        /** Digits in square brackets, or nothing. */
        PROCESS
    }

    /** A field, and the one to eight bytes after it. */
    public static final class Field {
        private static final long INFO = wordOf("INFO");
        private static final long WARN = wordOf("WARN");
        private static final long DEBUG = wordOf("DEBUG");
        private static final long ERROR = wordOf("ERROR");
        private static final long TRACE = wordOf("TRACE");
        private static final long FATAL = wordOf("FATAL");

        private final Shape shape;
        private final int slot;
        private final int width;
        private final @Nullable TimeMatcher time;
        private final long after;
        private final long afterMask;
        private final int afterLength;

        /** @param after printable ASCII, which may be empty */
        public Field(Shape shape, int slot, int width, @Nullable TimeMatcher time, String after) {
            this.shape = shape;
            this.slot = slot;
            this.width = width;
            this.time = time;
            this.after = wordOf(after);
            this.afterLength = after.length();
            this.afterMask = after.isEmpty() ? 0 : -1L >>> (8 * (Long.BYTES - afterLength));
        }

        public static boolean isLevel(byte[] bytes, int from, int to) {
            int length = to - from;
            long word = length == 4 || length == 5 ? Bytes.word(bytes, from) & ((1L << (8 * length)) - 1) : 0;
            return word == INFO || word == DEBUG || word == WARN || word == ERROR || word == TRACE || word == FATAL;
        }

        /** Marks it in each row, and moves that row's position to the next field. */
        void mark(byte[] bytes, int[] positions, int count, int[] marks, int firstRow, int rowWidth) {
            Shape its = shape;
            TimeMatcher matcher = time;
            int size = width;
            for (int i = 0, mark = firstRow + 2 * slot; i < count; i++, mark += rowWidth) {
                int from = positions[i];
                if (from < 0) {
                    continue;
                }
                int to;
                int end;
                if (matcher != null) {
                    to = size == 0 || (bytes[from] >= 'A' && bytes[from] <= 'S') ? matcher.end(bytes, from + size) : MISFIT;
                    end = to;
                } else if (its == Shape.WORD) {
                    to = Search.wordEnd(bytes, from);
                    end = to;
                } else if (its == Shape.NAME) {
                    to = Search.nameEnd(bytes, from);
                    end = to;
                } else if (its == Shape.LEVEL) {
                    to = from + (bytes[from + 4] == ' ' ? 4 : 5);
                    end = Math.max(to, from + size);
                    to = end - to <= 1 && bytes[to] == ' ' && isLevel(bytes, from, to) ? to : MISFIT;
                } else if (its == Shape.BRACKETED) {
                    end = Search.bracketOrUnprintable(bytes, from);
                    to = end - from == size ? MISFIT : end;
                } else if (bytes[from] == '[') {
                    end = Search.digitsEnd(bytes, ++from) + 1;
                    to = bytes[end - 1] == ']' ? end - 1 : MISFIT;
                } else {
                    to = from;
                    end = from;
                    from = Marks.ABSENT;
                }
                marks[mark + 1] = to;
                marks[mark] = from;
                positions[i] = to > from && (Bytes.word(bytes, end) & afterMask) == after ? end + afterLength : MISFIT;
            }
        }
    }

    private final Field[] fields;
    private final int message;
    private final int[] absent;

    /**
     * @param message the slot of the rest of the line
     * @param wanted the slots that are read. Those that this form lacks are marked as absent.
     */
    public UsualLine(List<Field> fields, int message, int[] wanted) {
        this.fields = fields.toArray(new Field[0]);
        this.message = message;
        this.absent = Arrays.stream(wanted)
                .filter(slot -> slot != message && fields.stream().noneMatch(field -> field.slot == slot))
                .toArray();
    }

    /** Marks lines in the rows from the current one on, and leaves {@link #MISFIT} in the positions of any others. */
    void mark(byte[] bytes, PlainLines lines, int count, int[] positions, Marks marks) {
        int[] at = marks.at;
        int first = marks.row;
        int width = marks.width;
        System.arraycopy(lines.starts, 0, positions, 0, count);
        for (Field field : fields) {
            field.mark(bytes, positions, count, at, first, width);
        }
        int[] ends = lines.ends;
        for (int i = 0, mark = first + 2 * message; i < count; i++, mark += width) {
            at[mark + 1] = ends[i];
            at[mark] = positions[i];
            // Three letters for a month may have passed the end of a short line.
            positions[i] |= (ends[i] - positions[i]) >> 31;
        }
        for (int slot : absent) {
            for (int i = 0; i < count; i++) {
                at[first + i * width + 2 * slot] = Marks.ABSENT;
            }
        }
    }
}
