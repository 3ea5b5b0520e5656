package dev.holdall.spark;

import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** One partition of a stage in an executor: its cursors, each reading the one before, and their scratch. */
final class Chain implements AutoCloseable {
    private final List<Plan<?>> nodes;
    private final Supplier<Iterator<?>> upstream;
    private final Outbox outbox;
    private final TaskContext context;
    private final boolean feedsShuffle;
    private final long nodeMemory;
    private final SpillSpace scratch;
    private final Deque<Cursor<?>> lastFirst = new ArrayDeque<>();

    /** @param nodes the stage, as {@link Wire#nodes} lists it */
    Chain(
            List<Plan<?>> nodes,
            Supplier<Iterator<?>> upstream,
            Outbox outbox,
            TaskContext context,
            long taskMemory,
            boolean feedsShuffle) {
        this.nodes = nodes;
        this.upstream = upstream;
        this.outbox = outbox;
        this.context = context;
        this.feedsShuffle = feedsShuffle;
        long memory = taskMemory > 0 ? taskMemory : SparkSettings.taskMemory();
        // A merge, a combiner and a sorter may work at once, beside the bytes that wait in the scratch.
        this.nodeMemory = memory / 5;
        this.scratch = SparkSettings.scratch(2 * nodeMemory);
    }

    /** Opens the cursors with the first element, and closes them with the last, a failure or the end of the task. */
    @SuppressWarnings({"unchecked", "NullAway"}) // the caller knows what its stage gives
    <T extends @Nullable Object> Cursor<T> open(int partition) {
        context.addTaskCompletionListener((TaskCompletionListener) ended -> close());
        Plan<T> stage = (Plan<T>) nodes.get(nodes.size() - 1);
        return new Cursor<T>() {
            private @Nullable Cursor<T> last;

            @Override
            public boolean advance() {
                try {
                    if (last == null) {
                        last = open(stage, partition);
                    }
                    if (last.advance()) {
                        return emit(last.current());
                    }
                    last = Cursor.over(List.of());
                    Chain.this.close();
                    // A killed task has not sent its last bad records, so no cache may keep its elements.
                    checkCancelled();
                    return false;
                } catch (RuntimeException | Error e) {
                    closeAfter(e);
                    if (feedsShuffle && TaskFailures.isFinal(e, context)) {
                        outbox.giveUp(e);
                    }
                    throw e;
                }
            }
        };
    }

    private <T extends @Nullable Object> Cursor<T> open(Plan<T> node, int partition) {
        if (node instanceof Plan.Step<?, T> step) {
            return openStep(step, partition);
        }
        if (node instanceof Plan.Concat<T> concat) {
            return concat.<Cursor<T>>inPart(partition, (part, index) -> open(part, index));
        }
        Cursor<T> elements = keep(((Plan.Read<T>) node).source().open(task(node, partition)));
        return new StepCursor<T>(elements) {
            @Override
            public boolean advance() {
                checkCancelled();
                return elements.advance() && emit(elements.current());
            }
        };
    }

    private <A extends @Nullable Object, T extends @Nullable Object> Cursor<T> openStep(
            Plan.Step<A, T> step, int partition) {
        return keep(step.transform().apply(open(step.input(), partition), task(step, partition)));
    }

    private <T extends @Nullable Object> Cursor<T> keep(Cursor<T> cursor) {
        lastFirst.push(cursor);
        return cursor;
    }

    private SparkTask task(Plan<?> node, int partition) {
        return new SparkTask(this, node, partition, nodeMemory, scratch);
    }

    /** The elements of the partition of another RDD that this one reads. */
    @SuppressWarnings({"unchecked", "NullAway"}) // that RDD's source is the one to ask
    <T extends @Nullable Object> Cursor<T> upstream() {
        return Cursor.<T>over((Iterable<T>) () -> (Iterator<T>) upstream.get());
    }

    /** The index by which the driver knows a node. It compares identities, since two nodes may be equal records. */
    @SuppressWarnings("ReferenceEquality")
    int indexOf(Plan<?> node) {
        int index = 0;
        while (nodes.get(index) != node) {
            index++;
        }
        return index;
    }

    Outbox outbox() {
        return outbox;
    }

    void checkCancelled() {
        if (context.isInterrupted()) {
            throw new CancellationException();
        }
    }

    void countBytes(long bytes) {
        context.taskMetrics().inputMetrics().incBytesRead(bytes);
    }

    @Override
    public void close() {
        try {
            while (!lastFirst.isEmpty()) {
                lastFirst.pop().close();
            }
        } catch (RuntimeException | Error e) {
            closeAfter(e);
            throw e;
        }
        try (scratch) {
            outbox.flush();
        }
    }

    private void closeAfter(Throwable failure) {
        try {
            close();
        } catch (RuntimeException | Error also) {
            if (!also.equals(failure)) {
                failure.addSuppressed(also);
            }
        }
    }
}
