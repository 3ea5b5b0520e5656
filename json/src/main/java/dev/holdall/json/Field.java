package dev.holdall.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value that is wanted from each record, with those wanted inside it. One with no children is wanted whole. Built by
 * one thread, and only read after that.
 */
final class Field {
    /** Numbers the fields of one tree from 0. */
    final int slot;

    final Map<String, Field> children = new LinkedHashMap<>();

    private final Field root;
    private int slots;

    /** The record itself. */
    Field() {
        root = this;
        slot = slots++;
    }

    private Field(Field root) {
        this.root = root;
        slot = root.slots++;
    }

    /** The child for {@code key}, which is added if it is new. */
    Field child(String key) {
        return children.computeIfAbsent(key, unused -> new Field(root));
    }

    /** The number of slots in the whole tree. */
    int slots() {
        return root.slots;
    }

    /** The JSON Pointer of each value that is wanted whole. */
    List<String> pointers() {
        List<String> pointers = new ArrayList<>();
        children.forEach((key, child) -> {
            String step = "/" + key.replace("~", "~0").replace("/", "~1");
            child.pointers().forEach(rest -> pointers.add(step + rest));
        });
        return children.isEmpty() ? List.of("") : pointers;
    }
}
