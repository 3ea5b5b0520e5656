package dev.holdall.internal.text;

import dev.holdall.internal.bytes.PrintableLines;
import dev.holdall.internal.types.OutOfLine;
import java.util.function.Supplier;

/** Marks the plain lines after a decoder's record, each in a row, up to the first that is not a record. */
final class FollowingLines implements Supplier<Object> {
    /** How many runs of lines go without the usual form after one in which most had another. */
    private static final int PAUSE = 16;

    private final FieldDecoder decoder;
    private final PrintableLines lines = new PrintableLines();
    private final int[] positions = new int[PrintableLines.MAX_LINES];
    private int untilUsual;
    private int from;
    private int limit;

    FollowingLines(FieldDecoder decoder) {
        this.decoder = decoder;
    }

    /** @param last the last place where a line may end */
    void mark(int start, int last) {
        from = start;
        limit = last;
        OutOfLine.get(this);
    }

    @Override
    public Object get() {
        Marks marks = decoder.marks;
        byte[] bytes = marks.bytes;
        int count = Math.min(marks.freeRows(), lines.find(bytes, from, limit));
        UsualLine usual = --untilUsual < 0 ? decoder.usualLine() : null;
        if (usual != null) {
            usual.mark(bytes, lines, count, positions, marks);
        }
        int taken = 0;
        int misfits = 0;
        for (; taken < count; taken++) {
            int start = lines.starts[taken];
            int end = lines.ends[taken];
            if (usual == null || positions[taken] < 0) {
                if (!decoder.tryMark(bytes, start, end)) {
                    break;
                }
                misfits++;
            }
            marks.endRow(start, end);
        }
        lines.took(taken);
        untilUsual = usual != null && 2 * misfits > taken ? PAUSE : Math.max(0, untilUsual);
        return this;
    }
}
