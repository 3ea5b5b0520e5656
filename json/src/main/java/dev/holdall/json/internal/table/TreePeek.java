package dev.holdall.json.internal.table;

import dev.holdall.json.internal.scan.Tokens;
import dev.holdall.json.internal.tree.TreeBytes;
import dev.holdall.table.Batch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads single values from the bytes of a batch's records. Thread-safe. */
final class TreePeek implements Batch.Peek {
    private final List<TreeBytes> records;
    private final Map<String, String[]> known;

    /** @param known the keys on the way to each column that some record has shown, shared by all batches */
    TreePeek(List<TreeBytes> records, Map<String, String[]> known) {
        this.records = records;
        this.known = known;
    }

    @Override
    public @Nullable Object value(String column, int row) {
        String[] keys = known.get(column);
        if (keys == null) {
            keys = column.split("\\.", -1);
            if (!isShown(keys)) {
                return UNKNOWN;
            }
            known.put(column, keys);
        }
        TreeBytes record = records.get(row);
        int at = record.start();
        for (String key : keys) {
            if (record.bytes()[at] != '{') {
                return UNKNOWN; // so the column above is no struct
            }
            at = record.locate(at, key);
            if (at < 0 || record.bytes()[at] == 'n') {
                return null;
            }
        }
        return valueAt(record, at);
    }

    /** A missing key is null only if the column exists. Otherwise it is a mistake, which takes all records to tell. */
    private boolean isShown(String[] keys) {
        return keys.length <= PathType.MAX_DEPTH
                && records.stream().anyMatch(record -> {
                    int at = record.start();
                    for (int i = 0; at >= 0 && i < keys.length; i++) {
                        at = record.bytes()[at] == '{' ? record.locate(at, keys[i]) : -1;
                    }
                    return at >= 0;
                });
    }

    private static Object valueAt(TreeBytes record, int at) {
        byte[] bytes = record.bytes();
        if (Tokens.isOpener(bytes[at])) {
            return PRESENT;
        }
        JsonNode value = record.valueAt(at);
        if (value.isString()) {
            return value.stringValue();
        } else if (value.isBoolean()) {
            return value.booleanValue();
        } else if (value.isIntegralNumber()) {
            return value.canConvertToLong() ? value.longValue() : PRESENT;
        } else if (PathSurvey.kindOf(bytes, at, Tokens.atomEnd(bytes, at)) != PathType.FRACTION) {
            return PRESENT;
        }
        // Zero keeps its sign as a double, but not as a decimal.
        double number = value.doubleValue();
        return number == 0 && bytes[at] == '-' ? PRESENT : number;
    }
}
