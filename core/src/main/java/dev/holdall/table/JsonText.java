package dev.holdall.table;

import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes what is too deep for columns, such as a list of records, as JSON. Core has no JSON library to ask. */
final class JsonText {
    private static final int DEEPEST = 500;

    private final String column;
    private final StringBuilder json = new StringBuilder();

    private JsonText(String column) {
        this.column = column;
    }

    static String of(String column, Object value) {
        JsonText text = new JsonText(column);
        text.write(value, 0);
        return text.json.toString();
    }

    /** Whether this is one of Jackson's trees, which print as JSON. */
    static boolean isTree(@Nullable Class<?> type) {
        return type != null
                && (type.getName().equals("tools.jackson.databind.JsonNode") || isTree(type.getSuperclass()));
    }

    private void write(@Nullable Object value, int depth) {
        if (depth > DEEPEST) {
            throw refusal("it is nested more than " + DEEPEST + " deep");
        } else if (value == null || value instanceof Boolean || isTree(value.getClass())) {
            json.append(value);
        } else if (value instanceof Number number) {
            if (number instanceof BigDecimal || Numbers.to(number, BigDecimal.class) != null) {
                json.append(number);
            } else {
                string(number.toString());
            }
        } else if (value instanceof byte[] bytes) {
            string(Base64.getEncoder().encodeToString(bytes));
        } else if (value instanceof Map<?, ?> map) {
            json.append('{');
            map.forEach((key, each) -> member(key(key), each, depth));
            close('}');
        } else if (value instanceof Record) {
            members(value.getClass(), value, depth);
        } else {
            Collection<?> elements = Values.elements(value);
            if (elements == null) {
                string(key(value));
                return;
            }
            json.append('[');
            for (Object element : elements) {
                write(element, depth + 1);
                json.append(',');
            }
            close(']');
        }
    }

    private <R> void members(Class<R> type, Object record, int depth) {
        RecordType<R> components = RecordType.of(type);
        json.append('{');
        for (int i = 0; i < components.size(); i++) {
            member(components.names().get(i), components.get(type.cast(record), i), depth);
        }
        close('}');
    }

    private void member(String name, @Nullable Object value, int depth) {
        string(name);
        json.append(':');
        write(value, depth + 1);
        json.append(',');
    }

    private void close(char bracket) {
        if (json.charAt(json.length() - 1) == ',') {
            json.setLength(json.length() - 1);
        }
        json.append(bracket);
    }

    /** The text of a value without parts. */
    private String key(@Nullable Object value) {
        if (value instanceof Number
                || value instanceof Boolean
                || value instanceof Temporal
                || (value != null && Values.isText(value.getClass()))) {
            return Values.text(value);
        }
        throw refusal("JSON has no text for "
                + (value == null ? "a null key" : "a " + value.getClass().getName()));
    }

    private void string(String text) {
        json.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ') {
                json.append(String.format("\\u%04x", (int) c));
            } else {
                json.append((c == '"' || c == '\\') ? "\\" : "").append(c);
            }
        }
        json.append('"');
    }

    private IllegalArgumentException refusal(String reason) {
        return Values.inColumn(column, new IllegalArgumentException(reason));
    }
}
