package dev.holdall.delta;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.KeyNames;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.shuffle.HotKeys;
import dev.holdall.internal.shuffle.HotKeys.Share;
import dev.holdall.parquet.internal.write.Layout;
import dev.holdall.parquet.internal.write.Misfit;
import dev.holdall.parquet.internal.write.ParquetWriter;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Plan;
import dev.holdall.spi.storage.NewFile;
import dev.holdall.table.Batch;
import dev.holdall.table.Batches;
import dev.holdall.table.Column;
import dev.holdall.table.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches as a table's data files, wherever tasks run: one for each partition of the plan or, after a shuffle, one
 * for each set of partition values, and more where that is hot or their size is limited. Each has a name of its own, so a
 * task that runs twice harms nothing.
 *
 * @param id the write's, which is in each file's name
 * @param maxFileBytes {@link Long#MAX_VALUE} if there is no limit
 */
record DataWriter(
        TableFolder folder, String id, List<DeltaColumn> columns, List<String> partitioning, long maxFileBytes)
        implements Serializable {
    static final Pattern FILE_NAME = Pattern.compile("part-(\\d+-){1,2}[-0-9a-f]{36}-[0-9a-f]{8}\\.parquet");

    static final String NAME = "Delta.to";

    /** The batches have the table's schema. */
    Plan<AddedFile> plan(Plan<Batch> batches) {
        Schema stored = DeltaColumn.schema(columns.stream()
                .filter(column -> !partitioning.contains(column.name()))
                .toList());
        if (partitioning.isEmpty()) {
            Plan<Batch> checked = new Plan.Step<Batch, Batch>(
                    NAME,
                    batches,
                    (input, task) -> Cursor.<Batch, Batch>flatten(
                            input, batch -> Cursor.over(batch.size() == 0 ? List.of() : List.of(data(batch, stored)))),
                    true);
            return new Plan.Step<Batch, AddedFile>(
                    NAME,
                    checked,
                    (input, task) -> Cursor.over(write(List.of(), task.partition(), input, stored)),
                    false);
        }
        Plan<List<Share<List<String>, Batch>>> shares = new Plan.Step<Batch, List<Share<List<String>, Batch>>>(
                NAME,
                batches,
                (input, task) -> Cursor.<Batch, List<Share<List<String>, Batch>>>flatten(
                        input, batch -> Cursor.over(List.of(split(batch, stored)))),
                true);
        return HotKeys.<List<String>, Batch, AddedFile>spread(
                NAME, shares, (values, rank, run, task) -> write(List.copyOf(values), rank, run, stored));
    }

    /** The rows without their partition columns. */
    private Batch data(Batch batch, Schema stored) {
        refuseNulls(batch);
        return Batch.of(
                        stored,
                        batch.size(),
                        stored.names().stream().map(batch::column).toList())
                .withPlaces(batch::place);
    }

    /** The rows by their partition values. */
    private List<Share<List<String>, Batch>> split(Batch batch, Schema stored) {
        Batch data = data(batch, stored);
        List<Column> keys = partitioning.stream().map(batch::column).toList();
        Map<List<@Nullable Object>, IntStream.Builder> groups = new LinkedHashMap<>();
        for (int row = 0; row < batch.size(); row++) {
            List<@Nullable Object> values = new ArrayList<>(keys.size());
            for (Column key : keys) {
                values.add(key.get(row));
            }
            groups.computeIfAbsent(values, unseen -> IntStream.builder()).add(row);
        }
        List<Share<List<String>, Batch>> shares = new ArrayList<>();
        groups.forEach((values, group) -> {
            int[] rows = group.build().toArray();
            List<String> texts = new ArrayList<>();
            for (Object value : values) {
                try {
                    texts.add(PartitionValues.format(value));
                } catch (IllegalArgumentException e) {
                    throw failure(batch, rows[0], partitioning.get(texts.size()), e.getMessage());
                }
            }
            shares.add(new Share<>(texts, Batches.take(data, rows), rows.length));
        });
        return shares;
    }

    private void refuseNulls(Batch batch) {
        for (int i = 0; i < columns.size(); i++) {
            DeltaColumn column = columns.get(i);
            int rows = forbidsNulls(column) ? batch.size() : 0;
            for (int row = 0; row < rows; row++) {
                if (hasForbiddenNull(column, batch.column(i), row)) {
                    throw failure(batch, row, column.name(), "has a null where the table allows none");
                }
            }
        }
    }

    private static boolean forbidsNulls(DeltaColumn column) {
        return !column.nullable() || column.parts().stream().anyMatch(DataWriter::forbidsNulls);
    }

    private static boolean hasForbiddenNull(DeltaColumn column, Column values, int row) {
        if (values.isNull(row)) {
            return !column.nullable();
        }
        int from = values instanceof Column.Repeated entries ? entries.offset(row) : row;
        int to = values instanceof Column.Repeated entries ? entries.offset(row + 1) : row + 1;
        for (int part = 0; part < column.parts().size(); part++) {
            for (int i = from; i < to; i++) {
                if (hasForbiddenNull(column.parts().get(part), values.children().get(part), i)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static HoldallException failure(Batch batch, int row, String column, @Nullable String reason) {
        String message = "Delta's column " + Excerpt.quoted(column) + " " + reason;
        Place place = batch.place(row);
        return place == null ? new HoldallException(message) : new HoldallException(place.position(), message, null);
    }

    /** As many files as it takes, and none for no rows. Their names sort by rank, and then in the order of the rows. */
    private List<AddedFile> write(List<String> values, int rank, Cursor<Batch> all, Schema stored) {
        Cursor<Batch> batches = maxFileBytes == Long.MAX_VALUE
                ? all
                : Cursor.<Batch, Batch>flatten(all, batch -> Cursor.over(Slices.of(batch, maxFileBytes / 8)));
        List<AddedFile> files = new ArrayList<>();
        while (batches.advance()) {
            String name = String.format(
                    Locale.ROOT, "part-%07d-%07d-%s-%.8s.parquet", rank, files.size(), id, UUID.randomUUID());
            files.add(writeFile(folderOf(values) + name, values, batches, stored));
        }
        return files;
    }

    /** Writes the current batch, and those after it until the file is full. */
    private AddedFile writeFile(String name, List<String> values, Cursor<Batch> batches, Schema stored) {
        String path = folder.path() + "/" + name;
        try (NewFile file = folder.storage().create(path);
                ParquetWriter writer = new ParquetWriter(file, Layout.of(stored))) {
            do {
                writer.write(batches.current());
            } while (!writer.isFull(maxFileBytes) && batches.advance());
            ParquetWriter.Summary summary = writer.finish();
            file.commit();
            // The file, and each folder that it may have made.
            for (String made = path; made.startsWith(folder.path()); made = made.substring(0, made.lastIndexOf('/'))) {
                folder.storage().sync(made);
            }
            return AddedFile.of(name, values, summary);
        } catch (IOException e) {
            throw FileFailures.cannotWrite(path, e);
        } catch (HoldallException e) {
            if (e.getCause() instanceof Misfit misfit && misfit.remedy() == Misfit.Remedy.NANOSECONDS) {
                throw new HoldallException("Delta's column " + Excerpt.quoted(String.join(".", misfit.path())) + " "
                        + PartitionValues.TOO_FINE);
            }
            throw e;
        }
    }

    /** Readers take partition values from the log, so a folder's name only has to be safe. */
    private String folderOf(List<String> values) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < values.size(); i++) {
            String column = escaped("", partitioning.get(i)) + "=";
            path.append(column).append(escaped(column, values.get(i))).append('/');
        }
        return path.toString();
    }

    private static String escaped(String before, String text) {
        List<@Nullable String> key = Collections.<@Nullable String>singletonList(text.isEmpty() ? null : text);
        return new KeyNames(before, "").of(key, List.of()).get(0);
    }
}
