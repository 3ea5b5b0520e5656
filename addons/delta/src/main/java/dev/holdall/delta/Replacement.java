package dev.holdall.delta;

import dev.holdall.internal.messages.Excerpt;
import io.delta.kernel.Snapshot;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.SingleAction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The partitions that a job has written, and the files that they had in the version which the job started from. Values are
 * compared once they are parsed, since writers spell them differently.
 */
final class Replacement {
    private final TableFolder folder;
    private final List<DeltaColumn> keys;
    private final Set<List<@Nullable Object>> partitions = new TreeSet<>(PartitionValues::compare);
    private final @Nullable Snapshot start;
    private final Map<DataFile, Row> removals;

    /** {@code start} is null if there was no table. */
    Replacement(
            TableFolder folder, List<DeltaColumn> keys, List<AddedFile> added, Engine engine, @Nullable Snapshot start)
            throws IOException {
        this.folder = folder;
        this.keys = keys;
        this.start = start;
        for (AddedFile file : added) {
            List<@Nullable Object> values = new ArrayList<>();
            for (DeltaColumn key : keys) {
                values.add(PartitionValues.parse(key, file.partitionValues().get(values.size())));
            }
            partitions.add(values);
        }
        this.removals = removals(engine, start);
    }

    /** An action repeats its file's URI and deletion vector, which together are how the log knows the file. */
    private Map<DataFile, Row> removals(Engine engine, @Nullable Snapshot table) throws IOException {
        Map<DataFile, Row> actions = new LinkedHashMap<>();
        Optional<Long> now = Optional.of(System.currentTimeMillis());
        if (table != null) {
            DeltaLog.eachFile(folder, engine, table, keys, (file, entry) -> {
                if (partitions.contains(file.partitionValues())) {
                    actions.put(file, SingleAction.createRemoveFileSingleAction(entry.toRemoveFileRow(true, now)));
                }
            });
        }
        return actions;
    }

    List<Row> actions() {
        return List.copyOf(removals.values());
    }

    /** Going on would either lose a rival's change or keep its rows beside the new ones, so Delta calls it a conflict. */
    void requireUnchanged(Engine engine, @Nullable Snapshot table) throws IOException {
        if (table == start) {
            return;
        }
        Set<DataFile> now = removals(engine, table).keySet();
        Optional<DataFile> changed = Stream.concat(now.stream(), removals.keySet().stream())
                .filter(file -> now.contains(file) != removals.containsKey(file))
                .findFirst();
        if (changed.isPresent()) {
            StringJoiner name = new StringJoiner("/");
            for (int i = 0; i < keys.size(); i++) {
                name.add(keys.get(i).name() + "="
                        + changed.get().partitionValues().get(i));
            }
            throw new IOException("another writer changed its partition " + Excerpt.quoted(name.toString())
                    + " in the meantime. Nothing was replaced, so run the job again");
        }
    }
}
