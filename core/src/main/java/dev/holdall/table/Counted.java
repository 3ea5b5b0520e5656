package dev.holdall.table;

import dev.holdall.Fold;
import dev.holdall.Order;
import dev.holdall.Pair;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Each distinct value of a column with its count: the most frequent first, and equal counts in the order of their values.
 * A batch is counted on its codes or bits before a value is boxed, and the totals are sorted before they become rows.
 */
final class Counted extends Derived implements InOrder {
    private static final String COUNT = "count";

    private final String column;
    private final int rows;

    private Counted(TableSource input, String column, int rows) {
        super(input, List.of(column));
        this.column = column;
        this.rows = rows;
    }

    static TableSource of(TableSource input, String column) {
        return new Counted(input, column, Sorted.ALL_ROWS);
    }

    @Override
    public TableSource head(int n) {
        return new Counted(input, column, Sorted.fewer(rows, n));
    }

    private static String valueName(String column) {
        return column.equals(COUNT) ? "value" : column;
    }

    @Override
    Projection needs(Projection wanted) {
        return Projection.NONE.with(named);
    }

    @Override
    Schema derive(Schema columns) {
        return Schema.of(List.of(valueName(column), COUNT), List.of(columns.type(column), ColumnType.LONG));
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        Plan<Tally> tallies = new Plan.Step<Batch, Tally>(
                "valueCounts",
                input.read(needs(wanted)),
                (batches, task) -> Cursor.flatten(batches, batch -> Cursor.over(tally(batch.column(column)))),
                true);
        Plan<Pair<@Nullable Object, Long>> totals =
                Bags.plan(Bags.of(tallies).<@Nullable Object, Long>foldBy(Tally::value, Fold.sumLong(Tally::count)));
        Schema known = knownSchema();
        if (known != null) {
            return pack(totals, known, wanted);
        }
        Plan<Batch> outline = pack(
                totals,
                Schema.of(List.of(valueName(column), COUNT), List.of(ColumnType.STRING, ColumnType.LONG)),
                wanted);
        return new Plan.Deferred<Batch>(
                "valueCounts",
                List.of(),
                List.of(outline),
                outline.partitions(),
                job -> pack(totals, schema(job, wanted), wanted));
    }

    private Plan<Batch> pack(Plan<Pair<@Nullable Object, Long>> totals, Schema schema, Projection wanted) {
        Order<Pair<@Nullable Object, Long>> order = Order.<Pair<@Nullable Object, Long>, Long>byDescending(Pair::value)
                .<Comparable<Object>>then(Sorted.<Pair<@Nullable Object, Long>>key(Pair::key, schema.type(0)));
        Plan<Pair<@Nullable Object, Long>> sorted =
                Sorted.needsOrder(wanted, rows) ? Sorted.sort(totals, order, rows) : totals;
        return Batches.<Pair<@Nullable Object, Long>>pack("valueCounts", sorted, schema, (total, row) -> {
            row.set(0, total.key());
            row.setLong(1, total.value());
        });
    }

    private record Tally(@Nullable Object value, long count) {}

    private static List<Tally> tally(Column values) {
        int[] counts = values instanceof Column.Strings strings ? byCode(strings) : byBits(values);
        List<Tally> tallies = new ArrayList<>();
        int nulls = values.size();
        for (int row = 0; row < counts.length; row++) {
            if (counts[row] > 0) {
                tallies.add(new Tally(values.get(row), counts[row]));
                nulls -= counts[row];
            }
        }
        if (nulls > 0) {
            tallies.add(new Tally(null, nulls));
        }
        return tallies;
    }

    /** For each row that is the first with its code, how many have it. */
    private static int[] byCode(Column.Strings values) {
        int[] counts = new int[values.size()];
        int[] firstRows = new int[values.codes()];
        for (int row = 0; row < counts.length; row++) {
            if (!values.isNull(row)) {
                int code = values.code(row);
                if (firstRows[code] == 0) {
                    firstRows[code] = row + 1;
                }
                counts[firstRows[code] - 1]++;
            }
        }
        return counts;
    }

    /** The same for bits. One that is displaced from the table starts anew, which the shuffle's sum makes good. */
    private static int[] byBits(Column values) {
        int[] counts = new int[values.size()];
        int[] firstRows = new int[4 * Integer.highestOneBit(values.size() | 1)];
        int shift = Long.numberOfLeadingZeros(firstRows.length - 1L);
        boolean isBoxed = values instanceof Column.Boxed || !values.children().isEmpty();
        for (int row = 0; row < counts.length; row++) {
            if (!values.isNull(row)) {
                long bits = bits(values, row);
                int slot = (int) ((bits * 0x9E3779B97F4A7C15L) >>> shift);
                int first = firstRows[slot] - 1;
                boolean same = first >= 0
                        && bits(values, first) == bits
                        && (!isBoxed || Objects.equals(values.get(first), values.get(row)))
                        && (!(values instanceof Column.Times times) || times.nano(first) == times.nano(row));
                if (!same) {
                    first = row;
                    firstRows[slot] = row + 1;
                }
                counts[first]++;
            }
        }
        return counts;
    }

    private static long bits(Column values, int row) {
        Object array = values.children().isEmpty() ? values.data().values() : null;
        if (array instanceof int[] ints) {
            return ints[row];
        } else if (array instanceof long[] longs) {
            return longs[row];
        }
        return values.box(row).hashCode();
    }
}
