package dev.holdall.table;

import dev.holdall.internal.plan.Rereading;
import dev.holdall.internal.plan.RowCounts;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import java.util.Arrays;
import java.util.List;

/** The first rows of a table. A first pass counts partitions from the front, only until they hold enough. */
final class FirstRows extends Derived {
    private final int rows;

    FirstRows(TableSource input, int rows) {
        super(input, List.of());
        this.rows = rows;
    }

    @Override
    Projection needs(Projection wanted) {
        return wanted;
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        // Both passes run one plan, so that the job shares its shuffles between them.
        Plan<Batch> plan = input.read(wanted);
        int[] most = new int[plan.partitions()];
        Arrays.fill(most, rows);
        Plan<Batch> heads = cut(plan, most, 0, 0);
        if (plan.partitions() == 1 || rows == 0) {
            return heads;
        }
        List<String> details = List.of("counts its first " + rows + " rows in a first pass");
        return new Plan.Deferred<Batch>("head", details, List.of(plan), plan.partitions(), job -> {
            Rereading.inOneJob(plan);
            int[] quotas = new int[plan.partitions()];
            int partition = 0;
            try (Cursor<Long> sizes = job.stream(sizes("head (count)", heads, true))) {
                for (int missing = rows; missing > 0 && sizes.advance(); ) {
                    long size = sizes.current();
                    if (size < 0) {
                        partition++;
                    } else {
                        int taken = (int) Math.min(missing, size);
                        quotas[partition] += taken;
                        missing -= taken;
                    }
                }
            }
            return cut(plan, quotas, partition + 1, partition);
        });
    }

    /**
     * @param counted how many partitions a first pass has found to hold their quota
     * @param whole how many of those it has found to hold no more
     */
    private static Plan<Batch> cut(Plan<Batch> plan, int[] quotas, int counted, int whole) {
        return new Plan.Step<Batch, Batch>(
                "head",
                plan,
                (batches, task) -> new Cursor<Batch>() {
                    private final boolean isWhole = task.partition() < whole;
                    private int missing = quotas[task.partition()];

                    @Override
                    public boolean advance() {
                        boolean more = (missing > 0 || isWhole) && batches.advance();
                        if (more
                                ? isWhole && batches.current().size() > missing
                                : missing > 0 && task.partition() < counted) {
                            throw RowCounts.differ(task);
                        }
                        if (!more) {
                            return false;
                        }
                        int taken = Math.min(missing, batches.current().size());
                        missing -= taken;
                        return emit(batches.current().map(all -> all.slice(0, taken)));
                    }
                },
                false);
    }

    /** The size of each batch. */
    static Plan<Long> sizes(String step, Plan<Batch> plan) {
        return sizes(step, plan, false);
    }

    /** @param marksEnds whether -1 follows each partition */
    private static Plan<Long> sizes(String step, Plan<Batch> plan, boolean marksEnds) {
        return new Plan.Step<Batch, Long>(
                step,
                plan,
                (batches, task) -> new Cursor<Long>() {
                    private boolean marked = !marksEnds;

                    @Override
                    public boolean advance() {
                        if (batches.advance()) {
                            return emit((long) batches.current().size());
                        }
                        boolean due = !marked;
                        marked = true;
                        return due && emit(-1L);
                    }
                },
                !marksEnds);
    }
}
