package dev.holdall.parquet.internal.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.internal.files.KeyNames;
import dev.holdall.io.Encoding;
import dev.holdall.parquet.internal.format.Notes;
import dev.holdall.parquet.internal.write.Layout;
import dev.holdall.parquet.internal.write.Misfit;
import dev.holdall.parquet.internal.write.ParquetWriter;
import dev.holdall.spi.Cursor;
import dev.holdall.table.Batch;
import dev.holdall.table.BatchBuilder;
import dev.holdall.table.Batches;
import dev.holdall.table.Row;
import dev.holdall.table.Schema;
import dev.holdall.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One write of a table. It starts with the {@link Layout} that other readers like best, and starts again with another
 * when a value does not fit. So the usual table is read only once.
 */
public final class TableWrite {
    private static final Pattern KEY_FOLDER = Pattern.compile("(?<![^/\\\\])([^/\\\\=]+)=\\{}(?=[/\\\\])|\\{}");

    private final Table table;

    /** For each key of the path, the column that its folder may stand for, or null. */
    private final List<@Nullable String> columns = new ArrayList<>();

    private @Nullable Layout layout;

    public TableWrite(Table table, String path) {
        this.table = table;
        KEY_FOLDER.matcher(path).results().forEach(folder -> columns.add(folder.group(1)));
    }

    /** Repeats an attempt, which must leave nothing behind when it fails, for as long as the layout can be mended. */
    public <R> R untilAllFits(Supplier<R> attempt) {
        while (true) {
            try {
                return attempt.get();
            } catch (HoldallException e) {
                Layout before = layout;
                for (Throwable cause = e; cause != null && before != null; cause = cause.getCause()) {
                    mend(before, cause);
                }
                if (Objects.equals(before, layout)) {
                    throw e;
                }
            }
        }
    }

    private void mend(Layout failed, Throwable cause) {
        if (cause instanceof KeyDiffers differs) {
            columns.replaceAll(column -> differs.column.equals(column) ? null : column);
            layout = failed.withKeys(leftOut(failed.schema()));
        } else if (cause instanceof Misfit misfit) {
            layout = switch (misfit.remedy()) {
                case NONE -> failed;
                case NANOSECONDS -> failed.withNanoseconds(misfit.path());
                case MEASURING -> failed.withMeasured(Batches.fixDecimals(table).schema());
            };
        }
    }

    private Layout layout() {
        if (layout == null) {
            Schema schema = table.schema();
            layout = Layout.of(schema).withKeys(leftOut(schema));
        }
        return layout;
    }

    private Set<String> leftOut(Schema schema) {
        Set<String> names = new HashSet<>();
        for (String column : columns) {
            if (column != null && isLeftOut(column, schema, columns.size())) {
                names.add(column);
            }
        }
        return Set.copyOf(names);
    }

    /** Other readers refuse a file without columns. */
    private static boolean isLeftOut(String column, Schema schema, int keys) {
        return schema.has(column) && schema.size() > keys && Notes.canBeKey(schema.type(column));
    }

    /** The functions that give keys, each checked against the column that its folder replaces. */
    public <E extends Row> List<Fn<? super E, ? extends @Nullable String>> checking(
            List<Fn<? super E, ? extends @Nullable String>> keys) {
        List<Fn<? super E, ? extends @Nullable String>> checked = new ArrayList<>(keys);
        for (int i = 0; i < Math.min(keys.size(), columns.size()); i++) {
            String column = columns.get(i);
            if (column != null) {
                checked.set(i, TableWrite.<E>checking(keys.get(i), column, columns.size()));
            }
        }
        return checked;
    }

    private static <E extends Row> Fn<E, @Nullable String> checking(
            Fn<? super E, ? extends @Nullable String> key, String column, int keys) {
        return row -> {
            String text = key.apply(row);
            if (isLeftOut(column, row.schema(), keys)
                    && !(standsFor(text, row.get(column)) && isSpeltOut(column, text))) {
                throw new KeyDiffers(column);
            }
            return text;
        };
    }

    /** Whether the folder's name has the whole key, in a form that other readers know. */
    private static boolean isSpeltOut(String column, @Nullable String text) {
        return text == null || new KeyNames(column + "=", "").spellsOut(text);
    }

    private static boolean standsFor(@Nullable String text, @Nullable Object value) {
        if (text == null || value == null) {
            return text == null && value == null;
        }
        Object parsed = Notes.parse(text, value.getClass());
        return (value instanceof BigDecimal number && parsed instanceof BigDecimal other)
                ? number.compareTo(other) == 0
                : value.equals(parsed);
    }

    public Encoding<Batch> ofBatches() {
        Layout agreed = layout();
        return (Encoding.WholeFile<Batch>) (batches, out) -> {
            try (ParquetWriter writer = new ParquetWriter(out, agreed)) {
                while (batches.advance()) {
                    writer.write(batches.current());
                }
                return writer.finish().rows();
            }
        };
    }

    public Encoding<Row> ofRows() {
        return new RowFiles(layout());
    }

    private record RowFiles(Layout layout) implements Encoding.WholeFile<Row> {
        @Override
        public long write(Cursor<Row> rows, OutputStream out) throws IOException {
            return write(rows, out, Long.MAX_VALUE);
        }

        @Override
        public long write(Cursor<Row> rows, OutputStream out, long maxBytes) throws IOException {
            BatchBuilder batch = new BatchBuilder(layout.schema());
            try (ParquetWriter writer = new ParquetWriter(out, layout)) {
                for (boolean full = false; !full && rows.advance(); ) {
                    copy(rows.current(), batch);
                    batch.endRow(rows.place());
                    if (batch.isFull() || batch.bytes() >= maxBytes / 8) {
                        writer.write(batch.build());
                        full = writer.isFull(maxBytes);
                    }
                }
                writer.write(batch.build());
                return writer.finish().rows();
            }
        }
    }

    private static void copy(Row row, BatchBuilder to) {
        if (!row.schema().names().equals(to.schema().names())) {
            throw new IllegalArgumentException(
                    "the rows have different columns. Concatenate the tables instead of their rows");
        }
        for (int i = 0; i < to.schema().size(); i++) {
            to.set(i, row.get(i));
        }
    }

    private static final class KeyDiffers extends RuntimeException {
        final String column;

        KeyDiffers(String column) {
            super("a key differs from the column of its folder's name, which must therefore be stored");
            this.column = column;
        }
    }
}
