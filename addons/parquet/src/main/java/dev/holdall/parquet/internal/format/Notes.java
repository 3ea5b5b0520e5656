package dev.holdall.parquet.internal.format;

import static dev.holdall.parquet.internal.format.Checks.damaged;

import dev.holdall.table.ColumnType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Holdall adds to a footer's key-value metadata, so that a table comes back as it was. Other programs copy such
 * entries into files with other contents, so they count only in a file that is {@link #CREATED_BY} Holdall.
 */
public final class Notes {
    public static final String CREATED_BY = "holdall version 0.1.0";

    /** With a leaf's index. The value is the narrowest type of its decimals, such as {@code decimal(4,2)}. */
    public static final String DECIMAL = "holdall.decimal.";

    /**
     * With {@code index:type:name} of a column that is not stored, as a folder stands for it. The value is "=" and the
     * column's one value, or empty for null: Spark fails on an entry without a value.
     */
    public static final String KEY = "holdall.key.";

    private static final List<ColumnType> KEY_TYPES = List.of(
            ColumnType.STRING,
            ColumnType.BOOLEAN,
            ColumnType.INT,
            ColumnType.LONG,
            ColumnType.FLOAT,
            ColumnType.DOUBLE,
            ColumnType.DECIMAL,
            ColumnType.DATE,
            ColumnType.TIMESTAMP,
            ColumnType.INSTANT);

    private Notes() {}

    public static boolean applyTo(@Nullable String createdBy) {
        return createdBy != null && createdBy.startsWith("holdall ");
    }

    /** Parses the name of a type that a key or a decimal can have. */
    public static ColumnType type(String text) {
        if (text.matches("decimal\\(\\d{1,4},\\d{1,4}\\)")) {
            List<String> digits = List.of(text.split("\\D+", -1));
            return ColumnType.decimal(Integer.parseInt(digits.get(1)), Integer.parseInt(digits.get(2)));
        }
        return KEY_TYPES.stream()
                .filter(type -> type.toString().equals(text))
                .findFirst()
                .orElseThrow(() -> damaged("its footer names an unknown type"));
    }

    public static boolean canBeKey(ColumnType type) {
        return KEY_TYPES.stream().anyMatch(key -> key.kind() == type.kind());
    }

    /** A key parsed as this class, or the text itself if it cannot be. */
    public static Object parse(String key, Class<?> type) {
        try {
            return switch (type.getSimpleName()) {
                case "Boolean" -> key.equals("true") || key.equals("false") ? (Object) Boolean.valueOf(key) : key;
                case "Integer" -> Integer.valueOf(key);
                case "Long" -> Long.valueOf(key);
                case "Float" -> Float.valueOf(key);
                case "Double" -> Double.valueOf(key);
                case "BigDecimal" -> new BigDecimal(key);
                case "LocalDate" -> LocalDate.parse(key);
                case "LocalDateTime" -> LocalDateTime.parse(key.replace(' ', 'T'));
                case "Instant" -> Instant.parse(key);
                default -> key;
            };
        } catch (NumberFormatException | DateTimeException e) {
            return key;
        }
    }
}
