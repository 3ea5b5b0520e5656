package dev.holdall.internal.csv.table;

import dev.holdall.internal.csv.rows.CsvFiles;
import dev.holdall.internal.csv.table.InferenceFormat.Seen;
import dev.holdall.internal.table.SharedPass;
import dev.holdall.spi.Cursor;
import java.util.HashMap;
import java.util.Map;

/** Infers some columns in a {@link SharedPass}. Ask for its results once that has ended. */
final class SharedInference {
    /** Its own result is the number of blocks that it has read. */
    final SharedPass<Seen, Long> pass;

    private final int[] wanted;
    private final int partitions;
    /** For each wanted column, what each file holds. */
    private final int[][] seen;

    SharedInference(CsvFiles files, Columns columns, int[] wanted) {
        this.wanted = wanted;
        this.partitions = files.set.partitions();
        this.seen = new int[wanted.length][columns.files.size()];
        this.pass = new SharedPass<>(
                InferenceFormat.STEP,
                files.set.source(new InferenceFormat(files, columns, wanted, true)),
                (blocks, task) -> addAll(blocks),
                0L,
                Long::sum);
    }

    private long addAll(Cursor<Seen> blocks) {
        while (blocks.advance()) {
            synchronized (seen) {
                blocks.current().addTo(seen);
            }
        }
        return blocks.count();
    }

    /** Whether it has read little more than the first block of each partition. */
    boolean wasShort() {
        Long blocks = pass.result();
        return blocks == null || blocks <= 2L * partitions;
    }

    /** For each column what each file holds, or nothing after a failure. */
    Map<Integer, int[]> found() {
        Map<Integer, int[]> found = new HashMap<>();
        for (int i = 0; pass.result() != null && i < wanted.length; i++) {
            found.put(wanted[i], seen[i]);
        }
        return found;
    }
}
