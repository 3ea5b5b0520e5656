package dev.holdall.internal.text;

import dev.holdall.internal.bytes.PrintableLines;
import java.util.Arrays;
import java.util.List;

/**
 * The form that most lines of a log have: fields with fixed bytes after each, and then perhaps a message. For one thread.
 *
 * <p>It marks one field of many lines before the next field. Within a line each search waits for the one before, but
 * the processor overlaps those of different lines.
 */
public final class UsualLine {
    /** In place of the message's slot, where the line ends with the last field. */
    public static final int NO_MESSAGE = -1;

    /** In place of a position, for a line that has another form. */
    static final int MISFIT = -1;

    private final UsualField[] fields;
    private final int message;
    private final int[] absent;

    /**
     * @param message the slot of the rest of the line
     * @param wanted the slots that are read. Those that this form lacks are marked as absent.
     */
    public UsualLine(List<UsualField> fields, int message, int[] wanted) {
        this.fields = fields.toArray(new UsualField[0]);
        this.message = message;
        this.absent = Arrays.stream(wanted)
                .filter(slot -> slot != message && fields.stream().noneMatch(field -> field.slot == slot))
                .toArray();
    }

    /** Marks lines in the rows from the current one on, and leaves a negative position for those of another form. */
    void mark(byte[] bytes, PrintableLines lines, int count, int[] positions, Marks marks) {
        int[] at = marks.at;
        int first = marks.row;
        int width = marks.width;
        System.arraycopy(lines.starts, 0, positions, 0, count);
        for (UsualField field : fields) {
            field.mark(bytes, positions, count, at, first + 2 * field.slot, width);
        }
        int[] ends = lines.ends;
        if (message == NO_MESSAGE) {
            for (int i = 0; i < count; i++) {
                positions[i] = positions[i] == ends[i] ? 0 : MISFIT;
            }
        } else {
            for (int i = 0, mark = first + 2 * message; i < count; i++, mark += width) {
                at[mark + 1] = ends[i];
                at[mark] = positions[i];
                // Three letters for a month may have passed the end of a short line.
                positions[i] |= (ends[i] - positions[i]) >> 31;
            }
        }
        for (int slot : absent) {
            for (int i = 0; i < count; i++) {
                at[first + i * width + 2 * slot] = Marks.ABSENT;
            }
        }
    }
}
