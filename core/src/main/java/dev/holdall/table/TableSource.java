package dev.holdall.table;

import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a table is made of: a schema that may take a job to find, and a plan for any of its columns. Thread-safe. For
 * writers of formats; {@link Batches} has the two usual kinds ready.
 */
public interface TableSource extends Serializable {
    /** The whole schema, or null as long as it would take a job to find. */
    @Nullable
    Schema knownSchema();

    /**
     * At least the columns that {@code wanted} includes, in the table's order. Called often, in the caller's JVM, so
     * keep what {@code job} has found.
     */
    Schema schema(Job job, Projection wanted);

    /** Whether a {@linkplain Projection#isLazy lazy} reading in this job had better infer a type when it is first needed. */
    default boolean infersOnDemand(Job job) {
        return false;
    }

    /**
     * The plan for batches with at least the columns that {@code wanted} includes, in the table's order. The rows must
     * not depend on which those are. Runs nothing: what needs the schema waits in a {@link Plan.Deferred}.
     */
    Plan<Batch> read(Projection wanted);
}
