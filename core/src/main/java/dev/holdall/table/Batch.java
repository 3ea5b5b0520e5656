package dev.holdall.table;

import dev.holdall.spi.Bundle;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some rows of a table as typed columns, made by a {@link BatchBuilder} or from whole columns. Immutable. For writers of formats. */
public final class Batch extends Bundle {
    /** Reads single values of a format whose values show their own kind, before the types of its columns are known. */
    @FunctionalInterface
    public interface Peek {
        /** Stands for a value that is not null, but whose form depends on its column's type. */
        Object PRESENT = new Object();

        /** Stands for a value whose column may not exist. */
        Object UNKNOWN = new Object();

        /**
         * Null, a {@code String} or a {@code Boolean} that a column of any type would give as it is; a {@code Long} or
         * {@code Double} with the exact value of a number; or one of the two constants.
         */
        @Nullable
        Object value(String column, int row);
    }

    private final Schema schema;
    private final int size;
    private final @Nullable Column[] columns;
    /** Builds the columns that are still null. */
    private final @Nullable IntFunction<Column> pending;
    /** For a row, a way to its values that holds nothing of the others. */
    private final @Nullable IntFunction<Supplier<Row>> detacher;

    private final IntFunction<@Nullable Place> places;

    /** See {@link #withCompletion}. */
    private final @Nullable Supplier<Batch> completion;

    private final @Nullable Peek peek;
    private volatile @Nullable Batch complete;
    private volatile @Nullable IntFunction<Row> ownRows;

    Batch(
            Schema schema,
            int size,
            @Nullable Column[] columns,
            @Nullable IntFunction<Column> pending,
            @Nullable IntFunction<Supplier<Row>> detacher,
            IntFunction<@Nullable Place> places) {
        this(schema, size, columns, pending, detacher, places, null, null);
    }

    private Batch(
            Schema schema,
            int size,
            @Nullable Column[] columns,
            @Nullable IntFunction<Column> pending,
            @Nullable IntFunction<Supplier<Row>> detacher,
            IntFunction<@Nullable Place> places,
            @Nullable Supplier<Batch> completion,
            @Nullable Peek peek) {
        this.completion = completion;
        this.peek = peek;
        this.schema = schema;
        this.size = size;
        this.columns = columns;
        this.pending = pending;
        this.detacher = detacher;
        this.places = places;
    }

    /** A batch of columns that have the schema's types, and {@code size} rows each. */
    public static Batch of(Schema schema, int size, List<Column> columns) {
        return new Batch(schema, size, columns.toArray(new Column[0]), null, null, row -> null);
    }

    public Schema schema() {
        return schema;
    }

    /** The number of rows, which a batch without columns has too. */
    @Override
    public int size() {
        return size;
    }

    public Column column(int index) {
        Column column = columns[index];
        if (column == null) {
            column = Objects.requireNonNull(pending).apply(index);
            columns[index] = column;
        }
        return column;
    }

    /** A column, or a struct's member by its dotted name. */
    public Column column(String name) {
        return column(schema.path(name));
    }

    Column column(int[] path) {
        Column column = column(path[0]);
        for (int i = 1; i < path.length; i++) {
            column = column.children().get(path[i]);
        }
        return column;
    }

    /** Where a row was read, or null if it has no one place in a file. */
    @Override
    public @Nullable Place place(int row) {
        return places.apply(row);
    }

    /** This batch with each row's place found on demand, which costs a reader less than a place for every row. */
    public Batch withPlaces(IntFunction<@Nullable Place> places) {
        return new Batch(schema, size, columns, pending, detacher, places, completion, peek);
    }

    /**
     * For a {@linkplain Batches#lazy lazy} batch that leaves out columns because it would take a pass to learn whether
     * they exist. {@code completion} gives the same rows with those that do. It is called only if a function asks a row
     * for a name that this batch lacks, or for all its columns.
     */
    public Batch withCompletion(Supplier<Batch> completion) {
        return new Batch(schema, size, columns, pending, detacher, places, completion, peek);
    }

    /**
     * For a batch with a {@linkplain #withCompletion completion}, which is then not called for what {@code peek} can
     * tell. The structs of such a batch may lack members.
     */
    public Batch withPeek(Peek peek) {
        return new Batch(schema, size, columns, pending, detacher, places, completion, peek);
    }

    /** For a step that has changed what the other names mean. */
    Batch peekingOnly(Predicate<String> names) {
        Peek all = peek;
        return all == null ? this : withPeek((name, row) -> names.test(name) ? all.value(name, row) : Peek.UNKNOWN);
    }

    @Nullable
    Object peek(String name, int row) {
        return peek == null || complete != null ? Peek.UNKNOWN : peek.value(name, row);
    }

    /** The column or member with all that belongs to it, from the completion if this batch lacks any of that. */
    Column wholeColumn(String name) {
        int[] path = schema.find(name);
        return path == null || (peek != null && schema.type(path).kind() == ColumnType.Kind.STRUCT)
                ? complete().column(name)
                : column(path);
    }

    /** The same rows with all their columns. */
    Batch complete() {
        if (completion == null) {
            return this;
        }
        Batch all = complete;
        if (all == null) {
            all = completion.get();
            complete = all;
        }
        return all;
    }

    /** What a step makes of this batch. While the result is lazy, its completion is what the step makes of this one's. */
    Batch map(UnaryOperator<Batch> step) {
        Batch result = step.apply(this);
        return completion == null || result.pending == null
                ? result
                : result.withCompletion(() -> step.apply(complete()));
    }

    /** The same rows, with the columns that {@code column} gives for the indexes of another schema. */
    Batch withColumns(Schema other, IntFunction<Column> column) {
        return derived(new Batch(other, size, new Column[other.size()], column, null, places, null, peek));
    }

    /** A batch that is made from this one. Its columns wait to be asked for only if this one's do. */
    private Batch derived(Batch lazy) {
        return pending == null ? lazy.built() : lazy;
    }

    /** Makes rows that do not keep this batch in memory. */
    IntFunction<Row> ownRows() {
        IntFunction<Row> rows = ownRows;
        if (rows == null) {
            Batch all = complete();
            IntFunction<Supplier<Row>> detach = all.detacher;
            WeakReference<Batch> shared = new WeakReference<>(all);
            rows = detach == null
                    ? row -> Row.copyOf(all, row)
                    : row -> new Row(all.schema, shared, row, detach.apply(row));
            ownRows = rows;
        }
        return rows;
    }

    /** Makes rows that leave this batch's columns pending until they are {@linkplain Row#detach detached}. */
    IntFunction<Row> lentRows() {
        return pending == null ? ownRows() : row -> Row.lent(this, row);
    }

    /** With all its columns built, and no hold on what they are built from. */
    Batch built() {
        for (int i = 0; i < columns.length; i++) {
            column(i);
        }
        return pending == null ? this : new Batch(schema, size, columns, null, null, places);
    }

    /** With a column under {@code name}, where {@code result} is what {@link Schema#with} gives for it. */
    Batch with(Schema result, String name, Column added) {
        int[] path = result.path(name);
        Column top = path.length == 1 ? added : withMember(column(path[0]), result.type(path[0]), path, 1, added);
        return withColumns(result, i -> i == path[0] ? top : column(i))
                .peekingOnly(other -> !Schema.overlap(name, other));
    }

    /** A struct that was null is there wherever the new member is. */
    private static Column withMember(Column struct, ColumnType type, int[] path, int depth, Column added) {
        List<Column> members = new ArrayList<>(struct.children());
        int index = path[depth];
        members.set(
                index,
                depth == path.length - 1
                        ? added
                        : withMember(members.get(index), type.members().type(index), path, depth + 1, added));
        long[] present = new long[(struct.size() + 63) >>> 6];
        for (int row = 0; row < struct.size(); row++) {
            present[row >>> 6] |= struct.isNull(row) && added.isNull(row) ? 0 : 1L << row;
        }
        return Column.ofStructs(type, struct.size(), Column.unlessFull(present, struct.size()), members);
    }

    /** The exception to throw when a step has failed on a row. */
    RuntimeException failure(Task task, int row, Exception cause) {
        Cursor<Row> atRow = new Cursor<Row>() {
            @Override
            public boolean advance() {
                return false;
            }

            @Override
            public @Nullable Place place() {
                return places.apply(row);
            }
        };
        return task.failure(atRow, cause);
    }

    /** These rows, which are in ascending order. */
    Batch take(int[] rows) {
        if (rows.length == size) {
            return this;
        }
        IntFunction<@Nullable Place> before = places;
        IntFunction<Supplier<Row>> detach = detacher;
        Peek all = peek;
        return derived(new Batch(
                schema,
                rows.length,
                new Column[columns.length],
                i -> column(i).take(rows),
                detach == null ? null : row -> detach.apply(rows[row]),
                row -> before.apply(rows[row]),
                null,
                all == null ? null : (name, row) -> all.value(name, rows[row])));
    }

    Batch slice(int from, int to) {
        return to - from == size ? this : take(IntStream.range(from, to).toArray());
    }
}
