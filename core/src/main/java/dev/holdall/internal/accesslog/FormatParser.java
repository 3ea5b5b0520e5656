package dev.holdall.internal.accesslog;

import dev.holdall.internal.accesslog.LogField.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the text of Apache's {@code LogFormat} or nginx's {@code log_format}. */
final class FormatParser {
    private static final Pattern DIRECTIVE =
            Pattern.compile("%%|%[<>!,\\d]*(?:\\{([^}]*)})?[<>]?(\\^\\p{Alpha}{2}|\\p{Alpha})");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}|\\$(\\w+)");

    private FormatParser() {}

    static LogLayout parse(String source) {
        // As it stands in a configuration file. A path and its query are one field, as they are within a request.
        String layout = source.strip()
                .replace("\\\"", "\"")
                .replace("\\t", "\t")
                .replace("%U%q", "%U")
                .replace("$uri$is_args$args", "$uri")
                .replaceAll("([.,])}t(?=%\\{[mu]sec_frac}t)", "}t$1");
        if (layout.chars().anyMatch(c -> c == '\n' || c == '\r')) {
            throw new IllegalArgumentException("A log format must be one line");
        }
        // Nginx writes a dash where Apache has the identity, which is the same to a reader.
        layout = layout.replaceFirst("^\\$remote_addr - \\$remote_user ", "\\$remote_addr \\$identity \\$remote_user ");
        boolean nginx = isNginx(layout);
        Matcher next = (nginx ? VARIABLE : DIRECTIVE).matcher(layout);
        List<LogField> fields = new ArrayList<>();
        List<String> literals = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        while (next.find()) {
            next.appendReplacement(literal, "");
            if (next.group().equals("%%")) {
                literal.append('%');
                continue;
            }
            LogField field = nginx
                    ? LogField.nginx(Objects.requireNonNullElse(next.group(1), next.group(2)))
                    : LogField.apache(next.group(2), Objects.requireNonNullElse(next.group(1), ""));
            boolean bracketed = !nginx && field.kind() == Kind.TIME;
            literal.append(bracketed ? "[" : "");
            if (literal.isEmpty() && !fields.isEmpty() && !mayTouch(fields.get(fields.size() - 1), field)) {
                throw new IllegalArgumentException("There is no separating text between " + next.group()
                        + " and the field before it, in " + source);
            }
            fields.add(field);
            literals.add(literal.toString());
            literal = new StringBuilder(bracketed ? "]" : "");
        }
        if (fields.isEmpty()) {
            throw new IllegalArgumentException("A log format needs fields such as %h or $remote_addr: " + source);
        }
        literals.add(next.appendTail(literal).toString());
        return new LogLayout(List.copyOf(fields), List.copyOf(literals), source);
    }

    /** A path begins with a slash, and an offset with a sign, so each shows where the field before it ends. */
    private static boolean mayTouch(LogField before, LogField field) {
        return field.name().equals("path")
                ? before.isAddress() || before.isNumber() || before.name().equals("server_name")
                : before.kind() == Kind.WHOLE && field.timeFormat().endsWith("%z");
    }

    static boolean isNginx(String source) {
        return VARIABLE.matcher(source).find();
    }
}
