package dev.holdall.delta;

import dev.holdall.internal.plan.Plans;
import dev.holdall.spi.ChunkedSource;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import dev.holdall.table.Batch;
import dev.holdall.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Some columns of a table's files. Each batch is a chunk, so that later steps can use idle workers. */
record DeltaSource(TableVersion table, List<List<FileRange>> ranges, Schema wanted) implements ChunkedSource<Batch> {
    /** The tables that a plan reads. */
    static List<TableVersion> tablesIn(Plan<?> plan) {
        List<TableVersion> tables = new ArrayList<>();
        for (Plan<?> node : Plans.nodes(plan)) {
            if (node instanceof Plan.Read<?> read && read.source() instanceof DeltaSource source) {
                tables.add(source.table);
            }
        }
        return tables;
    }

    @Override
    public int partitions() {
        return ranges.size();
    }

    @Override
    public Cursor<Chunk<Batch>> chunks(Task task) {
        return Cursor.<FileRange, Chunk<Batch>>flatten(
                Cursor.over(ranges.get(task.partition())), range -> new RangeCursor(table, range, wanted, task));
    }

    @Override
    public long bytes() {
        return table.files().stream().mapToLong(DataFile::length).sum();
    }

    @Override
    public List<String> details() {
        String columns = wanted.size() == table.columns().size()
                ? "all"
                : wanted.size() == 0 ? "none" : String.join(", ", wanted.names());
        return List.of(
                String.format(
                        Locale.ROOT,
                        "%s, version %d: %,d of %,d files, %,d bytes",
                        table.folder().path(),
                        table.version(),
                        table.files().size(),
                        table.allFiles(),
                        bytes()),
                "columns: " + columns);
    }

    /** The generated method would list every file. */
    @Override
    public String toString() {
        return String.join("; ", details());
    }
}
