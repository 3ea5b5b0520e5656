package dev.holdall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.text.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExampleTest {
    private final PrintStream realErr = System.err;
    private final InputStream realIn = System.in;
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    @BeforeEach
    void capture() {
        System.setErr(new PrintStream(err, true, UTF_8));
    }

    @AfterEach
    void restore() {
        System.setErr(realErr);
        System.setIn(realIn);
    }

    private static int status(Example.Body body, String... args) {
        return Example.status(args, "lines FILES", 1, 1, body);
    }

    @Test
    void wrongArgumentsGiveTheUsageLine() {
        Example.Body picky = (arguments, engine) -> {
            throw new Example.Usage("Not a day: " + arguments.get(0));
        };
        assertThat(List.of(status(picky), status(picky, "a", "b"), status(picky, "--help"), status(picky, "x")))
                .containsOnly(2);
        String usage = "Usage: examples/run lines FILES [--dashboard]";
        assertThat(err.toString(UTF_8).lines()).containsExactly(usage, usage, usage, "Not a day: x", usage);
    }

    @Test
    void aFailureIsItsMessageAlone() {
        assertThat(status((arguments, engine) -> Text.read(arguments.get(0)), "no-such-file.txt"))
                .isEqualTo(1);
        assertThat(err.toString(UTF_8)).contains("no-such-file.txt").doesNotContain("\tat ");
    }

    @Test
    void theDashboardStaysUntilTheInputEnds() {
        List<String> seen = new ArrayList<>();
        System.setIn(new InputStream() {
            @Override
            public int read() throws IOException {
                String first = err.toString(UTF_8).lines().findFirst().orElseThrow();
                try (InputStream page =
                        URI.create(first.replace("Dashboard: ", "")).toURL().openStream()) {
                    seen.add(new String(page.readAllBytes(), UTF_8));
                }
                return -1;
            }

            @Override
            public int read(byte[] bytes, int from, int length) throws IOException {
                return read();
            }
        });
        int status = status(
                (arguments, engine) -> {
                    seen.addAll(arguments);
                    Bag.range(0, 1234, 2).on(engine).count();
                },
                "--dashboard",
                "a.txt");

        assertThat(status).isZero();
        assertThat(seen).hasSize(2).startsWith("a.txt").last().asString().contains("<h2>count</h2>", "1,234");
    }
}
