package dev.holdall.delta;

import dev.holdall.engine.HoldallException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed of the log to read one version of a table.
 *
 * @param wasLatest whether it was read as the latest version, and not chosen by its number
 * @param allFiles how many files there were before any filter
 */
record TableVersion(
        TableFolder folder,
        long version,
        boolean wasLatest,
        List<DeltaColumn> columns,
        List<DeltaColumn> partitioning,
        List<DataFile> files,
        int allFiles)
        implements Serializable {

    TableVersion filter(List<PartitionFilter> filters) {
        List<DataFile> kept = new ArrayList<>(files);
        for (PartitionFilter filter : filters) {
            int index = partitionIndex(filter.column());
            Predicate<@Nullable Object> keep = filter.bind(partitioning.get(index));
            kept.removeIf(file -> !keep.test(file.partitionValues().get(index)));
        }
        return new TableVersion(folder, version, wasLatest, columns, partitioning, kept, allFiles);
    }

    /** Delta's names ignore case. */
    private int partitionIndex(String column) {
        List<String> names = partitioning.stream().map(DeltaColumn::name).toList();
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(column)) {
                return i;
            }
        }
        throw new HoldallException("The Delta table " + folder.path() + " is not partitioned by " + column
                + (names.isEmpty() ? " or any other column" : ", but by " + String.join(", ", names))
                + ". Table.where filters on any column");
    }
}
