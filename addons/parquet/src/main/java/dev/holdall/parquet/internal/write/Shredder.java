package dev.holdall.parquet.internal.write;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.table.Column;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.SchemaElement;

/** Takes a table's columns apart into Parquet's leaves: their types once, and their values for each batch. */
final class Shredder {
    /** Gets the leaves of a batch in their order. */
    interface Sink {
        void write(Column values, Levels levels);
    }

    final List<SchemaElement> elements = new ArrayList<>();
    final List<Leaf> leaves = new ArrayList<>();
    private final Layout layout;

    Shredder(Layout layout) {
        this.layout = layout;
        List<String> names = layout.schema().names().stream()
                .filter(name -> !layout.keys().contains(name))
                .toList();
        if (names.isEmpty()) {
            throw new HoldallException("Parquet cannot hold a table without columns");
        }
        elements.add(new SchemaElement("schema").setNum_children(names.size()));
        for (String name : names) {
            add(List.of(name), layout.schema().type(name), layout.measured().type(name), true);
        }
    }

    private void add(List<String> path, ColumnType type, ColumnType measured, boolean optional) {
        SchemaElement element = new SchemaElement(path.get(path.size() - 1))
                .setRepetition_type(optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        elements.add(element);
        switch (type.kind()) {
            case STRUCT -> {
                Schema members = type.members();
                element.setNum_children(members.size());
                for (String name : members.names()) {
                    add(
                            below(path, name),
                            members.type(name),
                            measured.members().type(name),
                            true);
                }
            }
            case LIST -> {
                element.setLogicalType(LogicalType.LIST(new ListType())).setConverted_type(ConvertedType.LIST);
                addRepeated(element, "list", 1);
                add(below(path, "list", "element"), type.element(), measured.element(), true);
            }
            case MAP -> {
                element.setLogicalType(LogicalType.MAP(new MapType())).setConverted_type(ConvertedType.MAP);
                addRepeated(element, "key_value", 2);
                add(below(path, "key_value", "key"), type.key(), measured.key(), false);
                add(below(path, "key_value", "value"), type.value(), measured.value(), true);
            }
            default -> {
                Leaf leaf = Leaf.of(path, type, measured, layout.inNanoseconds().contains(path));
                leaf.describe(element);
                leaves.add(leaf);
            }
        }
    }

    private void addRepeated(SchemaElement parent, String name, int children) {
        parent.setNum_children(1);
        elements.add(new SchemaElement(name)
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(children));
    }

    private static List<String> below(List<String> path, String... names) {
        return Stream.concat(path.stream(), Stream.of(names)).toList();
    }

    /** Takes apart a column that may have nulls. */
    static void shred(Column column, Levels above, Sink sink) {
        shredValues(column, above.unlessNull(column), sink);
    }

    private static void shredValues(Column column, Levels levels, Sink sink) {
        if (column instanceof Column.Structs struct) {
            for (int i = 0; i < column.type().members().size(); i++) {
                shred(struct.member(i), levels, sink);
            }
        } else if (column instanceof Column.Lists list) {
            shred(list.elements(), levels.elements(list::offset), sink);
        } else if (column instanceof Column.Maps map) {
            Levels entries = levels.elements(map::offset);
            shredValues(map.keys(), entries, sink);
            shred(map.values(), entries, sink);
        } else {
            // Or the JIT compiles all encoders into each level of this recursion.
            OutOfLine.run(() -> sink.write(column, levels));
        }
    }
}
