package dev.holdall.delta;

import dev.holdall.internal.files.Storages;
import dev.holdall.spi.storage.StoredFile;
import io.delta.kernel.Scan;
import io.delta.kernel.Table;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Reads a table with Delta Kernel's default engine alone. Structs become lists, and dates and times numbers. */
final class KernelReader {
    private KernelReader() {}

    /** The rows of the files that statistics and partition values leave for {@code filter}, which may be null. */
    static List<List<Object>> rows(Path folder, Predicate filter) throws IOException {
        Engine engine = DefaultEngine.create(new Configuration());
        var builder = Table.forPath(engine, folder.toString())
                .getLatestSnapshot(engine)
                .getScanBuilder();
        Scan scan = (filter == null ? builder : builder.withFilter(filter)).build();
        Row state = scan.getScanState(engine);
        List<List<Object>> rows = new ArrayList<>();
        for (FilteredColumnarBatch files : scan.getScanFiles(engine).toInMemoryList()) {
            for (Row file : files.getRows().toInMemoryList()) {
                var stored = engine.getParquetHandler()
                        .readParquetFiles(
                                Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                                ScanStateRow.getPhysicalDataReadSchema(state),
                                Optional.empty())
                        .map(FileReadResult::getData);
                for (var batch :
                        Scan.transformPhysicalData(engine, state, file, stored).toInMemoryList()) {
                    var data = batch.getData();
                    IntStream.range(0, data.getSize())
                            .filter(row -> batch.getSelectionVector()
                                    .map(kept -> kept.getBoolean(row))
                                    .orElse(true))
                            .forEach(row ->
                                    rows.add(IntStream.range(0, data.getSchema().length())
                                            .mapToObj(i -> value(data.getColumnVector(i), row))
                                            .toList()));
                }
            }
        }
        return rows;
    }

    /** The rows of a table in any storage, read from a local copy. */
    static List<List<Object>> rowsOfCopy(String table, Path scratch) throws IOException {
        Path copy = Files.createTempDirectory(scratch, "copy");
        copy(TableFolder.of(Storages.of(table), table), table, copy);
        return rows(copy, null);
    }

    private static void copy(TableFolder table, String from, Path to) throws IOException {
        for (StoredFile file : table.storage().list(from)) {
            if (file.folder()) {
                copy(table, file.path(), Files.createDirectory(to.resolve(file.name())));
            } else {
                Files.write(to.resolve(file.name()), table.open(file).readAllBytes());
            }
        }
    }

    private static Object value(ColumnVector column, int row) {
        if (column.isNullAt(row)) {
            return null;
        } else if (column.getDataType() instanceof StructType struct) {
            return IntStream.range(0, struct.length())
                    .mapToObj(i -> value(column.getChild(i), row))
                    .toList();
        } else if (column.getDataType() instanceof ArrayType) {
            return VectorUtils.toJavaList(column.getArray(row));
        } else if (column.getDataType() instanceof MapType) {
            return VectorUtils.toJavaMap(column.getMap(row));
        } else if (column.getDataType() instanceof TimestampNTZType) {
            return column.getLong(row);
        }
        return VectorUtils.getValueAsObject(column, column.getDataType(), row);
    }
}
