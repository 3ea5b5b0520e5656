package dev.holdall.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.io.Line;
import dev.holdall.io.LineParser;
import dev.holdall.io.StringTable;
import dev.holdall.table.Notation;
import dev.holdall.table.RecordType;
import dev.holdall.text.Component.Conversion;
import dev.holdall.text.LogField.Kind;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes a record of the fields that a {@link LogScanner} has marked, and of no others. */
final class AccessParser<R> implements LineParser<R> {
    private final LogScanner scanner;
    private final RecordType<R> type;
    private final int[] slots;
    private final Component[] components;
    private final StringTable strings = new StringTable(this::decode);
    private final int firstPart;

    /** The request's field, or -1 if none of its parts is wanted. */
    private final int request;

    AccessParser(LogLayout layout, RecordType<R> type, int[] slots, Notation notation) {
        this.scanner = new LogScanner(layout);
        this.type = type;
        this.slots = slots;
        this.firstPart = layout.fields().size();
        this.request = Arrays.stream(slots).anyMatch(slot -> slot >= firstPart) ? layout.request() : -1;
        this.components = new Component[slots.length];
        for (int i = 0; i < slots.length; i++) {
            LogField field = layout.fields().get(slots[i] < firstPart ? slots[i] : request);
            components[i] = new Component(type, i, conversion(field, type.componentClass(i), notation));
        }
    }

    @Override
    public R parse(Line line) {
        scanner.scan(line);
        byte[] bytes = line.bytes();
        int[] marks = scanner.marks;
        if (request >= 0) {
            RequestLine.split(bytes, marks[2 * request], marks[2 * request + 1], marks, 2 * firstPart);
        }
        @Nullable Object[] values = new Object[slots.length];
        for (int i = 0; i < values.length; i++) {
            int from = marks[2 * slots[i]];
            values[i] = from == LogScanner.ABSENT
                    ? components[i].absent()
                    : components[i].read(bytes, from, marks[2 * slots[i] + 1]);
        }
        return type.create(values);
    }

    private String decode(byte[] bytes, int from, int to) {
        if (scanner.plain) {
            return new String(bytes, from, to - from, ISO_8859_1);
        }
        String text = new String(bytes, from, to - from, UTF_8);
        return text.indexOf('\\') < 0 ? text : Escapes.undo(bytes, from, to);
    }

    private Conversion conversion(LogField field, Class<?> wanted, Notation notation) {
        Kind kind = field.kind();
        LogClock clock = scanner.clock;
        if (wanted == String.class) {
            return strings.newField()::get;
        }
        if (wanted == Duration.class && field.unitNanos() > 0) {
            Conversion number = Component.conversion(BigDecimal.class, notation);
            return (bytes, from, to) -> number.apply(bytes, from, to) instanceof BigDecimal units
                    ? duration(units, field.unitNanos())
                    : null;
        }
        if (kind == Kind.TIME && wanted == Instant.class) {
            return clock::instant;
        }
        Conversion usual = Component.conversion(wanted, notation);
        if (field.name().equals("time") && (wanted == LocalDateTime.class || wanted == LocalDate.class)) {
            return onTheServersClock(wanted, notation);
        }
        // The scanner has seen that these are digits, and so few of them cannot overflow.
        boolean digits = kind == Kind.STATUS || kind == Kind.WHOLE;
        if (digits && (wanted == int.class || wanted == Integer.class)) {
            return (bytes, from, to) ->
                    to - from <= 9 ? (Object) (int) whole(bytes, from, to) : usual.apply(bytes, from, to);
        }
        if (digits && (wanted == long.class || wanted == Long.class)) {
            return (bytes, from, to) ->
                    to - from <= 18 ? (Object) whole(bytes, from, to) : usual.apply(bytes, from, to);
        }
        return usual;
    }

    /** The time as it is written, whatever its offset. */
    private static Conversion onTheServersClock(Class<?> wanted, Notation notation) {
        Conversion time = Component.conversion(OffsetDateTime.class, notation.withZone(ZoneOffset.UTC));
        return (bytes, from, to) -> time.apply(bytes, from, to) instanceof OffsetDateTime written
                ? (wanted == LocalDate.class ? written.toLocalDate() : written.toLocalDateTime())
                : null;
    }

    private static Duration duration(BigDecimal units, long unitNanos) {
        try {
            return Duration.ofNanos(
                    units.multiply(BigDecimal.valueOf(unitNanos)).longValueExact());
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(units + " does not fit a duration in nanoseconds", e);
        }
    }

    private static long whole(byte[] bytes, int from, int to) {
        long value = 0;
        for (int at = from; at < to; at++) {
            value = 10 * value + bytes[at] - '0';
        }
        return value;
    }
}
