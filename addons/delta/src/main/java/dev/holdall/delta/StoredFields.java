package dev.holdall.delta;

import dev.holdall.delta.Shape.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Finds the fields of a table's struct in a file's, which may have them in any order, or more, or fewer. */
final class StoredFields {
    private final GroupType group;
    private final Map<Integer, Type> byId = new HashMap<>();
    private final Map<String, Type> byLooseName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    StoredFields(GroupType group) {
        this.group = group;
        for (Type field : group.getFields()) {
            byLooseName.put(field.getName(), field);
            if (field.getId() != null) {
                byId.put(field.getId().intValue(), field);
            }
        }
    }

    @Nullable
    Type find(Field field) {
        if (field.id() != null && !byId.isEmpty()) {
            return byId.get(field.id());
        }
        String name = field.storedName();
        return group.containsField(name) ? group.getType(name) : byLooseName.get(name);
    }
}
