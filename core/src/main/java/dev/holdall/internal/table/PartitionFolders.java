package dev.holdall.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.spi.format.InputFile;
import dev.holdall.table.ColumnType;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns that {@code key=value} folders stand for, as Hive, Spark, DuckDB and Holdall's write by key name them. */
public final class PartitionFolders {
    /** Compiled at the first use, since most paths have no such folder. */
    private static final class Patterns {
        static final Pattern FOLDER = Pattern.compile("(?<=/)([^/=]++)=([^/]*+)(?=/)");
        static final Pattern ESCAPES = Pattern.compile("%u(\\p{XDigit}{4})|(?:%\\p{XDigit}{2})++");
    }

    private PartitionFolders() {}

    /** From the outermost folder in. Of two with one key, the inner counts. */
    public static Map<String, @Nullable String> of(String file) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        if (file.indexOf('=') < 0) {
            return values;
        }
        for (Matcher folder = Patterns.FOLDER.matcher(file); folder.find(); ) {
            String value = folder.group(2);
            boolean isNull = value.equals("__HIVE_DEFAULT_PARTITION__") || value.equals("NULL");
            values.put(unescape(folder.group(1)), isNull ? null : unescape(value));
        }
        return values;
    }

    private static String unescape(String name) {
        return Patterns.ESCAPES
                .matcher(name)
                .replaceAll(escapes -> Matcher.quoteReplacement(
                        escapes.group(1) != null
                                ? Character.toString(HexFormat.fromHexDigits(escapes.group(1)))
                                : new String(HexFormat.of().withPrefix("%").parseHex(escapes.group()), UTF_8)));
    }

    /** Numbers or dates only if all values would be written just as they stand, so that 007 stays text. */
    private static ColumnType typeOf(List<String> values) {
        for (ColumnType type : List.of(ColumnType.LONG, ColumnType.DATE)) {
            if (!values.isEmpty() && values.stream().allMatch(value -> isSpeltAs(value, type))) {
                return type;
            }
        }
        return ColumnType.STRING;
    }

    private static boolean isSpeltAs(String text, ColumnType type) {
        try {
            return parse(text, type).toString().equals(text);
        } catch (NumberFormatException | DateTimeException e) {
            return false;
        }
    }

    /** A folder's value, as the type that {@link #types} gives for its key. */
    public static Object parse(String text, ColumnType type) {
        return switch (type.kind()) {
            case LONG -> Long.valueOf(text);
            case DATE -> LocalDate.parse(text);
            default -> text;
        };
    }

    /** The keys of these files' folders in the order of their first appearance, each with the type of its values. */
    public static Map<String, ColumnType> types(List<InputFile> files) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (InputFile file : files) {
            of(file.name()).forEach((key, value) -> {
                List<String> known = values.computeIfAbsent(key, name -> new ArrayList<>());
                if (value != null) {
                    known.add(value);
                }
            });
        }
        Map<String, ColumnType> types = new LinkedHashMap<>();
        values.forEach((key, all) -> types.put(key, typeOf(all)));
        return types;
    }
}
