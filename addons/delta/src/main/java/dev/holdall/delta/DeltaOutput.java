package dev.holdall.delta;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.Bag;
import dev.holdall.Output;
import dev.holdall.WriteResult;
import dev.holdall.function.Fn;
import dev.holdall.internal.files.Storages;
import dev.holdall.internal.write.WriteMode;
import dev.holdall.io.Checkpoint;
import dev.holdall.io.Storage;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table's rows to a Delta table as one commit, so readers see all of them or none. From {@link Delta#to}.
 * Immutable: each setting gives a new output.
 */
public final class DeltaOutput implements Output<Row> {
    private final String table;
    private final @Nullable Storage storage;
    private final @Nullable List<String> partitioning;
    private final WriteMode mode;
    private final long maxFileBytes;
    private final @Nullable Checkpoint checkpoint;

    DeltaOutput(
            String table,
            @Nullable Storage storage,
            @Nullable List<String> partitioning,
            WriteMode mode,
            long maxFileBytes,
            @Nullable Checkpoint checkpoint) {
        this.table = Objects.requireNonNull(table, "table");
        this.storage = storage;
        this.partitioning = partitioning;
        this.mode = mode;
        this.maxFileBytes = maxFileBytes;
        this.checkpoint = checkpoint;
    }

    /**
     * The columns by whose values a new table is partitioned. A table that exists must be partitioned by exactly these,
     * in this order. Without this setting it keeps its own.
     */
    public DeltaOutput partitionBy(String... columns) {
        return new DeltaOutput(table, storage, List.of(columns), mode, maxFileBytes, checkpoint);
    }

    /**
     * Adds to the table if it exists, which is otherwise refused before any work. Columns match by name and may widen to
     * the table's types. One that the rows lack is null, and one that the table lacks is refused.
     */
    public DeltaOutput append() {
        return new DeltaOutput(table, storage, partitioning, WriteMode.APPEND, maxFileBytes, checkpoint);
    }

    /**
     * Like {@link #append}, but the same commit removes the old rows of each partition that the job writes. If another
     * writer changes one of those partitions in the meantime, the write fails and changes nothing. The job may read the
     * table.
     *
     * <p>Refused before any work for a table that has no partition columns, is append-only, or has a change data feed.
     */
    public DeltaOutput replaceKeys() {
        return new DeltaOutput(table, storage, partitioning, WriteMode.REPLACE_KEYS, maxFileBytes, checkpoint);
    }

    /** See {@link dev.holdall.io.FileOutput#maxFileBytes}. */
    public DeltaOutput maxFileBytes(long bytes) {
        atLeast(1, bytes, "maxFileBytes");
        return new DeltaOutput(table, storage, partitioning, mode, bytes, checkpoint);
    }

    /**
     * Makes an {@link #append} move the checkpoint, as {@link dev.holdall.io.FileOutput#advancing} does for files. After
     * any failure or kill, running the job again leaves each row in the table once. A run without rows makes no commit.
     */
    public DeltaOutput advancing(Checkpoint done) {
        return new DeltaOutput(table, storage, partitioning, mode, maxFileBytes, Objects.requireNonNull(done, "done"));
    }

    /** Where the table is. By default the scheme of its path decides. */
    public DeltaOutput storage(Storage storage) {
        return new DeltaOutput(
                table, Objects.requireNonNull(storage, "storage"), partitioning, mode, maxFileBytes, checkpoint);
    }

    /** The result lists the files that this write has added. */
    @Override
    public <E extends Row> WriteResult write(Bag<E> bag, List<Fn<? super E, ? extends @Nullable String>> keys) {
        if (!keys.isEmpty()) {
            throw new IllegalArgumentException("A Delta table is not written by key. Use partitionBy(columns)");
        } else if (checkpoint != null && mode != WriteMode.APPEND) {
            throw new IllegalArgumentException(
                    "advancing(...) needs append(), as each run writes only what is new: " + table);
        }
        TableFolder target = TableFolder.of(storage == null ? Storages.of(table) : storage, table);
        return new DeltaWrite(target, partitioning, mode, maxFileBytes).run(Table.fromRows(bag), checkpoint);
    }

    @Override
    public String toString() {
        return "Delta.to(" + table + ")";
    }
}
