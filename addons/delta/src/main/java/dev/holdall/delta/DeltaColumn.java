package dev.holdall.delta;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.holdall.delta.Shape.Field;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A column of the result, and the way to it through the table's structs. */
record DeltaColumn(String name, List<Field> path) implements Serializable {
    /** Structs become dotted names. One whose names would clash with others stays whole, as JSON. */
    static List<DeltaColumn> flatten(List<Field> fields) {
        Map<String, Long> uses = fields.stream()
                .flatMap(field -> leaves(List.of(field)))
                .collect(groupingBy(DeltaColumn::name, counting()));
        return fields.stream()
                .flatMap(field -> leaves(List.of(field)).allMatch(leaf -> uses.getOrDefault(leaf.name(), 0L) == 1)
                        ? leaves(List.of(field))
                        : Stream.of(at(List.of(field))))
                .toList();
    }

    private static Stream<DeltaColumn> leaves(List<Field> path) {
        if (path.get(path.size() - 1).shape() instanceof Shape.Struct struct
                && !struct.fields().isEmpty()) {
            return struct.fields().stream()
                    .flatMap(field -> leaves(
                            Stream.concat(path.stream(), Stream.of(field)).toList()));
        }
        return Stream.of(at(path));
    }

    private static DeltaColumn at(List<Field> path) {
        return new DeltaColumn(path.stream().map(Field::name).collect(joining(".")), path);
    }

    static Schema schema(List<DeltaColumn> columns) {
        return Schema.of(
                columns.stream().map(DeltaColumn::name).toList(),
                columns.stream().map(DeltaColumn::type).toList());
    }

    Field field() {
        return path.get(path.size() - 1);
    }

    ColumnType type() {
        return Objects.requireNonNullElse(field().shape().columnType(), ColumnType.STRING);
    }
}
