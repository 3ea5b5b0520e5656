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
    private final Marks marks;
    private final int mark;
    private final StringTable.Field strings;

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
        // A new array is young, and so cheaper for the collector to store strings in.
        @Nullable String[] column = new String[marks.rows()];
        int first = marks.first + mark;
        // The first row tells which kind is likely to be the only one.
        boolean replaced = marks.at[first] < 0;
        if (!(replaced && replaceAll(column, first))
                && !strings.getAllPlain(marks.bytes, marks.at, first, marks.width, column)
                && !replaced) {
            replaceAll(column, first);
        }
        return column;
    }

    /** Fills in the replacements, and tells whether no row has its text in place. */
    private boolean replaceAll(@Nullable String[] column, int first) {
        int[] at = marks.at;
        int width = marks.width;
        @Nullable String[] replacements = marks.replacements;
        int all = -1;
        for (int i = 0, index = first; i < column.length; i++, index += width) {
            all &= at[index];
            if (at[index] == Marks.REPLACED) {
                column[i] = replacements[at[index + 1]];
            }
        }
        return all < 0;
    }
}
