package dev.holdall.engine;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened in a job. Numbers that change all the time are not events: ask {@link #job} for them.
 *
 * <p>A job is one action. A stage is one pass over the partitions of some fused steps, numbered from 1 in its job. A
 * task is one thread's stretch of work on one of those partitions. A partition may take several tasks: a stream pauses
 * for its consumer, and idle workers help with a file's chunks.
 */
public sealed interface JobEvent {
    JobView job();

    /** How long after the job's start it happened. */
    Duration at();

    /** A job's first event. */
    record JobStarted(JobView job, Duration at) implements JobEvent {}

    /** A stage begins. It is named after its first and last step. A stage that runs both sides of a join names both. */
    record StageStarted(JobView job, Duration at, int stage, String name, int partitions) implements JobEvent {}

    /** A thread, whose name is {@code worker}, takes up a partition. */
    record TaskStarted(JobView job, Duration at, int stage, int partition, String worker) implements JobEvent {}

    /** A thread leaves a partition, for whatever reason. */
    record TaskEnded(JobView job, Duration at, int stage, int partition, String worker) implements JobEvent {}

    /** A stage is over, for whatever reason. */
    record StageEnded(JobView job, Duration at, int stage) implements JobEvent {}

    /** One of the first 100 bad records that a job skips. {@link Progress#badRecords} counts all. */
    record RecordSkipped(JobView job, Duration at, Position position, String reason) implements JobEvent {}

    /** A job's last event. Its numbers are final. The failure is null unless the outcome is {@code FAILED}. */
    record JobEnded(
            JobView job,
            Duration at,
            Outcome outcome,
            @Nullable Throwable failure) implements JobEvent {}

    /** How a job ended. */
    enum Outcome {
        FINISHED,
        /** The caller wanted no more, as with {@code take} or a stream that was closed. */
        STOPPED,
        FAILED
    }
}
