package dev.holdall.internal.csv.table;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.csv.rows.CsvFile;
import dev.holdall.internal.csv.rows.CsvFiles;
import dev.holdall.internal.csv.rows.Rows;
import dev.holdall.spi.format.Slice;
import dev.holdall.table.BatchBuilder;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * Converts the declared columns that a job does not build. Where bad records are skipped, a value that is not of its
 * column's type takes its row away, and a table must have the same rows whichever columns are read.
 */
final class DeclaredCheck {
    private final ColumnCell[] cells;
    private final BatchBuilder scratch;

    DeclaredCheck(Columns columns, int[] checked, CsvFile file, Slice slice, Rows rows, Supplier<StringTable> strings) {
        int[] fields = columns.fieldsOf(checked, file.header);
        List<ColumnType> types = Arrays.stream(checked)
                .mapToObj(column -> Objects.requireNonNull(columns.declared(column)))
                .toList();
        this.scratch = new BatchBuilder(
                Schema.of(Arrays.stream(checked).mapToObj(columns.names::get).toList(), types));
        this.cells = new ColumnCell[checked.length];
        Arrays.setAll(cells, i -> new ColumnCell(file.cell(rows, fields[i], slice, strings.get()), i, types.get(i)));
    }

    /** The columns to check, which are none unless bad records are skipped. */
    static int[] columns(CsvFiles files, Columns columns, IntPredicate isBuilt) {
        return Arrays.stream(columns.declared())
                .filter(column -> files.skipsBadRecords && !isBuilt.test(column))
                .filter(column -> !ColumnType.STRING.equals(columns.declared(column)))
                .toArray();
    }

    /** Throws {@link IllegalArgumentException} if the current row is a bad one. */
    void run() {
        for (ColumnCell cell : cells) {
            cell.fill(scratch);
        }
    }
}
