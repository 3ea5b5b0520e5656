package dev.holdall.table;

import static dev.holdall.internal.messages.Arguments.atLeast;
import static java.util.Objects.requireNonNull;

import dev.holdall.Bag;
import dev.holdall.Output;
import dev.holdall.Tabular;
import dev.holdall.WriteResult;
import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Condition;
import dev.holdall.function.Fn;
import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.spi.Engines;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows in named, typed columns: lazy, immutable and partitioned, like the {@link Bag} under it.
 *
 * <p>A method that returns a table or a bag runs nothing, and a job builds only the columns that it needs. Columns are
 * named exactly, and a struct's members with dots, as in {@code address.city}. An unknown name is a {@link
 * HoldallException}: at once if the schema is known, and otherwise before the job gives a row. Joins and aggregates go
 * through {@link #rows}, {@link #as} or SQL.
 */
public final class Table extends Tabular<Row> {
    private final SharedReads source;
    /** Only its engine counts. */
    private final Bag<?> home;

    Table(TableSource source, Bag<?> home) {
        this.source = source instanceof SharedReads shared ? shared : new SharedReads(source);
        this.home = home;
    }

    /**
     * A row for each record, and a column for each component. A nested record is a struct, a collection or an array
     * a list, and a map a map. What Jackson's annotations keep out of JSON, as {@code @JsonIgnore} does, gets no column.
     *
     * @throws IllegalArgumentException if the class is not a record, bean or Kotlin data class, or no column can hold
     *     one of its components
     */
    public static <R> Table from(Bag<? extends R> bag, Class<R> recordType) {
        return new Table(RecordWriter.source(Bags.plan(bag), recordType), bag);
    }

    /**
     * The table of rows that came from {@link #rows} and have one schema. Where the plan does not tell which that is,
     * the first row does.
     */
    @SuppressWarnings("unchecked") // a plan only gives elements out
    public static Table fromRows(Bag<? extends Row> rows) {
        return new Table(RowSource.of((Plan<Row>) Bags.plan(rows)), rows);
    }

    /** The columns. Types that were not declared are inferred by the first call, in one pass over all rows. */
    public Schema schema() {
        Schema known = source.knownSchema();
        if (known != null) {
            return known;
        }
        return Engines.run(
                Bags.engine(home), "schema", source.read(Projection.ALL), job -> source.schema(job, Projection.ALL));
    }

    // Columns

    /** These columns, in this order. A struct's member becomes a column with its dotted name. */
    public Table select(String... columns) {
        return with(Reshaped.select(source, List.of(columns)));
    }

    /** All columns and members but these. Dropping a struct's last member drops the struct. */
    public Table drop(String... columns) {
        return with(Reshaped.drop(source, List.of(columns)));
    }

    /**
     * This table with one column under another name, which must not be in use. A struct's member stays in the struct if
     * the new name has the same prefix, and otherwise becomes a column.
     */
    public Table rename(String column, String newName) {
        return with(Reshaped.rename(source, requireNonNull(column), requireNonNull(newName)));
    }

    /**
     * This table with a column that {@code value} computes from each row. It replaces the column or member of that
     * name, or is added at the end if there is none. A value that the type cannot hold without loss fails the job.
     */
    public Table withColumn(String name, ColumnType type, Fn<? super Row, ? extends @Nullable Object> value) {
        return with(new Computed(source, requireNonNull(name), requireNonNull(type), requireNonNull(value)));
    }

    /**
     * This table with a column or member converted to another type. Text is parsed, any value but bytes can become
     * text, and structs, lists and maps convert part by part. A value that would change, such as 3.7 as an int, fails
     * the job.
     */
    public Table cast(String column, ColumnType type) {
        return with(new Cast(source, requireNonNull(column), requireNonNull(type)));
    }

    /** Replaces each struct by its members, under dotted names. Structs inside lists and maps are kept. */
    public Table flatten() {
        return with(Reshaped.flatten(source));
    }

    // Rows

    /** The first n rows, or all if there are fewer. */
    public Table head(int n) {
        atLeastZero(n);
        return with(source.table instanceof InOrder sorted ? sorted.head(n) : new FirstRows(source, n));
    }

    /**
     * The rows for which {@code keep} is true. For CSV and JSON, only the columns that {@code keep} or a later step
     * reads are inferred and built.
     */
    public Table where(Condition<? super Row> keep) {
        return with(new Filtered(source, requireNonNull(keep)));
    }

    /** Smallest first, by the first column, with ties broken by the next. Stable; NaN and then null come last. */
    public Table sortBy(String... columns) {
        return with(Sorted.by(source, List.of(columns), 0));
    }

    /** Like {@link #sortBy}, with the largest first in each column. NaN and null still come last. */
    public Table sortByDescending(String... columns) {
        return with(Sorted.by(source, List.of(columns), columns.length));
    }

    /**
     * This table's rows and then the other's. Columns match by name and {@linkplain ColumnType#widen widen}, or else it
     * is an error. One that a table lacks is null in its rows.
     */
    public Table concat(Table other) {
        TableSource both = new Concatenated(source, other.source);
        both.knownSchema(); // fails now if it can
        Plan<Batch> nothing = new Plan.Concat<Batch>(List.of());
        return new Table(both, Bags.with(home, nothing).concat(Bags.with(other.home, nothing)));
    }

    /**
     * Each distinct value of a column, null included, and under "count" how often it occurs. The most frequent comes
     * first, and equal counts in the order of their values. A column that is itself called "count" becomes "value".
     */
    public Table valueCounts(String column) {
        return with(Counted.of(source, requireNonNull(column)));
    }

    /**
     * A row for each column, with structs flattened: its name under "column", its "type", how many values are "nulls",
     * and of the others how many differ ("approxDistinct"), their "min" and "max" as text, their "mean" if they are numbers, and their
     * "count". Beyond 1,024, distinct values are {@linkplain dev.holdall.Fold#approximateDistinct estimated}.
     */
    public Table describe() {
        return with(new Described(source));
    }

    // To bags

    /**
     * The rows. A row that an action gives you, or that a function returns, holds on to only its own values and stays
     * readable after its file is gone. That takes the types of all columns, so call {@link #select} first on a wide table.
     *
     * <p>Only the columns that are read are inferred if the rows go through any filters to a count, a test, a built-in
     * summary, or a {@code map} or {@code flatMap} that gives immutable values without a row in them. A row that such a
     * function stores elsewhere holds on to its batch, and needs its file for the types that are not known yet. Compressed
     * CSV, and any table on a cluster, infers all types first.
     */
    public Bag<Row> rows() {
        RowSource.Unpack unpack = new RowSource.Unpack(source);
        Plan<Batch> batches = source.read(Projection.NONE.andOthersOnDemand());
        return Bags.with(home, unpack.over(checked(source, batches, unpack::toInferFirst, schema -> {})));
    }

    @Override
    protected Bag<Row> wholeRows() {
        // Once the schema is known, no check of it stands between the steps that tables share.
        Schema unused = schema();
        return rows(read(Projection.ALL));
    }

    private Bag<Row> rows(Plan<Batch> batches) {
        return Bags.with(home, new RowSource.Unpack(source).over(batches));
    }

    /**
     * A record for each row. A component takes the column with exactly its name, or else the one that differs from it
     * only in case, spaces and punctuation. A nested record takes a struct, or else dotted names, and is then null
     * where all its columns are. A value that would change in its component fails the job, as does null in a primitive.
     *
     * @throws IllegalArgumentException if the class is not a record, bean or Kotlin data class, or a component cannot
     *     be made from a column
     */
    public <R> Bag<R> as(Class<R> recordType) {
        RecordReader<R> record = new RecordReader<R>(recordType);
        Plan<Batch> batches = checked(source, record.projection(), record::check);
        return Bags.with(home, new Plan.Step<Batch, R>("as", batches, record::open, true));
    }

    // How it runs

    /** This table with all its columns, cached by the engine once it has been computed; see {@link Bag#persist}. */
    public Table persist() {
        return source.table instanceof Persisted ? this : with(new Persisted(source));
    }

    /** Frees this table's cache, if it came from {@link #persist}, and returns the uncached table. */
    public Table unpersist() {
        if (source.table instanceof Persisted persisted) {
            Engines.unpersist(Bags.engine(home), persisted.id());
            return with(persisted.input);
        }
        return this;
    }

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
        Plan<Batch> rows = read(Projection.NONE);
        return Engines.run(
                Bags.engine(home),
                "count",
                rows,
                job -> job.collect(FirstRows.sizes("count", rows)).stream()
                        .mapToLong(Long::longValue)
                        .sum());
    }

    /** Writes the rows. The output is published completely or not at all. */
    public WriteResult write(Output<? super Row> output) {
        return rows(read(Projection.ALL)).write(output);
    }

    /** Writes each row to the path that its keys give, which stand for each {@code {}} of the output in order. */
    @SafeVarargs
    @SuppressWarnings("varargs") // the array is only read
    public final WriteResult write(
            Output<? super Row> output,
            Fn<? super Row, ? extends @Nullable String> key,
            Fn<? super Row, ? extends @Nullable String>... moreKeys) {
        return rows(read(Projection.ALL)).write(output, key, moreKeys);
    }

    /** The first ten rows, aligned under their names and types. Long cells and wide tables are truncated. */
    public String preview() {
        return preview(10);
    }

    /** Like {@link #preview()}, with this many rows. */
    public String preview(int rows) {
        return SkipLedger.asOneAction(() -> Preview.of(this, atLeastZero(rows)));
    }

    /** The columns and their types if those are known, and otherwise where the rows come from. Runs nothing. */
    @Override
    public String toString() {
        Schema known = source.knownSchema();
        if (known != null) {
            return "Table " + RowSource.columns(known);
        }
        Plan<?> origin = source.read(Projection.ALL);
        while (!origin.inputs().isEmpty()) {
            origin = origin.inputs().get(0);
        }
        return "Table (from " + origin.name() + "; schema() infers its columns)";
    }

    Table withFixedDecimals() {
        return with(FixedDecimals.of(source));
    }

    Engine engine() {
        return Bags.engine(home);
    }

    Bag<Batch> batches() {
        return Bags.with(home, read(Projection.ALL));
    }

    private Table with(TableSource next) {
        next.knownSchema(); // fails now if it can
        return new Table(next, home);
    }

    private Plan<Batch> read(Projection wanted) {
        boolean namesColumns = source.table instanceof Derived;
        return namesColumns ? checked(source, wanted, schema -> {}) : source.read(wanted);
    }

    private static Plan<Batch> checked(TableSource source, Projection wanted, SchemaCheck check) {
        return checked(source, source.read(wanted), job -> wanted, check);
    }

    /** Has the schema checked before any row is read, also where there is none. */
    private static Plan<Batch> checked(TableSource source, Plan<Batch> plan, Wanted wanted, SchemaCheck check) {
        Schema known = source.knownSchema();
        if (known != null) {
            check.accept(known);
            return plan;
        }
        return new Plan.Deferred<Batch>("check columns", List.of(), List.of(plan), plan.partitions(), job -> {
            Schema columns = source.schema(job, wanted.apply(job));
            try {
                check.accept(columns);
            } catch (HoldallException e) {
                // Its message can list only the columns that were asked for.
                check.accept(source.schema(job, Projection.ALL));
                throw e;
            }
            return plan;
        });
    }

    private static int atLeastZero(int rows) {
        return atLeast(0, rows, "The number of rows");
    }

    private interface Wanted extends Function<Job, Projection>, Serializable {}

    private interface SchemaCheck extends Consumer<Schema>, Serializable {}
}
