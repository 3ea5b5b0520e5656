package dev.holdall.monitor;

import dev.holdall.engine.Outline;
import dev.holdall.engine.Outline.Step;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the time that a job's threads have worked is divided among its steps and its action. */
final class TimeShares {
    /** Less work than this gives too few samples to show shares. */
    private static final Duration MIN_TOTAL = Duration.ofMillis(100);

    private final Duration total;
    private final @Nullable Step slowest;

    TimeShares(Outline outline) {
        List<Step> steps = outline.stages().stream()
                .flatMap(stage -> stage.steps().stream())
                .toList();
        this.total = steps.stream().map(Step::time).reduce(outline.actionTime(), Duration::plus);
        this.slowest = steps.stream()
                .max(Comparator.comparing(Step::time))
                .filter(step -> areKnown() && step.time().compareTo(outline.actionTime()) >= 0)
                .orElse(null);
    }

    boolean areKnown() {
        return total.compareTo(MIN_TOTAL) >= 0;
    }

    /** Null if the action takes longer than any step, or the shares are not known. */
    @Nullable
    Step slowest() {
        return slowest;
    }

    double share(Duration time) {
        return areKnown() ? (double) time.toNanos() / (double) total.toNanos() : 0;
    }

    String percent(Duration time) {
        return share(time) < 0.005 ? "<1%" : Math.round(100 * share(time)) + "%";
    }
}
