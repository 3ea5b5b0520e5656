package dev.holdall.monitor;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.JobEvent;
import dev.holdall.engine.JobEvent.Outcome;
import dev.holdall.engine.JobView;
import dev.holdall.engine.Outline;
import dev.holdall.engine.Position;
import dev.holdall.engine.Progress;
import dev.holdall.internal.messages.Excerpt;
import java.io.File;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the dashboard keeps of one job. Every part is bounded, and none refers to the job's plan or its data. */
final class JobLog {
    static final int MAX_BAD_RECORDS = 20;
    static final int MAX_SAMPLES = 300;
    private static final int MAX_CHARACTERS = 2000;

    record Sample(Duration at, long bytesRead, long recordsRead, long heap, long spilled) {}

    record SkippedLine(String file, long line, String reason) {}

    /** @param where the file and line, or empty */
    record Failure(String where, String message) {}

    final int number;
    final String action;
    final ZonedDateTime started;
    final Timeline timeline = new Timeline();
    final List<Sample> samples = new ArrayList<>();
    final List<SkippedLine> badRecords = new ArrayList<>();
    Progress progress;
    Outline outline;

    /** Null while the job runs. */
    @Nullable
    Outcome outcome;

    @Nullable
    Failure failure;

    private long ticks;
    private long ticksPerSample = 1;

    JobLog(int number, JobView job) {
        this.number = number;
        this.action = job.action();
        this.progress = job.progress();
        this.outline = job.outline();
        this.started = ZonedDateTime.now(ZoneId.systemDefault()).minus(progress.elapsed());
        samples.add(new Sample(Duration.ZERO, 0, 0, heap(), 0));
    }

    void add(JobEvent event) {
        if (event instanceof JobEvent.TaskStarted task) {
            timeline.start(
                    task.worker(),
                    task.job().outlineStage(task.stage(), task.partition()),
                    task.partition(),
                    task.at());
        } else if (event instanceof JobEvent.TaskEnded task) {
            timeline.end(task.worker(), task.at());
        } else if (event instanceof JobEvent.RecordSkipped bad) {
            Position at = bad.position();
            badRecords.add(
                    new SkippedLine(relative(Excerpt.withoutCredentials(at.file())), at.line(), shorten(bad.reason())));
            badRecords.sort(Comparator.comparing(SkippedLine::file).thenComparingLong(SkippedLine::line));
            badRecords
                    .subList(Math.min(MAX_BAD_RECORDS, badRecords.size()), badRecords.size())
                    .clear();
        } else if (event instanceof JobEvent.JobEnded ended) {
            outcome = ended.outcome();
            failure = ended.failure() == null ? null : describe(ended.failure());
            refresh(ended.job());
            sample();
        }
    }

    private static Failure describe(Throwable thrown) {
        if (!(thrown instanceof HoldallException known)) {
            return new Failure("", Excerpt.ofReason(thrown.toString()));
        }
        String where = known.position() == null ? "" : known.position().toString();
        String message = String.valueOf(known.getMessage());
        return new Failure(
                relative(where),
                shorten(message.startsWith(where + ": ") ? message.substring(where.length() + 2) : message));
    }

    /** The path relative to the working folder, if the file is below that. */
    private static String relative(String file) {
        String here = System.getProperty("user.dir") + File.separator;
        return file.startsWith(here) ? file.substring(here.length()) : file;
    }

    private static String shorten(String text) {
        return Lettering.clip(text, MAX_CHARACTERS);
    }

    void refresh(JobView job) {
        progress = job.progress();
        outline = job.outline();
    }

    /** Samples the running job. When there are too many samples, it drops every other one and halves the rate. */
    void tick(JobView job) {
        if (++ticks % ticksPerSample != 0) {
            return;
        }
        refresh(job);
        sample();
        if (samples.size() >= MAX_SAMPLES) {
            for (int i = samples.size() - 2; i > 0; i -= 2) {
                samples.remove(i);
            }
            ticksPerSample *= 2;
        }
    }

    private void sample() {
        samples.add(
                new Sample(progress.elapsed(), progress.bytesRead(), recordsRead(), heap(), progress.spilledBytes()));
    }

    /** The records that all sources have read, including bad ones. */
    long recordsRead() {
        return outline.stages().stream()
                .filter(stage -> stage.inputs().isEmpty())
                .mapToLong(stage -> stage.steps().get(0).in())
                .sum();
    }

    List<Outline.Step> lastSteps() {
        return outline.stages().get(outline.stages().size() - 1).steps();
    }

    private static long heap() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
