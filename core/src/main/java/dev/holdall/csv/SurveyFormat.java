package dev.holdall.csv;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Job;
import dev.holdall.engine.Plan;
import dev.holdall.io.Slice;
import dev.holdall.io.StringTable;
import dev.holdall.table.TypeSurvey;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The pass that infers types. Each block gives what {@link TypeSurvey} has seen in the wanted columns. */
final class SurveyFormat extends RowFormat<int[]> {
    private static final String STEP = "infer types";

    private final Columns columns;
    private final int[] wanted;

    private SurveyFormat(CsvFiles files, Columns columns, int[] wanted) {
        super(files);
        this.columns = columns;
        this.wanted = wanted;
    }

    /** What all rows hold in each wanted column. Skipped rows do not count, and are left for the reading to report. */
    static int[] run(Job job, CsvFiles files, Columns columns, int[] wanted) {
        int count = wanted.length;
        Plan<int[]> blocks = new Plan.Read<int[]>(STEP, files.set.source(new SurveyFormat(files, columns, wanted)));
        Plan<int[]> partitions = new Plan.Step<int[], int[]>(
                STEP, blocks, (input, task) -> Cursor.<int[]>over(List.of(join(input, count))), false);
        return join(Cursor.<int[]>over(job.collect(partitions)), count);
    }

    private static int[] join(Cursor<int[]> parts, int count) {
        int[] all = new int[count];
        while (parts.advance()) {
            int[] part = parts.current();
            Arrays.setAll(all, i -> all[i] | part[i]);
        }
        return all;
    }

    @Override
    public List<String> details() {
        return List.of("infers the types of " + wanted.length + (wanted.length == 1 ? " column" : " columns"));
    }

    @Override
    Function<Supplier<StringTable>, Parser<int[]>> bind(CsvFile file, Slice slice) {
        int[] fields = columns.fieldsOf(wanted, file.head);
        int[] checked = DeclaredCheck.columns(files, columns, column -> false);
        int[] read = IntStream.concat(Arrays.stream(fields), Arrays.stream(columns.fieldsOf(checked, file.head)))
                .toArray();
        return strings -> {
            Rows rows = file.rows(slice, read);
            Surveyor surveyor =
                    new Surveyor(rows, fields, new DeclaredCheck(columns, checked, file, slice, rows, strings));
            return (block, task, done) -> new BlockCursor<int[]>(done) {
                @Override
                public boolean advance() {
                    if (closed || count() > 0) {
                        return false;
                    }
                    rows.open(block, files.skipsBadRecords ? null : task);
                    return emit(surveyor.survey());
                }
            };
        };
    }

    private final class Surveyor {
        private final Rows rows;
        private final DeclaredCheck check;
        private final TypeSurvey survey;
        private final Cell[] cells;
        private final int[] seen;

        Surveyor(Rows rows, int[] fields, DeclaredCheck check) {
            this.rows = rows;
            this.check = check;
            this.survey =
                    new TypeSurvey(files.settings.notation, rows.head.dialect().presumesPoint());
            this.cells = new Cell[fields.length];
            this.seen = new int[fields.length];
            Arrays.setAll(cells, i -> new Cell(rows, fields[i], files.settings));
        }

        /** All that it has seen, in this block and before. */
        int[] survey() {
            int[] open = IntStream.range(0, seen.length)
                    .filter(i -> (seen[i] & TypeSurvey.TEXT) == 0)
                    .toArray();
            while (rows.next()) {
                try {
                    check.run();
                } catch (IllegalArgumentException e) {
                    rows.reject(e);
                    continue;
                }
                surveyRow(open);
            }
            return Arrays.stream(seen).map(survey::withOrigin).toArray();
        }

        private void surveyRow(int[] open) {
            for (int i : open) {
                Cell cell = cells[i];
                if (!cell.isEmpty() && (seen[i] & TypeSurvey.TEXT) == 0) {
                    seen[i] |= cell.survey(survey);
                }
            }
        }
    }
}
