package dev.holdall.internal.csv.table;

import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.csv.header.FileHeader;
import dev.holdall.internal.csv.rows.Cell;
import dev.holdall.internal.csv.rows.CsvFiles;
import dev.holdall.internal.csv.rows.TypedCell;
import dev.holdall.internal.csv.scan.RowScanner;
import dev.holdall.internal.csv.scan.Window;
import dev.holdall.internal.csv.table.BatchFormat.Wanted;
import dev.holdall.table.Batch;
import dev.holdall.table.BatchBuilder;
import dev.holdall.table.Batches;
import dev.holdall.table.Column;
import dev.holdall.table.Row;
import dev.holdall.table.Schema;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the functions over one reading may read, which are inferred and built when one does. Thread-safe.
 *
 * <p>Each batch has a copy of its text, since blocks are reused, and scans that again for a column that it lacks. The
 * column is then in use, and later batches get it in their first scan.
 */
final class LazyColumns {
    /** Larger arrays cost the collector much more. */
    static final int MAX_TEXT = 1 << 18;

    /** A job that has asked for so many columns gets all, since each that it asks for alone costs a look at the others. */
    private static final int MAX_SINGLE = 64;

    private final CsvFiles files;
    private final Columns columns;
    private final Function<Predicate<String>, List<Wanted>> inference;
    private final AtomicInteger inferred = new AtomicInteger();
    private final @Nullable Wanted[] found;
    private final Schema schema;
    private volatile List<Wanted> inUse = List.of();

    /** Gives these columns with the unnamed ones that turn out to exist. Null if none is undecided. */
    private final @Nullable UnaryOperator<LazyColumns> completion;

    private volatile @Nullable LazyColumns complete;

    LazyColumns(
            CsvFiles files,
            Columns columns,
            List<String> names,
            Function<Predicate<String>, List<Wanted>> inference,
            @Nullable UnaryOperator<LazyColumns> completion) {
        this.completion = completion;
        this.files = files;
        this.columns = columns;
        this.inference = inference;
        this.found = new Wanted[names.size()];
        this.schema = Batches.lazySchema(names, index -> column(index).type());
    }

    /** The columns to build with each batch, in the table's order. */
    List<Wanted> inUse() {
        return inUse;
    }

    synchronized void use(List<Wanted> more) {
        List<Wanted> all = Stream.concat(inUse.stream(), more.stream())
                .distinct()
                .sorted(Comparator.comparingInt(column -> schema.indexOf(column.name())))
                .toList();
        more.forEach(column -> found[schema.indexOf(column.name())] = column);
        inUse = all.size() > inUse.size() ? all : inUse;
    }

    private Wanted column(int index) {
        if (found[index] == null) {
            infer(
                    inferred.incrementAndGet() > MAX_SINGLE
                            ? schema.names()
                            : List.of(schema.names().get(index)));
        }
        return Objects.requireNonNull(found[index]);
    }

    private void infer(List<String> names) {
        inference.apply(Set.copyOf(names)::contains).forEach(column -> found[schema.indexOf(column.name())] = column);
    }

    private List<Wanted> allInferred() {
        return IntStream.range(0, found.length)
                .mapToObj(this::column)
                .filter(column -> column.notations() != null)
                .toList();
    }

    InFile in(FileHeader header, int file) {
        return new InFile(header, file);
    }

    /** Rows' text, with the line end and the room after it that a scanner needs. */
    private static byte[] copy(byte[] bytes, int from, int to) {
        byte[] text = Arrays.copyOfRange(bytes, from, to + 1 + Window.SIZE + Long.BYTES);
        text[to - from] = '\n';
        return text;
    }

    /** The part for one file. */
    final class InFile {
        private final FileHeader header;
        private final int file;
        private final Pool<Decoder> wholeRows = new Pool<>();

        private InFile(FileHeader header, int file) {
            this.header = header;
            this.file = file;
        }

        /** A batch with all columns, from one with those in use and the places of its rows in a block. */
        Batch extend(Batch built, byte[] block, int[] starts, int end) {
            byte[] bytes = copy(block, starts[0], end);
            int length = end - starts[0];
            Batch batch = lazy(built, bytes, starts, length);
            return completion == null
                    ? batch
                    : batch.withCompletion(() -> complete(completion).lazy(built, bytes, starts, length));
        }

        private Batch lazy(Batch built, byte[] bytes, int[] starts, int length) {
            BlockText text = new BlockText(built, bytes, starts, length);
            return Batches.lazy(schema, built.size(), text::column, text::row);
        }

        private InFile complete(UnaryOperator<LazyColumns> completion) {
            LazyColumns all = complete;
            if (all == null) {
                all = completion.apply(LazyColumns.this);
                complete = all;
            }
            return all.schema.size() == schema.size() ? this : all.in(header, file);
        }

        private final class BlockText {
            private final Batch built;
            private final byte[] bytes;
            private final int[] starts;
            private final int length;

            /** The columns whose values do not come from inference, so that a row cannot read them again alone. */
            private int @Nullable [] given;

            /** The columns that were last built on demand. */
            private @Nullable Batch rescanned;

            BlockText(Batch built, byte[] bytes, int[] starts, int length) {
                this.built = built;
                this.bytes = bytes;
                this.starts = starts;
                this.length = length;
            }

            Column column(int index) {
                String name = schema.names().get(index);
                if (built.schema().has(name)) {
                    return built.column(name);
                }
                Batch more = rescanned;
                if (more == null || !more.schema().has(name)) {
                    more = rescan(inUse.size() < MAX_SINGLE ? List.of(LazyColumns.this.column(index)) : allInferred());
                    rescanned = more;
                }
                return more.column(name);
            }

            private Batch rescan(List<Wanted> wanted) {
                use(wanted);
                Decoder decoder = new Decoder(wanted);
                BatchBuilder builder = new BatchBuilder(BatchFormat.schemaOf(wanted));
                decoder.scanner.open(bytes, 0, length);
                while (builder.size() < starts.length && decoder.scanner.next()) {
                    // Bad and blank rows lie between the batch's own.
                    if (decoder.scanner.start == starts[builder.size()] - starts[0]) {
                        for (ColumnCell cell : decoder.cells) {
                            cell.fill(builder);
                        }
                        builder.endRow(null);
                    }
                }
                return builder.build();
            }

            Supplier<Row> row(int row) {
                int[] kept = given;
                if (kept == null) {
                    if (Arrays.asList(found).contains(null)) {
                        infer(schema.names());
                    }
                    kept = IntStream.range(0, found.length)
                            .filter(index -> LazyColumns.this.column(index).notations() == null)
                            .toArray();
                    given = kept;
                }
                @Nullable Object[] values = kept.length == 0 ? null : new Object[found.length];
                for (int i = 0; values != null && i < kept.length; i++) {
                    values[kept[i]] = column(kept[i]).get(row);
                }
                int from = starts[row] - starts[0];
                int to = row + 1 < starts.length ? starts[row + 1] - starts[0] : length;
                return reader(copy(bytes, from, to), to - from, values);
            }
        }

        /** Reads the first row of some text, in addition to the values that it is given. */
        private Supplier<Row> reader(byte[] line, int length, @Nullable Object @Nullable [] given) {
            return () -> {
                Decoder decoder = wholeRows.take(() -> new Decoder(allInferred()));
                decoder.scanner.open(line, 0, length);
                decoder.scanner.next();
                @Nullable Object[] values = given == null ? new Object[found.length] : given.clone();
                for (int i = 0; i < decoder.cells.length; i++) {
                    values[decoder.indexes[i]] = decoder.cells[i].value();
                }
                wholeRows.give(decoder);
                return new Row(schema, values);
            };
        }

        /** Reads inferred columns from rows that have been checked. For one thread at a time. */
        private final class Decoder {
            final RowScanner scanner;
            final ColumnCell[] cells;
            /** Each cell's column in the schema. */
            final int[] indexes;

            Decoder(List<Wanted> wanted) {
                int[] fields = columns.fieldsOf(
                        wanted.stream().mapToInt(Wanted::column).toArray(), header);
                StringTable strings = new StringTable(Cell::decode);
                scanner = new RowScanner(header.dialect(), fields, 0);
                indexes = wanted.stream()
                        .mapToInt(column -> schema.indexOf(column.name()))
                        .toArray();
                cells = new ColumnCell[fields.length];
                for (int i = 0; i < cells.length; i++) {
                    Cell cell = new Cell(header, scanner, fields[i], files.settings);
                    TextValues values = new TextValues(
                            Objects.requireNonNull(wanted.get(i).notations()).get(file));
                    cells[i] = new ColumnCell(
                            new TypedCell(cell, values, strings),
                            i,
                            wanted.get(i).type());
                }
            }
        }
    }
}
