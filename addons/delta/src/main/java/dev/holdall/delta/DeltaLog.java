package dev.holdall.delta;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.storage.FileStorage;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Replays a table's log with Delta Kernel. */
final class DeltaLog {
    /** The reader features that are implemented here. Kernel accepts more, but leaves their handling to its caller. */
    private static final Set<String> FEATURES = Set.of(
            "columnMapping",
            "deletionVectors",
            "geospatial",
            "timestampNtz",
            "typeWidening",
            "typeWidening-preview",
            "v2Checkpoint",
            "vacuumProtocolCheck",
            "variantType",
            "variantType-preview",
            "variantShredding",
            "variantShredding-preview");

    private DeltaLog() {}

    static TableVersion read(FileStorage storage, String table, @Nullable Long version) {
        TableFolder folder = TableFolder.of(storage, table);
        try {
            try {
                return replay(folder, version);
            } catch (TableNotFoundException e) {
                throw new HoldallException("There is no Delta table at " + folder.path() + ": " + whyNot(folder));
            }
        } catch (UnsupportedTableFeatureException e) {
            throw unsupported(folder, e.getUnsupportedFeatures());
        } catch (IOException | RuntimeException e) {
            throw failure("read the Delta table " + folder.path(), e);
        }
    }

    /** "none", "name" or "id". */
    static String columnMapping(Snapshot snapshot) {
        return snapshot.getTableProperties()
                .getOrDefault("delta.columnMapping.mode", "none")
                .toLowerCase(Locale.ROOT);
    }

    private static TableVersion replay(TableFolder folder, @Nullable Long version) throws IOException {
        Engine engine = new TolerantEngine(new KernelFiles(folder));
        Table table = Table.forPath(engine, folder.path());
        Snapshot snapshot =
                version == null ? table.getLatestSnapshot(engine) : table.getSnapshotAsOfVersion(engine, version);
        Set<String> lacking = new TreeSet<>(snapshot.getProtocol().getReaderFeatures());
        lacking.removeAll(FEATURES);
        if (!lacking.isEmpty()) {
            throw unsupported(folder, lacking);
        }
        List<DeltaColumn> columns = DeltaColumn.of(snapshot.getSchema(), columnMapping(snapshot));
        List<DeltaColumn> partitioning = snapshot.getPartitionColumnNames().stream()
                .map(name -> columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new IllegalStateException("its schema lacks the partition column " + name)))
                .toList();

        List<DataFile> files = new ArrayList<>();
        eachFile(folder, engine, snapshot, partitioning, (file, entry) -> files.add(file));
        files.sort(Comparator.comparing(DataFile::partitionValues, PartitionValues::compare)
                .thenComparingLong(DataFile::written)
                .thenComparing(DataFile::path));
        return new TableVersion(
                folder, snapshot.getVersion(), version == null, columns, partitioning, files, files.size());
    }

    /** Gives each file of a version, with its entry in the log. */
    static void eachFile(
            TableFolder folder,
            Engine engine,
            Snapshot snapshot,
            List<DeltaColumn> partitioning,
            BiConsumer<DataFile, AddFile> action)
            throws IOException {
        try (CloseableIterator<FilteredColumnarBatch> batches =
                snapshot.getScanBuilder().build().getScanFiles(engine)) {
            while (batches.hasNext()) {
                try (CloseableIterator<Row> rows = batches.next().getRows()) {
                    while (rows.hasNext()) {
                        AddFile added = new AddFile(rows.next().getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
                        action.accept(file(folder, partitioning, added), added);
                    }
                }
            }
        }
    }

    private static DataFile file(TableFolder folder, List<DeltaColumn> partitioning, AddFile added) throws IOException {
        Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        texts.putAll(VectorUtils.<String, String>toJavaMap(added.getPartitionValues()));
        List<@Nullable Object> values = new ArrayList<>(partitioning.size());
        for (DeltaColumn column : partitioning) {
            values.add(PartitionValues.parse(column, texts.remove(column.storedName())));
        }
        // A value under another name would otherwise be read as null.
        if (!texts.isEmpty()) {
            throw new IOException("its log gives " + added.getPath() + " a value for " + texts.keySet()
                    + ", by which the table is not partitioned");
        }
        return new DataFile(
                folder.resolve(added.getPath()),
                added.getSize(),
                added.getModificationTime(),
                values,
                added.getDeletionVector().map(DataFile.Deletions::of).orElse(null));
    }

    private static String whyNot(TableFolder folder) throws IOException {
        return folder.storage().find(folder.path()) == null
                ? "no such folder"
                : "it has no _delta_log folder with commits. Plain Parquet files are read with Parquet.read";
    }

    private static HoldallException unsupported(TableFolder folder, Collection<String> features) {
        return new HoldallException("Cannot read the Delta table " + folder.path()
                + ": it needs a reader with the table feature " + String.join(" and ", features));
    }

    /** Kernel wraps a failure in several layers, of which the outermost says where and the innermost why. */
    static HoldallException failure(String action, Exception e) {
        if (e instanceof HoldallException worded) {
            return worded;
        }
        Throwable root = e;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String reason = e.getMessage() == null ? e.toString() : e.getMessage();
        if (root.getMessage() != null && !reason.contains(root.getMessage())) {
            reason += ": " + root.getMessage();
        }
        // Kernel quotes a damaged action whole, and an action's statistics hold values of the table's rows.
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (String.valueOf(cause.getMessage()).contains("{\"")) {
                return new HoldallException(
                        "Cannot " + action + ": " + reason.replaceFirst("(?s)[\\s:\\[]*\\{\".*", ""));
            }
        }
        return new HoldallException("Cannot " + action + ": " + reason, e);
    }
}
