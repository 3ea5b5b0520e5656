package dev.holdall.internal.metrics;

import dev.holdall.internal.plan.MarkingCursor;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A partition or a chunk, how far its cursors have got through its records, and which of them is at work. */
final class Portion {
    private record Mark(MarkingCursor<?> cursor, Plan<?> node) {}

    private final boolean isChunk;

    /** The source first. */
    private final List<Cursor<?>> cursors = new ArrayList<>();

    private final List<Mark> marks = new ArrayList<>();

    /** The open steps that run inside others, and their nodes. */
    final IdentityHashMap<InnerStep<?>, Plan<?>> inner = new IdentityHashMap<>(0);

    Portion(boolean isChunk) {
        this.isChunk = isChunk;
    }

    /** Returns whether the cursor marks its own work. */
    boolean add(Plan<?> node, Cursor<?> cursor) {
        if (!cursors.isEmpty() && cursors.get(cursors.size() - 1).equals(cursor)) {
            return false;
        }
        cursors.add(cursor);
        // A counter's mark covers all that comes before it, and so is a node's own only at the source.
        if (cursor instanceof MarkingCursor<?> marking && (cursors.size() == 1 || !(cursor instanceof RecordCounter))) {
            marking.watch();
            marks.add(new Mark(marking, node));
            return true;
        }
        return false;
    }

    /** The node that is marked as being at work, if any. */
    @Nullable
    Plan<?> working() {
        for (Mark mark : marks) {
            if (mark.cursor.isWorking()) {
                return mark.node;
            }
        }
        for (InnerStep<?> step : inner.keySet()) {
            if (step.isWorking()) {
                return inner.get(step);
            }
        }
        return null;
    }

    /** Like {@link #done}, for a portion that has been closed. A failure or a limit may have ended it early. */
    double doneInTheEnd() {
        boolean early =
                cursors.isEmpty() || (cursors.get(0) instanceof RecordCounter<?> source && !source.isExhausted());
        return early ? done() : 1;
    }

    /** The share of its records that the steps are through with, or 0 if the source cannot tell how many there are. */
    double done() {
        if (cursors.isEmpty() || !(cursors.get(0) instanceof RecordCounter<?> source)) {
            return 0;
        }
        long given = source.recordsInChunk();
        long coming = isChunk ? source.remainingInChunk() : source.remaining();
        long held = 0;
        for (Cursor<?> step : cursors.subList(1, cursors.size())) {
            held += Math.max(0, step.remaining());
        }
        // The current record is still being worked on.
        long done = given - Math.max(1, held);
        return coming < 0 || done <= 0 ? 0 : (double) done / ((double) given + (double) coming);
    }
}
