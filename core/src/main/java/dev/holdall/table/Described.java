package dev.holdall.table;

import dev.holdall.Bag;
import dev.holdall.Pair;
import dev.holdall.internal.convert.Formatter;
import dev.holdall.internal.folds.DistinctSketch;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row for each column of a table, which sums up its values. */
final class Described implements TableSource {
    private static final String NAME = "describe";
    private static final Schema SCHEMA = Schema.of(
            List.of("column", "type", "nulls", "approxDistinct", "min", "max", "mean", "count"),
            List.of(
                    ColumnType.STRING,
                    ColumnType.STRING,
                    ColumnType.LONG,
                    ColumnType.LONG,
                    ColumnType.STRING,
                    ColumnType.STRING,
                    ColumnType.DOUBLE,
                    ColumnType.LONG));

    private final TableSource input;

    Described(TableSource input) {
        this.input = Reshaped.flatten(input);
    }

    @Override
    public Schema knownSchema() {
        return SCHEMA;
    }

    @Override
    public Schema schema(Job job, Projection wanted) {
        return SCHEMA;
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        Plan<Pair<Integer, Profile>> ofPartitions = new Plan.Step<Batch, Pair<Integer, Profile>>(
                NAME, input.read(Projection.ALL), (batches, task) -> profiles(batches), false);
        Plan<Pair<Integer, Pair<Integer, Profile>>> merged = Bags.plan(Bags.of(ofPartitions)
                .reduceBy(
                        Pair::key,
                        (earlier, later) ->
                                new Pair<>(earlier.key(), earlier.value().merge(later.value()))));
        return new Plan.Deferred<Batch>(NAME, List.of(), List.of(merged), 1, job -> {
            Schema columns = input.schema(job, Projection.ALL);
            Map<Integer, Profile> profiles = job.collect(merged).stream()
                    .collect(Collectors.toMap(Pair::key, entry -> entry.value().value()));
            List<Summary> summaries = IntStream.range(0, columns.size())
                    .mapToObj(i -> profiles.getOrDefault(i, new Profile())
                            .summary(columns.names().get(i), columns.type(i)))
                    .toList();
            return Batches.<Summary>pack(NAME, Bags.plan(Bag.from(summaries, 1)), SCHEMA, Summary::fill);
        });
    }

    /** Each column's index and profile, once all batches have been read. */
    private static Cursor<Pair<Integer, Profile>> profiles(Cursor<Batch> batches) {
        return Cursor.flatten(Cursor.over(List.of(batches)), all -> {
            List<Pair<Integer, Profile>> profiles = new ArrayList<>();
            while (all.advance()) {
                Batch batch = all.current();
                for (int i = 0; i < batch.schema().size(); i++) {
                    if (i == profiles.size()) {
                        profiles.add(new Pair<>(i, new Profile()));
                    }
                    profiles.get(i).value().add(batch.column(i));
                }
            }
            return Cursor.over(profiles);
        });
    }

    private record Summary(
            String column,
            String type,
            long nulls,
            long distinct,
            @Nullable String min,
            @Nullable String max,
            @Nullable Double mean,
            long count)
            implements Serializable {
        void fill(BatchBuilder row) {
            @Nullable Object[] values = {column, type, nulls, distinct, min, max, mean, count};
            for (int i = 0; i < values.length; i++) {
                row.set(i, values[i]);
            }
        }
    }

    private static final class Profile {
        private final DistinctSketch distinct = new DistinctSketch();
        private ColumnType type = ColumnType.STRING;
        private long count;
        private long nulls;
        private double sum;
        private @Nullable Object min;
        private @Nullable Object max;

        void add(Column column) {
            type = column.type();
            boolean ordered = Comparable.class.isAssignableFrom(type.valueClass());
            for (int row = 0; row < column.size(); row++) {
                Object value = column.get(row);
                if (value == null) {
                    nulls++;
                    continue;
                }
                count++;
                distinct.add(ordered ? value : Formatter.json(value));
                if (ordered) {
                    widenTo(value);
                    sum += value instanceof Number number ? number.doubleValue() : 0;
                }
            }
        }

        Profile merge(Profile other) {
            count += other.count;
            nulls += other.nulls;
            sum += other.sum;
            distinct.merge(other.distinct);
            if (other.min != null && other.max != null) {
                widenTo(other.min);
                widenTo(other.max);
            }
            return this;
        }

        /** In the order of a sort, where PT9H comes before PT10H. */
        private void widenTo(Object value) {
            Comparable<Object> key = Sorted.comparable(value, type);
            min = min == null || key.compareTo(Sorted.comparable(min, type)) < 0 ? value : min;
            max = max == null || key.compareTo(Sorted.comparable(max, type)) > 0 ? value : max;
        }

        Summary summary(String column, ColumnType type) {
            return new Summary(
                    column,
                    type.toString(),
                    nulls,
                    Math.min(count, distinct.finish()),
                    min == null ? null : Formatter.cell(column, min),
                    max == null ? null : Formatter.cell(column, max),
                    type.isNumber() && count > 0 ? sum / (double) count : null,
                    count);
        }
    }
}
