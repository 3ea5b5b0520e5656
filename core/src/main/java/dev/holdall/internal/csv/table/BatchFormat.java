package dev.holdall.internal.csv.table;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.csv.rows.Cell;
import dev.holdall.internal.csv.rows.CsvFile;
import dev.holdall.internal.csv.rows.CsvFiles;
import dev.holdall.internal.csv.rows.RowFormat;
import dev.holdall.internal.csv.rows.Rows;
import dev.holdall.internal.csv.rows.TypedCell;
import dev.holdall.internal.csv.scan.FieldGrid;
import dev.holdall.internal.table.PartitionFolders;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Slice;
import dev.holdall.table.Batch;
import dev.holdall.table.BatchBuilder;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows as batches of some of a table's columns. With {@link LazyColumns}, a batch also keeps its text for the others. */
public final class BatchFormat extends RowFormat<Batch> {
    /** In place of a column's index, where a row's file, its line or a folder's value is wanted. */
    public static final int FILE = -1;

    public static final int LINE = -2;
    static final int FOLDER = -3;

    /** A column to build. Its notations are what inference has found in each file, or null if it is declared. */
    public record Wanted(
            int column,
            String name,
            ColumnType type,
            @Nullable List<Notation> notations) implements Serializable {}

    private final Columns columns;
    private final List<Wanted> wanted;
    private final transient @Nullable LazyColumns lazy;

    /** @param wanted the folders' values, the file and the line come last */
    BatchFormat(CsvFiles files, Columns columns, List<Wanted> wanted) {
        this(files, columns, wanted, null);
    }

    BatchFormat(CsvFiles files, Columns columns, List<Wanted> wanted, @Nullable LazyColumns lazy) {
        super(files);
        this.columns = columns;
        this.wanted = wanted;
        this.lazy = lazy;
    }

    static Schema schemaOf(List<Wanted> columns) {
        return Schema.of(
                columns.stream().map(Wanted::name).toList(),
                columns.stream().map(Wanted::type).toList());
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>(files.details());
        boolean all = wanted.stream().filter(column -> column.column >= 0).count()
                >= columns.names.size() - columns.unnamed.cardinality();
        String names = all
                ? "all"
                : wanted.isEmpty() ? "none" : String.join(", ", schemaOf(wanted).names());
        lines.add("columns: " + (lazy != null ? "those that are read" : names));
        return lines;
    }

    @Override
    public int recordsIn(Batch batch) {
        return batch.size();
    }

    @Override
    protected Function<Supplier<StringTable>, BlockParser<Batch>> bind(CsvFile file, Slice slice) {
        LazyColumns.InFile onDemand = lazy == null ? null : lazy.in(file.header, columns.indexOfFile(slice.name()));
        return strings -> new BlockParser<Batch>() {
            private @Nullable Packer packer;

            @Override
            @SuppressWarnings("ReferenceEquality") // the list is replaced when it grows
            public Cursor<Batch> parse(Block block, Task task, Runnable done) {
                List<Wanted> now = lazy == null ? wanted : lazy.inUse();
                if (packer == null || packer.wanted != now) {
                    packer = new Packer(now, file, slice, strings, onDemand);
                }
                packer.rows.open(block, task);
                return new BatchCursor(packer, done);
            }
        };
    }

    private final class Packer {
        private final List<Wanted> wanted;
        private final String file;
        private final Rows rows;
        private final int fileIndex;
        private final ColumnCell[] byRow;
        /** Inferred columns, which can make no row bad and so may wait until the grid is full. */
        private final ColumnCell[] byColumn;

        private final FieldGrid grid;
        private final DeclaredCheck check;
        private final BatchBuilder builder;
        private final int fileColumn;
        private final int lineColumn;

        /** The values of this file's folders, for the columns from {@link #firstFolder} on. */
        private final @Nullable Object[] folders;

        private final int firstFolder;
        private final LazyColumns.@Nullable InFile onDemand;

        /** Where each row of the batch begins in its block, and where the last one ends. */
        private int[] starts = new int[256];

        private int end;

        Packer(
                List<Wanted> wanted,
                CsvFile csv,
                Slice slice,
                Supplier<StringTable> strings,
                LazyColumns.@Nullable InFile onDemand) {
            List<Integer> indexes = wanted.stream().map(Wanted::column).toList();
            BitSet built = new BitSet();
            indexes.stream().filter(column -> column >= 0).forEach(built::set);
            int[] fields = columns.fieldsOf(built.stream().toArray(), csv.header);
            int[] checked = DeclaredCheck.columns(files, columns, built::get);
            int[] read = IntStream.concat(Arrays.stream(fields), Arrays.stream(columns.fieldsOf(checked, csv.header)))
                    .toArray();
            this.fileIndex = columns.indexOfFile(slice.name());
            this.wanted = wanted;
            this.file = slice.name();
            this.onDemand = onDemand;
            this.builder = new BatchBuilder(schemaOf(wanted));
            this.fileColumn = indexes.indexOf(FILE);
            this.lineColumn = indexes.indexOf(LINE);
            this.firstFolder = indexes.indexOf(FOLDER);
            this.folders = new Object[indexes.lastIndexOf(FOLDER) - Math.max(0, firstFolder) + 1];
            Map<String, @Nullable String> texts = PartitionFolders.of(file);
            for (int i = 0; i < folders.length; i++) {
                Wanted folder = wanted.get(firstFolder + i);
                String text = texts.get(folder.name);
                folders[i] = text == null ? null : PartitionFolders.parse(text, folder.type);
            }
            this.rows = csv.rows(slice, read);
            this.check = new DeclaredCheck(columns, checked, csv, slice, rows, strings);
            this.grid = new FieldGrid(rows.scanner);
            ColumnCell[] cells = new ColumnCell[fields.length];
            for (int i = 0; i < cells.length; i++) {
                List<Notation> inferred = wanted.get(i).notations;
                TypedCell typed = inferred == null
                        ? csv.cell(rows, fields[i], slice, strings.get())
                        : new TypedCell(
                                new Cell(rows, fields[i], files.settings),
                                new TextValues(inferred.get(fileIndex)),
                                strings.get());
                cells[i] = new ColumnCell(typed, i, wanted.get(i).type);
            }
            // A row that a declared column makes bad had no part in the inference, so those columns come first.
            Arrays.sort(cells, Comparator.comparing(cell -> wanted.get(cell.column).notations != null));
            this.byRow = Arrays.stream(cells).filter(cell -> !canWait(cell)).toArray(ColumnCell[]::new);
            this.byColumn = Arrays.stream(cells).filter(this::canWait).toArray(ColumnCell[]::new);
        }

        private boolean canWait(ColumnCell cell) {
            return wanted.get(cell.column).notations != null && cell.fillsByColumn();
        }

        private boolean isFull() {
            return builder.isFull()
                    || (onDemand != null && builder.size() > 0 && end - starts[0] >= LazyColumns.MAX_TEXT);
        }

        void fill() {
            while (!isFull() && rows.next()) {
                try {
                    addRow();
                } catch (IllegalArgumentException e) {
                    builder.discardRow();
                    rows.reject(e);
                    continue;
                }
                if (grid.addRow()) {
                    fillColumns();
                }
            }
        }

        private void fillColumns() {
            for (ColumnCell cell : byColumn) {
                cell.fillLastRows(
                        builder,
                        grid,
                        Objects.requireNonNull(wanted.get(cell.column).notations)
                                .get(fileIndex));
            }
            grid.clear();
        }

        private void addRow() {
            check.run();
            for (ColumnCell cell : byRow) {
                cell.fill(builder);
            }
            for (int i = 0; i < folders.length; i++) {
                builder.set(firstFolder + i, folders[i]);
            }
            if (fileColumn >= 0) {
                builder.setString(fileColumn, file);
            }
            if (lineColumn >= 0) {
                builder.setLong(lineColumn, rows.place().position().line());
            }
            if (builder.size() == starts.length) {
                starts = Arrays.copyOf(starts, 2 * starts.length);
            }
            starts[builder.size()] = rows.scanner.start;
            end = rows.scanner.end;
            builder.endRow(null);
        }

        Batch build() {
            fillColumns();
            Block block = rows.block();
            int[] places = Arrays.copyOf(starts, builder.size());
            Batch built = builder.build();
            return (onDemand == null ? built : onDemand.extend(built, block.bytes(), places, end))
                    .withPlaces(row -> block.place(places[row]));
        }
    }

    private static final class BatchCursor extends BlockCursor<Batch> {
        private final Packer packer;

        /** Held back until the rows before it have been taken, which may be all that the job wants. */
        private @Nullable RuntimeException failure;

        BatchCursor(Packer packer, Runnable done) {
            super(done);
            this.packer = packer;
        }

        @Override
        public boolean advance() {
            if (closed) {
                return false;
            }
            try {
                if (failure == null) {
                    packer.fill();
                }
            } catch (RuntimeException e) {
                failure = e;
            }
            if (packer.builder.size() > 0) {
                return emit(packer.build());
            } else if (failure != null) {
                packer.builder.discardRow();
                throw failure;
            }
            return false;
        }
    }
}
