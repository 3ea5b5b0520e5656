package dev.holdall.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The work of one action, which may run several plans. They share its shuffles and resolved nodes, and a bad record
 * counts once however often they read it.
 */
public interface Job extends AutoCloseable {
    /** Runs all partitions side by side, and returns their elements in order. No task is running when it ends. */
    <T extends @Nullable Object> List<T> collect(Plan<T> plan);

    /** The elements in order, computed a bounded way ahead. Closing the cursor, or the job, stops the rest. */
    <T extends @Nullable Object> Cursor<T> stream(Plan<T> plan);

    /**
     * Like {@link #stream}, for a consumer that one of the engine's tasks is blocked on, such as a database's thread.
     * The consumer's own thread computes elements, in place of that task.
     */
    default <T extends @Nullable Object> Cursor<T> streamAsWorker(Plan<T> plan) {
        return stream(plan);
    }

    /**
     * Takes heap for something that a plan of this job holds and all its tasks share, such as a join's table, until the job
     * ends. The answer depends only on the engine's settings and on what this job has taken. It may wait for other jobs.
     */
    default boolean tryReserve(long bytes) {
        return false;
    }

    /** Gives back bytes that this job has reserved. */
    default void release(long bytes) {}

    /** Whether its tasks run in the caller's JVM, and so share what its plans refer to. */
    default boolean inProcess() {
        return false;
    }

    /**
     * Registers a check for {@link #check} to run. It is for a step that must first know how much of its input the
     * action has read.
     */
    default void addCheck(Runnable check) {}

    /** Ends its streams and runs the checks, which may run further plans. Call it before the action's result is used. */
    default void check() {}

    /** The records skipped so far. */
    long badRecords();

    /** Tells listeners of a failure on the caller's thread, which the engine would not see. */
    default void failed(Throwable failure) {}

    /** Stops its tasks, waits for them, and deletes what they spilled. */
    @Override
    void close();
}
