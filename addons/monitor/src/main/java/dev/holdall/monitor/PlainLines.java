package dev.holdall.monitor;

import dev.holdall.engine.JobEvent.Outcome;
import dev.holdall.engine.Progress;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Progress for a log file, as one plain line for each period. */
final class PlainLines implements ProgressBar.Display {
    private final String action;
    private final PrintStream out;
    private final Duration period;
    private Duration next = Duration.ZERO;

    PlainLines(String action, PrintStream out, Duration period) {
        this.action = action;
        this.out = out;
        this.period = period;
    }

    @Override
    public void update(Progress progress) {
        if (progress.elapsed().compareTo(next) >= 0) {
            next = progress.elapsed().plus(period);
            print(progress, null);
        }
    }

    @Override
    public void finish(Progress progress, Outcome outcome) {
        print(progress, outcome);
    }

    private void print(Progress progress, @Nullable Outcome outcome) {
        out.println(action + ": " + Units.percent(progress.fraction())
                + facts(progress, outcome).map(fact -> ", " + fact).collect(Collectors.joining()));
    }

    /** The speed, the time and the bad records, as far as they are known. The outcome is null while the job runs. */
    static Stream<String> facts(Progress progress, @Nullable Outcome outcome) {
        String time = outcome == null
                ? Units.timeLeft(progress)
                : switch (outcome) {
                            case FINISHED -> "done in ";
                            case STOPPED -> "stopped after ";
                            case FAILED -> "failed after ";
                        }
                        + Units.time(progress.elapsed());
        String bad = progress.badRecords() == 0 ? null : Units.count(progress.badRecords(), "bad record");
        return Stream.of(Units.speed(progress), time, bad).filter(Objects::nonNull);
    }
}
