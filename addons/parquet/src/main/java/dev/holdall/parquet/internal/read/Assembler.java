package dev.holdall.parquet.internal.read;

import dev.holdall.internal.convert.LegacyCalendar;
import dev.holdall.parquet.internal.read.LeafReader.Slots;
import dev.holdall.spi.Task;
import dev.holdall.table.Column;
import dev.holdall.table.ColumnType;
import dev.holdall.table.ColumnType.Kind;
import dev.holdall.table.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Plans how one column of a table is put together from a file's leaves. Any leaf below a struct or a list has the levels
 * that tell where that is null and how long it is, so each uses those of its first leaf.
 */
final class Assembler {
    /** Builds a column of so many rows from the batch that the leaves have read. */
    interface Part extends IntFunction<Column> {}

    private final String column;
    private final LegacyCalendar calendar;
    private final Task task;
    private final List<LeafReader> leaves;

    /** Adds the leaves that it needs to {@code leaves}. */
    Assembler(String column, LegacyCalendar calendar, Task task, List<LeafReader> leaves) {
        this.column = column;
        this.calendar = calendar;
        this.task = task;
        this.leaves = leaves;
    }

    Part part(@Nullable SchemaNode field, ColumnType type, Lookup lookup, Slots slots) {
        if (field instanceof SchemaNode.Struct struct && type.kind() == Kind.STRUCT) {
            return struct(struct, type, lookup, slots);
        } else if (field instanceof SchemaNode.Sequence sequence
                && type.kind() == (sequence.parts().size() == 1 ? Kind.LIST : Kind.MAP)) {
            return sequence(sequence, type, lookup, slots);
        } else if (field instanceof SchemaNode.Leaf leaf) {
            LeafReader reader = open(leaf, type);
            return as(type, size -> reader.column(slots, size));
        } else if (field instanceof SchemaNode.Variant variant) {
            SchemaNode stored = new SchemaNode.Struct(variant.name(), variant.id(), variant.defined(), variant.parts());
            Part parts = part(stored, stored.type(), Lookup.BY_NAME, slots);
            return size -> Variants.toJson(parts.apply(size), type);
        } else if (field == null || field instanceof SchemaNode.Key) {
            return size -> Column.nulls(type, size);
        }
        return as(type, part(field, field.type(), Lookup.BY_NAME, slots));
    }

    private LeafReader open(SchemaNode.Leaf leaf, ColumnType wanted) {
        LeafReader reader = new LeafReader(leaf, column, LeafValues.of(leaf, calendar, wanted), task);
        leaves.add(reader);
        return reader;
    }

    private static Part as(ColumnType type, Part stored) {
        return size -> {
            Column values = stored.apply(size);
            return values.type().equals(type) ? values : Conversions.boxed(type, size, values::get);
        };
    }

    private Part struct(SchemaNode.Struct struct, ColumnType type, Lookup lookup, Slots slots) {
        int first = leaves.size();
        Function<String, @Nullable SchemaNode> stored = lookup.in(struct);
        Schema members = type.members();
        List<Part> parts = new ArrayList<>();
        for (String name : members.names()) {
            parts.add(part(stored.apply(name), members.type(name), lookup.below(name), slots));
        }
        LeafReader levels = first < leaves.size() ? leaves.get(first) : open(firstLeaf(struct), type);
        return size -> {
            List<Column> columns = parts.stream().map(part -> part.apply(size)).toList();
            long[] present = struct.defined() == SchemaNode.Struct.GATHERED
                    ? anyPresent(columns, size)
                    : levels.present(slots, size, struct.defined());
            return Column.ofStructs(type, size, present, columns);
        };
    }

    private static SchemaNode.Leaf firstLeaf(SchemaNode field) {
        return field instanceof SchemaNode.Leaf leaf
                ? leaf
                : firstLeaf(field.parts().get(0));
    }

    private static long @Nullable [] anyPresent(List<Column> columns, int size) {
        long[] present = new long[(size + 63) >>> 6];
        for (Column member : columns) {
            for (int row = 0; row < size; row++) {
                present[row >>> 6] |= member.isNull(row) ? 0 : 1L << row;
            }
        }
        return Arrays.stream(present).map(Long::bitCount).sum() == size ? null : present;
    }

    private Part sequence(SchemaNode.Sequence sequence, ColumnType type, Lookup lookup, Slots slots) {
        int first = leaves.size();
        Slots inside = slots.inside(sequence);
        boolean isList = type.kind() == Kind.LIST;
        Part elements = part(sequence.parts().get(0), isList ? type.element() : type.key(), lookup, inside);
        Part values = isList ? null : part(sequence.parts().get(1), type.value(), lookup, inside);
        LeafReader levels = leaves.get(first);
        return size -> {
            long[] present = levels.present(slots, size, sequence.defined());
            int[] offsets = levels.offsets(slots, size, inside);
            Column keys = elements.apply(offsets[size]);
            if (values == null) {
                return Column.ofLists(type, size, present, offsets, keys);
            } else if (keys.hasNulls()) {
                throw new IllegalArgumentException("a map has a null key");
            }
            return Column.ofMaps(type, size, present, offsets, keys, values.apply(offsets[size]));
        };
    }
}
