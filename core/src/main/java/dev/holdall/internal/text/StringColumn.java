package dev.holdall.internal.text;

import dev.holdall.internal.bytes.StringTable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes one field's strings for all rows of plain marks. Each kind of string has a short loop of its own, in which the
 * processor overlaps the rows.
 */
final class StringColumn implements Supplier<@Nullable String[]> {
    private final Marks marks;
    private final int mark;
    private final StringTable.Field strings;

    /** @param mark the index of the field's start in a row */
    StringColumn(Marks marks, int mark, StringTable.Field strings) {
        this.marks = marks;
        this.mark = mark;
        this.strings = strings;
    }

    @Override
    public @Nullable String[] get() {
        // A new array is young, and so cheaper for the collector to store strings in.
        @Nullable String[] column = new String[marks.rows()];
        int[] at = marks.at;
        int first = marks.first + mark;
        int width = marks.width;
        if (strings.getAllPlain(marks.bytes, at, first, width, column) > 0) {
            @Nullable String[] replacements = marks.replacements;
            for (int i = 0, index = first; i < column.length; i++, index += width) {
                if (at[index] == Marks.REPLACED) {
                    column[i] = replacements[at[index + 1]];
                }
            }
        }
        return column;
    }
}
