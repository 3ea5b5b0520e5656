package dev.holdall.internal.csv.table;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.csv.rows.Cell;
import dev.holdall.internal.csv.rows.CsvFile;
import dev.holdall.internal.csv.rows.CsvFiles;
import dev.holdall.internal.csv.rows.RowFormat;
import dev.holdall.internal.csv.rows.Rows;
import dev.holdall.internal.csv.scan.FieldGrid;
import dev.holdall.internal.table.TypeInference;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Slice;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The pass that infers types. Each block gives what {@link TypeInference} has seen in the wanted columns. */
final class InferenceFormat extends RowFormat<InferenceFormat.Seen> {
    static final String STEP = "infer types";

    /** The rows at the start of a slice in which to look for proof that all wanted columns are text. */
    private static final int LOOK_AHEAD = 100;

    private final Columns columns;
    private final int[] wanted;

    /** Whether bad rows are left for the reading to report. */
    private final boolean quiet;

    InferenceFormat(CsvFiles files, Columns columns, int[] wanted, boolean quiet) {
        super(files);
        this.columns = columns;
        this.wanted = wanted;
        this.quiet = quiet;
    }

    /** What has been seen in some rows of the file at an index, for each wanted column. */
    @SuppressWarnings("ArrayRecordComponent")
    record Seen(int file, int[] columns) implements Serializable {
        void addTo(int[][] byColumnAndFile) {
            for (int i = 0; i < columns.length; i++) {
                byColumnAndFile[i][file] |= columns[i];
            }
        }
    }

    /**
     * For each wanted column, what its rows hold in each file. Skipped rows do not count, and are left for the reading to
     * report.
     */
    static int[][] run(Job job, CsvFiles files, Columns columns, int[] wanted) {
        Plan<Seen> blocks = new Plan.Read<Seen>(
                STEP, files.set.source(new InferenceFormat(files, columns, wanted, files.skipsBadRecords)));
        Plan<Seen> partitions =
                new Plan.Step<Seen, Seen>(STEP, blocks, (input, task) -> Cursor.<Seen>over(joinByFile(input)), false);
        int[][] all = new int[wanted.length][columns.files.size()];
        job.collect(partitions).forEach(part -> part.addTo(all));
        return all;
    }

    private static List<Seen> joinByFile(Cursor<Seen> blocks) {
        Map<Integer, Seen> files = new HashMap<>();
        while (blocks.advance()) {
            Seen block = blocks.current();
            int[] joined = files.computeIfAbsent(block.file, file -> block).columns;
            Arrays.setAll(joined, i -> joined[i] | block.columns[i]);
        }
        return List.copyOf(files.values());
    }

    @Override
    public List<String> details() {
        return List.of("infers the types of " + wanted.length + (wanted.length == 1 ? " column" : " columns"));
    }

    /** Nothing that follows text can change a type, so a slice that begins with text in all columns ends there. */
    @Override
    protected Cursor<Block> blocks(CsvFile file, Slice slice) {
        Cursor<Block> all = file.blocks(slice);
        return new Cursor<Block>() {
            private boolean settled;

            @Override
            public boolean advance() {
                if (settled || !all.advance()) {
                    return false;
                } else if (count() == 0 && !all.current().isLast()) {
                    Surveyor first = surveyor(file, slice, () -> new StringTable(Cell::decode));
                    first.rows.open(all.current(), null);
                    settled =
                            Arrays.stream(first.survey(LOOK_AHEAD)).allMatch(seen -> (seen & TypeInference.TEXT) != 0);
                }
                return emit(all.current());
            }

            @Override
            public void close() {
                all.close();
            }
        };
    }

    private Surveyor surveyor(CsvFile file, Slice slice, Supplier<StringTable> strings) {
        int[] fields = columns.fieldsOf(wanted, file.header);
        int[] checked = DeclaredCheck.columns(files, columns, column -> false);
        int[] read = IntStream.concat(Arrays.stream(fields), Arrays.stream(columns.fieldsOf(checked, file.header)))
                .toArray();
        Rows rows = file.rows(slice, read);
        return new Surveyor(rows, fields, new DeclaredCheck(columns, checked, file, slice, rows, strings));
    }

    @Override
    protected Function<Supplier<StringTable>, BlockParser<Seen>> bind(CsvFile file, Slice slice) {
        int index = columns.indexOfFile(slice.name());
        return strings -> {
            Surveyor surveyor = surveyor(file, slice, strings);
            return (block, task, done) -> new BlockCursor<Seen>(done) {
                @Override
                public boolean advance() {
                    if (closed || count() > 0) {
                        return false;
                    }
                    surveyor.rows.open(block, quiet ? null : task);
                    return emit(new Seen(index, surveyor.survey(Integer.MAX_VALUE)));
                }
            };
        };
    }

    private final class Surveyor {
        private final Rows rows;
        private final DeclaredCheck check;
        private final TypeInference survey;
        private final Cell[] cells;
        private final FieldGrid grid;
        private final int[] seen;

        Surveyor(Rows rows, int[] fields, DeclaredCheck check) {
            this.rows = rows;
            this.check = check;
            this.survey = new TypeInference(
                    files.settings.notation, rows.header.dialect().presumesPoint());
            this.cells = new Cell[fields.length];
            this.grid = new FieldGrid(rows.scanner);
            this.seen = new int[fields.length];
            Arrays.setAll(cells, i -> new Cell(rows, fields[i], files.settings));
        }

        /** All that it has seen, in this block and before. */
        int[] survey(int maxRows) {
            grid.clear();
            for (int row = 0; row < maxRows && rows.next(); row++) {
                try {
                    check.run();
                } catch (IllegalArgumentException e) {
                    rows.reject(e);
                    continue;
                }
                if (grid.addRow()) {
                    surveyGrid();
                }
            }
            surveyGrid();
            return seen.clone();
        }

        private void surveyGrid() {
            for (int i = 0; i < cells.length; i++) {
                if ((seen[i] & TypeInference.TEXT) == 0) {
                    seen[i] |= cells[i].survey(survey, grid);
                }
            }
            grid.clear();
        }
    }
}
