package dev.holdall.json.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.holdall.internal.convert.Parser;
import dev.holdall.internal.types.JavaType;
import dev.holdall.json.internal.scan.Declined;
import dev.holdall.json.internal.scan.Scalars;
import java.math.BigInteger;
import java.time.Month;
import java.time.Year;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The table of the types without parts. It is searched by name, so that a job loads only the classes that it uses. */
final class ScalarDecoders {
    private ScalarDecoders() {}

    /** For a value that is there and is not null. Null if the type is no scalar. */
    static @Nullable Decoder find(Class<?> type, int slot) throws Unsupported {
        return switch (JavaType.boxed(type).getName()) {
            case "java.lang.String" -> values -> values.asString(slot);
            case "java.lang.Boolean" -> values -> values.asBoolean(slot);
            case "java.lang.Byte" -> values -> (byte) values.asLong(slot, Byte.MAX_VALUE);
            case "java.lang.Short" -> values -> (short) values.asLong(slot, Short.MAX_VALUE);
            case "java.lang.Integer" -> values -> (int) values.asLong(slot, Integer.MAX_VALUE);
            case "java.lang.Long" -> values -> values.asLong(slot);
            case "java.lang.Float" -> values -> values.asNumber(slot, Scalars::toFloat);
            case "java.lang.Double" -> values -> values.asDouble(slot);
            case "java.math.BigDecimal" -> values -> values.asNumber(slot, Scalars::toDecimal);
            case "java.math.BigInteger" -> values -> new BigInteger(values.asNumber(slot, Scalars::text));
            case "java.time.Instant",
                    "java.time.LocalDate",
                    "java.time.LocalTime",
                    "java.time.LocalDateTime",
                    "java.time.OffsetDateTime",
                    "java.time.ZonedDateTime" -> {
                Parser parser = Objects.requireNonNull(Parser.find(type));
                yield values -> values.asTime(slot, parser);
            }
            case "java.time.Year" -> values -> Year.of((int) values.asLong(slot, 9999));
            case "java.time.Month" ->
                values -> values.isString(slot)
                        ? Month.valueOf(values.asString(slot))
                        : Month.of((int) values.asLong(slot, 12));
            case "java.lang.Object" -> values -> values.asUntyped(slot);
            case "java.lang.Character",
                    "java.util.UUID",
                    "java.net.URI",
                    "java.time.OffsetTime",
                    "java.time.Duration",
                    "java.time.Period",
                    "java.time.YearMonth",
                    "java.time.MonthDay",
                    "java.time.ZoneId",
                    "java.time.ZoneOffset" -> asInOtherFormats(type, slot, 1);
            case "[B" -> asInOtherFormats(type, slot, 4); // Jackson insists on Base64's padding
            default -> type.isEnum() ? constant(EnumNames.of(type), slot) : null;
        };
    }

    /** For a type whose text means in JSON what it does in CSV, given a length that is a multiple of {@code unit}. */
    private static Decoder asInOtherFormats(Class<?> type, int slot, int unit) {
        Parser parser = requireNonNull(Parser.find(type));
        return values -> values.asParsed(slot, parser, unit);
    }

    private static Decoder constant(Map<String, Object> constants, int slot) {
        return values -> {
            Object constant = values.isString(slot) ? constants.get(values.asString(slot)) : null;
            if (constant == null) {
                throw Declined.LINE;
            }
            return constant;
        };
    }
}
