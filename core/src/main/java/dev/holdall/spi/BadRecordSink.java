package dev.holdall.spi;

import org.jspecify.annotations.Nullable;

/** The owner of the records that a node {@linkplain Task#skip skips}: a source, or a step's transform. */
public interface BadRecordSink {
    /** The sink of a node, or null if the node cannot skip records. */
    static @Nullable BadRecordSink of(Plan<?> node) {
        if (node instanceof Plan.Read<?> read) {
            return read.source();
        }
        return node instanceof Plan.Step<?, ?> step && step.transform() instanceof BadRecordSink sink ? sink : null;
    }

    /**
     * Identifies the records that this sink skips. Sinks that return the same object must skip the same records in the
     * same partitions, as two passes over one file's columns do. A job counts those records once.
     */
    default Object origin() {
        return this;
    }

    /** Where a node runs several steps, the sink of the one with this index. */
    default BadRecordSink part(int index) {
        return this;
    }

    /** Receives what a task {@linkplain Task#skip skipped}: in the caller's JVM, one at a time, once a job. */
    default void onSkipped(Skipped record) {}

    /**
     * Called in the caller's JVM for each skipped record. What it throws fails the job.
     *
     * @param count a lower bound on how many records a serial read would have skipped by then, including this one
     */
    default void checkSkipped(long count, Skipped record) {}

    /**
     * Called in the caller's JVM whenever a task has {@linkplain Task#endPartition ended a partition}. What it throws
     * fails that task, so that no cache keeps the partition and no output is published.
     *
     * @param first the earliest record that the job has skipped
     */
    default void afterPartition(int partition, RecordCounts counts, @Nullable Skipped first) {}

    /** Called in the caller's JVM at the end of a job in which this sink's node skipped records. */
    default void afterSkipping(long count, Skipped first) {}
}
