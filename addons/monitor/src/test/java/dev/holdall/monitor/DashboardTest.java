package dev.holdall.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.local.LocalEngine;
import dev.holdall.table.Table;
import dev.holdall.text.Text;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DashboardTest {
    private final Dashboard dashboard = Dashboard.start();
    private final URI address = dashboard.address();
    private final Heard heard = new Heard(dashboard);
    private final LocalEngine engine =
            LocalEngine.builder().threads(2).listener(heard).build();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        engine.close();
        dashboard.close();
    }

    @Test
    void servesOnLoopbackWithAStrictPolicy() throws IOException {
        assertThat(address.getHost()).isEqualTo("127.0.0.1");
        assertThat(page())
                .startsWith("HTTP/1.1 200")
                .containsIgnoringCase("Content-Security-Policy: default-src 'none';")
                .containsIgnoringCase("X-Content-Type-Options: nosniff")
                .doesNotContain("unsafe-");
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1:9000, 200",
        "LocalHost, 200",
        "example.test, 403",
        "127.0.0.1.example.test, 403",
        "localhost:80@example.test, 403",
        "'', 403"
    })
    void answersOnlyToItsOwnNames(String host, int status) throws IOException {
        assertThat(request("GET", address.getPath(), host)).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void isReadOnlyAndNeedsItsWholeAddress() throws IOException {
        String path = address.getPath();
        String host = address.getAuthority();
        assertThat(request("POST", path, host)).startsWith("HTTP/1.1 405");
        assertThat(request("HEAD", path, host)).startsWith("HTTP/1.1 200").endsWith("\r\n\r\n");
        assertThat(request("GET", "/", host)).startsWith("HTTP/1.1 404").doesNotContain(path);
        assertThat(request("GET", "/report.html", host)).startsWith("HTTP/1.1 404");
        assertThat(request("GET", path + "report.html", host)).startsWith("HTTP/1.1 200");
        assertThat(request("GET", path + "?job=99999999999999", host)).startsWith("HTTP/1.1 200");
        assertThat(request("GET", path.substring(0, path.length() - 1), host)).startsWith("HTTP/1.1 302");
    }

    @Test
    void keepsTheLatestJobs() throws Exception {
        for (int i = 0; i < History.MAX_ENDED + 5; i++) {
            Bag.of(i).on(engine).count();
        }
        heard.awaitEnds(History.MAX_ENDED + 5);
        assertThat(all("<article id=\"job-(\\d+)\"", report()))
                .hasSize(History.MAX_ENDED)
                .startsWith("55")
                .endsWith("6");
    }

    @Test
    void showsTheFirstBadRecordsAndCountsAll() throws Exception {
        Path file =
                Files.writeString(folder.resolve("a.txt"), "good\n\u00ff\n".repeat(500), StandardCharsets.ISO_8859_1);
        Text.from(file).skipBadRecords(bad -> {}).read().on(engine).count();
        heard.awaitEnds(1);
        String page = page();
        assertThat(page)
                .contains("20 of 500")
                .containsPattern("Text.read at DashboardTest.java:\\d+: 1,000 in, 500 out, 500 bad");
        assertThat(all("<td class=\"line\">(\\d+)", page))
                .hasSize(20)
                .startsWith("2")
                .endsWith("40");
    }

    @Test
    void thePageAndTheReportQuoteOnlyTheValueAtFault() throws Exception {
        record Person(int age) {}
        Path file =
                Files.writeString(folder.resolve("a.csv"), "Key: hunter2\n\nage,password\n0,hunter2\nold,hunter2\n");
        Bag<Person> people =
                Csv.from(file).skipBadRecords(bad -> {}).read(Person.class).on(engine);
        people.count();
        assertThatThrownBy(people.map(person -> 1 / person.age())::count).hasMessageContaining("by zero");
        heard.awaitEnds(2);

        assertThat(report()).contains("is not a number", "by zero", "skips line 1");
        assertThat(report() + page() + Graph.svg(people)).doesNotContain("hunter2");
    }

    @Test
    void countsATablesRows() throws Exception {
        record Item(long id) {}
        Table.from(Bag.range(0, 50_000, 3).on(engine).map(Item::new), Item.class)
                .where(row -> row.getLong("id") % 5 == 0)
                .count();
        heard.awaitEnds(1);
        assertThat(page())
                .containsPattern("where at DashboardTest.java:\\d+: 50,000 in, 10,000 out")
                .contains("Records out</dt><dd class=\"value\">10,000<");
    }

    @Test
    void showsCacheHits() throws Exception {
        Bag<Long> kept = Bag.range(0, 10, 4).on(engine).persist();
        kept.count();
        kept.count();
        heard.awaitEnds(2);
        assertThat(page()).contains("<dt>Cache hits</dt><dd class=\"value\">4</dd><dd>of 4 partitions</dd>");
    }

    @Test
    void theReportStandsAloneAndOutlivesTheServer() throws Exception {
        Bag.of(1, 2).on(engine).count();
        heard.awaitEnds(1);
        dashboard.close();
        Bag.of(1, 2).on(engine).toList();
        heard.awaitEnds(1);
        assertThat(report())
                .contains("<h2>count</h2>", "Content-Security-Policy")
                .doesNotContain("toList", "<script", "src=", "url(", address.getPath());
        assertThatThrownBy(() -> dashboard.save(folder.resolve("missing/report.html")))
                .isInstanceOf(HoldallException.class)
                .hasMessageStartingWith("Cannot write " + folder);
    }

    @Test
    void aTimelineStaysSmallAndLosesNoTime() {
        Timeline timeline = new Timeline();
        for (int task = 0; task < 100_000; task++) {
            timeline.start("worker", task / 50, task, Duration.ofMillis(3L * task));
            timeline.end("worker", Duration.ofMillis(3L * task + 2));
        }
        List<Timeline.Span> spans = timeline.spans("worker", Duration.ofHours(1));
        assertThat(spans).hasSizeBetween(16, Timeline.MAX_SPANS);
        assertThat(spans.stream().map(Timeline.Span::busy).reduce(Duration::plus))
                .contains(Duration.ofSeconds(200));
    }

    private String report() throws IOException {
        Path file = folder.resolve("report.html");
        dashboard.save(file);
        return Files.readString(file);
    }

    private String page() throws IOException {
        return request("GET", address.getPath(), address.getAuthority());
    }

    /** Over a socket to the dashboard, as HTTP clients choose the Host header themselves. */
    private String request(String method, String path, String host) throws IOException {
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            String head = method + " " + path + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
