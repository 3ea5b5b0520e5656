package dev.holdall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.Bag;
import dev.holdall.io.BadRecord;
import dev.holdall.io.FileInput;
import dev.holdall.text.AccessLog;
import dev.holdall.text.AccessLogReader;
import dev.holdall.text.Logs;
import dev.holdall.text.LogsReader;
import dev.holdall.text.Text;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads each format of logs as one of two kinds of records: the hits of a web server, or messages. */
final class LogFormats {
    private static final String ACCESS = "access";
    private static final int SAMPLE_LINES = 100;

    /** The status, as Apache and nginx write it in a layout. WildFly's {@code %s%e} is a message. */
    private static final Pattern SERVER_LAYOUT = Pattern.compile("%[<>]?s\\b(?!%[eEn])|\\$\\{?status\\b");

    private static final Pattern LEVEL = Pattern.compile("%[-.\\d]*(p|le|level)\\b");
    private static final List<String> LEVELS = List.of("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL");
    private static final Pattern LOGGER = Pattern.compile("%[-.\\d]*(c|lo|logger)\\b");

    /** Of those that fit equally well, the first is taken. Logfmt accepts the most lines, and so comes last. */
    static final List<String> KNOWN = List.of(
            ACCESS,
            AccessLog.AWS_ALB,
            AccessLog.AWS_ELB,
            AccessLog.AWS_S3,
            "w3c",
            "zeek",
            "containers",
            "spring-boot",
            "%d %-5p [%t] %c - %m%n",
            "%d [%t] %-5p %c - %m%n",
            "%d %-5p %c - %m%n",
            "%d{HH:mm:ss.SSS} [%t] %-5p %c - %m%n", // Log4j's default
            "%d{HH:mm:ss.SSS} [%t] %-5p %c -- %m%n", // Logback's usual one
            "%d{HH:mm:ss.SSS} [%t] %p %c -- %m%n", // Logback without a configuration
            "%d{HH:mm:ss.SSS} [%t] %p %c - %m%n", // the same, in older versions
            "%d %p %c: %m%n", // Hadoop
            "[%d] %p %m (%c)%n", // Kafka
            "%d %-5p [%c] (%t) %s%e%n", // WildFly and Quarkus
            "syslog",
            "logfmt");

    record Hit(
            @Nullable Instant time,
            @Nullable String path,
            @Nullable Integer status,
            @Nullable Long bytes) {}

    /** Two ways to tell messages apart: a coarse one such as the level, and a fine one such as the logger. */
    record Message(@Nullable String kind, @Nullable String source) {}

    /** Messages, with the titles of their two components. */
    record Messages(String kinds, String sources, Bag<Message> all) {}

    private record Entry(@Nullable String level, @Nullable String logger) {}

    private record SyslogLine(
            @Nullable String severity, @Nullable String app) {}

    private record Line(@Nullable String level, @Nullable String message) {}

    private record Bare(@Nullable String message) {}

    private record Output(String stream, String message) {}

    /** Any of Zeek's logs has a {@code ts}. */
    private record Connection(
            @Nullable String ts,
            @Nullable String proto,
            @Nullable String idOrigH) {}

    private final String format;
    private final AccessLogReader access;
    private final LogsReader logs;

    private LogFormats(String format, AccessLogReader access, LogsReader logs) {
        this.format = format;
        this.access = access;
        this.logs = logs;
    }

    static LogFormats of(String format, List<String> files, Consumer<BadRecord> bad) {
        return new LogFormats(format, lenient(AccessLog.from(files), bad), lenient(Logs.from(files), bad));
    }

    private static <R extends FileInput<R>> R lenient(R reader, Consumer<BadRecord> bad) {
        return reader.skipBadRecords(bad).maxBadFraction(1);
    }

    static boolean isFormat(String format) {
        return KNOWN.contains(format)
                || format.contains("%")
                || SERVER_LAYOUT.matcher(format).find();
    }

    /** The known format that fits the first lines best, or that of access logs if none fits most of them. */
    static String guess(List<String> files) {
        List<String> lines =
                Text.from(files).replaceInvalidBytes().maxBadFraction(1).read().take(SAMPLE_LINES);
        byte[] sample = (String.join("\n", lines) + "\n").getBytes(UTF_8);
        String best = ACCESS;
        long bestFit = 0;
        for (String format : KNOWN) {
            long fit = fit(format, sample);
            if (fit > bestFit) {
                best = format;
                bestFit = fit;
            }
        }
        return best;
    }

    /** How many more of the sample's records are good than bad. */
    private static long fit(String format, byte[] sample) {
        List<BadRecord> bad = new ArrayList<>();
        LogFormats log = new LogFormats(
                format,
                lenient(AccessLog.from(new ByteArrayInputStream(sample)), bad::add),
                lenient(Logs.from(new ByteArrayInputStream(sample)), bad::add));
        long good = log.hasHits()
                ? log.hits().filter(hit -> hit.status() != null).count()
                : log.messages()
                        .all()
                        .filter(message -> isTypical(format, message))
                        .count();
        return good - bad.size();
    }

    /** Syslog takes any line that begins with a time, logfmt any with an equals sign, and a layout any word as a level. */
    private static boolean isTypical(String format, Message message) {
        return switch (format) {
            case "syslog" -> message.source() != null;
            case "logfmt" -> message.source() != null || message.kind() != null;
            default -> !format.contains("%") || LEVELS.contains(String.valueOf(message.kind()));
        };
    }

    boolean hasHits() {
        return format.equals(ACCESS)
                || format.equals("w3c")
                || format.startsWith("aws-")
                || SERVER_LAYOUT.matcher(format).find();
    }

    Bag<Hit> hits() {
        if (format.equals("w3c")) {
            return logs.w3c(Hit.class);
        }
        return (format.equals(ACCESS) ? access : access.format(format)).read(Hit.class);
    }

    Messages messages() {
        return switch (format) {
            case "syslog" ->
                new Messages(
                        "Severities",
                        "Top apps",
                        logs.syslog(SyslogLine.class).map(line -> new Message(line.severity(), line.app())));
            case "logfmt" -> byMessage(logs.logfmt(Line.class));
            case "containers" ->
                new Messages(
                        "Streams",
                        "Top messages",
                        logs.containers(Output.class).map(line -> new Message(line.stream(), line.message())));
            case "zeek" ->
                new Messages(
                        "Protocols",
                        "Top clients",
                        logs.w3c(Connection.class).map(row -> new Message(row.proto(), row.idOrigH())));
            case "spring-boot" -> entries(Logs.SPRING_BOOT);
            default -> entries(format);
        };
    }

    private Messages entries(String layout) {
        if (!LEVEL.matcher(layout).find()) {
            return byMessage(logs.layout(layout, Bare.class).map(entry -> new Line(null, entry.message())));
        } else if (!LOGGER.matcher(layout).find()) {
            return byMessage(logs.layout(layout, Line.class));
        }
        return new Messages(
                "Levels",
                "Top loggers",
                logs.layout(layout, Entry.class).map(entry -> new Message(entry.level(), entry.logger())));
    }

    private static Messages byMessage(Bag<Line> lines) {
        return new Messages("Levels", "Top messages", lines.map(line -> new Message(line.level(), line.message())));
    }
}
