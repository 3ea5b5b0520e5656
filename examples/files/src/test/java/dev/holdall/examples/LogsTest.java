package dev.holdall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.local.LocalEngine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogsTest {
    @TempDir
    Path folder;

    private static List<String> logs(Path file, String... options) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (LocalEngine engine = LocalEngine.builder().build()) {
            Logs.run(
                    Stream.concat(Stream.of(options), Stream.of(file.toString()))
                            .toList(),
                    engine,
                    new PrintStream(printed, true, UTF_8));
        }
        return printed.toString(UTF_8)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    @Test
    void sumsUpALog() throws IOException {
        Path file = Files.writeString(folder.resolve("access.log"), """
                192.0.2.1 - - [01/Jan/2024:10:05:00 +0100] "GET /a HTTP/1.1" 200 10
                192.0.2.1 - - [01/Jan/2024:09:59:59 +0000] "GET /a HTTP/1.1" 200 5
                half a line\033[2J
                192.0.2.2 - - [01/Jan/2024:10:00:00 +0000] "-" - -
                """);

        assertThat(logs(file))
                .startsWith(
                        "Status counts",
                        "200 2",
                        "- 1",
                        "Top paths",
                        "/a 2",
                        "Bytes by hour",
                        "2024-01-01T09:00:00Z 15",
                        "2024-01-01T10:00:00Z 0",
                        "Format: access",
                        "Bad lines: 1")
                .anyMatch(line -> line.contains("not in the common or combined format"))
                .noneMatch(line -> line.contains("half a line"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2024-03-01 10:00:00,000 WARN  [main] a.App - x=1~  at a.B                       | WARN 1   | a.App 1
            2024-03-01T10:00:00.000Z  INFO 7 --- [main] a.App                                    : up | INFO 1 | a.App 1
            10:00:00.123 [main] WARN  a.App - retry attempt=2                               | WARN 1   | a.App 1
            10:00:00.123 [main] WARN  a.App -- retry                                        | WARN 1   | a.App 1
            2024-03-01 10:00:00,123 INFO a.NameNode: STARTUP_MSG:~host = a                  | INFO 1   | a.NameNode 1
            [2024-03-01 10:00:00,123] INFO [Controller id=1] Ready (a.Controller)           | INFO 1   | a.Controller 1
            10:00:00.123 [main] WARN a.App -- retry                                         | WARN 1   | a.App 1
            2024-03-01T10:00:00.000000+00:00 box sshd[7]: up                                | - 1      | sshd 1
            `#fields ts fuid~1709287200.0 F1`                                               | - 1      | Format: zeek
            2024-03-01 10:00:00,123 INFO  [a.App] (MSC service thread 1-2) up               | INFO 1   | a.App 1
            2024/03/01 10:00:00 INFO it works n=1                                           | INFO 1   | it works 1
            <34>Mar  1 10:00:00 box su: failed                                              | crit 1   | su 1
            level=info msg="it works"                                                       | info 1   | it works 1
            2024-03-01T10:00:00Z stderr P a~2024-03-01T10:00:00Z stderr F b                 | stderr 1 | ab 1
            {"log":"up\\n","stream":"stdout","time":"2024-03-01T10:00:00Z"}                 | stdout 1 | up 1
            `#Fields: date time cs-uri-stem sc-status~2024-03-01 10:00:00 /a 404`           | 404 1    | /a 1
            `#fields ts id.orig_h proto~1709287200.0 ::1 udp`                               | udp 1    | ::1 1
            2024-03-01T10:00:00Z e h:1 t:2 0 0 0 200 200 0 9 "GET http://x:80/a HTTP/1.1"   | 200 1    | /a 1
            h2 2024-03-01T10:00:00Z e h:1 - 0 0 0 200 - 0 9 "GET /a HTTP/2.0" "-" - - -     | 200 1    | /a 1
            o b [01/Mar/2024:10:00:00 +0000] h - r o k "GET /a HTTP/1.1" 200 - 1 1 1 1 - - - | 200 1    | /a 1
            """)
    void findsEachFormat(String lines, String kind, String source) throws IOException {
        Path file = Files.writeString(folder.resolve("any.log"), lines.replace('~', '\n') + "\n");

        assertThat(logs(file)).contains(kind, source, "Bad lines: 0");
    }

    @Test
    void takesALayout() throws IOException {
        Path file = Files.writeString(folder.resolve("app.log"), "10:00|a.App|WARN|slow\n");

        assertThat(logs(file, "--format", "%d{HH:mm}|%c|%p|%m%n")).contains("WARN 1", "a.App 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %d{HH:mm} %-5level %msg%n                      | 10:00 WARN  slow                                      | WARN 1 | slow 1
            %d{HH:mm} %c %m%n                              | 10:00 a.App slow                                      | - 1    | slow 1
            %t "%r" %>s %b %D                              | [01/Mar/2024:10:00:00 +0000] "GET /a HTTP/1.1" 404 5 9 | 404 1  | /a 1
            $time_iso8601 "$request" $status $bytes_sent   | 2024-03-01T10:00:00+00:00 "GET /a HTTP/1.1" 404 5     | 404 1  | /a 1
            """)
    void takesALayoutWithoutALoggerAndThatOfAServer(String layout, String line, String kind, String source)
            throws IOException {
        Path file = Files.writeString(folder.resolve("any.log"), line + "\n");

        assertThat(logs(file, "--format", layout)).contains(kind, source, "Bad lines: 0");
    }

    @Test
    void aStrayLineDoesNotDecideTheFormat() throws IOException {
        String stray = "Mar  1 10:00:00 box su: failed\n";
        Path file = Files.writeString(folder.resolve("app.log"), stray + "level=info msg=up\n".repeat(3));
        assertThat(logs(file)).contains("Format: logfmt", "info 3", "Bad lines: 1");

        Files.writeString(file, "2024-03-01 10:00:00 INFO it is up\n".repeat(3) + "retry attempt=2\n");
        assertThatThrownBy(() -> logs(file)).hasMessageContaining("--format");

        Files.writeString(file, "2024/03/01 10:00:00 [error] 7#7: no file for /?page=2\n");
        assertThatThrownBy(() -> logs(file)).hasMessageContaining("--format");
    }

    @Test
    void anotherKindOfFileIsAnError() throws IOException {
        Path file = Files.writeString(folder.resolve("notes.txt"), "Some notes\n");

        assertThatThrownBy(() -> logs(file)).hasMessageContaining(file + ", line 1");
    }

    @Test
    @EnabledIfSystemProperty(named = "holdall.data", matches = ".+")
    void anApacheLog() {
        assertThat(logs(Path.of(System.getProperty("holdall.data"), "logs", "apache-combined.log")))
                .contains("200 9125", "304 445", "404 213", "Bad lines: 1")
                .anyMatch(line -> line.contains("line 8899"));
    }
}
