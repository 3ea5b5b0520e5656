package dev.holdall.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.holdall.Bag;
import dev.holdall.Pair;
import dev.holdall.engine.HoldallException;
import dev.holdall.io.BadRecord;
import dev.holdall.io.FileInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The readers of logs mark runs of usual lines together. That must give what reading one record at a time gives.
 *
 * <p>Partitions of a few bytes force that. A log with a {@code #Fields} line is never cut, so there each {@code QQ} becomes
 * a letter of two bytes, which no usual line has. Each character of the texts here stands for one byte.
 */
class ManyLinesTest {
    private static final long SEED = 1;
    private static final int LINES = 2000;
    private static final int MAX_RECORD_BYTES = 1500;
    private static final String ACUTE_E = "\u00c3\u00a9";
    private static final String MARK = "\u00ef\u00bb\u00bf";

    /** Alternatives, of which the first is the usual one. */
    private static final Pattern CHOICE = Pattern.compile("«([^»]*)»");

    private static final String LEVEL = "«@L|INFO|TRACE|FINE |info |NOTICE|»";
    private static final String TEXT = "«@w @w @n|@w||-| @w|@w |a\tb|caf" + ACUTE_E + "|[x] - y: z|\033[1m@w»";
    private static final String NUMBER = "«@n|-|x1|007|123456789|99999999999|1.5|»";
    private static final String CLOCK = "«10|25|1»:@d:@d";
    private static final String ISO = "2024-03-01T" + CLOCK + "«.@d@d@d|.5||.123456789»«Z|+01:00|»";
    private static final String LOG4J = "2024-03-01 " + CLOCK + ",1@d";
    private static final String TAG = " «web@d |::1 |a:b ||UTC a |CET |<4.6> a |a user.err »«@w|a/b|a:b|»"
            + "«@p|[]|[x]|[99999999999]|[1»«: |:| »";
    private static final String IIS = "#Software: Microsoft Internet Information Services 10.0\n";
    private static final String IIS_ROW =
            "QQ 2024-03-01 " + CLOCK + " /«@w|a\"b|a b|!» «@w|-|!x||\"q\"» " + NUMBER + " QQ«| »";
    private static final String IIS_FIELDS = "#Fields: s-sitename date time cs-uri-stem cs-username sc-status x\n";

    enum Level {
        DEBUG,
        INFO,
        WARN,
        ERROR
    }

    record Entry(LocalDateTime time, Level level, String thread, String logger, String message, String stackTrace) {}

    record Brief(String time, String level, String message) {}

    record Notice(String time, String host, String app, Integer pid, String severity, String message) {}

    record Call(Instant time, Level level, String message, int status, String requestPath, Boolean cached) {}

    record Printed(Instant time, String stream, String message) {}

    record Visit(Instant time, String path, String user, int status, String absent) {}

    record Hit(String path, String user, Integer status, String sSitename, String absent) {}

    record Query(Instant ts, String query, List<Integer> ttls, Duration rtt) {}

    record Request(String host, String user, Instant time, String method, String path, int status, Long bytes) {}

    record Click(String time, String request, String referrer, String userAgent) {}

    record Forward(
            Instant time, String host, Integer clientPort, Duration targetProcessingTime, String path, int status) {}

    record Download(String key, Instant time, String user, String path, Duration totalTime, String userAgent) {}

    record Agent(Long bytes, String request, String userAgent, String sslProtocol) {}

    record Kind<R extends FileInput<R>>(
            String name, String head, String line, Function<Path, R> from, Function<R, Bag<?>> format) {
        @Override
        public String toString() {
            return name;
        }
    }

    @TempDir
    Path folder;

    static Stream<Kind<?>> kinds() {
        String thread = "[«main|pool 1|[a] b||" + "t".repeat(49) + "»]";
        String logger = "«a.@w|a b|»";
        return Stream.of(
                layout(
                        "%d %-5p [%t] %c - %m%n",
                        LOG4J + " " + LEVEL + " " + thread + " " + logger + " - ", Entry.class),
                layout("[%t] %c %d %p %m%ex%n", thread + " " + logger + " " + LOG4J + " «INFO|ERROR» ", Entry.class),
                layout("%d %-5p %m%n", LOG4J + " " + LEVEL + " ", Brief.class),
                layout("%d{ISO8601}|%-5p|%m %n", LOG4J + "|" + LEVEL + "|", Brief.class),
                layout("%d %-5p%n%m%n", LOG4J + " " + LEVEL + "\n", Brief.class),
                logs(
                        "BSD syslog",
                        "",
                        "«|<34>»«Mar  1|Mar 11|Mar 1|Mar  1 2024|Ma» " + CLOCK + TAG + TEXT,
                        logs -> logs.syslog(Notice.class)),
                logs("ISO syslog", "", "«|<34>|<34>1 »" + ISO + TAG + TEXT, logs -> logs.syslog(Notice.class)),
                logs(
                        "logfmt",
                        "",
                        "«|status=1 |t=5 |2024/03/01 10:00:00 INFO up |up |time=2024-03-01 10:00:00Z »ts=" + ISO
                                + " «level|lvl|other»=«info|error|\"warn\"|x|»"
                                + " msg=«\"@w @w\"|@w|\"a\\\"b\"|\"\"|\"a|a\"b|\"a\"b||!» unwanted=@w status=" + NUMBER
                                + " request_path=/@w«| cached| cached=false| message=@w| »",
                        logs -> logs.logfmt(Call.class)),
                logs("CRI", "", ISO + " @s «F|P|F:x|X» " + TEXT, logs -> logs.containers(Printed.class)),
                logs(
                        "Docker",
                        "",
                        "{\"log\":\"" + TEXT + "«\\n||\\r\\n|\\\"\\n|\\\\n»\",\"stream\":\"@s\","
                                + "«|\"attrs\":{\"a\":\"b\"},»\"time\":\"" + ISO + "\"}",
                        logs -> logs.containers(Printed.class)),
                logs("IIS with its time", IIS + IIS_FIELDS, IIS_ROW, logs -> logs.w3c(Visit.class)),
                logs("IIS", IIS + IIS_FIELDS, IIS_ROW, logs -> logs.w3c(Hit.class)),
                logs(
                        "CloudFront",
                        "#Version: 1.0\n" + IIS_FIELDS,
                        IIS_ROW.replace(' ', '\t'),
                        logs -> logs.w3c(Visit.class)),
                logs(
                        "Zeek",
                        "#separator \\x09\n#fields\tuid\tts\tquery\tTTLs\trtt\tx\n",
                        "QQ\t17092872@d.0000@d\t«@w|-|(empty)|a\\x09b|a b|»\t«@n,@n|-|(empty)|x»\t" + NUMBER + "\tQQ",
                        logs -> logs.w3c(Query.class)));
    }

    static Stream<Kind<?>> accessLogs() {
        String time = "[«01|32|1»/«Mar|Dec|mar»/2024:" + CLOCK + " «+0000|-0730|0000»]";
        String status = "«200|404|-|20|2000|x»";
        String path = "/«@w|@w?q=@n|a b|a\\\"b|a\\\\|\\x41\\xc3\\xa9|caf" + ACUTE_E + "|»";
        String agent = "\"«@w (@w; @n)|-||a\\\"b|a\" \"b|\\x22|a\\\\|a\\|a\\tb|caf" + ACUTE_E + "»\"";
        String request = "\"«GET |POST |- ||\\x16\\x03»" + path + "« HTTP/1.1|| -»\"";
        String common = "«|www.example.com:443 |10.0.0.1, »«10.0.@d.@d|::1|-|a.example» - «-|ann|a b|\"\"» " + time
                + " " + request + " " + status + " " + NUMBER;
        String combined = common + " \"«-|http://a.example/@w||a\\\"b»\" " + agent + "«| | @n| \"-\"»";
        String balanced =
                ISO + " lb «10.0.@d.@d:@n|[::1]:80|-|a» «10.1.0.1:80|-» «0.00@d|-1|-|x» «0.@d|-1|12|1.» 0.000 "
                        + status + " «200|-» @n " + NUMBER + " \"«GET|-» «https://a.example:443|http://a:80|-|»" + path
                        + " HTTP/1.1\" " + agent + " «ECDHE|-» «TLSv1.2|-|a\\x41»";
        String alb = "https " + balanced
                + " arn \"Root=1-@n\"« \"a.example\" \"-\" 0 2024-03-01T10:00:00Z \"forward\"|| \"a b\"| \"»";
        String s3 = "owner bucket " + time + " 10.0.@d.@d «-|arn:@w» id REST.GET.OBJECT «@w|-|a\\x41» " + request + " "
                + status + " - " + NUMBER + " @n «@d|-|x» @d \"-\" " + agent + " -« id SigV4 - - host TLSv1.2|| »";
        return Stream.of(
                access("", common, Request.class),
                access("", combined, Request.class),
                access("", combined, Click.class),
                access("%h %l %u %t \"%r\" %>s %b", common, Request.class),
                access("%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-Agent}i\"", combined, Click.class),
                access(AccessLog.AWS_ALB, alb, Forward.class),
                access(AccessLog.AWS_ALB, alb, Agent.class),
                access(AccessLog.AWS_ELB, balanced, Forward.class),
                access(AccessLog.AWS_ELB, balanced, Agent.class),
                access(AccessLog.AWS_S3, s3, Request.class),
                access(AccessLog.AWS_S3, s3, Download.class));
    }

    private static Kind<LogsReader> logs(String name, String head, String line, Function<LogsReader, Bag<?>> format) {
        return new Kind<>(name, head, line, Logs::from, format);
    }

    private static Kind<LogsReader> layout(String layout, String head, Class<?> type) {
        return logs(layout, "", head + TEXT, logs -> logs.layout(layout, type));
    }

    /** @param format empty for the default */
    private static Kind<AccessLogReader> access(String format, String line, Class<?> type) {
        return new Kind<>(
                "access log " + format + " as " + type.getSimpleName(),
                "",
                line,
                AccessLog::from,
                log -> (format.isEmpty() ? log : log.format(format)).read(type));
    }

    @ParameterizedTest
    @MethodSource({"kinds", "accessLogs"})
    <R extends FileInput<R>> void manyLinesAtATimeGiveWhatOneAtATimeGives(Kind<R> kind) throws IOException {
        Random random = new Random(SEED + kind.name().hashCode());
        String text = text(kind, random);
        R many = reader(kind, "many.log", text);
        R one = kind.head().isEmpty() ? many.blockSize(48) : reader(kind, "one.log", text.replace("QQ", ACUTE_E));
        List<BadRecord> bad = Collections.synchronizedList(new ArrayList<>());
        List<String> records =
                texts(kind.format().apply(one.skipBadRecords(bad::add)).toList());
        List<String> reasons = drain(bad);
        assertThat(records.size()).isGreaterThan(LINES * 3 / 4);
        assertThat(reasons).hasSizeGreaterThan(5);

        for (R reader : List.of(many, many.blockSize(20_000).maxRecordBytes(MAX_RECORD_BYTES))) {
            Bag<?> bag = kind.format().apply(reader.skipBadRecords(bad::add));
            assertSame(texts(bag.toList()), records);
            assertSame(drain(bad), reasons);
            assertSame(
                    bag.filter(each -> isKept(text(each)))
                            .map(ManyLinesTest::text)
                            .toList(),
                    records.stream().filter(ManyLinesTest::isKept).toList());
            assertSame(drain(bad), reasons);
            assertThat(bag.map(each -> text(each).length()).frequencies().toList().stream()
                            .collect(Collectors.toMap(Pair::key, Pair::value)))
                    .isEqualTo(lengths(records));
            assertSame(drain(bad), reasons);
        }
        for (int i = 0; i < 3; i++) {
            String fatal = records.get(random.nextInt(records.size() / 4));
            Function<R, Bag<?>> failing = reader -> kind.format()
                    .apply(reader.skipBadRecords(ignored -> {}))
                    .filter(each -> text(each).equals(fatal))
                    .map(each -> Integer.parseInt("x"));
            assertThat(failure(failing.apply(many))).isEqualTo(failure(failing.apply(one)));
        }
        assertThat(failure(kind.format().apply(many)))
                .isEqualTo(failure(kind.format().apply(one)));
        assertThat(failure(
                        kind.format().apply(many.skipBadRecords(ignored -> {}).maxRecordBytes(150))))
                .isEqualTo(failure(
                        kind.format().apply(one.skipBadRecords(ignored -> {}).maxRecordBytes(150))));
    }

    private <R extends FileInput<R>> R reader(Kind<R> kind, String name, String text) throws IOException {
        return kind.from().apply(Files.writeString(folder.resolve(name), text, ISO_8859_1));
    }

    /** Shows only the first difference. */
    private static void assertSame(List<String> actual, List<String> expected) {
        for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
            assertThat(actual.get(i)).isEqualTo(expected.get(i));
        }
        assertThat(actual.size()).isEqualTo(expected.size());
    }

    private static boolean isKept(String record) {
        return record.hashCode() % 3 != 0;
    }

    private static Map<Integer, Long> lengths(List<String> records) {
        return records.stream().collect(Collectors.groupingBy(String::length, Collectors.counting()));
    }

    private static String text(Object value) {
        return value.toString().replace("\u00e9", "QQ");
    }

    private static List<String> texts(List<?> records) {
        return records.stream().map(ManyLinesTest::text).toList();
    }

    private static List<String> drain(List<BadRecord> bad) {
        List<String> texts = bad.stream()
                .sorted(Comparator.comparingLong(BadRecord::line).thenComparing(each -> text(each.text())))
                .map(each -> text(each.line() + ": " + each.text() + ": " + each.reason()))
                .toList();
        bad.clear();
        return texts;
    }

    private static String failure(Bag<?> bag) {
        HoldallException thrown = catchThrowableOfType(HoldallException.class, bag::toList);
        // How much is read of a record that is too long depends on where its partition ends.
        return "%s %.100s"
                .formatted(
                        text(thrown.getMessage().replace("one.log", "many.log")),
                        text(thrown.position().text()));
    }

    /** Stretches differ in their line ends, and in how many of their lines are odd. */
    private static String text(Kind<?> kind, Random random) {
        StringBuilder text = new StringBuilder(kind.head());
        for (int lines = 0; lines < LINES; ) {
            String end = pick(random, "\n", "\n", "\n", "\r\n");
            int rarity = List.of(3, 10, 30, 1000).get(random.nextInt(4));
            for (int left = 1 + random.nextInt(Math.min(300, 10 * rarity)); left > 0; left--, lines++) {
                String line = line(kind.line(), random, 4 * rarity);
                text.append(random.nextInt(rarity) == 0 ? odd(line, kind, random) : line)
                        .append(random.nextInt(10 * rarity) == 0 ? pick(random, "\n", "\r", "\r\n") : end);
            }
        }
        return text + line(kind.line(), random, 1000) + "x".repeat(150);
    }

    private static String line(String template, Random random, int rarity) {
        String chosen = CHOICE.matcher(template).replaceAll(choice -> {
            String[] all = choice.group(1).split("\\|", -1);
            return Matcher.quoteReplacement(random.nextInt(rarity) == 0 ? pick(random, all) : all[0]);
        });
        return Pattern.compile("@.").matcher(chosen).replaceAll(hole -> switch (hole.group()) {
            case "@d" -> Integer.toString(10 + random.nextInt(50));
            case "@n" -> Integer.toString(random.nextInt(100_000));
            case "@p" -> pick(random, "", "[7]", "[31337]");
            case "@s" -> pick(random, "stdout", "stderr");
            case "@L" -> pick(random, "INFO ", "WARN ", "ERROR", "DEBUG");
            default ->
                pick(
                        random,
                        "a",
                        "up",
                        "w" + random.nextInt(9999),
                        "long".repeat(7) + "1234".substring(random.nextInt(4)));
        });
    }

    private static String odd(String line, Kind<?> kind, Random random) {
        int at = random.nextInt(line.length());
        String stray = String.valueOf(" \t\r\n\0\"\\[]:=-!#0x\u007f\u00ff".charAt(random.nextInt(18)));
        return switch (random.nextInt(12)) {
            case 0, 1 -> line.substring(0, at);
            case 2, 3 -> line.substring(0, at) + stray + line.substring(at + 1);
            case 4 -> line.substring(0, at) + stray + line.substring(at);
            case 5 -> line.substring(0, at) + line.substring(at + 1);
            case 6 -> line.substring(at);
            case 7 -> pick(random, "", " ", "\t", "\n", MARK);
            case 8 -> line.substring(0, at) + "\0".repeat(8 + random.nextInt(70)) + line;
            case 9 -> pick(random, "\0", "\0".repeat(20), MARK, " ", kind.head()) + line;
            case 10 -> line + "\njava.io.IOException: full\n\tat a.B.c(B.java:1)\n\t... 1 more";
            default -> line + "x".repeat(random.nextInt(200));
        };
    }

    private static String pick(Random random, String... all) {
        return all[random.nextInt(all.length)];
    }
}
