package dev.holdall.internal.metrics;

import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Skipped;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/**
 * Where a job tells what it does, for the engine's listeners. Every default does nothing, which is all that a job
 * without listeners runs. Nothing here is called for each record.
 */
public interface Meter {
    Meter NONE = new Meter() {};

    /** The job will run this plan, after the stages below it. */
    default void expect(Plan<?> plan) {}

    /** The node's first pass begins. */
    default void resolving(Plan<?> deferred) {}

    default void resolved(Plan<?> deferred, Plan<?> plan) {}

    /** A pass over the plan's partitions begins. */
    default OfStage stage(Plan<?> plan) {
        return OfStage.NONE;
    }

    default void skipped(Plan<?> read, Skipped record) {}

    default void failed(Throwable failure) {}

    /** No task is running any more. */
    default void end() {}

    interface OfStage extends AutoCloseable {
        OfStage NONE = new OfStage() {};

        /** The current thread begins a partition. Close the result at its end. */
        default OfPartition open(int partition) {
            return OfPartition.NONE;
        }

        /** A consumer takes its results from this cursor. */
        default void streams(Cursor<?> results) {}

        /** Its consumer has gone before the end. */
        default void abandon() {}

        @Override
        default void close() {}
    }

    /** For the cursors of a partition, or of one of its chunks. */
    interface OfCursors extends AutoCloseable {
        /** Counts what the cursor gives towards this partition of the node. Close the result after the cursor. */
        default AutoCloseable count(Plan<?> node, int partition, Cursor<?> cursor) {
            return OfPartition.NONE;
        }

        /** Opens a step that runs inside another's node, and counts and times it until its cursor is closed. */
        default <A extends @Nullable Object, T extends @Nullable Object> Cursor<T> openInner(
                Plan.Transform<A, T> step, Cursor<A> input, Task task) {
            return step.apply(input, task);
        }

        /** The cursors of a chunk go on to the next, which has just been framed. */
        default void nextChunk() {}

        @Override
        default void close() {}
    }

    interface OfPartition extends OfCursors {
        OfPartition NONE = new OfPartition() {};

        /**
         * The current thread takes up the partition.
         *
         * @param helping whether it only takes up a chunk, or reads ahead for the source
         */
        default void enter(boolean helping) {}

        default void leave() {}

        default void countBytes(long bytes) {}

        /** The node and those before it run on chunks, whose results this cursor gives. */
        default void readsAhead(Plan<?> node, Cursor<?> cursor) {}

        /** The bytes since the last call have been framed as a chunk. Close the result at the chunk's end. */
        default OfCursors chunk() {
            return NONE;
        }
    }
}
