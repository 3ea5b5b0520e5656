package dev.holdall.internal.accesslog;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;

/**
 * What a directive of Apache or a variable of nginx stands for.
 *
 * @param names what a component may call it, the usual name first
 * @param timeFormat what stands in the braces of Apache's <code>%{...}t</code>, or nothing
 * @param unitNanos the unit of a duration, or 0 if it is none
 */
record LogField(List<String> names, Kind kind, String timeFormat, long unitNanos) implements Serializable {
    static final long SECOND = 1_000_000_000;
    private static final long MILLISECOND = 1_000_000;
    private static final long MICROSECOND = 1_000;

    /** What a value has to look like, besides {@code -}. */
    enum Kind {
        TEXT,
        /** Text that may be empty even between spaces. */
        QUERY,
        /** A path after URL-decoding, which may have spaces. */
        DECODED_PATH,
        /** A name, which may have spaces. */
        USER,
        /** Values joined by a comma and a space, or by a colon between spaces. */
        LIST,
        REQUEST,
        /** As in 10/Oct/2024:13:55:36 -0700. */
        TIME,
        STATUS,
        WHOLE,
        DECIMAL
    }

    String name() {
        return names.get(0);
    }

    boolean isRequestTime() {
        return names.contains("requestTime");
    }

    boolean isNumber() {
        return kind == Kind.STATUS || kind == Kind.WHOLE || kind == Kind.DECIMAL || name().endsWith("_port");
    }

    /** Whether the value may be an IPv6 address. */
    boolean isAddress() {
        return name().matches("(?i).*(host|addr|ip|forwardedFor)");
    }

    /** How often a time in a layout of its own holds this punctuation. */
    int countInTime(byte mark) {
        if (timeFormat.isEmpty()) {
            return 0;
        }
        String punctuation = timeFormat
                .replaceFirst("^(begin|end):", "")
                .replace("%T", "::")
                .replace("%R", ":")
                .replace("%F", "--")
                .replace("%D", "//")
                .replaceAll("%[-_0^]?.|[mu]?sec(_frac)?", "");
        return (int) punctuation.chars().filter(c -> c == mark).count();
    }

    /** @param argument what stands in braces before the letter, or nothing */
    static LogField apache(String letter, String argument) {
        return switch (letter) {
            case "h", "a" -> of(Kind.TEXT, "host", "remoteAddr");
            case "l" -> of(Kind.TEXT, "identity");
            case "u" -> nginx("remote_user");
            case "t" -> argument.isEmpty() ? nginx("time_local") : time(argument);
            case "r" -> nginx("request");
            case "m" -> nginx("request_method");
            case "U" -> nginx("uri");
            case "q" -> nginx("args");
            case "H" -> nginx("server_protocol");
            case "s" -> nginx("status");
            case "b", "B" -> nginx("body_bytes_sent");
            case "O" -> nginx("bytes_sent");
            case "I" -> of(Kind.WHOLE, "bytesReceived", "requestLength");
            case "S" -> of(Kind.WHOLE, "bytesTransferred");
            case "D" -> apache("T", "us");
            case "T" ->
                switch (argument) {
                    case "us" -> duration(Kind.WHOLE, MICROSECOND, "requestMicros", "requestTime", "requestSeconds");
                    case "ms" -> duration(Kind.WHOLE, MILLISECOND, "requestMillis", "requestTime", "requestSeconds");
                    default -> duration(Kind.WHOLE, SECOND, "requestTime", "requestSeconds");
                };
            case "v", "V" -> of(Kind.TEXT, "virtualHost", "serverName");
            case "p" -> of(Kind.WHOLE, argument.equals("remote") ? "remotePort" : "port");
            case "A" -> of(Kind.TEXT, "serverAddr");
            case "P" -> of(Kind.TEXT, argument.isEmpty() ? "pid" : argument);
            case "k" -> of(Kind.WHOLE, "keepAlives");
            case "f" -> of(Kind.TEXT, "filename");
            case "L" -> of(Kind.TEXT, "logId");
            case "R" -> of(Kind.TEXT, "handler");
            case "X" -> of(Kind.TEXT, "connectionStatus");
            default -> {
                if (argument.isEmpty()) {
                    throw new IllegalArgumentException("%" + letter + " is not a directive of Apache's LogFormat");
                }
                yield letter.equals("i") ? header(argument) : of(Kind.TEXT, argument);
            }
        };
    }

    static LogField nginx(String variable) {
        return switch (variable) {
            case "remote_addr" -> of(Kind.TEXT, "host", variable);
            case "remote_user" -> of(Kind.USER, "user", variable);
            case "time_local" -> of(Kind.TIME, "time", variable);
            case "time_iso8601" -> of(Kind.TEXT, "time", variable);
            case "request" -> of(Kind.REQUEST, variable);
            case "request_method" -> of(Kind.TEXT, "method", variable);
            case "request_uri" -> of(Kind.TEXT, "path", variable);
            case "uri" -> of(Kind.DECODED_PATH, "path", variable);
            case "args", "query_string" -> of(Kind.QUERY, "query", variable);
            case "server_protocol" -> of(Kind.TEXT, "protocol", variable);
            case "status" -> of(Kind.STATUS, variable);
            case "body_bytes_sent" -> of(Kind.WHOLE, "bytes", variable);
            case "bytes_sent" -> of(Kind.WHOLE, "bytesSent", "bytes");
            case "request_length" -> of(Kind.WHOLE, variable);
            case "request_time" -> duration(Kind.DECIMAL, SECOND, "requestTime", "requestSeconds");
            case "host" -> of(Kind.TEXT, "virtualHost");
            case "proxy_add_x_forwarded_for" -> of(Kind.LIST, variable);
            default -> {
                if (variable.startsWith("upstream_")) {
                    yield duration(Kind.LIST, variable.endsWith("_time") ? SECOND : 0, variable);
                }
                yield variable.startsWith("http_") ? header(variable.substring(5)) : of(Kind.TEXT, variable);
            }
        };
    }

    private static LogField header(String name) {
        String variable = "http_" + name.toLowerCase(Locale.ROOT).replace('-', '_');
        return switch (variable) {
            case "http_referer", "http_referrer" -> of(Kind.TEXT, "referrer", "referer", variable);
            case "http_user_agent" -> of(Kind.TEXT, "userAgent", variable);
            case "http_x_forwarded_for" -> of(Kind.LIST, "forwardedFor", name, variable);
            case "http_host" -> of(Kind.TEXT, "virtualHost", variable);
            default -> of(Kind.TEXT, name, variable);
        };
    }

    private static LogField time(String strftime) {
        if (strftime.matches("(begin:|end:)?[mu]?sec(_frac)?")) {
            return new LogField(List.of(strftime.substring(strftime.indexOf(':') + 1)), Kind.WHOLE, strftime, 0);
        }
        return new LogField(List.of("time"), Kind.TEXT, strftime, 0);
    }

    private static LogField of(Kind kind, String... names) {
        return duration(kind, 0, names);
    }

    private static LogField duration(Kind kind, long unitNanos, String... names) {
        return new LogField(List.of(names), kind, "", unitNanos);
    }
}
