package dev.holdall.delta;

import dev.holdall.delta.Shape.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Decodes all of one column's value: lists as lists, and structs and maps as maps by name. */
final class Nested {
    private final String column;
    private final Scalars scalars;

    Nested(String column, Scalars scalars) {
        this.column = column;
        this.scalars = scalars;
    }

    static GroupType group(String column, Type stored) {
        if (stored.isPrimitive()) {
            throw Scalars.mismatch(column, stored);
        }
        return stored.asGroupType();
    }

    Converter converter(Shape shape, Type stored, Sink sink) {
        if (shape instanceof Shape.Scalar scalar) {
            return scalars.converter(column, scalar.type(), stored, sink);
        }
        GroupType group = group(column, stored);
        if (shape instanceof Shape.Struct struct) {
            return struct(struct.fields(), group, sink);
        } else if (shape instanceof Shape.ListOf list) {
            return list(list.element(), repeated(group), sink);
        } else if (shape instanceof Shape.MapOf map) {
            return map(map, group(column, repeated(group)), sink);
        }
        return variant(group, sink);
    }

    private Converter struct(List<Field> fields, GroupType stored, Sink sink) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        List<Converter> converters = ignoring(stored);
        StoredFields found = new StoredFields(stored);
        for (Field field : fields) {
            Type type = found.find(field);
            if (type != null) {
                converters.set(
                        stored.getFieldIndex(type.getName()),
                        single(field.shape(), type, value -> members.put(field.name(), value)));
            }
        }
        return new Group(
                converters,
                () -> fields.forEach(field -> members.put(field.name(), null)),
                () -> sink.put(new LinkedHashMap<>(members)));
    }

    private Converter list(Shape element, Type repeated, Sink sink) {
        List<@Nullable Object> elements = new ArrayList<>();
        Converter each = isElement(repeated)
                ? converter(element, repeated, elements::add)
                : new Group(
                        List.of(single(
                                element,
                                repeated.asGroupType().getType(0),
                                value -> elements.set(elements.size() - 1, value))),
                        () -> elements.add(null),
                        () -> {});
        return new Group(List.of(each), elements::clear, () -> sink.put(new ArrayList<>(elements)));
    }

    /** Parquet's rules for the lists of old writers, which repeat the element itself and not a group around it. */
    private static boolean isElement(Type repeated) {
        return repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() != 1
                || repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().endsWith("_tuple");
    }

    private Converter map(Shape.MapOf shape, GroupType stored, Sink sink) {
        if (stored.getFieldCount() != 2) {
            throw Scalars.mismatch(column, stored);
        }
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        @Nullable Object[] entry = new Object[2];
        Group each = new Group(
                List.of(
                        single(shape.key(), stored.getType(0), key -> entry[0] = key),
                        single(shape.value(), stored.getType(1), value -> entry[1] = value)),
                () -> Arrays.fill(entry, null),
                () -> entries.put(Json.key(entry[0]), entry[1]));
        return new Group(List.of(each), entries::clear, () -> sink.put(new LinkedHashMap<>(entries)));
    }

    private Converter variant(GroupType stored, Sink sink) {
        if (stored.containsField("typed_value")) {
            throw new IllegalArgumentException(
                    "its column " + column + " needs a reader with the table feature variantShredding");
        }
        if (!stored.containsField("value") || !stored.containsField("metadata")) {
            throw Scalars.mismatch(column, stored);
        }
        Binary[] parts = new Binary[2];
        List<Converter> converters = ignoring(stored);
        converters.set(stored.getFieldIndex("value"), Scalars.binaries(value -> parts[0] = value));
        converters.set(stored.getFieldIndex("metadata"), Scalars.binaries(value -> parts[1] = value));
        return new Group(
                converters,
                () -> Arrays.fill(parts, Binary.EMPTY),
                () -> sink.put(new Variant(parts[0].getBytes(), parts[1].getBytes())));
    }

    /** For a field that has one value. Of several, all but the last would be lost. */
    private Converter single(Shape shape, Type stored, Sink sink) {
        if (stored.isRepetition(Repetition.REPEATED)) {
            throw Scalars.mismatch(column, stored);
        }
        return converter(shape, stored, sink);
    }

    private Type repeated(GroupType wrapper) {
        if (wrapper.getFieldCount() != 1 || !wrapper.getType(0).isRepetition(Repetition.REPEATED)) {
            throw Scalars.mismatch(column, wrapper);
        }
        return wrapper.getType(0);
    }

    /** A file keeps the fields that have been dropped from the table. */
    private static List<Converter> ignoring(GroupType stored) {
        List<Converter> converters = new ArrayList<>();
        for (Type field : stored.getFields()) {
            converters.add(
                    field.isPrimitive()
                            ? new Scalars.Plain(value -> {})
                            : new Group(ignoring(field.asGroupType()), () -> {}, () -> {}));
        }
        return converters;
    }
}
