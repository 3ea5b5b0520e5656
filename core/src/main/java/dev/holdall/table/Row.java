package dev.holdall.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.convert.Formatter;
import dev.holdall.internal.keys.Keys;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.types.JavaType;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table, or the value of a struct. It is read by column name, where {@code address.city} is also the
 * member of a struct. Immutable.
 *
 * <p>A getter converts only without loss. It throws {@link HoldallException} for a value that it cannot give, and for
 * an unknown name. Rows are equal when their schemas and values are. As keys, only their column names and values
 * count.
 */
@SuppressWarnings("exports") // the converters lie below this package, and know a row by that interface
public final class Row implements Serializable, Formatter.Struct {
    private static final Set<Class<?>> WHOLE = Set.of(long.class, Long.class, int.class, Integer.class);

    private final Schema schema;
    // A row holds its values, reads them from the batch that has lent it to a function, or has them pending.
    private final @Nullable Object @Nullable [] values;
    private final transient @Nullable Batch batch;
    private final transient @Nullable Pending pending;
    private final transient int index;

    /** The row that a lent one stands for: at first a batch's, and once it is detached an independent one. */
    private transient @Nullable Row actual;

    /** Values that are read from their batch while something else keeps that in memory, and else from the row's own text. */
    private static final class Pending {
        final WeakReference<Batch> batch;
        private final Supplier<Row> reader;
        private @Nullable Row whole;

        Pending(WeakReference<Batch> batch, Supplier<Row> reader) {
            this.batch = batch;
            this.reader = reader;
        }

        Row whole() {
            Row row = whole;
            if (row == null) {
                row = reader.get();
                whole = row;
            }
            return row;
        }
    }

    /**
     * A row that wraps these values, each of which is null or of its type's {@linkplain ColumnType#valueClass class}.
     */
    public Row(Schema schema, @Nullable Object[] values) {
        this(schema, values, null, null, 0);
    }

    /** A row of a batch, which it keeps in memory. */
    public Row(Batch batch, int index) {
        this(batch.schema(), null, batch, null, index);
    }

    Row(Schema schema, WeakReference<Batch> batch, int index, Supplier<Row> reader) {
        this(schema, null, null, new Pending(batch, reader), index);
    }

    private Row(
            Schema schema,
            @Nullable Object @Nullable [] values,
            @Nullable Batch batch,
            @Nullable Pending pending,
            int index) {
        this.schema = schema;
        this.values = values;
        this.batch = batch;
        this.pending = pending;
        this.index = index;
    }

    private @Nullable Batch batch() {
        return pending == null ? batch : pending.batch.get();
    }

    /** A row that does not keep its batch in memory. */
    static Row copyOf(Batch batch, int index) {
        @Nullable Object[] values = new Object[batch.schema().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = batch.column(i).get(index);
        }
        return new Row(batch.schema(), values);
    }

    /** A row of a batch, which it keeps in memory only until it is {@linkplain #detach detached}. */
    static Row lent(Batch batch, int index) {
        Row row = new Row(batch.schema(), null, null, null, index);
        row.actual = new Row(batch, index);
        return row;
    }

    /** Makes a lent row independent of its batch and its file. Another thread may see either state, as both read alike. */
    void detach() {
        Batch lender = actual().batch;
        if (actual != null && lender != null) {
            actual = lender.ownRows().apply(index);
        }
    }

    private Row actual() {
        Row other = actual;
        return other == null ? this : other;
    }

    public Schema schema() {
        Row row = actual();
        return row.batch == null ? row.schema : row.batch.complete().schema();
    }

    /** The value as its type's {@linkplain ColumnType#valueClass class}, or null. */
    public @Nullable Object get(String column) {
        return value(column, Object.class);
    }

    /** The value, or one that converts to {@code target} alike if that spares inferring the column's type. */
    private @Nullable Object value(String column, Class<?> target) {
        Object seen = peek(column);
        return standsIn(seen, target) ? seen : actual().typed(column);
    }

    private @Nullable Object peek(String column) {
        Batch from = actual().batch;
        return from == null ? Batch.Peek.UNKNOWN : from.peek(column, index);
    }

    private static boolean standsIn(@Nullable Object seen, Class<?> target) {
        if (seen instanceof Number) {
            return target == double.class || target == Double.class || (seen instanceof Long && WHOLE.contains(target));
        }
        return seen == null || seen instanceof String || seen instanceof Boolean;
    }

    private @Nullable Object typed(String column) {
        if (batch != null) {
            return batch.wholeColumn(column).get(index);
        }
        int[] path = schema.path(column);
        Batch from = batch();
        if (from != null) {
            return from.column(path).get(index);
        }
        Object value = get(path[0]);
        for (int i = 1; i < path.length && value != null; i++) {
            value = ((Row) value).get(path[i]);
        }
        return value;
    }

    /** Like {@link #get(String)}, by the column's index from 0. */
    public @Nullable Object get(int column) {
        if (values != null) {
            return values[column];
        } else if (actual != null) {
            return actual.get(column);
        }
        Batch from = batch();
        return from != null
                ? from.complete().column(column).get(index)
                : Objects.requireNonNull(pending).whole().get(column);
    }

    /** The value converted as {@link Table#as} would. Null stays null, and is refused by a primitive class. */
    @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive
    public <T> @Nullable T get(String column, Class<T> type) {
        Object seen = peek(column);
        boolean standsIn = standsIn(seen, type);
        Object value = standsIn ? seen : actual().typed(column);
        if (value != null && value.getClass() == type) {
            return (T) value;
        }
        ColumnType from = standsIn ? ColumnType.JSON : actual().type(column);
        if (value instanceof String) {
            from.requireUnambiguous(column, type);
        }
        try {
            return (T) Values.convert(value, from, JavaType.of(type));
        } catch (IllegalArgumentException e) {
            throw new HoldallException("Column " + Excerpt.quoted(column) + ": " + e.getMessage(), e.getCause());
        }
    }

    private ColumnType type(String column) {
        return (schema.has(column) ? schema : schema()).type(column);
    }

    @SuppressWarnings("ReferenceEquality") // a marker
    public boolean isNull(String column) {
        Object seen = peek(column);
        return (seen == Batch.Peek.UNKNOWN ? actual().typed(column) : seen) == null;
    }

    /** The value as text, or null. */
    public @Nullable String getString(String column) {
        return get(column, String.class);
    }

    /** Throws on null. */
    public boolean getBoolean(String column) {
        return get(column) instanceof Boolean truth ? truth : required(column, boolean.class);
    }

    /** Any whole number that fits. Throws on null. */
    public int getInt(String column) {
        Object value = value(column, int.class);
        return value instanceof Integer || (value instanceof Long whole && whole == whole.intValue())
                ? ((Number) value).intValue()
                : required(column, int.class);
    }

    /** Any whole number that fits. Throws on null. */
    public long getLong(String column) {
        Object value = value(column, long.class);
        return value instanceof Long || value instanceof Integer
                ? ((Number) value).longValue()
                : required(column, long.class);
    }

    /** Any number whose digits a double keeps. Throws on null. */
    public double getDouble(String column) {
        Object value = value(column, double.class);
        return value instanceof Double || value instanceof Integer
                ? ((Number) value).doubleValue()
                : required(column, double.class);
    }

    /** A new map from each column's name to its value, in order. */
    @Override
    public Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < schema().size(); i++) {
            map.put(schema().names().get(i), get(i));
        }
        return map;
    }

    private <T> T required(String column, Class<T> primitive) {
        return Objects.requireNonNull(get(column, primitive));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Row that) || !schema().equals(that.schema())) {
            return false;
        }
        for (int i = 0; i < schema().size(); i++) {
            if (!Keys.equal(get(i), that.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** The same in every JVM. */
    @Override
    public int hashCode() {
        long hash = 0;
        for (int i = 0; i < schema().size(); i++) {
            hash = 31 * hash + Keys.hash(get(i));
        }
        return Long.hashCode(hash);
    }

    /** Such as <code>{name=Ada, age=36}</code>. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < schema().size(); i++) {
            text.add(schema().names().get(i) + "=" + Formatter.display(get(i)));
        }
        return text.toString();
    }

    private Object writeReplace() {
        if (values != null) {
            return this;
        }
        return new Row(schema(), toMap().values().toArray());
    }
}
