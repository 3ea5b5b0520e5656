package dev.holdall.delta;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.function.Condition;
import dev.holdall.internal.files.Storages;
import dev.holdall.internal.messages.CallSites;
import dev.holdall.io.Storage;
import dev.holdall.spi.Plan;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.table.Batches;
import dev.holdall.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What to read of a Delta table. Immutable: each setting gives a new reader. */
public final class DeltaReader {
    static final long BLOCK_SIZE = 32 << 20;

    private final String table;
    private final @Nullable FileStorage storage;
    private final @Nullable Long version;
    private final List<PartitionFilter> filters;
    private final long blockSize;

    DeltaReader(
            String table,
            @Nullable FileStorage storage,
            @Nullable Long version,
            List<PartitionFilter> filters,
            long blockSize) {
        this.table = Objects.requireNonNull(table, "table");
        this.storage = storage;
        this.version = version;
        this.filters = filters;
        this.blockSize = blockSize;
    }

    /** The table as one commit left it, with the schema that it had then. Commits count from 0. */
    public DeltaReader version(long version) {
        atLeast(0, version, "A version");
        return new DeltaReader(table, storage, version, filters, blockSize);
    }

    /**
     * Only the files in which a partition column has one of these values; the others are never opened. A value is null,
     * of the column's type, or text such as "2024-01-31". A number also matches its digits in a column of text.
     *
     * <p>{@link #read} fails if the table is not partitioned by the column, or a value cannot be of its type.
     */
    public DeltaReader partition(String column, @Nullable Object value, @Nullable Object... others) {
        List<@Nullable Object> values = new ArrayList<>();
        values.add(value);
        // Java passes a lone null as the array itself.
        Collections.addAll(values, others == null ? new @Nullable Object[] {null} : others);
        for (PartitionFilter filter : filters) {
            if (filter instanceof PartitionFilter.OneOf && filter.column().equalsIgnoreCase(column)) {
                throw new IllegalArgumentException("Give all values for " + column + " in one call of partition");
            }
        }
        return with(new PartitionFilter.OneOf(column, values));
    }

    /**
     * Only the files in which a partition column is not null and passes a test, such as for a range of days. The test
     * runs in {@link #read}.
     *
     * @param type the class of the column's values, such as {@code LocalDate.class}
     */
    public <T> DeltaReader partitionWhere(String column, Class<T> type, Condition<? super T> keep) {
        return with(new PartitionFilter.Where<>(column, type, keep, CallSites.label("partitionWhere")));
    }

    /** Where the table is. By default the scheme of its path decides. */
    public DeltaReader storage(Storage storage) {
        return new DeltaReader(table, Objects.requireNonNull(storage, "storage"), version, filters, blockSize);
    }

    /** Files larger than this, 32 MiB by default, are split between row groups. Much smaller ones are grouped. */
    public DeltaReader blockSize(long bytes) {
        atLeast(1, bytes, "blockSize");
        return new DeltaReader(table, storage, version, filters, bytes);
    }

    /**
     * Reads the log now, and no rows. Later commits do not change the result. Rows come in the order of their partition
     * values, and then of their files' age.
     *
     * @throws dev.holdall.engine.HoldallException if there is no such table or version, or the table needs a feature
     *     that this reader lacks
     */
    public Table read() {
        TableVersion found = DeltaLog.read(storage == null ? Storages.of(table) : storage, table, version)
                .filter(filters);
        List<List<FileRange>> partitions = FileRange.partitions(found.folder(), found.files(), blockSize);
        return Batches.table(Batches.declared(
                DeltaColumn.schema(found.columns()),
                (all, wanted) -> new Plan.Read<>("Delta.read", new DeltaSource(found, partitions, wanted))));
    }

    private DeltaReader with(PartitionFilter filter) {
        List<PartitionFilter> more = new ArrayList<>(filters);
        more.add(filter);
        return new DeltaReader(table, storage, version, List.copyOf(more), blockSize);
    }
}
