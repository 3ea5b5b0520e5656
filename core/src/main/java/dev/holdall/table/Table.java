package dev.holdall.table;

import static java.util.Objects.requireNonNull;

import dev.holdall.Bag;
import dev.holdall.Output;
import dev.holdall.WriteResult;
import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Job;
import dev.holdall.engine.Plan;
import dev.holdall.function.Fn;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows in named, typed columns: lazy, immutable and partitioned, like the {@link Bag} under it.
 *
 * <p>A method that returns a table or a bag runs nothing, and a job builds only the columns that it needs. Columns are
 * named exactly. An unknown name is a {@link HoldallException}: at once if the schema is known, and otherwise before
 * the job gives a row. Joins and aggregates go through {@link #rows}, {@code as} or SQL.
 */
public final class Table {
    private final TableSource source;
    /** Only its engine counts. */
    private final Bag<?> home;

    Table(TableSource source, Bag<?> home) {
        this.source = source;
        this.home = home;
    }

    // FROM

    /**
     * The table of rows that came from {@link #rows} and have one schema. Where the plan does not tell which that is,
     * the first row does.
     */
    @SuppressWarnings("unchecked") // a plan only gives elements out
    public static Table fromRows(Bag<? extends Row> rows) {
        return new Table(RowSource.of((Plan<Row>) rows.plan()), rows);
    }

    /** The columns. Types that were not declared are inferred by the first call, in one pass over all rows. */
    public Schema schema() {
        Schema known = source.knownSchema();
        if (known != null) {
            return known;
        }
        try (Job job = home.engine().start("schema", source.read(Projection.ALL))) {
            return source.schema(job, Projection.ALL);
        }
    }

    // Columns

    /** These columns, in this order. */
    public Table select(String... columns) {
        return with(Reshaped.select(source, List.of(columns)));
    }

    /** All columns but these. */
    public Table drop(String... columns) {
        return with(Reshaped.drop(source, List.of(columns)));
    }

    /** With one column under another name, which must be free. */
    public Table rename(String column, String newName) {
        return with(Reshaped.rename(source, requireNonNull(column), requireNonNull(newName)));
    }

    // OPS

    // To bags

    /** The rows. Each holds its own values, so select first where only some are wanted. */
    public Bag<Row> rows() {
        return home.with(RowSource.rows("rows", read(Projection.ALL), source));
    }

    // AS

    // How it runs

    /** This table, and all that is made from it, running on {@code engine}. */
    public Table on(Engine engine) {
        return new Table(source, home.on(engine));
    }

    /** The plan as text, with the columns that are read. Runs nothing. */
    public String explain() {
        return batches().explain();
    }

    // Actions

    /** The number of rows. */
    public long count() {
        Plan<Long> sizes = Head.sizes("count", read(Projection.NONE));
        try (Job job = home.engine().start("count", sizes)) {
            return job.collect(sizes).stream().mapToLong(Long::longValue).sum();
        }
    }

    /** Writes the rows. The output is whole or absent, whatever fails. */
    public WriteResult write(Output<? super Row> output) {
        return rows().write(output);
    }

    /** Writes each row into the folder that {@code folder} names for the {@code {}} in the output's path. */
    public WriteResult write(Output<? super Row> output, Fn<? super Row, ? extends @Nullable String> folder) {
        return rows().write(output, folder);
    }

    // PREVIEW

    /** The schema if it is known. Runs nothing. */
    @Override
    public String toString() {
        Schema known = source.knownSchema();
        return known == null ? "Table (columns not yet inferred)" : "Table (" + Names.list(known.names()) + ")";
    }

    Bag<Batch> batches() {
        return home.with(read(Projection.ALL));
    }

    private Table with(TableSource next) {
        next.knownSchema(); // fails now if it can
        return new Table(next, home);
    }

    private Plan<Batch> read(Projection wanted) {
        boolean namesColumns = source instanceof Derived;
        return namesColumns ? checked(source, wanted, schema -> {}) : source.read(wanted);
    }

    /** Has the schema checked before any row is read, also where there is none. */
    private static Plan<Batch> checked(TableSource source, Projection wanted, SchemaCheck check) {
        Plan<Batch> plan = source.read(wanted);
        Schema known = source.knownSchema();
        if (known != null) {
            check.accept(known);
            return plan;
        }
        return new Plan.Deferred<Batch>("check columns", List.of(), List.of(plan), plan.partitions(), job -> {
            check.accept(source.schema(job, wanted));
            return plan;
        });
    }

    private interface SchemaCheck extends Consumer<Schema>, Serializable {}
}
