package dev.holdall.monitor;

import dev.holdall.engine.JobEvent.Outcome;
import dev.holdall.engine.Progress;
import java.io.PrintStream;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import me.tongfei.progressbar.DefaultProgressBarRenderer;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarConsumer;
import me.tongfei.progressbar.ProgressBarStyle;
import me.tongfei.progressbar.ProgressState;
import org.jline.terminal.impl.exec.ExecTerminalProvider;
import org.jline.terminal.spi.SystemStream;
import org.jspecify.annotations.Nullable;

/** Progress as one line that is redrawn. Only a job that runs long loads this class and its libraries. */
final class TerminalBar implements ProgressBar.Display {
    private static final int STEPS = 1000;
    private static final int MAX_COLUMNS = 100;

    /** Room for the usual facts, so that the bar keeps its length as they change. */
    private static final int FACT_COLUMNS = 26;

    private static final String ERASE_TO_END = "\u001b[K";

    private final PrintStream out;
    private final me.tongfei.progressbar.ProgressBar bar;

    TerminalBar(String action, PrintStream out, int columns, ProgressBarStyle style) {
        this.out = out;
        this.bar = new ProgressBarBuilder()
                .setTaskName(action)
                .setInitialMax(STEPS)
                .setUpdateIntervalMillis(Integer.MAX_VALUE) // drawn by update
                .continuousUpdate()
                .setRenderer(new Renderer(style))
                .setConsumer(new BarLine(Math.min(MAX_COLUMNS, columns - 1)))
                .build();
    }

    /** The JDK tells only whether standard input and output are a terminal, so JLine is asked about standard error. */
    static boolean suitsStderr() {
        return !"dumb".equals(System.getenv("TERM")) && new ExecTerminalProvider().isSystemStream(SystemStream.Error);
    }

    static TerminalBar onStderr(String action) {
        int columns = new ExecTerminalProvider().systemStreamWidth(SystemStream.Error);
        String encoding = System.getProperty("stderr.encoding", System.getProperty("native.encoding"));
        boolean fancy = "UTF-8".equals(encoding)
                && Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty();
        return new TerminalBar(action, System.err, columns > 0 ? columns : 80, fancy ? rule() : ProgressBarStyle.ASCII);
    }

    /** A heavy line, cyan as far as it is done and grey from there. */
    private static ProgressBarStyle rule() {
        return ProgressBarStyle.builder()
                .leftBracket("\u001b[36m")
                .block('━')
                .fractionSymbols(" ╸")
                .delimitingSequence("\u001b[90m")
                .rightSideFractionSymbol('╺')
                .space('━')
                .rightBracket("\u001b[0m")
                .build();
    }

    @Override
    public void update(Progress progress) {
        show(progress, null);
        bar.refresh();
    }

    @Override
    public void finish(Progress progress, Outcome outcome) {
        show(progress, outcome);
        bar.close();
        out.println();
    }

    private void show(Progress progress, @Nullable Outcome outcome) {
        String facts = PlainLines.facts(progress, outcome).collect(Collectors.joining(", "));
        bar.stepTo((long) (progress.fraction() * STEPS))
                .setExtraMessage(facts + " ".repeat(Math.max(0, FACT_COLUMNS - facts.length())));
    }

    /** The library's line, without its own ratio and clock: they count steps and start with the bar, not the job. */
    private static final class Renderer extends DefaultProgressBarRenderer {
        private static final String OWN_FIGURES = "  \\(\\d+:\\d\\d:\\d\\d\\)";
        private static final int OWN_COLUMNS = "  (0:00:00)".length();

        Renderer(ProgressBarStyle style) {
            super(style, "", 1, false, null, ChronoUnit.SECONDS, false, state -> Optional.empty());
        }

        @Override
        protected String ratio(ProgressState state) {
            return "";
        }

        @Override
        public String render(ProgressState state, int columns) {
            // The library draws once by itself, perhaps before it has been told how far the job is.
            return state.getExtraMessage().isEmpty()
                    ? ""
                    : super.render(state, columns + OWN_COLUMNS).replaceFirst(OWN_FIGURES, "");
        }
    }

    private final class BarLine implements ProgressBarConsumer {
        private final int columns;

        BarLine(int columns) {
            this.columns = columns;
        }

        @Override
        public int getMaxRenderedLength() {
            return columns;
        }

        @Override
        public void accept(String line) {
            if (!line.isEmpty()) {
                out.print("\r" + line + ERASE_TO_END);
                out.flush();
            }
        }

        @Override
        public void close() {}
    }
}
