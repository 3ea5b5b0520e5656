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
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads each format of logs as one of two kinds of records: the hits of a web server, or messages. */
final class LogFormats {
    private static final String ACCESS = "access";
    private static final int SAMPLE_LINES = 100;

    /** In the order in which they are tried. Logfmt accepts the most lines, and so comes last. */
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
            "syslog",
            "logfmt");

    record Hit(
            @Nullable Instant time,
            @Nullable String path,
            @Nullable Integer status,
            @Nullable Long bytes) {}

    /** Two ways to tell messages apart: a coarse one such as the level, and a fine one such as the logger. */
    record Message(@Nullable String kind, @Nullable String source) {}

    private record Entry(@Nullable String level, @Nullable String logger) {}

    private record SyslogLine(
            @Nullable String severity, @Nullable String app) {}

    private record Pairs(@Nullable String level, @Nullable String message) {}

    private record Output(String stream, String message) {}

    private record Connection(
            @Nullable String proto, @Nullable String idOrigH) {}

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

    /** The first known format that reads any of the first lines, or else that of access logs. */
    static String guess(List<String> files) {
        List<String> lines =
                Text.from(files).replaceInvalidBytes().maxBadFraction(1).read().take(SAMPLE_LINES);
        byte[] sample = (String.join("\n", lines) + "\n").getBytes(UTF_8);
        for (String format : KNOWN) {
            if (new LogFormats(format, sampled(AccessLog::from, sample), sampled(Logs::from, sample)).count() > 0) {
                return format;
            }
        }
        return ACCESS;
    }

    private static <R extends FileInput<R>> R sampled(Function<InputStream, R> open, byte[] sample) {
        return lenient(open.apply(new ByteArrayInputStream(sample)), bad -> {});
    }

    private long count() {
        return hasHits()
                ? hits().filter(hit -> hit.status() != null).count()
                : messages().count();
    }

    boolean hasHits() {
        return format.equals(ACCESS) || format.equals("w3c") || format.startsWith("aws-");
    }

    Bag<Hit> hits() {
        if (format.equals("w3c")) {
            return logs.w3c(Hit.class);
        }
        return (format.equals(ACCESS) ? access : access.format(format)).read(Hit.class);
    }

    /** What the two components of {@link #messages} are. */
    List<String> titles() {
        return switch (format) {
            case "syslog" -> List.of("Severities", "Top apps");
            case "logfmt" -> List.of("Levels", "Top messages");
            case "containers" -> List.of("Streams", "Top messages");
            case "zeek" -> List.of("Protocols", "Top clients");
            default -> List.of("Levels", "Top loggers");
        };
    }

    Bag<Message> messages() {
        return switch (format) {
            case "syslog" -> logs.syslog(SyslogLine.class).map(line -> new Message(line.severity(), line.app()));
            case "logfmt" -> logs.logfmt(Pairs.class).map(line -> new Message(line.level(), line.message()));
            case "containers" -> logs.containers(Output.class).map(line -> new Message(line.stream(), line.message()));
            case "zeek" -> logs.w3c(Connection.class).map(row -> new Message(row.proto(), row.idOrigH()));
            default ->
                logs.layout(format.equals("spring-boot") ? Logs.SPRING_BOOT : format, Entry.class)
                        .map(entry -> new Message(entry.level(), entry.logger()));
        };
    }
}
