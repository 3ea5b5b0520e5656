package dev.holdall.internal.keys;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The types that some keys have, and position by position those of their parts. With them a join can distinguish sides
 * that can never match from sides that happen to have no match. Null has no type.
 */
public final class KeyTypes {
    private static final int MAX_DEPTH = 4;
    private static final int MAX_PARTS = 256;

    private final Map<Object, Type> byFamily = new LinkedHashMap<>();

    /** A class that has been recorded, and whose keys have no parts to look at. */
    private @Nullable Class<?> known;

    /** @param parts as many as all keys of the type have */
    private record Type(String name, List<KeyTypes> parts) {
        static Type of(String name, int parts) {
            Type type = new Type(name, new ArrayList<>());
            while (type.parts.size() < Math.min(parts, MAX_PARTS)) {
                type.parts.add(new KeyTypes());
            }
            return type;
        }

        void keepParts(int count) {
            if (count < parts.size()) {
                parts.subList(count, parts.size()).clear();
            }
        }
    }

    /** Records the key's types. Returns whether any of them is new. */
    public boolean add(@Nullable Object key) {
        return add(key, MAX_DEPTH);
    }

    private boolean add(@Nullable Object key, int depth) {
        if (key == null || key.getClass() == known) {
            return false;
        }
        KeyKind kind = KeyKind.of(key);
        if (kind instanceof AdaptedKey) {
            return add(kind.isNull(key) ? null : kind.standIn(key), depth);
        }
        Object family = kind.family(key);
        boolean isOpen = family.equals(KeyKind.OPEN_FAMILY);
        Collection<?> parts = depth > 0 && kind.isOrdered() && !isOpen ? kind.parts(key) : List.of();
        Type type = byFamily.get(family);
        boolean isNew = type == null || parts.size() < type.parts().size();
        if (type == null) {
            type = Type.of(isOpen ? key.getClass().getName() : family.toString(), parts.size());
            byFamily.put(family, type);
        }
        type.keepParts(parts.size());
        int index = 0;
        for (Object part : parts) {
            if (index == type.parts().size()) {
                break;
            }
            isNew |= type.parts().get(index++).add(part, depth - 1);
        }
        if (type.parts().isEmpty() && !(key instanceof KeyAdapter.Tagged)) {
            known = key.getClass();
        }
        return isNew;
    }

    /** Takes in the types of other keys. */
    public void addAll(KeyTypes other) {
        other.byFamily.forEach((family, theirs) -> {
            Type mine = byFamily.computeIfAbsent(
                    family, unseen -> Type.of(theirs.name(), theirs.parts().size()));
            mine.keepParts(theirs.parts().size());
            for (int i = 0; i < mine.parts().size(); i++) {
                mine.parts().get(i).addAll(theirs.parts().get(i));
            }
        });
    }

    /** Why no key on the left can equal one on the right, or null if one may, or if either side has no type. */
    public static @Nullable String mismatch(KeyTypes left, KeyTypes right) {
        if (left.byFamily.isEmpty() || right.byFamily.isEmpty()) {
            return null;
        }
        String reason = left + " on the left and " + right + " on the right";
        for (Map.Entry<Object, Type> each : left.byFamily.entrySet()) {
            Type theirs = right.byFamily.get(each.getKey());
            if (theirs != null) {
                String within = mismatch(each.getValue().parts(), theirs.parts());
                if (within == null) {
                    return null;
                }
                reason = within + ", in " + theirs.name();
            }
        }
        return reason;
    }

    private static @Nullable String mismatch(List<KeyTypes> left, List<KeyTypes> right) {
        String reason = null;
        for (int i = 0; reason == null && i < Math.min(left.size(), right.size()); i++) {
            reason = mismatch(left.get(i), right.get(i));
        }
        return reason;
    }

    /** Such as "text or a number". */
    @Override
    public String toString() {
        return byFamily.values().stream().map(Type::name).collect(Collectors.joining(" or "));
    }
}
