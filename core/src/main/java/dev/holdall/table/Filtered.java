package dev.holdall.table;

import dev.holdall.function.Condition;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows that pass. As in {@link Packing}, a failure waits for the rows before it. */
final class Filtered extends Derived {
    private final Condition<? super Row> keep;

    Filtered(TableSource input, Condition<? super Row> keep) {
        super(input, List.of());
        this.keep = keep;
    }

    @Override
    Projection needs(Projection wanted) {
        return wanted;
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        PerSchema<Selection> selections = Selection.each(wanted);
        return new Plan.Step<Batch, Batch>(
                "where",
                input.read(wanted.andOthersOnDemand()),
                (batches, task) -> new Cursor<Batch>() {
                    private @Nullable RuntimeException failure;

                    private int untested;

                    @Override
                    public boolean advance() {
                        while (failure == null && batches.advance()) {
                            Batch batch = batches.current();
                            int[] rows = passing(batch);
                            if (rows.length > 0) {
                                return emit(batch.map(all ->
                                        selections.get(all.schema()).apply(all).take(rows)));
                            }
                        }
                        if (failure != null) {
                            throw failure;
                        }
                        return false;
                    }

                    private int[] passing(Batch batch) {
                        int[] rows = new int[batch.size()];
                        int kept = 0;
                        for (int row = 0; failure == null && row < batch.size(); row++) {
                            task.checkCancelled();
                            untested = batch.size() - row;
                            try {
                                if (keep.test(new Row(batch, row))) {
                                    rows[kept++] = row;
                                }
                            } catch (Exception e) {
                                failure = batch.failure(task, row, e);
                            }
                        }
                        return Arrays.copyOf(rows, kept);
                    }

                    @Override
                    public long remaining() {
                        return untested;
                    }
                },
                true);
    }
}
