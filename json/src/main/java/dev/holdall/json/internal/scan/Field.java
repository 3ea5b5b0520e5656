package dev.holdall.json.internal.scan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value that is wanted from each record, with those wanted inside it. One with no children is wanted whole. Built by
 * one thread, and only read after that.
 */
public final class Field {
    /** Numbers the fields of one tree from 0. */
    public final int slot;

    public final Map<String, Field> children = new LinkedHashMap<>();

    /** The children that a key in another spelling may stand for. */
    private final LooseNames<Field> loose = new LooseNames<>();

    private final Set<String> ignored = new HashSet<>();
    private final Field root;
    private int slots;

    /** The record itself. */
    public Field() {
        root = this;
        slot = slots++;
    }

    private Field(Field root) {
        this.root = root;
        slot = root.slots++;
    }

    /** The child for {@code key}, which is added if it is new. */
    public Field child(String key) {
        if (!children.containsKey(key)) {
            children.put(key, new Field(root));
        }
        return children.get(key);
    }

    /** Like {@link #child}, for a value that may also be under a key that differs in case and punctuation. */
    public Field looseChild(String key) {
        Field child = child(key);
        loose.add(key, child);
        return child;
    }

    /** Keeps {@code key} from being taken for another spelling of a child's. */
    public void ignore(String key) {
        ignored.add(key);
    }

    /** The child that has this key, or else those that it is another spelling of. None if it is ignored. */
    public List<Field> childrenNamed(String key) {
        Field exact = children.get(key);
        return ignored.contains(key) ? List.of() : exact != null ? List.of(exact) : loose.find(key);
    }

    /** The child that {@code key} is another spelling of, if any. Declines a key that fits two. */
    @Nullable
    Field aliasedBy(String key) {
        List<Field> fitting = childrenNamed(key);
        if (fitting.size() > 1) {
            throw Declined.LINE;
        }
        return fitting.isEmpty() ? null : fitting.get(0);
    }

    /** Where a value under another spelling is noted, as it counts only if this field's own key is absent. */
    int aliasSlot() {
        return slots() + slot;
    }

    /** The number of slots in the whole tree. */
    public int slots() {
        return root.slots;
    }

    /** The JSON Pointer of each value that is wanted whole. */
    public List<String> pointers() {
        List<String> pointers = new ArrayList<>();
        children.forEach((key, child) -> {
            String step = "/" + key.replace("~", "~0").replace("/", "~1");
            child.pointers().forEach(rest -> pointers.add(step + rest));
        });
        return children.isEmpty() ? List.of("") : pointers;
    }
}
