package dev.holdall.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Surrogates;
import dev.holdall.internal.convert.Converter;
import dev.holdall.internal.convert.Formatter;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.messages.Slf4j;
import dev.holdall.internal.types.JavaType;
import dev.holdall.internal.types.Optionals;
import dev.holdall.internal.types.Property;
import dev.holdall.internal.types.TypeModel;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Derives the Avro schema of a user's type, and the writer of its values. An instance serves one file. */
final class Encoders {
    static {
        Slf4j.startQuietly(LoggerFactory::getILoggerFactory);
    }

    /** The classes that Avro's own types are read as, and so the ones that need no declared type to come back. */
    private static final List<Class<?>> UNDECLARED =
            List.of(Boolean.class, Integer.class, Long.class, Float.class, Double.class, String.class, byte[].class);

    interface Writer {
        void write(Object value, Encoder out) throws IOException;
    }

    record Typed(Schema schema, Writer writer) {}

    /** A value that its property's logical type cannot hold exactly. */
    static final class Misfit extends RuntimeException {
        final String property;

        Misfit(String property) {
            super("a value of " + property + " does not fit its logical type");
            this.property = property;
        }
    }

    private final List<String> asText;
    private final Map<JavaType, Typed> named = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private int depth;

    /** @param asText the properties that have had a {@link Misfit} */
    Encoders(List<String> asText) {
        this.asText = asText;
    }

    Typed root(Class<?> type) {
        return record(JavaType.of(type), TypeModel.of(type));
    }

    /** A field, an element or a map's value, which is a union with null unless it is primitive. */
    private record Slot(Typed content, boolean nullable) {
        Schema schema() {
            return nullable && !content.schema.isUnion()
                    ? Schema.createUnion(Schema.create(Schema.Type.NULL), content.schema)
                    : content.schema;
        }

        void write(@Nullable Object given, Encoder out) throws IOException {
            Object value = nullable ? Optionals.unwrap(given) : given;
            if (value == null) {
                out.writeIndex(0);
                return;
            } else if (nullable && !content.schema.isUnion()) {
                out.writeIndex(1);
            }
            content.writer.write(value, out);
        }
    }

    private Slot slot(JavaType type, String property) {
        JavaType content = Optionals.content(type);
        List<Class<?>> subtypes = SealedTypes.subtypes(content.raw());
        return new Slot(
                subtypes.isEmpty() ? typed(content, property) : sealed(content.raw(), subtypes, property),
                !type.raw().isPrimitive());
    }

    private Typed typed(JavaType type, String property) {
        Class<?> raw = type.boxed();
        Typed known = named.get(type);
        if (known != null) {
            return known;
        } else if (raw.isEnum()) {
            return enumeration(type);
        } else if (Formatter.isScalar(raw) || Formatter.isTree(raw)) {
            return asText.contains(property) ? text(property) : scalar(raw, property);
        } else if (type.isSequence() && isStructured(type.element())) {
            return array(slot(type.element(), property));
        } else if (isStructuredMap(type)) {
            return map(slot(type.arguments().get(1), property), property);
        } else if (UNDECLARED.stream().anyMatch(raw::isAssignableFrom)) {
            return undeclared(raw, property);
        }
        TypeModel model = TypeModel.find(raw);
        return model == null ? text(property) : record(type, model);
    }

    /** Whether a list or map of this type is one in Avro too. If not, as for {@code Object}, it is written as JSON text. */
    private static boolean isStructured(JavaType declared) {
        JavaType type = Optionals.content(declared);
        return Converter.supports(type)
                || TypeModel.find(type.raw()) != null
                || !SealedTypes.subtypes(type.raw()).isEmpty()
                || (type.isSequence() && isStructured(type.element()))
                || isStructuredMap(type);
    }

    private static boolean isStructuredMap(JavaType type) {
        return Map.class.isAssignableFrom(type.raw())
                && type.arguments().size() == 2
                && Formatter.isScalar(type.arguments().get(0).raw())
                && isStructured(type.arguments().get(1));
    }

    /** For {@code Object}, {@code Number} and the like. */
    private static Typed undeclared(Class<?> type, String property) {
        Map<Class<?>, Typed> branches = new LinkedHashMap<>();
        UNDECLARED.stream().filter(type::isAssignableFrom).forEach(each -> branches.put(each, scalar(each, property)));
        return union(branches, type, property);
    }

    private Typed sealed(Class<?> type, List<Class<?>> subtypes, String property) {
        Map<Class<?>, Typed> branches = new LinkedHashMap<>();
        for (Class<?> subtype : subtypes) {
            Typed branch = typed(JavaType.of(subtype), property);
            if (branch.schema.getType() == Schema.Type.STRING) {
                continue; // an enum whose names Avro does not allow
            } else if (!subtype.equals(SealedTypes.find(subtypes, branch.schema.getName()))) {
                throw new IllegalArgumentException(property + " has two subtypes named " + subtype.getSimpleName()
                        + ", which a reader could not tell apart. Rename one");
            }
            branches.put(subtype, branch);
        }
        return union(branches, type, property);
    }

    /** A union that begins with null. Its writer chooses the branch by the value's class, and refuses any other class. */
    private static Typed union(Map<Class<?>, Typed> branches, Class<?> declared, String property) {
        List<Class<?>> classes = List.copyOf(branches.keySet());
        List<Typed> typed = List.copyOf(branches.values());
        List<Schema> schemas = new ArrayList<>(List.of(Schema.create(Schema.Type.NULL)));
        typed.forEach(branch -> schemas.add(branch.schema));
        return new Typed(Schema.createUnion(schemas), (value, out) -> {
            int index = classes.indexOf(
                    value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
            if (index < 0) {
                throw new IllegalArgumentException(property + " is declared as " + declared.getSimpleName()
                        + " and holds a " + value.getClass().getName()
                        + ", which would not be read back as that. Declare its exact type");
            }
            out.writeIndex(index + 1);
            typed.get(index).writer.write(value, out);
        });
    }

    private Typed record(JavaType type, TypeModel model) {
        Schema schema = Schema.createRecord(name(type), null, null, false);
        List<Slot> slots = new ArrayList<>();
        Typed typed = new Typed(schema, (value, out) -> {
            descend();
            for (int i = 0; i < slots.size(); i++) {
                slots.get(i).write(model.property(i).get(value), out);
            }
            depth--;
        });
        named.put(type, typed); // before its fields, as it may be within itself
        descend();
        List<Schema.Field> fields = new ArrayList<>();
        for (Property property : model.properties()) {
            Slot slot = slot(type.resolve(property.genericType()), schema.getName() + "." + property.name());
            slots.add(slot);
            Object absent = slot.nullable ? Schema.Field.NULL_DEFAULT_VALUE : null;
            fields.add(new Schema.Field(property.name().replace('$', '_'), slot.schema(), null, absent));
        }
        depth--;
        schema.setFields(fields);
        return typed;
    }

    private void descend() {
        if (++depth > BlockInput.MAX_DEPTH) {
            throw new IllegalArgumentException("records are nested more than " + BlockInput.MAX_DEPTH + " deep");
        }
    }

    /** The class's simple name, with a number if another type has it. */
    private String name(JavaType type) {
        String simple = SealedTypes.name(type.raw());
        String name = simple;
        for (int n = 2; name.isEmpty() || !names.add(name); n++) {
            name = simple + "_" + n;
        }
        return name;
    }

    @SuppressWarnings("EnumOrdinal") // the symbols are listed in that order
    private Typed enumeration(JavaType type) {
        List<String> symbols = Arrays.stream(type.raw().getEnumConstants())
                .map(Formatter::display)
                .toList();
        Typed typed = symbols.stream().allMatch(symbol -> symbol.matches("[A-Za-z_]\\w*"))
                ? new Typed(
                        Schema.createEnum(name(type), null, null, symbols),
                        (value, out) -> out.writeEnum(((Enum<?>) value).ordinal()))
                : text(type.toString());
        named.put(type, typed);
        return typed;
    }

    private static Typed array(Slot element) {
        return new Typed(Schema.createArray(element.schema()), (value, out) -> {
            Collection<?> elements = Objects.requireNonNull(Formatter.elements(value));
            out.writeArrayStart();
            out.setItemCount(elements.size());
            for (Object each : elements) {
                element.write(each, out);
            }
            out.writeArrayEnd();
        });
    }

    private static Typed map(Slot values, String property) {
        Writer keys = text(property).writer;
        return new Typed(Schema.createMap(values.schema()), (value, out) -> {
            Map<?, ?> map = (Map<?, ?>) value;
            out.writeMapStart();
            out.setItemCount(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (entry.getKey() == null) {
                    throw new IllegalArgumentException(property + " has a null key, which an Avro map cannot hold");
                }
                keys.write(entry.getKey(), out);
                values.write(entry.getValue(), out);
            }
            out.writeMapEnd();
        });
    }

    private static Typed scalar(Class<?> type, String property) {
        if (type == Boolean.class) {
            return plain(Schema.Type.BOOLEAN, (value, out) -> out.writeBoolean((Boolean) value));
        } else if (type == Integer.class || type == Short.class || type == Byte.class) {
            return plain(Schema.Type.INT, (value, out) -> out.writeInt(((Number) value).intValue()));
        } else if (type == Long.class) {
            return plain(Schema.Type.LONG, (value, out) -> out.writeLong((Long) value));
        } else if (type == Float.class) {
            return plain(Schema.Type.FLOAT, (value, out) -> out.writeFloat((Float) value));
        } else if (type == Double.class) {
            return plain(Schema.Type.DOUBLE, (value, out) -> out.writeDouble((Double) value));
        } else if (type == byte[].class) {
            return plain(Schema.Type.BYTES, (value, out) -> out.writeBytes((byte[]) value));
        } else if (type == UUID.class) {
            return logical(LogicalTypes.uuid(), Schema.Type.STRING, property, text(property).writer);
        } else if (type == LocalDate.class) {
            return logical(
                    LogicalTypes.date(),
                    Schema.Type.INT,
                    property,
                    (value, out) -> out.writeInt(Math.toIntExact(((LocalDate) value).toEpochDay())));
        } else if (type == LocalTime.class) {
            return logical(
                    LogicalTypes.timeMicros(),
                    Schema.Type.LONG,
                    property,
                    (value, out) -> out.writeLong(micros(Instant.EPOCH.plusNanos(((LocalTime) value).toNanoOfDay()))));
        } else if (type == Instant.class) {
            return logical(
                    LogicalTypes.timestampMicros(),
                    Schema.Type.LONG,
                    property,
                    (value, out) -> out.writeLong(micros((Instant) value)));
        } else if (type == LocalDateTime.class) {
            return logical(
                    LogicalTypes.localTimestampMicros(),
                    Schema.Type.LONG,
                    property,
                    (value, out) -> out.writeLong(micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC))));
        } else if (type == BigInteger.class) {
            return logical(
                    LogicalTypes.decimal(Decimals.PRECISION),
                    Schema.Type.BYTES,
                    property,
                    (value, out) -> out.writeBytes(Decimals.encode(new BigDecimal((BigInteger) value), 0)));
        } else if (type == BigDecimal.class) {
            Typed decimal = logical(
                    LogicalTypes.decimal(Decimals.PRECISION, Decimals.SCALE),
                    Schema.Type.BYTES,
                    property,
                    (value, out) -> out.writeBytes(Decimals.encode((BigDecimal) value, Decimals.SCALE)));
            decimal.schema.addProp(Decimals.PADDED, true);
            return decimal;
        }
        return text(property);
    }

    private static Typed plain(Schema.Type type, Writer writer) {
        return new Typed(Schema.create(type), writer);
    }

    /** @param writer throws {@link ArithmeticException} for a value that does not fit */
    private static Typed logical(LogicalType logical, Schema.Type type, String property, Writer writer) {
        return new Typed(logical.addToSchema(Schema.create(type)), (value, out) -> {
            try {
                writer.write(value, out);
            } catch (ArithmeticException e) {
                throw new Misfit(property);
            }
        });
    }

    private static long micros(Instant time) {
        if (time.getNano() % 1000 != 0) {
            throw new ArithmeticException();
        }
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000L), time.getNano() / 1000L);
    }

    private static Typed text(String property) {
        return plain(Schema.Type.STRING, (value, out) -> {
            String text = value instanceof String string ? string : Formatter.cell(property, value);
            byte[] bytes = text.getBytes(UTF_8);
            if (Surrogates.hasUnpaired(text)) {
                throw new IllegalArgumentException(
                        Excerpt.of(property) + " has an unpaired surrogate, which cannot be written as UTF-8");
            }
            out.writeBytes(bytes);
        });
    }
}
