package dev.holdall.json.internal.mapper;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.holdall.internal.convert.Epoch;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.Parser;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.spi.TimeOptions;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.ext.javatime.deser.InstantDeserializer;
import tools.jackson.databind.ext.javatime.deser.LocalDateDeserializer;
import tools.jackson.databind.ext.javatime.deser.LocalDateTimeDeserializer;
import tools.jackson.databind.ext.javatime.deser.LocalTimeDeserializer;
import tools.jackson.databind.util.StdDateFormat;

/**
 * Has times read as in every other format, by the {@link TextValues} that is the context's attribute. Where an
 * annotation or a setting of the mapper tells Jackson how to read a time, Jackson does, and this refuses what it would
 * change: it drops the last digits that a type has no room for, takes 30 February for the month's last day, and makes far
 * years of milliseconds.
 */
final class ExactTimes extends ValueDeserializerModifier {
    private static final Set<Class<?>> CHECKED = Set.of(
            Instant.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            LocalDate.class,
            LocalDateTime.class,
            LocalTime.class,
            Duration.class);

    /** As seconds this is the year 5138, and as milliseconds 1973. */
    private static final long MAX_SECONDS = 100_000_000_000L;

    private static final String FINER_THAN_A_DATE = "is finer than a millisecond. Declare it as an Instant";
    private static final Pattern FINER_THAN_MILLIS = Pattern.compile(":\\d\\d\\.\\d{3}0*[1-9]");
    private static final Pattern FINER_THAN_NANOS = Pattern.compile("\\d\\.\\d{9}0*[1-9]\\d*$");

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier type, ValueDeserializer<?> deserializer) {
        Class<?> raw = type.getBeanClass();
        boolean checked =
                CHECKED.contains(raw) || Date.class.isAssignableFrom(raw) || Calendar.class.isAssignableFrom(raw);
        boolean usual = raw == Date.class
                || deserializer instanceof InstantDeserializer
                || deserializer == LocalDateDeserializer.INSTANCE
                || deserializer == LocalDateTimeDeserializer.INSTANCE
                || deserializer == LocalTimeDeserializer.INSTANCE;
        return checked && StrictMapper.isJacksons(deserializer)
                ? new Checked(deserializer, usual ? Parser.find(raw == Date.class ? Instant.class : raw) : null, null)
                : deserializer;
    }

    private static final class Checked extends DelegatingDeserializer {
        /** Null where Jackson has been told how to read the type. */
        private final @Nullable Parser usual;

        private final @Nullable DateTimeFormatter pattern;

        Checked(ValueDeserializer<?> delegate, @Nullable Parser usual, @Nullable DateTimeFormatter pattern) {
            super(delegate);
            this.usual = usual;
            this.pattern = pattern;
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> delegate) {
            return new Checked(delegate, usual, pattern);
        }

        @Override
        public ValueDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
            ValueDeserializer<?> contextual = super.createContextual(context, property);
            JsonFormat.Value format = findFormatOverrides(context, property, handledType());
            if (!format.hasPattern() || !TemporalAccessor.class.isAssignableFrom(handledType())) {
                boolean adjusted = format.hasTimeZone() || !format.getFeatures().equals(JsonFormat.Features.empty());
                boolean told = format.hasPattern()
                        || (adjusted && (_delegatee instanceof InstantDeserializer || handledType() == Date.class));
                return told ? new Checked(contextual.getDelegatee(), null, null) : contextual;
            }
            DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(format.getPattern())
                    .toFormatter(format.hasLocale() ? format.getLocale() : context.getLocale());
            return new Checked(contextual.getDelegatee(), null, formatter);
        }

        @Override
        public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) {
            String text =
                    parser.currentToken().isScalarValue() ? parser.getString().strip() : null;
            if (usual != null && text != null && !text.isEmpty() && !isLeftToJackson(parser, context)) {
                try {
                    return convert(usual, text, context);
                } catch (IllegalArgumentException e) {
                    if (!isJacksonsOwn(parser, context)) {
                        throw new StreamReadException(parser, e.getMessage(), e);
                    }
                }
            }
            Object value = super.deserialize(parser, context);
            String fault = text == null || value == null ? null : fault(text, value);
            if (text != null && fault != null) {
                throw new StreamReadException(parser, Excerpt.of(text) + " " + fault);
            }
            return value;
        }

        private boolean isLeftToJackson(JsonParser parser, DeserializationContext context) {
            JsonToken token = parser.currentToken();
            if (handledType() == Date.class) {
                // Jackson counts a Date in milliseconds.
                return context.getConfig().getDateFormat().getClass() != StdDateFormat.class
                        || context.getConfig().hasExplicitTimeZone()
                        || (token.isNumeric()
                                && texts(context).times().options.epoch() == null
                                && Epoch.isSmall(parser.getDoubleValue()));
            }
            return _delegatee instanceof InstantDeserializer
                    && texts(context).times().options.equals(TimeOptions.NONE)
                    && (context.isEnabled(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
                            || !context.isEnabled(DateTimeFeature.READ_DATE_TIMESTAMPS_AS_NANOSECONDS));
        }

        /** Jackson also reads a Date without an offset as UTC, and a number as the days of a LocalDate. */
        private boolean isJacksonsOwn(JsonParser parser, DeserializationContext context) {
            return texts(context).times().options.equals(TimeOptions.NONE)
                    && (handledType() == Date.class
                            || (handledType() == LocalDate.class && parser.hasToken(JsonToken.VALUE_NUMBER_INT)));
        }

        private Object convert(Parser parser, String text, DeserializationContext context) {
            byte[] bytes = text.getBytes(UTF_8);
            Object value = parser.parse(texts(context), bytes, 0, bytes.length);
            if (handledType() != Date.class) {
                return value;
            } else if (((Instant) value).get(ChronoField.NANO_OF_SECOND) % 1_000_000 != 0) {
                throw new StreamReadException(context.getParser(), Excerpt.of(text) + " " + FINER_THAN_A_DATE);
            }
            return Date.from((Instant) value);
        }

        private static TextValues texts(DeserializationContext context) {
            return context.getAttribute(TextValues.class) instanceof TextValues given
                    ? given
                    : new TextValues(Notation.UNKNOWN);
        }

        private @Nullable String fault(String text, Object value) {
            if (value instanceof Date || value instanceof Calendar) {
                return FINER_THAN_MILLIS.matcher(text).find() ? FINER_THAN_A_DATE : null;
            } else if (pattern != null && hasNoSuchDay(text, pattern)) {
                return "names a day that its month does not have";
            } else if (text.indexOf('-', 1) >= 0) {
                return null; // no number
            } else if (FINER_THAN_NANOS.matcher(text).find()) {
                return "is finer than a nanosecond. Declare it as a BigDecimal";
            } else if (value instanceof TemporalAccessor time && isFar(time)) {
                return "would be " + value + ". "
                        + (value instanceof LocalDate
                                ? "Give the date's pattern with dateFormat(...)"
                                : "If it counts milliseconds, read it as a long");
            }
            return null;
        }

        private static boolean hasNoSuchDay(String text, DateTimeFormatter pattern) {
            TemporalAccessor fields = pattern.parseUnresolved(text, new ParsePosition(0));
            if (fields == null
                    || !fields.isSupported(ChronoField.DAY_OF_MONTH)
                    || fields.getLong(ChronoField.DAY_OF_MONTH) <= 28) {
                return false;
            }
            try {
                // 24:00 on a month's last day is the first of the next.
                int resolved = pattern.parse(text).get(ChronoField.DAY_OF_MONTH);
                return resolved >= 28 && resolved < fields.getLong(ChronoField.DAY_OF_MONTH);
            } catch (DateTimeException e) {
                return false; // Jackson read it some other way, as it does a number
            }
        }

        private static boolean isFar(TemporalAccessor time) {
            long seconds = time instanceof LocalDate date
                    ? date.toEpochDay() * 86_400
                    : time.isSupported(ChronoField.INSTANT_SECONDS) ? time.getLong(ChronoField.INSTANT_SECONDS) : 0;
            return Math.abs(seconds) > MAX_SECONDS;
        }
    }
}
