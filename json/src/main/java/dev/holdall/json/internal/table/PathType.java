package dev.holdall.json.internal.table;

import dev.holdall.table.Batches;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Projection;
import dev.holdall.table.Schema;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that has been seen at one path of some trees, and so the type of column that holds it. */
final class PathType implements Serializable {
    static final int BOOLEAN = 1;
    static final int WHOLE = 1 << 1;
    static final int FRACTION = 1 << 2;
    /** A whole number beyond a long. */
    static final int HUGE = 1 << 3;
    /** A number that would lose digits as a double. */
    static final int PRECISE = 1 << 4;

    static final int NOT_FINITE = 1 << 5;
    static final int STRING = 1 << 6;
    static final int ARRAY = 1 << 7;
    static final int OBJECT = 1 << 8;
    /** What only a JSON column holds. Nothing below it matters. */
    static final int OTHER = 1 << 9;

    private static final int NUMBERS = WHOLE | FRACTION | HUGE | PRECISE | NOT_FINITE;

    /** What nests deeper stays JSON. */
    static final int MAX_DEPTH = 64;

    /** So does an array whose objects have more keys than this between them. Those are data, such as ids. */
    private static final int MAX_ELEMENT_WIDTH = 1000;

    /** In the order in which they were first seen. */
    final Map<String, PathType> members = new LinkedHashMap<>();

    /** Whether its values were passed over, as no one wanted them. */
    final boolean skipped;

    int seen;

    @Nullable
    PathType elements;

    /** For the records, or an array's elements: how many columns their members make. */
    int width = 1;

    PathType(boolean skipped) {
        this.skipped = skipped;
    }

    /** Adds a member, and counts it among the columns of {@code scope}. */
    PathType add(String key, boolean skips, PathType scope) {
        // The first member takes the place of its object's own column.
        scope.width += members.isEmpty() ? 0 : 1;
        PathType member = new PathType(skips);
        members.put(key, member);
        return member;
    }

    PathType elements() {
        if (elements == null) {
            elements = new PathType(false);
        }
        return elements;
    }

    /** Call it on an array's elements when they have taken in more. */
    void limitWidth() {
        if (width > MAX_ELEMENT_WIDTH) {
            seen |= OTHER;
            members.clear();
        }
    }

    /** Takes in what was seen in later trees. */
    void merge(PathType later, PathType scope) {
        seen |= later.seen;
        if (later.elements != null) {
            elements().merge(later.elements, elements());
            elements().limitWidth();
        }
        later.members.forEach((key, other) -> {
            PathType member = members.get(key);
            (member != null ? member : add(key, other.skipped, scope)).merge(other, scope);
        });
    }

    /** Whether nothing that is wanted was passed over. */
    boolean covers(Projection wanted, String prefix) {
        return members.entrySet().stream()
                .allMatch(member -> member.getValue().skipped
                        ? !wanted.touches(prefix + member.getKey())
                        : member.getValue().covers(wanted, prefix + member.getKey() + "."));
    }

    /** Whether a key such as "a.b" stands beside one such as "a", so that its name depends on that one's members. */
    boolean mayClash() {
        for (Map.Entry<String, PathType> member : members.entrySet()) {
            if (!parentsOf(member.getKey()).isEmpty() || member.getValue().mayClash()) {
                return true;
            }
        }
        return false;
    }

    private List<String> parentsOf(String key) {
        List<String> parents = new ArrayList<>();
        for (int dot = key.indexOf('.'); dot >= 0; dot = key.indexOf('.', dot + 1)) {
            if (members.containsKey(key.substring(0, dot))) {
                parents.add(key.substring(0, dot));
            }
        }
        return parents;
    }

    /** A member's name, which is its key unless {"a.b": 1} and {"a": {"b": 2}} would share one. */
    String name(String key) {
        for (String parent : parentsOf(key)) {
            if (members.getOrDefault(parent, this).has(key.substring(parent.length() + 1))) {
                return key.replace(".", "\\.");
            }
        }
        return key;
    }

    /** Also where other values make this no struct, since a {@link TreePeek} may read the member before they come. */
    private boolean has(String name) {
        return members.containsKey(name)
                || parentsOf(name).stream()
                        .anyMatch(
                                parent -> members.getOrDefault(parent, this).has(name.substring(parent.length() + 1)));
    }

    /** The members that were not passed over. */
    Schema schema() {
        List<String> names = new ArrayList<>();
        List<ColumnType> types = new ArrayList<>();
        members.forEach((key, member) -> {
            ColumnType type = member.type();
            if (type != null) {
                names.add(name(key));
                types.add(type);
            }
        });
        return Schema.of(names, types);
    }

    /** The narrowest type that holds every value as it is, which at the widest is JSON. Null if all was passed over. */
    private @Nullable ColumnType type() {
        if (skipped) {
            return null;
        } else if (seen == OBJECT && !members.isEmpty()) {
            Schema schema = schema();
            return schema.size() == 0 ? null : ColumnType.structOf(schema);
        } else if (seen == ARRAY) {
            ColumnType element = elements == null ? Batches.NO_VALUES : elements.type();
            return element == null || element.equals(ColumnType.JSON) ? ColumnType.JSON : ColumnType.listOf(element);
        }
        return switch (seen) {
            case 0 -> Batches.NO_VALUES;
            case STRING -> ColumnType.STRING;
            case BOOLEAN -> ColumnType.BOOLEAN;
            default -> (seen & ~NUMBERS) == 0 ? numberType() : ColumnType.JSON;
        };
    }

    private ColumnType numberType() {
        if ((seen & (FRACTION | HUGE)) == 0) {
            return ColumnType.LONG;
        } else if ((seen & PRECISE) == 0) {
            return ColumnType.DOUBLE;
        }
        return (seen & NOT_FINITE) == 0 ? ColumnType.DECIMAL : ColumnType.JSON;
    }
}
