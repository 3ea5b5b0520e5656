package dev.holdall.avro;

import dev.holdall.internal.convert.Converter;
import dev.holdall.internal.convert.LegacyCalendar;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.types.JavaType;
import dev.holdall.internal.types.Optionals;
import dev.holdall.internal.types.Property;
import dev.holdall.internal.types.TypeModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Binds one file's schema to a user's type. Only that type and its permitted subtypes are built, whatever the schema names. */
final class Decoders {
    private static final JavaType ANY = JavaType.of(Object.class);
    private static final long NANOS = 1_000_000_000;

    /** Throws {@link IOException} if the block is damaged, and anything else for a bad record. Thread-safe. */
    interface Decoder {
        @Nullable
        Object read(BlockInput in) throws IOException;
    }

    private final LegacyCalendar calendar;
    private final IdentityHashMap<Schema, Map<JavaType, Decoder>> records = new IdentityHashMap<>();

    Decoders(LegacyCalendar calendar) {
        this.calendar = calendar;
    }

    /** Refuses a type that no file could give. */
    static void check(Class<?> type) {
        TypeModel.of(type).creatorHandle();
    }

    /** Throws {@link IllegalArgumentException} if the schema has nothing for the type, or is ambiguous. */
    Decoder root(Schema schema, Class<?> type) {
        List<String> wanted = TypeModel.of(type).names();
        List<String> fields = (schema.isUnion() ? schema.getTypes() : List.of(schema))
                .stream()
                        .filter(branch -> branch.getType() == Schema.Type.RECORD)
                        .flatMap(branch -> names(branch).stream())
                        .distinct()
                        .toList();
        if (!wanted.isEmpty() && Arrays.stream(Names.match(wanted, fields)).allMatch(index -> index < 0)) {
            throw new IllegalArgumentException(
                    fields.isEmpty()
                            ? "it holds values of the type " + schema.getType().getName() + ", not records with fields"
                            : "it has no field of " + type.getSimpleName() + ". Its fields are " + Names.list(fields));
        }
        return decoder(schema, JavaType.of(type));
    }

    private static List<String> names(Schema record) {
        return record.getFields().stream().map(Schema.Field::name).toList();
    }

    private Decoder decoder(Schema schema, JavaType type) {
        Class<?> raw = type.raw();
        if (Optionals.isOptional(raw)) {
            Decoder content = decoder(schema, Optionals.content(type));
            return in -> Optionals.wrap(raw, content.read(in));
        }
        List<Class<?>> subtypes = SealedTypes.subtypes(raw);
        if (!subtypes.isEmpty() && (schema.getType() == Schema.Type.RECORD || schema.getType() == Schema.Type.ENUM)) {
            Class<?> subtype = SealedTypes.find(subtypes, schema.getName());
            if (subtype != null) {
                return exactly(schema, JavaType.of(subtype));
            } else if (!subtypes.contains(raw)) {
                return in -> {
                    throw new IllegalArgumentException(
                            type + " has no subtype named " + Excerpt.quoted(schema.getName()));
                };
            }
        }
        return exactly(schema, type);
    }

    private Decoder exactly(Schema schema, JavaType type) {
        Class<?> raw = type.raw();
        return switch (schema.getType()) {
            case UNION -> {
                Decoder[] branches = schema.getTypes().stream()
                        .map(branch -> decoder(branch, type))
                        .toArray(Decoder[]::new);
                yield in -> branches[in.readIndex(branches.length)].read(in);
            }
            case RECORD -> {
                TypeModel model = raw.isEnum() ? null : TypeModel.find(raw);
                yield model == null ? converted(record(schema, ANY, null), type) : record(schema, type, model);
            }
            case ARRAY ->
                type.isSequence() && Converter.canMakeSequence(raw)
                        ? array(decoder(schema.getElementType(), type.element()), type)
                        : converted(array(decoder(schema.getElementType(), ANY), ANY), type);
            case MAP ->
                Converter.isMap(type)
                        ? map(
                                type.arguments().get(0),
                                decoder(schema.getValueType(), type.arguments().get(1)))
                        : converted(map(ANY, decoder(schema.getValueType(), ANY)), type);
            default -> converted(scalar(schema), type);
        };
    }

    private static Decoder converted(Decoder decoder, JavaType type) {
        Class<?> boxed = type.boxed();
        return in -> {
            Object value = decoder.read(in);
            return boxed.isInstance(value) && type.arguments().isEmpty() ? value : Converter.convert(value, type);
        };
    }

    /** Builds the model's type, or without a model a map of all fields. */
    private Decoder record(Schema schema, JavaType type, @Nullable TypeModel model) {
        Map<JavaType, Decoder> known = records.computeIfAbsent(schema, unused -> new HashMap<>());
        Decoder found = known.get(type);
        if (found != null) {
            return found;
        }
        List<String> fields = names(schema);
        List<String> wanted = model == null ? fields : model.names();
        JavaType[] types = new JavaType[wanted.size()];
        for (int i = 0; i < types.length; i++) {
            Property property = model == null ? null : model.property(i);
            types[i] = property == null ? ANY : type.resolve(property.genericType());
        }
        int[] sources = Names.match(wanted, fields);
        int[] targets = new int[fields.size()];
        Schema[] schemas = schema.getFields().stream().map(Schema.Field::schema).toArray(Schema[]::new);
        Decoder[] decoders = new Decoder[fields.size()];
        Decoder decoder = in -> {
            @Nullable Object[] values = new Object[types.length];
            int start = in.enter();
            for (int i = 0; i < decoders.length; i++) {
                if (decoders[i] == null) {
                    in.skip(schemas[i]);
                } else {
                    values[targets[i]] = field(fields.get(i), decoders[i], in);
                }
            }
            in.leave(start);
            for (int i = 0; i < values.length; i++) {
                if (sources[i] < 0) {
                    values[i] = missing(wanted.get(i), types[i]);
                }
            }
            return model == null ? toMap(fields, values) : model.create(values);
        };
        known.put(type, decoder); // before its fields, as it may be within itself
        for (int i = 0; i < sources.length; i++) {
            if (sources[i] >= 0) {
                targets[sources[i]] = i;
                decoders[sources[i]] = decoder(schemas[sources[i]], types[i]);
            }
        }
        return decoder;
    }

    private static @Nullable Object field(String name, Decoder decoder, BlockInput in) throws IOException {
        try {
            return decoder.read(in);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new IllegalArgumentException("field " + Excerpt.quoted(name) + ": " + e.getMessage(), e);
        }
    }

    private static @Nullable Object missing(String name, JavaType type) {
        if (type.raw().isPrimitive()) {
            throw new IllegalArgumentException("there is no field " + Excerpt.quoted(name) + ", and " + type
                    + " cannot be null. Ask for " + type.boxed().getSimpleName());
        }
        return Converter.convert(null, type);
    }

    private static Map<String, @Nullable Object> toMap(List<String> names, @Nullable Object[] values) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            map.put(names.get(i), values[i]);
        }
        return map;
    }

    private static Decoder array(Decoder element, JavaType type) {
        return in -> {
            List<@Nullable Object> elements = new ArrayList<>();
            for (long left = in.readCount(); left > 0; left = left > 1 ? left - 1 : in.readCount()) {
                elements.add(element.read(in));
            }
            return Converter.collect(elements, type);
        };
    }

    private static Decoder map(JavaType keys, Decoder value) {
        return in -> {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (long left = in.readCount(); left > 0; left = left > 1 ? left - 1 : in.readCount()) {
                Object key = Converter.convert(in.readString(), keys);
                if (map.containsKey(key)) {
                    throw new IllegalArgumentException("two keys are equal, and a Map would lose one");
                }
                map.put(key, value.read(in));
            }
            return map;
        };
    }

    /** A value without parts, as the class that its logical type stands for. */
    private Decoder scalar(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            boolean padded = schema.getObjectProp(Decimals.PADDED) != null;
            return in -> Decimals.decode(bytes(schema, in), decimal.getScale(), padded);
        }
        return switch (logical == null ? "" : logical.getName()) {
            case "date" -> in -> LocalDate.ofEpochDay(calendar.day(in.readInt()));
            case "time-millis" -> in -> LocalTime.ofNanoOfDay(in.readInt() * 1_000_000L);
            case "time-micros" -> in -> LocalTime.ofNanoOfDay(Math.multiplyExact(in.readLong(), 1000L));
            case "timestamp-millis" -> in -> instant(in.readLong(), 1000, calendar);
            case "timestamp-micros" -> in -> instant(in.readLong(), 1_000_000, calendar);
            case "timestamp-nanos" -> in -> instant(in.readLong(), NANOS, LegacyCalendar.NONE);
            case "local-timestamp-millis" -> in -> local(in.readLong(), 1000);
            case "local-timestamp-micros" -> in -> local(in.readLong(), 1_000_000);
            case "local-timestamp-nanos" -> in -> local(in.readLong(), NANOS);
            case "big-decimal" ->
                in -> {
                    BlockInput parts = new BlockInput(bytes(schema, in));
                    return Decimals.decode(parts.readBytes(parts.readLong()), parts.readInt(), false);
                };
            case "uuid" -> schema.getType() == Schema.Type.FIXED ? in -> uuid(bytes(schema, in)) : plain(schema);
            default -> plain(schema);
        };
    }

    private static Decoder plain(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> in -> null;
            case BOOLEAN -> BlockInput::readBoolean;
            case INT -> BlockInput::readInt;
            case LONG -> BlockInput::readLong;
            case FLOAT -> in -> Float.intBitsToFloat((int) in.readLittleEndian(Float.BYTES));
            case DOUBLE -> in -> Double.longBitsToDouble(in.readLittleEndian(Double.BYTES));
            case STRING -> BlockInput::readString;
            case ENUM ->
                in -> schema.getEnumSymbols()
                        .get(in.readIndex(schema.getEnumSymbols().size()));
            default -> in -> bytes(schema, in);
        };
    }

    private static byte[] bytes(Schema schema, BlockInput in) throws IOException {
        return in.readBytes(schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : in.readLong());
    }

    private static UUID uuid(byte[] bytes) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong());
    }

    private static Instant instant(long ticks, long perSecond, LegacyCalendar calendar) {
        return Instant.ofEpochSecond(
                calendar.second(Math.floorDiv(ticks, perSecond), false),
                Math.floorMod(ticks, perSecond) * (NANOS / perSecond));
    }

    private static LocalDateTime local(long ticks, long perSecond) {
        return LocalDateTime.ofInstant(instant(ticks, perSecond, LegacyCalendar.NONE), ZoneOffset.UTC);
    }
}
