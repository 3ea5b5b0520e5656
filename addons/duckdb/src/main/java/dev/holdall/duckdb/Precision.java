package dev.holdall.duckdb;

import dev.holdall.engine.HoldallException;
import dev.holdall.table.Batch;
import dev.holdall.table.Column;
import dev.holdall.table.ColumnType;
import dev.holdall.table.ColumnType.Kind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Which of a table's columns of times have nanoseconds, as far as its scans have shown. Thread-safe.
 *
 * <p>No type in DuckDB holds all times: one has microseconds, and the other only the years 1678 to 2261. A column is
 * <i>open</i> until a scan has met a finer value or its end, and is given in microseconds meanwhile. So work must either
 * have no visible effect until it ends, and be {@linkplain #retrying repeated}, or first <i>settle</i> its open columns with a scan.
 */
final class Precision {
    private final Map<String, Boolean> hasNanoseconds = new ConcurrentHashMap<>();

    /** Repeats work that leaves nothing behind when it fails. Each column causes that once at most. */
    static <R> R retrying(Supplier<R> work) {
        while (true) {
            try {
                return work.get();
            } catch (TooCoarse noted) {
                // The next attempt has nanoseconds for that column.
            }
        }
    }

    boolean hasNanoseconds(String column) {
        return hasNanoseconds.getOrDefault(column, false);
    }

    boolean isOpen(InColumn column) {
        return !column.isStruct() && holdsTimes(column.type()) && !hasNanoseconds.containsKey(column.name());
    }

    /** Takes note of a scan's next batch, or of its end. */
    void note(List<InColumn> columns, @Nullable Batch batch) {
        for (InColumn column : columns) {
            if (batch == null) {
                hasNanoseconds.putIfAbsent(column.name(), false);
            } else if (!column.isStruct()
                    && holdsTimes(column.type())
                    && !hasNanoseconds(column.name())
                    && hasFinerValue(batch.column(column.name()))) {
                hasNanoseconds.put(column.name(), true);
            }
        }
    }

    private static boolean holdsTimes(ColumnType type) {
        return type.kind() == Kind.TIMESTAMP
                || type.kind() == Kind.INSTANT
                || type.children().stream().anyMatch(Precision::holdsTimes);
    }

    private static boolean hasFinerValue(Column column) {
        if (column instanceof Column.Times times) {
            for (int row = 0; row < times.size(); row++) {
                if (times.nano(row) % 1000 != 0 && !times.isNull(row)) {
                    return true;
                }
            }
        }
        return column.children().stream().anyMatch(Precision::hasFinerValue);
    }

    /** A column that was declared in microseconds has a finer value. It reaches users only if a table's rows change. */
    static final class TooCoarse extends HoldallException {
        TooCoarse(String column) {
            super("Column \"" + column + "\" has nanoseconds now, and had none when its table was read before."
                    + " Call persist() on a table whose rows differ from one run to the next");
        }
    }
}
