package dev.holdall.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.bytes.Surrogates;
import dev.holdall.internal.convert.Formatter;
import dev.holdall.spi.Place;
import dev.holdall.table.Batch;
import dev.holdall.table.Column;
import dev.holdall.table.ColumnType;
import dev.holdall.table.ColumnType.Kind;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * How a column goes into DuckDB. A table function can give only plain types, so times travel as numbers, bytes as Base64
 * and lists and maps as JSON, and SQL turns them back. A struct travels as a flag for whether it is there, and each of its
 * members as a column of its own.
 *
 * @param nanoseconds whether its times are held to the nanosecond, and not to the microsecond
 */
record InColumn(String name, ColumnType type, boolean nanoseconds) {
    static final int MAX_DIGITS = 38;

    // The ends of each range stand for infinity, and DuckDB converts little that lies close to them.
    private static final long MAX_DAYS = Integer.MAX_VALUE - 1;
    private static final long FIRST_MICROSECOND = -9_223_372_022_400_000_000L;
    private static final long FIRST_NANOSECOND = -9_223_286_400_000_000_000L;

    SqlType sqlType() {
        return new SqlType(sqlType(type));
    }

    private String sqlType(ColumnType of) {
        return switch (of.kind()) {
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, JSON -> carrier(of).name();
            case DECIMAL -> "DECIMAL(" + precision(of) + "," + scale(of) + ")";
            case BYTES -> "BLOB";
            case DATE -> "DATE";
            case TIMESTAMP -> nanoseconds ? "TIMESTAMP_NS" : "TIMESTAMP";
            case INSTANT -> nanoseconds ? "TIMESTAMPTZ_NS" : "TIMESTAMP WITH TIME ZONE";
            case LIST -> sqlType(of.element()) + "[]";
            case MAP -> "MAP(" + sqlType(of.key()) + ", " + sqlType(of.value()) + ")";
            case STRUCT -> "STRUCT(" + join(of, (part, i) -> memberName(of, i) + " " + sqlType(part)) + ")";
        };
    }

    private static String memberName(ColumnType struct, int index) {
        return Sql.name(struct.members().names().get(index));
    }

    /** A text for each of the type's children, with commas between them. */
    private static String join(ColumnType of, BiFunction<ColumnType, Integer, String> text) {
        List<ColumnType> children = of.children();
        return IntStream.range(0, children.size())
                .mapToObj(i -> text.apply(children.get(i), i))
                .collect(Collectors.joining(", "));
    }

    boolean isStruct() {
        return type.kind() == Kind.STRUCT;
    }

    private DuckDBColumnType carrier(ColumnType of) {
        return switch (of.kind()) {
            case BOOLEAN, STRUCT -> DuckDBColumnType.BOOLEAN;
            case INT, DATE -> DuckDBColumnType.INTEGER;
            case LONG, TIMESTAMP -> DuckDBColumnType.BIGINT;
            // No function makes this type from a number without going through the session's time zone.
            case INSTANT -> nanoseconds ? DuckDBColumnType.VARCHAR : DuckDBColumnType.BIGINT;
            case FLOAT -> DuckDBColumnType.FLOAT;
            case DOUBLE -> DuckDBColumnType.DOUBLE;
            case DECIMAL -> DuckDBColumnType.DECIMAL;
            case STRING, BYTES, LIST, MAP, JSON -> DuckDBColumnType.VARCHAR;
        };
    }

    private static int precision(ColumnType decimal) {
        return Math.min(MAX_DIGITS, decimal.precision());
    }

    private static int scale(ColumnType decimal) {
        return Math.min(MAX_DIGITS, decimal.scale());
    }

    void declare(DuckDBTableFunctionBindInfo scan, String as) throws SQLException {
        try (DuckDBLogicalType carrier = type.kind() == Kind.DECIMAL
                ? DuckDBLogicalType.decimal(precision(type), scale(type))
                : DuckDBLogicalType.of(carrier(type))) {
            scan.addResultColumn(as, carrier);
        }
    }

    /** The SQL that gives its values, or a struct's flag, from the column that carries them. */
    String expression(String carried) {
        if (isStruct()) {
            return carried;
        }
        return restore(type, type.children().isEmpty() ? carried : "from_json(" + carried + ", '" + shape(type) + "')");
    }

    /** In the JSON, a struct's members and an entry's key and value are named by their indexes. */
    private static String shape(ColumnType of) {
        if (of.kind() == Kind.LIST) {
            return "[" + shape(of.element()) + "]";
        } else if (of.children().isEmpty()) {
            return "\"VARCHAR\"";
        }
        String parts = "{" + join(of, (part, i) -> "\"" + i + "\": " + shape(part)) + "}";
        return of.kind() == Kind.MAP ? "[" + parts + "]" : parts;
    }

    private String restorePart(ColumnType of, String parts, int index) {
        return restore(of, "struct_extract(" + parts + ", '" + index + "')");
    }

    private String restore(ColumnType of, String value) {
        return switch (of.kind()) {
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING, DECIMAL, JSON -> Sql.cast(value, sqlType(of));
            case BYTES -> "from_base64(" + value + ")";
            case DATE -> "(DATE '1970-01-01' + " + Sql.cast(value, "INTEGER") + ")";
            case TIMESTAMP ->
                (nanoseconds ? "make_timestamp_ns(" : "make_timestamp(") + Sql.cast(value, "BIGINT") + ")";
            case INSTANT ->
                nanoseconds ? Sql.cast(value, sqlType(of)) : "make_timestamptz(" + Sql.cast(value, "BIGINT") + ")";
            case LIST -> "list_transform(" + value + ", lambda e: " + restore(of.element(), "e") + ")";
            case MAP ->
                "map_from_entries(list_transform(" + value + ", lambda e: struct_pack(k := "
                        + restorePart(of.key(), "e", 0) + ", v := " + restorePart(of.value(), "e", 1) + ")))";
            case STRUCT ->
                "CASE WHEN " + value + " IS NOT NULL THEN struct_pack("
                        + join(of, (part, i) -> memberName(of, i) + " := " + restorePart(part, value, i)) + ") END";
        };
    }

    void write(Batch batch, int from, int rows, DuckDBWritableVector to) {
        Column column = batch.column(name);
        if (carrier(type) == DuckDBColumnType.VARCHAR) {
            writeText(batch, column, from, rows, to);
            return;
        } else if (column instanceof Column.Longs longs) {
            for (int i = 0; i < rows; i++) {
                to.setLong(i, longs.getLong(from + i));
            }
        } else if (column instanceof Column.Doubles doubles) {
            for (int i = 0; i < rows; i++) {
                to.setDouble(i, doubles.getDouble(from + i));
            }
        } else if (column instanceof Column.Ints ints) {
            for (int i = 0; i < rows; i++) {
                to.setInt(i, ints.getInt(from + i));
            }
        } else {
            for (int i = 0; i < rows; i++) {
                try {
                    if (!column.isNull(from + i)) {
                        writeValue(column, from + i, to, i);
                    }
                } catch (IllegalArgumentException e) {
                    throw refusal(batch.place(from + i), e);
                }
            }
        }
        for (int i = 0; column.hasNulls() && i < rows; i++) {
            if (column.isNull(from + i)) {
                to.setNull(i);
            }
        }
    }

    private void writeValue(Column column, int row, DuckDBWritableVector to, int index) {
        if (column instanceof Column.Times times) {
            to.setLong(index, ticks(times.epochSecond(row), times.nano(row)));
        } else if (column instanceof Column.Dates dates) {
            to.setInt(index, days(dates.epochDay(row)));
        } else if (column instanceof Column.Booleans booleans) {
            to.setBoolean(index, booleans.getBoolean(row));
        } else if (column instanceof Column.Structs) {
            to.setBoolean(index, true);
        } else if (column instanceof Column.Floats floats) {
            to.setFloat(index, floats.getFloat(row));
        } else {
            to.setBigDecimal(index, fit((BigDecimal) Objects.requireNonNull(column.get(row)), type));
        }
    }

    private void writeText(Batch batch, Column column, int from, int rows, DuckDBWritableVector to) {
        byte[][] values = new byte[rows][];
        Column.Strings strings = column instanceof Column.Strings coded ? coded : null;
        byte[][] byCode = new byte[strings == null ? 0 : strings.codes()][];
        for (int i = 0; i < rows; i++) {
            int row = from + i;
            try {
                if (column.isNull(row)) {
                    continue;
                } else if (strings == null) {
                    values[i] = utf8(text(column, row));
                    continue;
                }
                int code = strings.code(row);
                if (byCode[code] == null) {
                    byCode[code] = utf8(strings.getString(row));
                }
                values[i] = byCode[code];
            } catch (IllegalArgumentException e) {
                throw refusal(batch.place(row), e);
            }
        }
        to.setStringUtf8Batch(0, values);
    }

    private static byte[] utf8(String text) {
        if (Surrogates.hasUnpaired(text)) {
            throw new IllegalArgumentException("the text has an unpaired surrogate, which cannot be written as UTF-8");
        }
        return text.getBytes(UTF_8);
    }

    private String text(Column column, int row) {
        if (!column.children().isEmpty()) {
            StringBuilder json = new StringBuilder();
            json(column, row, json);
            return json.toString();
        }
        Object value = Objects.requireNonNull(column.get(row));
        ColumnType of = column.type();
        return switch (of.kind()) {
            case BOOLEAN, INT, LONG, FLOAT, DOUBLE, STRING -> value.toString();
            case JSON -> Formatter.cell(name, value);
            case DECIMAL -> fit((BigDecimal) value, of).toPlainString();
            case BYTES -> Base64.getEncoder().encodeToString((byte[]) value);
            case DATE -> Integer.toString(days(((LocalDate) value).toEpochDay()));
            case TIMESTAMP, INSTANT -> {
                Instant time = value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value;
                long ticks = ticks(time.getEpochSecond(), time.getNano());
                yield carrier(of) == DuckDBColumnType.VARCHAR ? time.toString() : Long.toString(ticks);
            }
            case LIST, MAP, STRUCT -> throw new IllegalStateException(of + " has children");
        };
    }

    /** Each value is a string, so that no number passes through a double. */
    private void json(Column column, int row, StringBuilder json) {
        if (column.isNull(row)) {
            json.append("null");
        } else if (column instanceof Column.Repeated entries) {
            json.append('[');
            for (int at = entries.offset(row); at < entries.offset(row + 1); at++) {
                json.append(at > entries.offset(row) ? "," : "");
                if (column instanceof Column.Lists lists) {
                    json(lists.elements(), at, json);
                } else {
                    object(column.children(), at, json);
                }
            }
            json.append(']');
        } else if (column instanceof Column.Structs) {
            object(column.children(), row, json);
        } else {
            quote(text(column, row), json);
        }
    }

    private void object(List<Column> parts, int row, StringBuilder json) {
        for (int i = 0; i < parts.size(); i++) {
            json.append(i == 0 ? '{' : ',').append('"').append(i).append("\":");
            json(parts.get(i), row, json);
        }
        json.append('}');
    }

    private static void quote(String text, StringBuilder json) {
        json.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                json.append(c < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(c));
            } else {
                json.append(c);
            }
        }
        json.append('"');
    }

    private static BigDecimal fit(BigDecimal number, ColumnType of) {
        if (of.precision() > MAX_DIGITS && number.signum() != 0) {
            BigDecimal bare = number.stripTrailingZeros();
            if (bare.scale() > scale(of) || bare.precision() - bare.scale() > MAX_DIGITS - scale(of)) {
                throw new IllegalArgumentException(number + " needs " + of + ", and DuckDB holds " + MAX_DIGITS
                        + " digits. Round the column, or make it text, with withColumn");
            }
        }
        return number;
    }

    private static int days(long epochDay) {
        if (Math.abs(epochDay) > MAX_DAYS) {
            throw new IllegalArgumentException(LocalDate.ofEpochDay(epochDay) + " is beyond DuckDB's dates");
        }
        return (int) epochDay;
    }

    private long ticks(long epochSecond, int nano) {
        long perSecond = nanoseconds ? 1_000_000_000 : 1_000_000;
        if (epochSecond < (nanoseconds ? FIRST_NANOSECOND : FIRST_MICROSECOND) / perSecond
                || epochSecond >= Long.MAX_VALUE / perSecond) {
            throw new IllegalArgumentException(Instant.ofEpochSecond(epochSecond, nano) + " is beyond DuckDB's times"
                    + (nanoseconds ? ", which span the years 1678 to 2261 in a column that has nanoseconds" : ""));
        } else if (!nanoseconds && nano % 1000 != 0) {
            throw new Precision.TooCoarse(name);
        }
        return epochSecond * perSecond + (nanoseconds ? nano : nano / 1000);
    }

    private HoldallException refusal(@Nullable Place place, IllegalArgumentException cause) {
        String reason = "Column \"" + name + "\": " + cause.getMessage();
        return place == null ? new HoldallException(reason) : new HoldallException(place.position(), reason, null);
    }
}
