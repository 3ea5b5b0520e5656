package dev.holdall.json;

import dev.holdall.table.Row;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.type.LogicalType;

/** Jackson, set to refuse what it would otherwise round, wrap or make up. This defines what a record means. */
final class StrictMapper {
    private StrictMapper() {}

    static JsonMapper.Builder builder(int maxDepth, boolean snakeCase) {
        JsonMapper.Builder builder = JsonMapper.builder(factory(maxDepth, Integer.MAX_VALUE))
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                .withCoercionConfig(
                        LogicalType.Boolean,
                        rules -> rules.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail))
                .enable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .addModule(new SimpleModule("holdall-rows").addSerializer(Row.class, new JsonOutput.RowSerializer()))
                .annotationIntrospector(new RequiredPrimitives.InCreators())
                .addModule(new SimpleModule("holdall-primitives").setDeserializerModifier(new RequiredPrimitives()))
                .addModule(new SimpleModule("holdall-times").setDeserializerModifier(new PlausibleTimes()));
        for (LogicalType type : List.of(
                LogicalType.Integer, LogicalType.Float, LogicalType.Boolean, LogicalType.Enum, LogicalType.DateTime)) {
            builder.withCoercionConfig(
                    type,
                    rules -> rules.setAcceptBlankAsEmpty(true)
                            .setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail));
        }
        return snakeCase ? builder.propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE) : builder;
    }

    /** Takes bytes for UTF-8. Numbers keep Jackson's limit of 1,000 digits, as their cost grows faster than they do. */
    static JsonFactory factory(int maxDepth, int longestKey) {
        return JsonFactory.builder()
                .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
                .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .maxNameLength(longestKey)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .streamWriteConstraints(StreamWriteConstraints.builder()
                        .maxNestingDepth(maxDepth)
                        .build())
                .build();
    }

    /** Refuses numbers that Jackson lets overflow: 1e999 into a double, 200 into a byte. */
    static final class InRange extends JsonParserDelegate {
        InRange(JsonParser parser) {
            super(parser);
        }

        @Override
        public double getDoubleValue() {
            double value = super.getDoubleValue();
            require(Double.isFinite(value) || isNaN(), "double");
            return value;
        }

        @Override
        public float getFloatValue() {
            float value = super.getFloatValue();
            require(Float.isFinite(value) || isNaN(), "float");
            return value;
        }

        @Override
        public byte getByteValue() {
            byte value = super.getByteValue();
            require(value == getIntValue(), "byte");
            return value;
        }

        private void require(boolean fits, String type) {
            if (!fits) {
                throw new StreamReadException(
                        this, "Numeric value (" + getString() + ") out of range of `" + type + "`");
            }
        }
    }

    /** Jackson takes a number for seconds or days since 1970, which turns milliseconds and 20240131 into far years. */
    private static final class PlausibleTimes extends ValueDeserializerModifier {
        private static final Set<Class<?>> TYPES =
                Set.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class, LocalDate.class);

        @Override
        public ValueDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription.Supplier type, ValueDeserializer<?> deserializer) {
            return TYPES.contains(type.getBeanClass()) ? new PlausibleTime(deserializer) : deserializer;
        }
    }

    private static final class PlausibleTime extends DelegatingDeserializer {
        /** As seconds this is the year 5138, and as milliseconds 1973. */
        private static final long MOST_SECONDS = 100_000_000_000L;

        PlausibleTime(ValueDeserializer<?> delegate) {
            super(delegate);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> delegate) {
            return new PlausibleTime(delegate);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            boolean scalar = parser.currentToken().isScalarValue();
            Object value = super.deserialize(parser, context);
            if (scalar
                    && value instanceof TemporalAccessor time
                    && isFar(time)
                    && parser.getString().indexOf('-', 1) < 0) {
                throw new DateTimeException(parser.getString() + " would be " + value + ". "
                        + (value instanceof LocalDate
                                ? "Give the date's pattern with @JsonFormat"
                                : "If it counts milliseconds, read it as a long, or disable "
                                        + "DateTimeFeature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS in mapper(...)"));
            }
            return value;
        }

        private static boolean isFar(TemporalAccessor time) {
            long seconds = time instanceof LocalDate date
                    ? date.toEpochDay() * 86_400
                    : time.getLong(ChronoField.INSTANT_SECONDS);
            return Math.abs(seconds) > MOST_SECONDS;
        }
    }
}
