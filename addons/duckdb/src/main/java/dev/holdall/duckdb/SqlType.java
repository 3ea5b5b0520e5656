package dev.holdall.duckdb;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of DuckDB's types, as {@code DESCRIBE} spells it. The driver tells no more about nested types than this text. */
record SqlType(String text) {
    private static final Set<String> NESTED = Set.of("STRUCT", "MAP", "UNION", "TUPLE", "VARIANT");

    /** A column, or a member of a struct. */
    record Field(String name, SqlType type) {}

    /** The type of a list's or an array's elements, or null for any other type. */
    @Nullable
    SqlType element() {
        return text.endsWith("]") ? new SqlType(text.substring(0, text.lastIndexOf('['))) : null;
    }

    /** The type below all lists, without its arguments: DECIMAL for {@code DECIMAL(9,2)[]}. */
    String base() {
        return text.split("[(\\[]", 2)[0];
    }

    /** Whether it is, or lists, values with parts of their own. */
    boolean isNested() {
        return NESTED.contains(base());
    }

    /** A struct's members, and none for any other type. */
    List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        if (base().equals("STRUCT") && element() == null) {
            for (String member : arguments()) {
                List<String> words = split(member, ' ');
                String name = words.get(0);
                fields.add(new Field(
                        name.startsWith("\"")
                                ? name.substring(1, name.length() - 1).replace("\"\"", "\"")
                                : name,
                        new SqlType(member.substring(name.length() + 1))));
            }
        }
        return fields;
    }

    /** A struct's members, the element of a list or an array, or a map's key and value. */
    List<SqlType> children() {
        SqlType element = element();
        if (element != null) {
            return List.of(element);
        }
        return isMap()
                ? arguments().stream().map(SqlType::new).toList()
                : fields().stream().map(Field::type).toList();
    }

    boolean isMap() {
        return base().equals("MAP") && element() == null;
    }

    /** What stands between the outer parentheses, cut at the commas. */
    List<String> arguments() {
        int open = text.indexOf('(');
        return open < 0 ? List.of() : split(text.substring(open + 1, text.lastIndexOf(')')), ',');
    }

    /** Cuts at each separator that is outside quotes and parentheses. */
    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        char quote = 0;
        int from = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '"' || c == '\'') {
                quote = c;
            } else if (c == '(' || c == ')') {
                depth += c == '(' ? 1 : -1;
            } else if (c == separator && depth == 0) {
                parts.add(text.substring(from, i).trim());
                from = i + 1;
            }
        }
        parts.add(text.substring(from).trim());
        return parts;
    }
}
