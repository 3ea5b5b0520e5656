package dev.holdall.internal.text;

import static java.util.Objects.requireNonNull;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.types.OutOfLine;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes one field's strings for all rows. With many plain rows, each kind of string has a short loop of its own, in which the
 * processor overlaps the rows.
 */
final class StringColumn implements Supplier<Object> {
    /** Storing into an array that has grown old costs the collector dearly, and so does making one for each use. */
    private static final int USES = 256;

    private final Marks marks;
    private final int mark;
    private final StringTable.@Nullable Field strings;
    private final IntFunction<@Nullable String> single;
    private @Nullable String[] column = {};
    private int uses;

    /** Whether a null may stand for a string that could not be made. */
    private boolean hasFailed;

    /**
     * @param mark the index of the field's start in a row
     * @param strings null if even plain text must be converted
     * @param single makes the string of any row
     */
    StringColumn(Marks marks, int mark, StringTable.@Nullable Field strings, IntFunction<@Nullable String> single) {
        this.marks = marks;
        this.mark = mark;
        this.strings = strings;
        this.single = single;
    }

    void load() {
        int rows = marks.rows();
        if (--uses < 0 || rows > column.length) {
            column = new String[rows + rows / 2];
            uses = USES;
        }
        hasFailed = false;
        if (strings != null && marks.plain && rows > 2) {
            OutOfLine.get(this);
        } else {
            loadEach(rows);
        }
    }

    /** Throws if the row's string cannot be made. It calls nothing otherwise, which would slow the loop around it. */
    @Nullable
    String get(int row) {
        String made = column[row];
        return hasFailed && made == null ? single.apply(row) : made;
    }

    private void loadEach(int rows) {
        for (int i = 0; i < rows; i++) {
            try {
                column[i] = single.apply(i);
            } catch (RuntimeException reportedWithItsRow) {
                column[i] = null;
                hasFailed = true;
            }
        }
    }

    /** Loads plain rows. Out of line, so that the JIT compiles it once. */
    @Override
    public Object get() {
        StringTable.Field plain = requireNonNull(strings);
        int rows = marks.rows();
        int first = marks.first + mark;
        // The first row tells which kind is likely to be the only one.
        boolean complete = (marks.at[first] == Marks.REPLACED && replaceFirst(first, rows) == rows)
                || plain.getAllPlain(marks.bytes, marks.at, first, marks.width, column, rows);
        for (int i = 0, index = first; !complete && i < rows; i++, index += marks.width) {
            if (marks.at[index] == Marks.REPLACED) {
                column[i] = marks.replacements[marks.at[index + 1]];
            }
        }
        return this;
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
