package dev.holdall.delta;

import dev.holdall.parquet.internal.write.ColumnStatistics;
import dev.holdall.parquet.internal.write.ParquetWriter;
import io.delta.kernel.data.Row;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.statistics.DataFileStatistics;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A data file that a task has written, with its statistics.
 *
 * @param path below the table's folder
 * @param partitionValues as {@link PartitionValues#format} gives them
 */
record AddedFile(String path, List<String> partitionValues, long rows, long bytes, List<Bounds> leaves) {
    /** Delta's default, which keeps the log of a wide table small. */
    private static final int MAX_INDEXED_COLUMNS = 32;

    /** Other readers do not parse the text of times outside the years 1 to 9999. */
    private static final long MIN_SECOND = Instant.parse("0001-01-01T00:00:00Z").getEpochSecond();

    private static final long MAX_SECOND = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

    record Bounds(
            List<String> path,
            long nulls,
            @Nullable Object min,
            @Nullable Object max) {}

    static AddedFile of(String path, List<String> partitionValues, ParquetWriter.Summary file) {
        List<Bounds> leaves = file.columns().stream()
                .limit(MAX_INDEXED_COLUMNS)
                .map(AddedFile::bounds)
                .toList();
        return new AddedFile(path, partitionValues, file.rows(), file.bytes(), leaves);
    }

    private static Bounds bounds(ColumnStatistics leaf) {
        return new Bounds(leaf.path(), leaf.nulls(), leaf.min(), leaf.max());
    }

    /** The log's entry for it. */
    Row action(StructType schema, List<String> partitioning, long time) {
        Map<String, @Nullable String> values = new HashMap<>();
        for (int i = 0; i < partitioning.size(); i++) {
            values.put(partitioning.get(i), partitionValues.get(i).isEmpty() ? null : partitionValues.get(i));
        }
        return SingleAction.createAddFileSingleAction(AddFile.createAddFileRow(
                schema,
                // The log holds URIs, and the percent sign is the only character in these names that needs escaping.
                path.replace("%", "%25"),
                VectorUtils.stringStringMapValue(values),
                bytes,
                time,
                true,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(statistics(schema))));
    }

    private DataFileStatistics statistics(StructType schema) {
        Map<Column, Literal> minima = new HashMap<>();
        Map<Column, Literal> maxima = new HashMap<>();
        Map<Column, Long> nulls = new HashMap<>();
        for (Bounds leaf : leaves) {
            DataType type = schema;
            for (String name : leaf.path) {
                // Delta has no statistics within lists and maps.
                type = type instanceof StructType struct ? struct.get(name).getDataType() : null;
            }
            if (type != null) {
                Column column = new Column(leaf.path.toArray(String[]::new));
                nulls.put(column, leaf.nulls);
                Literal min = literal(leaf.min, type);
                Literal max = literal(leaf.max, type);
                if (min != null && max != null) {
                    minima.put(column, min);
                    maxima.put(column, max);
                }
            }
        }
        return new DataFileStatistics(rows, minima, maxima, nulls, Optional.empty());
    }

    /** Null for a value that Delta's JSON statistics cannot hold. */
    private static @Nullable Literal literal(@Nullable Object value, DataType type) {
        if (value instanceof Integer number) {
            return Literal.ofInt(number);
        } else if (value instanceof Long number) {
            return Literal.ofLong(number);
        } else if (value instanceof Float number && Float.isFinite(number)) {
            return Literal.ofFloat(number);
        } else if (value instanceof Double number && Double.isFinite(number)) {
            return Literal.ofDouble(number);
        } else if (value instanceof BigDecimal number && type instanceof DecimalType decimal) {
            return Literal.ofDecimal(number, decimal.getPrecision(), decimal.getScale());
        } else if (value instanceof String text) {
            return Literal.ofString(text);
        } else if (value instanceof LocalDate day && isOrdinary(day.toEpochDay() * 86_400)) {
            return Literal.ofDate((int) day.toEpochDay());
        } else if (value instanceof Instant time && isOrdinary(time.getEpochSecond())) {
            return Literal.ofTimestamp(micros(time));
        } else if (value instanceof LocalDateTime time && isOrdinary(time.toEpochSecond(ZoneOffset.UTC))) {
            return Literal.ofTimestampNtz(micros(time.toInstant(ZoneOffset.UTC)));
        }
        return null;
    }

    private static boolean isOrdinary(long second) {
        return second >= MIN_SECOND && second <= MAX_SECOND;
    }

    private static long micros(Instant time) {
        return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
    }
}
