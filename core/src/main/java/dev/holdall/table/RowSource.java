package dev.holdall.table;

import dev.holdall.internal.codec.Lending;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.plan.RowCounts;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The way from a table to a bag of its rows, and back. */
final class RowSource {
    /** The operations of a bag that give only elements of their input. */
    private static final Set<String> KEEPS_ROWS = Set.of("filter", "persist", "limit", "sortBy", "sample");

    private RowSource() {}

    /** Rows with only the wanted columns. */
    static Plan<Row> unpack(Plan<Batch> batches, Projection wanted) {
        PerSchema<Selection> selections = Selection.each(wanted);
        return new Plan.Step<Batch, Row>(
                "rows",
                batches,
                (input, task) -> new RowCursor<Row>(
                        input,
                        task,
                        batch -> selections.get(batch.schema()).apply(batch).ownRows()),
                true);
    }

    /** Packs rows that all have one schema. */
    static Plan<Batch> pack(Plan<Row> rows) {
        return new Plan.Step<Row, Batch>(
                "table", rows, (input, task) -> new Packing<Row>(input, task, Row::schema, RowSource::copy), true);
    }

    private static void copy(Row row, BatchBuilder to) {
        for (int i = 0; i < to.schema().size(); i++) {
            to.set(i, row.get(i));
        }
    }

    static TableSource of(Plan<Row> rows) {
        TableSource whole = tableOf(rows);
        if (whole != null) {
            return whole;
        }
        Batches.Reader reader = (schema, columns) -> Batches.<Row>pack("fromRows", rows, schema, (row, to) -> {
            if (!row.schema().equals(schema)) {
                throw new IllegalArgumentException("the rows have different columns: " + columns(schema) + " and "
                        + columns(row.schema()) + ". Concatenate the tables instead of their rows");
            }
            copy(row, to);
        });
        TableSource origin = origin(rows, true);
        if (origin == null) {
            RowCounts counts = new RowCounts();
            return Batches.inferred(
                    "fromRows",
                    rows,
                    job -> schemaOfFirst(job, rows, counts),
                    (schema, columns) -> counts.check("fromRows", reader.read(schema, columns)));
        }
        Schema known = origin.knownSchema();
        return known != null
                ? Batches.declared(known, reader)
                : Batches.inferred("fromRows", rows, job -> origin.schema(job, Projection.ALL), reader);
    }

    static String columns(Schema schema) {
        List<String> columns = schema.names().stream()
                .map(name -> name + " " + schema.type(name))
                .toList();
        return "(" + Names.list(columns) + ")";
    }

    /** A partition's number of rows, and the schema of its first. */
    private record Survey(long rows, @Nullable Schema schema) {}

    private static Schema schemaOfFirst(Job job, Plan<Row> rows, RowCounts counts) {
        List<Survey> surveys = job.collect(new Plan.Step<Row, Survey>(
                "fromRows",
                rows,
                (input, task) -> {
                    Schema first = input.advance() ? input.current().schema() : null;
                    while (input.advance()) {}
                    return Cursor.over(List.of(new Survey(input.count(), first)));
                },
                false));
        counts.set(surveys.stream().mapToLong(Survey::rows).toArray());
        for (Survey survey : surveys) {
            if (survey.schema() != null) {
                return survey.schema();
            }
        }
        TableSource origin = origin(rows, false);
        return origin == null ? Schema.of(List.of(), List.of()) : origin.schema(job, Projection.ALL);
    }

    /** The nearest table up the plan. If {@code surely}, only one that all rows are known to come from. */
    private static @Nullable TableSource origin(Plan<?> plan, boolean surely) {
        Plan<?> node = plan;
        while (tableOf(node) == null && !node.inputs().isEmpty() && (!surely || KEEPS_ROWS.contains(node.name()))) {
            node = node.inputs().get(0);
        }
        return tableOf(node);
    }

    private static @Nullable TableSource tableOf(Plan<?> plan) {
        return plan instanceof Plan.Step<?, ?> step && step.transform() instanceof Unpack unpack ? unpack.table : null;
    }

    /** Gives the rows of a table, which {@link #of} finds again by it. */
    static final class Unpack implements Plan.Transform<Batch, Row>, Lending.Lender<Row> {
        private final transient @Nullable TableSource table;
        private volatile boolean hasBorrower;

        Unpack(TableSource table) {
            this.table = table;
        }

        Plan<Row> over(Plan<Batch> batches) {
            return new Plan.Step<Batch, Row>("rows", batches, this, true);
        }

        /** Without a borrower all rows leave, so their types are best inferred before the job. No result depends on it. */
        Projection toInferFirst(Job job) {
            return hasBorrower && table != null && table.infersOnDemand(job) ? Projection.NONE : Projection.ALL;
        }

        @Override
        public void expectBorrower() {
            hasBorrower = true;
        }

        @Override
        public void detach(Row row) {
            row.detach();
        }

        @Override
        public Cursor<Row> apply(Cursor<Batch> input, Task task) {
            return new Rows(input, task);
        }
    }

    private static final class Rows extends RowCursor<Row> implements Lending.Lendable {
        Rows(Cursor<Batch> input, Task task) {
            super(input, task, Batch::ownRows);
        }

        @Override
        public void lend() {
            readerOf = Batch::lentRows;
        }
    }
}
