package dev.holdall.monitor;

import dev.holdall.engine.JobEvent;
import dev.holdall.engine.JobEvent.JobEnded;
import dev.holdall.engine.JobEvent.JobStarted;
import dev.holdall.engine.JobListener;
import dev.holdall.engine.JobView;
import dev.holdall.engine.Progress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows a job's percent, speed and time left, once it has run for three seconds. Shorter jobs print nothing.
 *
 * <p>On a terminal it is one line that is redrawn. Anywhere else it is a plain line every ten seconds and one at the
 * end, with no control codes. If several jobs run at once, the oldest is shown. Thread-safe.
 */
public final class ProgressBar implements JobListener {
    /** One job on the screen. */
    interface Display {
        void update(Progress progress);

        void finish(Progress progress, JobEvent.Outcome outcome);
    }

    private final Duration delay;
    private final Function<String, Display> displays;
    private final Set<JobView> running = new LinkedHashSet<>();
    private final Ticker ticker = new Ticker("holdall-progress", this, this::tick);

    /** Shows the oldest running job, once its delay has passed. */
    private @Nullable Display display;

    ProgressBar(Duration delay, Function<String, Display> displays) {
        this.delay = delay;
        this.displays = displays;
    }

    /** A listener for {@code LocalEngine.builder().listener(...)} that writes to standard error. */
    public static ProgressBar onStderr() {
        return new ProgressBar(
                Duration.ofSeconds(3),
                action -> TerminalBar.suitsStderr()
                        ? TerminalBar.onStderr(action)
                        : new PlainLines(action, System.err, Duration.ofSeconds(10)));
    }

    @Override
    public synchronized void onEvent(JobEvent event) {
        if (event instanceof JobStarted) {
            running.add(event.job());
            ticker.start();
        } else if (event instanceof JobEnded ended) {
            Display shown = display != null && running.iterator().next().equals(ended.job()) ? display : null;
            running.remove(ended.job());
            if (shown != null) {
                display = null;
                shown.finish(ended.job().progress(), ended.outcome());
            }
        }
    }

    private boolean tick() {
        if (running.isEmpty()) {
            return false;
        }
        JobView job = running.iterator().next();
        Progress progress = job.progress();
        if (progress.elapsed().compareTo(delay) >= 0) {
            if (display == null) {
                display = displays.apply(job.action());
            }
            display.update(progress);
        }
        return true;
    }
}
