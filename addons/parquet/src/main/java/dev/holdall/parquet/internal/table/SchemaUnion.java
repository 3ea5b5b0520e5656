package dev.holdall.parquet.internal.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.parquet.internal.read.SchemaNode;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The schema that holds the rows of several files. A column that is null throughout a file does not affect the type. */
final class SchemaUnion {
    /** A field as one file has it. See {@link dev.holdall.parquet.internal.read.Footer#filled}. */
    record Stored(SchemaNode field, BitSet filled, String file) {
        Stored part(SchemaNode part) {
            return new Stored(part, filled, file);
        }

        boolean isUntyped() {
            return field instanceof SchemaNode.Leaf leaf && leaf.meaning() == SchemaNode.Meaning.NOTHING;
        }

        boolean hasValues() {
            return field instanceof SchemaNode.Leaf leaf
                    ? filled.get(leaf.column()) && !isUntyped()
                    : field instanceof SchemaNode.Key
                            || field.parts().stream()
                                    .anyMatch(part -> part(part).hasValues());
        }
    }

    private SchemaUnion() {}

    static Schema of(List<Stored> structs, Spellings spellings) {
        return members("", structs, spellings);
    }

    private static Schema members(String prefix, List<Stored> structs, Spellings spellings) {
        Map<String, List<Stored>> members = new LinkedHashMap<>();
        for (Stored struct : structs) {
            for (SchemaNode member : struct.field.parts()) {
                members.computeIfAbsent(spellings.key(member.name()), key -> new ArrayList<>())
                        .add(struct.part(member));
            }
        }
        List<String> names = new ArrayList<>();
        List<ColumnType> types = new ArrayList<>();
        for (List<Stored> member : members.values()) {
            String name = member.get(0).field.name();
            names.add(name);
            types.add(type(prefix + name, member, spellings));
        }
        return Schema.of(names, types);
    }

    private static ColumnType type(String path, List<Stored> all, Spellings spellings) {
        Stored first = all.stream()
                .filter(Stored::hasValues)
                .findFirst()
                .or(() -> all.stream().filter(each -> !each.isUntyped()).findFirst())
                .orElse(all.get(0));
        List<Stored> alike = new ArrayList<>();
        for (Stored each : all) {
            if (shape(each.field) == shape(first.field)) {
                alike.add(each);
            } else if (each.hasValues()) {
                throw clash(path, first, each);
            }
        }
        return switch (shape(first.field)) {
            case STRUCT -> ColumnType.structOf(members(path + ".", alike, spellings));
            case LIST -> ColumnType.listOf(type(path, parts(alike, 0), spellings));
            case MAP ->
                ColumnType.mapOf(type(path, parts(alike, 0), spellings), type(path, parts(alike, 1), spellings));
            case SCALAR -> widest(path, first, alike);
        };
    }

    private static ColumnType widest(String path, Stored first, List<Stored> scalars) {
        ColumnType type = first.field.type();
        for (Stored each : scalars) {
            ColumnType both = each.hasValues() ? type.widen(each.field.type()) : type;
            if (both == null) {
                throw clash(path, first, each);
            }
            type = both;
        }
        return type;
    }

    private static List<Stored> parts(List<Stored> sequences, int index) {
        return sequences.stream()
                .map(each -> each.part(each.field.parts().get(index)))
                .toList();
    }

    private enum Shape {
        SCALAR,
        STRUCT,
        LIST,
        MAP
    }

    private static Shape shape(SchemaNode field) {
        if (field instanceof SchemaNode.Sequence) {
            return field.parts().size() == 1 ? Shape.LIST : Shape.MAP;
        }
        return field instanceof SchemaNode.Struct ? Shape.STRUCT : Shape.SCALAR;
    }

    private static HoldallException clash(String path, Stored one, Stored other) {
        return new HoldallException("The column " + Excerpt.quoted(path) + " holds " + one.field.type() + " in "
                + one.file + " but " + other.field.type() + " in " + other.file
                + ". Read them separately, and give them one type with cast or withColumn");
    }
}
