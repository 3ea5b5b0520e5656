package dev.holdall.json.internal.table;

import dev.holdall.json.internal.tree.TreeBytes;
import dev.holdall.table.BatchBuilder;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Row;
import dev.holdall.table.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Takes the values of some columns, or of a struct's members, from objects. It builds no other node. Immutable. */
final class TreeValues implements Serializable {
    /** Takes one column's value from a node that is not null. */
    private interface Reader extends Serializable {
        Object read(JsonNode value);
    }

    private record Struct(TreeValues members) implements Reader {
        @Override
        public Object read(JsonNode value) {
            return new Row(members.schema, members.read(value));
        }
    }

    /** So many keys are sought in an object's bytes one by one. For more, its node's index costs less. */
    private static final int MAX_SOUGHT = 4;

    final Schema schema;
    private final String[] keys;
    private final Reader[] readers;
    /** Each key's index, if the schema has all that the objects had. Otherwise the keys are looked up. */
    private final @Nullable Map<String, Integer> indexes;

    /** @param schema some or all of the shape's */
    TreeValues(PathType shape, Schema schema) {
        this.schema = schema;
        this.keys = new String[schema.size()];
        this.readers = new Reader[schema.size()];
        Map<String, Integer> byName = new HashMap<>();
        schema.names().forEach(name -> byName.put(name, byName.size()));
        Map<String, Integer> byKey = new HashMap<>();
        shape.members.forEach((key, member) -> {
            Integer index = byName.get(shape.name(key));
            if (index != null) {
                byKey.put(key, index);
                keys[index] = key;
                readers[index] = reader(member, schema.type(index));
            }
        });
        this.indexes = keys.length == shape.members.size() ? byKey : null;
    }

    private static Reader reader(PathType shape, ColumnType type) {
        return switch (type.kind()) {
            case BOOLEAN -> JsonNode::booleanValue;
            case STRING -> JsonNode::stringValue;
            case DOUBLE -> JsonNode::doubleValue;
            case JSON -> value -> value.isString() ? value.stringValue() : value;
            case STRUCT -> new Struct(new TreeValues(shape, type.members()));
            case LIST -> {
                Reader element = reader(Objects.requireNonNullElse(shape.elements, shape), type.element());
                yield value -> list(value, element);
            }
            default -> JsonNode::numberValue;
        };
    }

    void fill(@Nullable JsonNode record, BatchBuilder row) {
        fill(read(record), row);
    }

    /** For a record that the shape has seen. It builds no node for the objects on the way to a few values. */
    void fill(TreeBytes record, BatchBuilder row) {
        fill(keys.length > MAX_SOUGHT ? read(record.unchanged()) : seek(record, record.start()), row);
    }

    private @Nullable Object[] seek(TreeBytes record, int object) {
        @Nullable Object[] values = new Object[keys.length];
        for (int i = 0; i < values.length; i++) {
            int at = record.locate(object, keys[i]);
            if (at >= 0) {
                values[i] = readers[i] instanceof Struct struct
                                && record.bytes()[at] == '{'
                                && struct.members.keys.length <= MAX_SOUGHT
                        ? new Row(struct.members.schema, struct.members.seek(record, at))
                        : valueOf(record.valueAt(at), readers[i]);
            }
        }
        return values;
    }

    private static void fill(@Nullable Object[] values, BatchBuilder row) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] != null) {
                row.set(i, values[i]);
            }
        }
    }

    /** One column's value, as {@link BatchBuilder#set} takes it. */
    @Nullable
    Object read(@Nullable JsonNode record, int column) {
        return record == null ? null : valueOf(record.get(keys[column]), readers[column]);
    }

    private @Nullable Object[] read(@Nullable JsonNode object) {
        @Nullable Object[] values = new Object[keys.length];
        if (object == null || object.isNull() || object.isMissingNode()) {
            return values;
        } else if (!object.isObject()) {
            throw changed();
        } else if (indexes == null) {
            for (int i = 0; i < values.length; i++) {
                values[i] = read(object, i);
            }
            return values;
        }
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            Integer index = indexes.get(member.getKey());
            if (index == null) {
                throw changed();
            }
            values[index] = valueOf(member.getValue(), readers[index]);
        }
        return values;
    }

    private static @Nullable Object valueOf(@Nullable JsonNode value, Reader reader) {
        return value == null || value.isNull() || value.isMissingNode() ? null : reader.read(value);
    }

    private static List<@Nullable Object> list(JsonNode array, Reader element) {
        if (!array.isArray()) {
            throw changed();
        }
        List<@Nullable Object> list = new ArrayList<>(array.size());
        for (JsonNode each : array) {
            list.add(valueOf(each, element));
        }
        return list;
    }

    private static IllegalStateException changed() {
        return new IllegalStateException(
                "the record has changed since the columns were inferred. Call persist() on a bag whose records differ between passes");
    }
}
