package dev.holdall.internal.plan;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.Bundle;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The number of rows in each partition, as seen by the pass that found a table's schema. Later passes must see the same
 * numbers, so an input that the first pass has used up is an error.
 */
public final class RowCounts implements Serializable {
    private volatile long @Nullable [] counts;

    /** Nothing is checked until the counts have been set. */
    public RowCounts() {}

    public void set(long[] counts) {
        this.counts = counts.clone();
    }

    /** The same batches, unless a partition has another number of rows. A plan that is cut otherwise passes as it is. */
    public <B extends Bundle> Plan<B> check(String name, Plan<B> batches) {
        long[] expected = counts;
        if (expected == null || expected.length != batches.partitions()) {
            return batches;
        }
        return new Plan.Step<B, B>(
                name,
                batches,
                (input, task) -> new StepCursor<B>(input) {
                    private long missing = expected[task.partition()];

                    @Override
                    public boolean advance() {
                        boolean more = input.advance();
                        missing -= more ? input.current().size() : 0;
                        if (more ? missing < 0 : missing > 0) {
                            throw differ(task);
                        }
                        return more && emit(input.current());
                    }
                },
                false);
    }

    public static HoldallException differ(Task task) {
        return new HoldallException(
                task.step() + " reads its input twice, and partition " + task.partition()
                        + " had different rows the second time. Use functions that give the same answer on each call, or persist() the input");
    }
}
