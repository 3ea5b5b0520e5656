package dev.holdall.local;

import dev.holdall.engine.Plan;
import dev.holdall.engine.Skipped;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a job tells what it does, for the engine's listeners. Every default does nothing, which is all that a job
 * without listeners runs. Nothing here is called for each record.
 */
interface Meter {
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

        /** Opens a partition, and meters what happens in {@code scope} until the pipe is closed. */
        default <T extends @Nullable Object> Pipe<T> open(int partition, Scope scope, Supplier<Pipe<T>> open) {
            return open.get();
        }

        /** Its consumer has gone before the end. */
        default void abandon() {}

        @Override
        default void close() {}
    }

    interface OfPartition {
        OfPartition NONE = new OfPartition() {};

        /** The current thread takes up the partition, or one of its chunks. */
        default void enter() {}

        default void leave() {}

        default void countBytes(long bytes) {}

        /** Counts what the pipe gives towards this partition of the node, and returns the pipe to use. */
        default <T extends @Nullable Object> Pipe<T> count(Plan<?> node, int partition, Pipe<T> pipe) {
            return pipe;
        }
    }
}
