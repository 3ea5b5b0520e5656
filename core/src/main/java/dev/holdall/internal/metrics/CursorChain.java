package dev.holdall.internal.metrics;

import dev.holdall.internal.plan.MarkingCursor;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The cursors of one partition, which tell whose work a sampled stack is. Each cursor calls the one before it, so their
 * frames come in the chain's order, and the innermost is the step at work. That tells two maps of one class apart.
 */
final class CursorChain {
    private record Link(String cursor, Plan<?> node, boolean isStep) {}

    /** Each node's cursor. For a node that is opened once for each chunk, it is that of the first chunk. */
    private final IdentityHashMap<Plan<?>, Cursor<?>> cursors = new IdentityHashMap<>();

    private final Set<Plan<?>> marking = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The last node that runs on chunks, and the cursor that hands on what they give. */
    private @Nullable Plan<?> chunked;

    private @Nullable Cursor<?> readAhead;

    void add(Plan<?> node, Cursor<?> cursor, boolean marksItsWork) {
        if (cursors.putIfAbsent(node, cursor) == null && marksItsWork) {
            marking.add(node);
        }
    }

    void addReadAhead(Plan<?> node, Cursor<?> cursor) {
        chunked = node;
        readAhead = cursor;
    }

    /**
     * The node that a thread works in while none is marked, or null if it takes the results for the action.
     *
     * @param nodes those of the partition, from its source on
     * @param helping whether the thread has only taken up a chunk, or reads ahead for the source
     */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Plan<?> nodeAt(CallStack stack, List<Plan<?>> nodes, boolean helping) {
        Plan<?> source = nodes.get(0);
        List<Link> links = new ArrayList<>();
        Cursor<?> before = null;
        int opened = 0;
        for (int i = 0; i < nodes.size(); i++) {
            Plan<?> node = nodes.get(i);
            Cursor<?> cursor = cursors.get(node);
            // Some nodes only pass on their input's cursor.
            if (cursor != null && cursor != before) {
                // The first of the steps that are fused into a cursor gets its frame, as building records has no mark.
                int fused = cursor instanceof MarkingCursor<?> fusing ? fusing.fusedCursors() : 0;
                List<Link> replaced = links.subList(Math.max(0, links.size() - fused), links.size());
                Plan<?> owner = replaced.isEmpty() ? node : replaced.get(0).node;
                replaced.clear();
                links.add(new Link(CallStack.nameOf(cursor), owner, fused == 0 || !marking.contains(owner)));
                before = cursor;
            }
            if (node == chunked && helping) {
                break;
            } else if (node == chunked && readAhead != null) {
                // Outside the chunks' steps, the read-ahead only reads, decompresses and frames, which is the source's
                // work.
                links.add(new Link(CallStack.nameOf(readAhead), source, false));
                before = readAhead;
            }
            opened = cursor != null || node == chunked ? i + 1 : opened;
        }
        Plan<?> found = helping ? source : outsideCursors(nodes, opened);
        Plan<?> consumer = found;
        int next = links.size() - 1;
        for (String cursor : stack.cursors()) {
            if (next >= 0 && links.get(next).cursor.equals(cursor)) {
                Link link = links.get(next--);
                // A node that marks its work had no mark set. So the thread entered it after the sample began, and the
                // time belongs to the step that called it.
                boolean marks = link.isStep && marking.contains(link.node);
                found = marks ? consumer : link.node;
                consumer = link.isStep && !marks ? link.node : consumer;
            }
        }
        return found;
    }

    /** A step may work while it is opened. A last step that keeps state, such as a writer, may when it is closed. */
    private static @Nullable Plan<?> outsideCursors(List<Plan<?>> nodes, int opened) {
        if (opened < nodes.size()) {
            return nodes.get(opened);
        }
        return nodes.get(opened - 1) instanceof Plan.Step<?, ?> last && !last.elementwise() ? last : null;
    }
}
