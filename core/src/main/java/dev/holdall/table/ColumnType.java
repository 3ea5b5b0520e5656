package dev.holdall.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.convert.TimeOrder;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.types.JavaType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a column holds. Any column may also hold null. Immutable; compare types with {@link #equals}. */
public final class ColumnType implements Serializable {
    /** A type without its parameters, to switch on. */
    public enum Kind {
        BOOLEAN(Boolean.class),
        INT(Integer.class),
        LONG(Long.class),
        FLOAT(Float.class),
        DOUBLE(Double.class),
        DECIMAL(BigDecimal.class),
        STRING(String.class),
        BYTES(byte[].class),
        DATE(LocalDate.class),
        TIMESTAMP(LocalDateTime.class),
        INSTANT(Instant.class),
        LIST(List.class),
        JSON(Object.class),
        STRUCT(Row.class),
        MAP(Map.class);

        private final Class<?> valueClass;

        Kind(Class<?> valueClass) {
            this.valueClass = valueClass;
        }
    }

    public static final ColumnType BOOLEAN = new ColumnType(Kind.BOOLEAN);
    public static final ColumnType INT = new ColumnType(Kind.INT);
    public static final ColumnType LONG = new ColumnType(Kind.LONG);
    public static final ColumnType FLOAT = new ColumnType(Kind.FLOAT);
    public static final ColumnType DOUBLE = new ColumnType(Kind.DOUBLE);
    /** Exact numbers of any size, each of which keeps its own digits. */
    public static final ColumnType DECIMAL = new ColumnType(Kind.DECIMAL);

    public static final ColumnType STRING = new ColumnType(Kind.STRING);
    public static final ColumnType BYTES = new ColumnType(Kind.BYTES);
    public static final ColumnType DATE = new ColumnType(Kind.DATE);
    /** A date and time without a zone, to the nanosecond. */
    public static final ColumnType TIMESTAMP = new ColumnType(Kind.TIMESTAMP);
    /** A moment, to the nanosecond. */
    public static final ColumnType INSTANT = new ColumnType(Kind.INSTANT);

    /**
     * JSON values, which may differ in kind from row to row. Each is a {@code String}, a {@code Boolean}, a {@code Number},
     * or for an array or an object a {@link JsonText}. {@link Row#getString}, CSV, Parquet and SQL give a string without
     * quotes, and any other value as its JSON text.
     */
    public static final ColumnType JSON = new ColumnType(Kind.JSON);

    /** See {@link Batches#NO_VALUES}. */
    static final ColumnType UNFILLED = new ColumnType(Kind.STRING, Mark.UNFILLED);

    /** See {@link Batches#UTC_TIMESTAMP}. */
    static final ColumnType UTC_TIMESTAMP = new ColumnType(Kind.TIMESTAMP, Mark.UTC);

    private static final List<ColumnType> CONSTANTS =
            List.of(BOOLEAN, INT, LONG, FLOAT, DOUBLE, DECIMAL, STRING, BYTES, DATE, TIMESTAMP, INSTANT, JSON);

    /** What a reader knows of the values beyond their type. No part of the type's identity. */
    private sealed interface Hint extends Serializable {}

    private enum Mark implements Hint {
        UNFILLED,
        UTC
    }

    /** Why text that looks like numbers or times is not to be read as such. */
    private record Doubt(String reason) implements Hint {}

    /** The class of {@code java.time} whose text this is, which decides how it sorts. */
    private record TimeClass(Class<?> type) implements Hint {}

    private static final List<String> ELEMENT = List.of("element");
    private static final List<String> ENTRY = List.of("key", "value");

    private final Kind kind;
    private final int precision;
    private final int scale;
    /** A struct's members, a list's element, or a map's key and value. */
    private final @Nullable Schema parts;

    private final @Nullable Hint hint;

    private ColumnType(Kind kind) {
        this(kind, null);
    }

    private ColumnType(Kind kind, @Nullable Hint hint) {
        this(kind, 0, 0, null, hint);
    }

    private ColumnType(Kind kind, int precision, int scale, @Nullable Schema parts, @Nullable Hint hint) {
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
        this.parts = parts;
        this.hint = hint;
    }

    /** Exact numbers of up to {@code precision} digits, of which {@code scale} are after the point. */
    public static ColumnType decimal(int precision, int scale) {
        if (precision < 1 || scale < 0 || scale > precision) {
            throw new IllegalArgumentException("A decimal needs a precision of at least 1 and a scale from 0 to the"
                    + " precision, not (" + precision + ", " + scale + ")");
        }
        return new ColumnType(Kind.DECIMAL, precision, scale, null, null);
    }

    /** Lists, whose elements may be null. */
    public static ColumnType listOf(ColumnType element) {
        return new ColumnType(Kind.LIST, 0, 0, Schema.of(ELEMENT, List.of(element)), null);
    }

    /** Values with named members, of which there is at least one. A value is a {@link Row}. */
    public static ColumnType structOf(Schema members) {
        if (members.size() == 0) {
            throw new IllegalArgumentException("A struct needs at least one member");
        }
        return new ColumnType(Kind.STRUCT, 0, 0, members, null);
    }

    /** Maps that keep the order of their entries. A value may be null, and a key may not. */
    public static ColumnType mapOf(ColumnType key, ColumnType value) {
        return new ColumnType(Kind.MAP, 0, 0, Schema.of(ENTRY, List.of(key, value)), null);
    }

    /** The text of this class's values. */
    static ColumnType textOf(Class<?> type) {
        return TimeOrder.covers(type) ? new ColumnType(Kind.STRING, new TimeClass(type)) : STRING;
    }

    @Nullable
    Class<?> timeClass() {
        return hint instanceof TimeClass time ? time.type() : null;
    }

    boolean isUnfilled() {
        return hint == Mark.UNFILLED;
    }

    boolean isUtc() {
        return hint == Mark.UTC;
    }

    /** The type of a column that a reader has kept as text because its values are ambiguous. */
    public static ColumnType doubtful(String doubt) {
        return new ColumnType(Kind.STRING, new Doubt(doubt));
    }

    /** Throws if a column's text is ambiguous and a number or a time is asked for, which would take a guess. */
    void requireUnambiguous(String column, Class<?> wanted) {
        if (hint instanceof Doubt doubt) {
            Class<?> boxed = JavaType.boxed(wanted);
            if (Number.class.isAssignableFrom(boxed) || Temporal.class.isAssignableFrom(boxed)) {
                throw new HoldallException(
                        "The column " + Excerpt.quoted(column) + " is text, since " + doubt.reason());
            }
        }
    }

    public Kind kind() {
        return kind;
    }

    /** The class of the values that {@link Row#get(String)} gives. */
    public Class<?> valueClass() {
        return kind.valueClass;
    }

    /** The precision that was given to {@link #decimal}. It is 0 for any other type, {@link #DECIMAL} included. */
    public int precision() {
        return precision;
    }

    /** The scale that was given to {@link #decimal}, and 0 for any other type. */
    public int scale() {
        return scale;
    }

    /** The type of a list's elements. Throws {@link IllegalStateException} for any other type. */
    public ColumnType element() {
        return parts(Kind.LIST).type(0);
    }

    /** The type of a map's keys. Throws {@link IllegalStateException} for any other type. */
    public ColumnType key() {
        return parts(Kind.MAP).type(0);
    }

    /** The type of a map's values. Throws {@link IllegalStateException} for any other type. */
    public ColumnType value() {
        return parts(Kind.MAP).type(1);
    }

    /** A struct's members. Throws {@link IllegalStateException} for any other type. */
    public Schema members() {
        return parts(Kind.STRUCT);
    }

    private Schema parts(Kind expected) {
        if (parts == null || kind != expected) {
            throw new IllegalStateException(
                    this + " is not a " + expected.name().toLowerCase(Locale.ROOT));
        }
        return parts;
    }

    /** The types of a struct's members, of a list's elements, or of a map's keys and values. Other types have none. */
    public List<ColumnType> children() {
        return parts == null ? List.of() : parts.types();
    }

    /** This type with its {@link #children} replaced by the same number of others. */
    public ColumnType withChildren(List<ColumnType> children) {
        return parts == null ? this : new ColumnType(kind, 0, 0, Schema.of(parts.names(), children), null);
    }

    /**
     * The narrowest type that holds all values of this type and of the other, or null if only text would. Two structs
     * give one with the members of both.
     */
    public @Nullable ColumnType widen(ColumnType other) {
        if (isUnfilled() || other.isUnfilled()) {
            return isUnfilled() ? other : this;
        } else if (kind == Kind.STRING && equals(other)) {
            return widenText(other);
        } else if (parts != null && other.parts != null && kind == other.kind) {
            return widenParts(parts, other.parts);
        } else if (equals(other)) {
            return isUtc() ? other : this;
        } else if (kind == Kind.JSON || other.kind == Kind.JSON) {
            return fitsJson() && other.fitsJson() ? JSON : null;
        } else if (kind.compareTo(other.kind) > 0) {
            return other.widen(this);
        } else if (isNumber() && other.isNumber()) {
            return widenNumber(other);
        } else if (isUtc() && other.kind == Kind.INSTANT) {
            return other;
        }
        return kind == Kind.DATE && other.kind == Kind.TIMESTAMP ? TIMESTAMP : null;
    }

    private @Nullable ColumnType widenParts(Schema mine, Schema theirs) {
        Map<String, ColumnType> both = new LinkedHashMap<>();
        for (Schema side : List.of(mine, theirs)) {
            for (int i = 0; i < side.size(); i++) {
                ColumnType before = both.get(side.names().get(i));
                ColumnType wide = before == null ? side.type(i) : before.widen(side.type(i));
                if (wide == null) {
                    return null;
                }
                both.put(side.names().get(i), wide);
            }
        }
        return new ColumnType(kind, 0, 0, Schema.of(List.copyOf(both.keySet()), List.copyOf(both.values())), null);
    }

    private ColumnType widenText(ColumnType other) {
        if (hint instanceof Doubt || other.hint instanceof Doubt) {
            return other.hint instanceof Doubt ? other : this;
        } else if (timeClass() == other.timeClass()) {
            return this;
        }
        return isMoment() && other.isMoment() ? textOf(ZonedDateTime.class) : STRING;
    }

    /** The text of an {@code OffsetDateTime} is also that of a {@code ZonedDateTime}. */
    private boolean isMoment() {
        return timeClass() == OffsetDateTime.class || timeClass() == ZonedDateTime.class;
    }

    private ColumnType widenNumber(ColumnType wider) {
        if (wider.kind == Kind.LONG) {
            return LONG;
        } else if (wider.kind != Kind.DECIMAL) {
            return kind == Kind.LONG ? DECIMAL : DOUBLE;
        }
        int digits = kind == Kind.INT ? 10 : kind == Kind.LONG ? 19 : precision;
        if (digits == 0 || wider.precision == 0) {
            return DECIMAL;
        }
        int fraction = Math.max(scale, wider.scale);
        return decimal(Math.max(digits - scale, wider.precision - wider.scale) + fraction, fraction);
    }

    private boolean fitsJson() {
        return switch (kind) {
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, DECIMAL, STRING, JSON -> true;
            case BYTES, DATE, TIMESTAMP, INSTANT -> false;
            case LIST, STRUCT, MAP -> children().stream().allMatch(ColumnType::fitsJson);
        };
    }

    boolean isNumber() {
        return Number.class.isAssignableFrom(kind.valueClass);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnType that
                && kind == that.kind
                && precision == that.precision
                && scale == that.scale
                && Objects.equals(parts, that.parts);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind.name(), precision, scale, parts);
    }

    /** Such as {@code long}, {@code decimal(9,2)}, {@code list<string>}, {@code map<string, int>} or {@code struct<x: int>}. */
    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        if (parts != null) {
            StringJoiner text = new StringJoiner(", ", name + "<", ">");
            for (int i = 0; i < parts.size(); i++) {
                text.add((kind == Kind.STRUCT ? Excerpt.escaped(parts.names().get(i)) + ": " : "") + parts.type(i));
            }
            return text.toString();
        }
        return precision > 0 ? "decimal(" + precision + "," + scale + ")" : name;
    }

    private Object readResolve() {
        int constant = CONSTANTS.indexOf(this);
        return constant < 0 || hint != null ? this : CONSTANTS.get(constant);
    }
}
