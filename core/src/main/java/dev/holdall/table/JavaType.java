package dev.holdall.table;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A component's class with its type arguments filled in, and the column that goes with it. */
record JavaType(Class<?> raw, List<JavaType> arguments) implements Serializable {
    private static final JavaType UNKNOWN = new JavaType(Object.class, List.of());

    static JavaType of(Class<?> type) {
        return UNKNOWN.resolve(type);
    }

    /** The type of one of this record's components. An array has its element as its argument. */
    JavaType resolve(Type type) {
        if (type instanceof Class<?> plain) {
            return new JavaType(plain, plain.isArray() ? List.of(of(plain.getComponentType())) : List.of());
        } else if (type instanceof ParameterizedType generic) {
            return new JavaType(
                    (Class<?>) generic.getRawType(),
                    Arrays.stream(generic.getActualTypeArguments())
                            .map(this::resolve)
                            .toList());
        } else if (type instanceof GenericArrayType array) {
            JavaType element = resolve(array.getGenericComponentType());
            return new JavaType(element.raw.arrayType(), List.of(element));
        } else if (type instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0]);
        }
        int index = Arrays.<Type>asList(raw.getTypeParameters()).indexOf(type);
        if (index >= 0 && index < arguments.size()) {
            return arguments.get(index);
        }
        Type bound = ((TypeVariable<?>) type).getBounds()[0];
        return resolve(bound instanceof ParameterizedType generic ? generic.getRawType() : bound);
    }

    /** The column that holds this type, or null if there is none. */
    @Nullable
    ColumnType column() {
        if (isSequence()) {
            ColumnType element = element().column();
            return element == null ? null : ColumnType.listOf(element);
        }
        return switch (Values.boxed(raw).getName()) {
            case "java.lang.Boolean" -> ColumnType.BOOLEAN;
            case "java.lang.Byte", "java.lang.Short", "java.lang.Integer" -> ColumnType.INT;
            case "java.lang.Long" -> ColumnType.LONG;
            case "java.lang.Float" -> ColumnType.FLOAT;
            case "java.lang.Double" -> ColumnType.DOUBLE;
            case "java.math.BigDecimal", "java.math.BigInteger" -> ColumnType.DECIMAL;
            case "[B" -> ColumnType.BYTES;
            case "java.time.LocalDate" -> ColumnType.DATE;
            case "java.time.LocalDateTime" -> ColumnType.TIMESTAMP;
            case "java.time.Instant" -> ColumnType.INSTANT;
            default -> Values.isText(Values.boxed(raw)) ? ColumnType.STRING : null;
        };
    }

    /** Whether it has parts that JSON can hold. Those that it cannot are found among the values. */
    boolean isStructure() {
        return raw.isRecord() || isSequence() || Map.class.isAssignableFrom(raw) || JsonText.isTree(raw);
    }

    /** Whether {@link #convert} can make one. */
    boolean canBeMade() {
        if (isSequence()) {
            return (raw.isArray() || raw.isAssignableFrom(List.class) || raw == Set.class)
                    && element().canBeMade();
        }
        return raw == Object.class || raw == Number.class || raw == Comparable.class || column() != null;
    }

    /** A column's value as this type, or an {@link IllegalArgumentException}. */
    @Nullable
    Object convert(@Nullable Object value) {
        if (!(value instanceof List<?> list) || !isSequence()) {
            return Values.to(value, raw);
        }
        List<@Nullable Object> elements = new ArrayList<>(list.size());
        list.forEach(each -> elements.add(element().convert(each)));
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), elements.size());
            for (int i = 0; i < elements.size(); i++) {
                Array.set(array, i, elements.get(i));
            }
            return array;
        } else if (raw != Set.class) {
            return Collections.unmodifiableList(elements);
        }
        Set<@Nullable Object> set = new LinkedHashSet<>(elements);
        if (set.size() < elements.size()) {
            throw new IllegalArgumentException(
                    "the list " + Names.shortened(Values.text(list)) + " repeats an element, which a Set would lose");
        }
        return Collections.unmodifiableSet(set);
    }

    private boolean isSequence() {
        return (raw.isArray() && raw != byte[].class) || Collection.class.isAssignableFrom(raw);
    }

    private JavaType element() {
        return arguments.size() == 1 ? arguments.get(0) : UNKNOWN;
    }

    @Override
    public String toString() {
        List<String> names = arguments.stream().map(JavaType::toString).toList();
        return raw.getSimpleName() + ((raw.isArray() || names.isEmpty()) ? "" : "<" + String.join(", ", names) + ">");
    }
}
