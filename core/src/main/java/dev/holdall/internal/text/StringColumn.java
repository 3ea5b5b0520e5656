package dev.holdall.internal.text;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.types.OutOfLine;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes one field's strings for all rows of plain marks. Each kind of string has a short loop of its own, in which the
 * processor overlaps the rows.
 */
final class StringColumn implements Supplier<Object> {
    /** Storing into an array that has grown old costs the collector dearly, and so does making one for each use. */
    private static final int USES = 256;

    private final Marks marks;
    private final int mark;
    private final StringTable.Field strings;
    private @Nullable String[] column = {};
    private int uses;

    /** @param mark the index of the field's start in a row */
    StringColumn(Marks marks, int mark, StringTable.Field strings) {
        this.marks = marks;
        this.mark = mark;
        this.strings = strings;
    }

    /** Out of line, so that the JIT compiles it once. */
    @Nullable
    String[] load() {
        return (String[]) OutOfLine.get(this);
    }

    @Override
    public Object get() {
        int rows = marks.rows();
        if (--uses < 0 || rows > column.length) {
            column = new String[rows + rows / 2];
            uses = USES;
        }
        int first = marks.first + mark;
        // The first row tells which kind is likely to be the only one.
        boolean complete = (marks.at[first] == Marks.REPLACED && replaceFirst(first, rows) == rows)
                || strings.getAllPlain(marks.bytes, marks.at, first, marks.width, column, rows);
        for (int i = 0, index = first; !complete && i < rows; i++, index += marks.width) {
            if (marks.at[index] == Marks.REPLACED) {
                column[i] = marks.replacements[marks.at[index + 1]];
            }
        }
        return column;
    }

    /** Fills in the rows for as long as they have replacements, and gives their number. */
    private int replaceFirst(int first, int rows) {
        @Nullable String[] into = column;
        int[] at = marks.at;
        int width = marks.width;
        @Nullable String[] replacements = marks.replacements;
        int i = 0;
        for (int index = first; i < rows && at[index] == Marks.REPLACED; i++, index += width) {
            into[i] = replacements[at[index + 1]];
        }
        return i;
    }
}
