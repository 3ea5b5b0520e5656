package dev.holdall.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.engine.JobEvent.Outcome;
import dev.holdall.engine.Progress;
import dev.holdall.local.LocalEngine;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ProgressBarStyle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgressBarTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final PrintStream out = new PrintStream(printed, true, UTF_8);

    private static Progress at(int seconds, double fraction, long bytes, long bad) {
        return new Progress(Duration.ofSeconds(seconds), fraction, bytes, bytes, bad, 0, 0, 0);
    }

    @Test
    void aLogGetsAWholeLineNowAndThen() {
        PlainLines lines = new PlainLines("count", out, Duration.ofSeconds(10));
        lines.update(at(1, 0, 0, 0));
        lines.update(at(5, 0.05, 100_000_000, 0));
        lines.update(at(20, 0.2, 500_000_000, 1));
        lines.finish(at(30, 0.999, 45_000_000_000L, 1200), Outcome.FAILED);
        assertThat(printed.toString(UTF_8).lines())
                .containsExactly(
                        "count: 0%",
                        "count: 20%, 25.0 MB/s, 1 min 20 s left, 1 bad record",
                        "count: 99%, 1.5 GB/s, failed after 30.0 s, 1,200 bad records");
    }

    @Test
    void aTerminalGetsOneLineThatFits() {
        TerminalBar bar = new TerminalBar("count", out, 60, ProgressBarStyle.ASCII);
        bar.update(at(2, 0.5, 800_000_000, 0));
        bar.finish(at(4, 1, 1_600_000_000, 0), Outcome.FINISHED);

        List<String> frames =
                printed.toString(UTF_8).replace("\u001b[K", "").lines().toList();
        assertThat(frames).allMatch(frame -> frame.length() < 60).noneMatch(frame -> frame.contains(" 0%"));
        assertThat(frames).anyMatch(frame -> frame.matches("count  50% \\[=+ +] 400 MB/s, 2 s left *"));
        assertThat(frames).last().asString().matches("count 100% \\[=+] 400 MB/s, done in 4.0 s *");
        assertThat(printed.toString(UTF_8)).containsOnlyOnce("\n").endsWith("\n");
    }

    @Test
    void aNarrowTerminalIsNotOverrun() {
        TerminalBar bar = new TerminalBar("count", out, 30, ProgressBarStyle.ASCII);
        bar.finish(at(4, 1, 1_600_000_000, 123_456), Outcome.FINISHED);
        assertThat(printed.toString(UTF_8).replace("\u001b[K", "").lines()).allMatch(frame -> frame.length() < 30);
    }

    @Test
    void aJobShorterThanTheDelayPrintsNothing() throws InterruptedException {
        Heard bar = bar(Duration.ofHours(1));
        try (LocalEngine engine = LocalEngine.builder().listener(bar).build()) {
            Bag.of(1).on(engine).forEach(n -> Thread.sleep(300));
            bar.awaitEnds(1);
        }
        assertThat(printed.size()).isZero();
    }

    @Test
    void aJobInsideAJobDoesNotDisturbIt() throws InterruptedException {
        Heard bar = bar(Duration.ZERO);
        try (LocalEngine engine = LocalEngine.builder().listener(bar).build()) {
            Bag.of(1).on(engine).forEach(n -> {
                while (printed.size() == 0) {
                    Thread.sleep(10);
                }
                Bag.of(2).on(engine).count();
            });
            bar.awaitEnds(2);
        }
        assertThat(printed.toString(UTF_8).lines())
                .allMatch(line -> line.startsWith("forEach: "))
                .last()
                .asString()
                .startsWith("forEach: 100%, done in ");
    }

    private Heard bar(Duration delay) {
        return new Heard(new ProgressBar(delay, action -> new PlainLines(action, out, Duration.ZERO)));
    }

    /** Closes nothing, so it ends only if all threads are daemons. */
    public static final class Program {
        private Program() {}

        public static void main(String[] args) throws Exception {
            Dashboard dashboard = Dashboard.start();
            LocalEngine engine = LocalEngine.builder()
                    .listener(dashboard)
                    .listener(ProgressBar.onStderr())
                    .build();
            Bag.of(1).on(engine).forEach(n -> {
                while (Files.size(Path.of(args[0])) == 0) {
                    Thread.sleep(20);
                }
            });
            while (!Files.readString(Path.of(args[0])).contains("done in")) {
                Thread.sleep(20);
            }
            dashboard.address().toURL().openStream().close();
        }
    }

    @Test
    void aProgramWritesPlainLinesToARedirectedStderrAndEnds(@TempDir Path folder) throws Exception {
        Path stderr = folder.resolve("stderr");
        Path stdout = folder.resolve("stdout");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Program.class.getName(),
                        stderr.toString())
                .redirectError(stderr.toFile())
                .redirectOutput(stdout.toFile());
        // The JVM would announce them on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process program = builder.start();
        try {
            assertThat(program.waitFor(60, TimeUnit.SECONDS)).isTrue();
        } finally {
            program.destroyForcibly();
        }
        assertThat(program.exitValue()).isZero();
        assertThat(stdout).isEmptyFile();
        assertThat(Files.readString(stderr))
                .matches("(forEach: \\d+%[ -~]*\\R)+")
                .contains("100%, done in");
    }
}
