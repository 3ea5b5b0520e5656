package dev.holdall.internal.convert;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.types.JavaType;
import java.net.URI;
import java.time.Duration;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a value of one type from UTF-8 text, or throws {@link IllegalArgumentException}. */
@FunctionalInterface
public interface Parser {
    Object parse(TextValues values, byte[] bytes, int from, int to);

    /**
     * The table of the types without parts: a class that is listed here works in every format. It is searched by name,
     * so that a job loads only the classes that it uses.
     */
    static @Nullable Parser find(Class<?> type) {
        return switch (JavaType.boxed(type).getName()) {
            case "java.lang.String" -> (values, bytes, from, to) -> Bytes.text(bytes, from, to);
            case "java.lang.Boolean" -> TextValues::toBoolean;
            case "java.lang.Character" -> TextValues::toChar;
            case "java.lang.Byte" -> (values, text, from, to) -> values.numbers.toByte(text, from, to);
            case "java.lang.Short" -> (values, text, from, to) -> values.numbers.toShort(text, from, to);
            case "java.lang.Integer" -> (values, text, from, to) -> values.numbers.toInt(text, from, to);
            case "java.lang.Long" -> (values, text, from, to) -> values.numbers.toLong(text, from, to);
            case "java.lang.Float" -> (values, text, from, to) -> values.numbers.toFloat(text, from, to);
            case "java.lang.Double" -> (values, text, from, to) -> values.numbers.toDouble(text, from, to);
            case "java.math.BigDecimal" -> (values, text, from, to) -> values.numbers.toDecimal(text, from, to);
            case "java.math.BigInteger" -> (values, text, from, to) -> values.numbers.toBigInteger(text, from, to);
            case "java.time.LocalDate" ->
                (values, text, from, to) -> values.times().toDate(text, from, to);
            case "java.time.LocalTime" ->
                (values, text, from, to) -> values.times().toTime(text, from, to);
            case "java.time.LocalDateTime" ->
                (values, text, from, to) -> values.times().toTimestamp(text, from, to);
            case "java.time.Instant" ->
                (values, text, from, to) -> values.times().toInstant(text, from, to);
            case "java.time.OffsetDateTime" ->
                (values, text, from, to) -> values.times().toOffsetDateTime(text, from, to);
            case "java.time.ZonedDateTime" ->
                (values, text, from, to) -> values.times().toZonedDateTime(text, from, to);
            case "java.time.OffsetTime" -> of("a time such as 10:15+01:00", OffsetTime::parse);
            case "java.time.Duration" -> of("a duration such as PT1.5S", Duration::parse);
            case "java.time.Period" -> of("a period such as P1Y2M", Period::parse);
            case "java.time.Year" -> of("a year", text -> Year.of(Integer.parseInt(text)));
            case "java.time.YearMonth" -> of("a month such as 2024-01", Parser::yearMonth);
            case "java.time.MonthDay" -> of("a day such as --12-31", MonthDay::parse);
            case "java.time.ZoneId" -> of("a time zone", ZoneId::of);
            case "java.time.ZoneOffset" -> of("an offset such as +01:00", ZoneOffset::of);
            case "java.net.URI" -> of("a URI", URI::create);
            case "java.util.UUID" -> of("a UUID", Parser::uuid);
            case "[B" -> of("Base64", Base64.getDecoder()::decode);
            default -> type.isEnum() ? new EnumParser(type) : null;
        };
    }

    private static Parser of(String kind, Function<String, Object> parser) {
        return (values, bytes, from, to) -> TextValues.parsed(kind, bytes, from, to, parser);
    }

    /** The JDK writes a year of five digits without the sign that it then asks for. */
    private static YearMonth yearMonth(String text) {
        return YearMonth.parse(text.indexOf('-') > 4 && text.charAt(0) != '+' ? "+" + text : text);
    }

    /** The JDK also takes shorter and longer groups, and cuts the longer ones. */
    private static UUID uuid(String text) {
        UUID id = UUID.fromString(text);
        if (!id.toString().equalsIgnoreCase(text)) {
            throw new IllegalArgumentException();
        }
        return id;
    }
}
