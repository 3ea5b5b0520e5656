package dev.holdall.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Located;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the parser to a regex of the formats, over generated lines and damaged ones. */
class AccessLogModelTest {
    private static final String WORD = "[^ \\x00-\\x08\\x0a-\\x1f]++";
    private static final String QUOTED = "(?:\\\\[\"\\\\]|[^\"\\x00-\\x08\\x0a-\\x1f])*+";
    private static final Pattern LINE = Pattern.compile("(?<host>" + WORD + ") " + WORD
            + " (?:-|(?<user>(?!- )" + WORD + "(?: (?!\\[|- )(?:" + WORD + ")?+)*+)) \\[(?<time>[^]]*)] \"(?<request>"
            + QUOTED + ")\" (?<status>\\d{3}|-) (?<bytes>\\d+|-)(?: \"" + QUOTED + "\" \"(?<agent>" + QUOTED
            + ")\"(?: \"" + QUOTED + "\")?)?[ \t]*");
    private static final Pattern REQUEST =
            Pattern.compile("[a-zA-Z][-\\w&&\\D]* (?:(?<path>.+) [a-zA-Z]+/[\\d.]+|(?<old>/.*))");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("dd/MMM/uuuu:HH:mm:ss xx", Locale.US).withResolverStyle(ResolverStyle.STRICT);

    private record Hit(
            String host, String user, Instant time, String path, Integer status, String bytes, String userAgent) {}

    private record Nothing() {}

    @Property(seed = "44", tries = 20)
    void aLineGivesWhatTheRegexGivesOrBothRefuse(@ForAll Random random) throws IOException {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            lines.add(damaged(line(random), random));
        }
        Path file = Files.write(Files.createTempFile("access", ".log"), lines);
        try {
            AccessLogReader reader = AccessLog.from(file)
                    .blockSize(1000 + random.nextInt(400_000))
                    .skipBadRecords(bad -> {});
            Hit[] read = new Hit[lines.size()];
            List<Located<Hit>> hits = reader.read(Hit.class).located().toList();
            hits.forEach(hit -> read[(int) hit.line() - 1] = hit.value());

            for (int i = 0; i < read.length; i++) {
                assertThat(read[i]).as(lines.get(i)).isEqualTo(model(lines.get(i)));
            }
            assertThat(hits).hasSizeBetween(500, 1900);
            assertThat(reader.read(Nothing.class).count()).isEqualTo(hits.size());
        } finally {
            Files.delete(file);
        }
    }

    private static String line(Random random) {
        String time = String.format(
                Locale.ROOT,
                "%s:%02d:%02d:%02d %s",
                pick(random, "28/Feb/2023", "28/Feb/2023", "29/Feb/2024", "29/Feb/2023", "28/Feb/2024"),
                random.nextInt(25),
                random.nextInt(61),
                random.nextInt(60),
                pick(random, "+0000", "+0000", "-0930"));
        return pick(random, "192.0.2.1", "::1", "a.example.org") + " - " + pick(random, "-", "-", "ann", "Ann Lee")
                + " ["
                + time + "] \""
                + pick(
                        random,
                        "GET /a HTTP/1.1",
                        "PUT /" + "x".repeat(random.nextInt(40)) + " HTTP/2",
                        "GET /",
                        "-",
                        "")
                + "\" " + pick(random, "200", "404", "-") + " " + pick(random, "-", "0", "1234567890123")
                + pick(
                        random,
                        "",
                        " \"-\" \"a \\\"b\\\" \\\\\"",
                        " \"http://r/\" \"\u00e9 (x; y)\"",
                        " \"\" \"-\" \"-\"");
    }

    /** The time is left whole or cut, since other spellings of it are read too. */
    private static String damaged(String line, Random random) {
        int at = random.nextInt(line.length());
        boolean inTime = at > line.indexOf('[') && at <= line.indexOf(']');
        String piece = pick(random, " ", "\"", "-", "7", "z", "\t", "\1", "\u00e9", "[", "/", "\\");
        return switch (inTime ? random.nextInt(2) : random.nextInt(5)) {
            case 0 -> line;
            case 1 -> line.substring(0, at);
            case 2 -> line.substring(0, at) + line.substring(at + 1);
            case 3 -> line.substring(0, at) + piece + line.substring(at);
            default -> line.substring(0, at) + piece + line.substring(at + 1);
        };
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Hit model(String line) {
        Matcher fields = LINE.matcher(line);
        if (!fields.matches()) {
            return null;
        }
        Instant time;
        try {
            time = OffsetDateTime.parse(fields.group("time"), TIME).toInstant();
        } catch (DateTimeException e) {
            return null;
        }
        Matcher request = REQUEST.matcher(fields.group("request"));
        String path = request.matches() ? request.group(request.group("old") == null ? "path" : "old") : null;
        String status = value(fields.group("status"));
        return new Hit(
                value(fields.group("host")),
                value(fields.group("user")),
                time,
                value(path),
                status == null ? null : Integer.valueOf(status),
                value(fields.group("bytes")),
                value(fields.group("agent")));
    }

    private static String value(String field) {
        if (field == null || field.equals("-")) {
            return null;
        }
        return field.matches("(?:\\\\[\"\\\\]|[^\\\\\t])*+") ? field.replaceAll("\\\\(.)", "$1") : field;
    }
}
