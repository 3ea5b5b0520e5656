package dev.holdall.table;

import dev.holdall.Bag;
import dev.holdall.Order;
import dev.holdall.function.Fn;
import dev.holdall.internal.convert.Numbers;
import dev.holdall.internal.convert.TimeOrder;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A table in order, or its first rows in order. The bag's sort does the work. */
final class Sorted extends Derived implements InOrder {
    static final int ALL_ROWS = -1;

    private final int descending;
    private final int rows;

    private Sorted(TableSource input, List<String> keys, int descending, int rows) {
        super(input, keys);
        this.descending = descending;
        this.rows = rows;
    }

    /** The first {@code descending} keys go from large to small, and the others from small to large. */
    static Sorted by(TableSource input, List<String> keys, int descending) {
        if (keys.isEmpty()) {
            throw new IllegalArgumentException("Name at least one column to sort by");
        }
        return new Sorted(input, keys, descending, ALL_ROWS);
    }

    @Override
    public Sorted head(int n) {
        return new Sorted(input, named, descending, fewer(rows, n));
    }

    static int fewer(int rows, int n) {
        return rows == ALL_ROWS ? n : Math.min(n, rows);
    }

    /** Rows without columns have no order. */
    static boolean needsOrder(Projection wanted, int rows) {
        return !wanted.isEmpty() || rows != ALL_ROWS;
    }

    static <T> Plan<T> sort(Plan<T> plan, Order<T> order, int rows) {
        Bag<T> unsorted = Bags.of(plan);
        return Bags.plan(rows == ALL_ROWS ? unsorted.sortBy(order) : unsorted.bottomK(rows, order));
    }

    @Override
    Projection needs(Projection wanted) {
        return wanted.eager().with(named);
    }

    @Override
    public boolean infersOnDemand(Job job) {
        return false;
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        if (!needsOrder(wanted, rows)) {
            return input.read(wanted);
        }
        Projection columns = needs(wanted);
        Plan<Row> unsorted = RowSource.unpack(input.read(columns), columns);
        Schema known = input.knownSchema();
        if (known != null) {
            return sort(unsorted, known::type);
        }
        // The types are the table's, since a row that has been copied may have an equal schema of another table.
        Plan<Batch> outline = sort(unsorted, column -> ColumnType.STRING);
        return new Plan.Deferred<Batch>(
                "match columns",
                List.of(),
                List.of(outline),
                outline.partitions(),
                job -> sort(unsorted, schema(job, columns)::type));
    }

    private Plan<Batch> sort(Plan<Row> plan, Function<String, ColumnType> types) {
        Fn<Row, @Nullable Comparable<Object>> first = key(named.get(0), types.apply(named.get(0)));
        Order<Row> order = descending > 0
                ? Order.<Row, Comparable<Object>>byDescending(first)
                : Order.<Row, Comparable<Object>>by(first);
        for (int i = 1; i < named.size(); i++) {
            Fn<Row, @Nullable Comparable<Object>> next = key(named.get(i), types.apply(named.get(i)));
            order = i < descending
                    ? order.<Comparable<Object>>thenDescending(next)
                    : order.<Comparable<Object>>then(next);
        }
        return RowSource.pack(sort(plan, order, rows));
    }

    private static Fn<Row, @Nullable Comparable<Object>> key(String column, ColumnType type) {
        return Sorted.<Row>key(row -> row.get(column), type);
    }

    /** The sort key of a value of this type. */
    static <T> Fn<T, @Nullable Comparable<Object>> key(Fn<T, @Nullable Object> valueOf, ColumnType type) {
        return element -> {
            Object value = valueOf.apply(element);
            return value == null ? null : comparable(value, type);
        };
    }

    @SuppressWarnings("unchecked") // a column's keys are all of one class
    static Comparable<Object> comparable(Object value, ColumnType type) {
        Object key = switch (type.kind()) {
            case BYTES, LIST, STRUCT, MAP -> new Sequence(value, type);
            case JSON -> new JsonValue(value);
            case STRING -> type.timeClass() == null ? value : TimeOrder.sortKey((String) value, type.timeClass());
            default -> value;
        };
        return (Comparable<Object>) key;
    }

    /** Booleans, then numbers by value, then strings, then arrays and objects by their text. */
    private record JsonValue(Object value) implements Comparable<JsonValue> {
        @Override
        public int compareTo(JsonValue other) {
            if (value instanceof Number mine && other.value instanceof Number theirs) {
                return Numbers.to(mine, BigDecimal.class) instanceof BigDecimal a
                                && Numbers.to(theirs, BigDecimal.class) instanceof BigDecimal b
                        ? a.compareTo(b)
                        : Double.compare(mine.doubleValue(), theirs.doubleValue());
            }
            return rank() == other.rank()
                    ? value.toString().compareTo(other.value.toString())
                    : Integer.compare(rank(), other.rank());
        }

        private int rank() {
            return value instanceof Boolean ? 0 : value instanceof Number ? 1 : value instanceof String ? 2 : 3;
        }
    }

    /** Bytes, a list, a struct or a map, compared part by part. */
    private record Sequence(Object elements, ColumnType type) implements Comparable<Sequence> {
        @Override
        public int compareTo(Sequence other) {
            if (elements instanceof byte[] bytes) {
                return Arrays.compareUnsigned(bytes, (byte[]) other.elements);
            }
            List<?> mine = parts(elements);
            List<?> theirs = parts(other.elements);
            List<ColumnType> types = type.children();
            for (int i = 0; i < Math.min(mine.size(), theirs.size()); i++) {
                Object a = mine.get(i);
                Object b = theirs.get(i);
                ColumnType part = types.get(i % types.size());
                int order = (a == null || b == null)
                        ? Boolean.compare(a == null, b == null)
                        : comparable(a, part).compareTo(comparable(b, part));
                if (order != 0) {
                    return order;
                }
            }
            return Integer.compare(mine.size(), theirs.size());
        }

        /** A map's keys and values alternate. */
        private static List<?> parts(Object value) {
            if (value instanceof Map<?, ?> map) {
                List<@Nullable Object> parts = new ArrayList<>();
                map.forEach((key, each) -> {
                    parts.add(key);
                    parts.add(each);
                });
                return parts;
            }
            return value instanceof Row row ? new ArrayList<>(row.toMap().values()) : (List<?>) value;
        }
    }
}
