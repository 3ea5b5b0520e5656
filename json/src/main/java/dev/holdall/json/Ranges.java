package dev.holdall.json;

import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/**
 * Refuses the values that Jackson lets out of range: 1e999 as a double, 200 as a byte, and the far years that it makes of
 * milliseconds and of 20240131, as it takes a number for seconds or days since 1970.
 */
final class Ranges extends ValueDeserializerModifier {
    private static final Set<Class<?>> CHECKED = Set.of(
            byte.class,
            Byte.class,
            float.class,
            Float.class,
            double.class,
            Double.class,
            Instant.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            LocalDate.class);

    /** As seconds this is the year 5138, and as milliseconds 1973. */
    private static final long MOST_SECONDS = 100_000_000_000L;

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier type, ValueDeserializer<?> deserializer) {
        return CHECKED.contains(type.getBeanClass()) ? new Checked(deserializer) : deserializer;
    }

    /** Checks bare numbers, in arrays of primitives too. */
    static final class Parser extends JsonParserDelegate {
        Parser(JsonParser parser) {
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
                throw outOfRange(this, type);
            }
        }
    }

    /** Checks times, and the numbers that do not come straight from the parser, such as those in quotes. */
    private static final class Checked extends DelegatingDeserializer {
        Checked(ValueDeserializer<?> delegate) {
            super(delegate);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> delegate) {
            return new Checked(delegate);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            boolean scalar = parser.currentToken().isScalarValue();
            Object value = super.deserialize(parser, context);
            if (scalar && value instanceof Number number && hasOverflowed(number, parser)) {
                throw outOfRange(parser, handledType().getSimpleName());
            }
            if (scalar
                    && value instanceof TemporalAccessor time
                    && isFar(time)
                    && parser.getString().indexOf('-', 1) < 0) {
                throw new StreamReadException(
                        parser,
                        parser.getString() + " would be " + value + ". "
                                + (value instanceof LocalDate
                                        ? "Give the date's pattern with @JsonFormat"
                                        : "If it counts milliseconds, read it as a long, or disable "
                                                + "DateTimeFeature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS in mapper(...)"));
            }
            return value;
        }

        private static boolean hasOverflowed(Number number, JsonParser parser) {
            return number instanceof Byte
                    ? number.intValue() < 0 && !parser.getString().contains("-")
                    : Double.isInfinite(number.doubleValue())
                            && !parser.getString().contains("I"); // "Infinity", "INF"
        }

        private static boolean isFar(TemporalAccessor time) {
            long seconds = time instanceof LocalDate date
                    ? date.toEpochDay() * 86_400
                    : time.getLong(ChronoField.INSTANT_SECONDS);
            return Math.abs(seconds) > MOST_SECONDS;
        }
    }

    private static StreamReadException outOfRange(JsonParser parser, String type) {
        return new StreamReadException(
                parser, "Numeric value (" + parser.getString() + ") out of range of `" + type + "`");
    }
}
