package dev.holdall.spi;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.messages.Excerpt;
import java.util.Collections;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an engine gives one node of a plan while it computes one partition. */
public interface Task {
    /** The node's {@linkplain Plan#label label}, such as "map at Report.java:42". */
    String step();

    /** The index among the node's own partitions. */
    int partition();

    /**
     * Throws {@link CancellationException} once the result is no longer wanted. The engine calls this for each element
     * of a source; call it from any loop that can run long without taking one.
     */
    void checkCancelled();

    /**
     * The bytes of heap that this node should keep its tables and buffers within. It is the same on every run, so a node
     * whose result depends on where it flushes, such as a combiner, must go by this alone.
     */
    long memory();

    /**
     * Takes heap that this node cannot do without from the engine's budget. It never fails, but may wait until other
     * tasks have released theirs, so hold no lock. Cheap enough to call for each element. What is not released goes back
     * when the partition is closed.
     */
    default void reserve(long bytes) {}

    /**
     * Like {@link #reserve}, for a node that can spill instead: it never waits. The answer depends on other tasks, so it
     * must not change a result. An engine that keeps no budget always gives false.
     */
    default boolean tryReserve(long bytes) {
        return false;
    }

    /** Gives back bytes that this node has reserved. */
    default void release(long bytes) {}

    /**
     * Call it before reading a record of about this size. It {@linkplain #reserve reserves} room for the partition's
     * largest record and its copies.
     */
    default void awaitRoomFor(long recordBytes) {}

    /**
     * Runs short computations and gives their results in order. Idle threads may run the next few ahead. Only the
     * thread that advances the result advances {@code work}. Close the result before the partition is closed.
     */
    default <T extends @Nullable Object> Cursor<T> computeAhead(Cursor<Supplier<T>> work) {
        return Cursor.<Supplier<T>, T>flatten(work, next -> Cursor.<T>over(Collections.singletonList(next.get())));
    }

    /**
     * The same elements. An idle thread may compute up to {@code depth} of them ahead. {@code elements} must not
     * reserve memory. Close the result before the partition is closed.
     */
    default <T> Cursor<T> prefetch(Cursor<T> elements, int depth) {
        return elements;
    }

    /** The serialized size of {@code value}. */
    long sizeOf(@Nullable Object value);

    /** An empty list that spills. Close it. */
    <T extends @Nullable Object> Spool<T> spool();

    /** Reports a bad record that the node of a {@link BadRecordSink} has skipped. Call it in the partition's order. */
    void skip(Skipped record);

    /**
     * Tells that a source which may skip records has come to its partition's end, for {@link Source#afterPartition}.
     *
     * @param kept the partition's good records, asked for once all chunks before this task's have been read
     */
    default void endPartition(LongSupplier kept) {}

    /** Tells that a source has got through more of its {@link Source#bytes}. Call it for blocks, not for records. */
    void countBytes(long bytes);

    /**
     * The exception to throw when a user's function has failed on the current element of {@code input}. Pass null if no
     * single element is to blame.
     */
    default RuntimeException failure(@Nullable Cursor<?> input, Exception cause) {
        if (cause instanceof InterruptedException || cause instanceof CancellationException) {
            checkCancelled();
        }
        Place place = input == null ? null : input.place();
        return place == null
                ? new HoldallException(
                        step() + " failed in partition " + partition() + ": " + Excerpt.ofReason(cause.toString()),
                        cause)
                : new HoldallException(place.position(), step() + " failed: " + cause, cause);
    }
}
