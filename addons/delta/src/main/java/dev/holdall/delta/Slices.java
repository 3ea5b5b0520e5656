package dev.holdall.delta;

import dev.holdall.table.Batch;
import dev.holdall.table.Batches;
import dev.holdall.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Cuts batches into smaller ones, between which a file of limited size can end. */
final class Slices {
    /** The widest value of fixed size, a decimal, with its levels. Also covers the length of a text or a list. */
    private static final int VALUE_BYTES = 18;

    private Slices() {}

    /** Each slice is a single row, or takes at most {@code maxBytes} in Parquet before compression. */
    static List<Batch> of(Batch batch, long maxBytes) {
        List<Batch> slices = new ArrayList<>();
        cut(batch, 0, batch.size(), maxBytes, slices);
        return slices;
    }

    private static void cut(Batch batch, int from, int to, long maxBytes, List<Batch> slices) {
        long bytes = 0;
        for (int i = 0; i < batch.schema().size(); i++) {
            bytes += bytes(batch.column(i), from, to);
        }
        if (bytes > maxBytes && to - from > 1) {
            cut(batch, from, (from + to) / 2, maxBytes, slices);
            cut(batch, (from + to) / 2, to, maxBytes, slices);
        } else {
            slices.add(
                    to - from == batch.size()
                            ? batch
                            : Batches.take(batch, IntStream.range(from, to).toArray()));
        }
    }

    private static long bytes(Column column, int from, int to) {
        long sum = (long) VALUE_BYTES * (to - from);
        for (Column part : column.children()) {
            sum += column instanceof Column.Repeated entries
                    ? bytes(part, entries.offset(from), entries.offset(to))
                    : bytes(part, from, to);
        }
        if (column instanceof Column.Strings || column instanceof Column.Boxed) {
            for (int row = from; row < to; row++) {
                Object value = column.get(row);
                sum += value instanceof String text ? 3L * text.length() : value instanceof byte[] all ? all.length : 0;
            }
        }
        return sum;
    }
}
