package dev.holdall.monitor;

import static dev.holdall.monitor.Markup.number;

import dev.holdall.monitor.JobLog.Sample;
import dev.holdall.monitor.Timeline.Span;
import java.time.Duration;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToLongFunction;

/** The charts of a job over time: its tasks, throughput, heap and spilled bytes. */
final class Charts {
    private final Markup html;
    private final JobLog job;
    private final Duration now;

    Charts(Markup html, JobLog job) {
        this.html = html;
        this.job = job;
        this.now = job.progress.elapsed();
    }

    void timeline() {
        SortedSet<Integer> stages = new TreeSet<>();
        html.open("div.lanes");
        for (String worker : job.timeline.workers()) {
            html.leaf("span.worker", worker.replace("holdall-worker-", "worker "), "title", worker);
            html.open("svg.lane");
            for (Span span : job.timeline.spans(worker, now)) {
                stages.add(span.stage());
                span(span);
            }
            html.close();
        }
        html.leaf("span", "").open("div.axis");
        for (int quarter = 0; quarter <= 4; quarter++) {
            html.leaf(
                    "span",
                    quarter == 0 ? "0" : Units.time(now.multipliedBy(quarter).dividedBy(4)));
        }
        html.close().close().open("ul.legend");
        stages.forEach(stage -> html.leaf("li." + PlanPicture.colour(stage), nameOf(stage)));
        html.close();
    }

    private void span(Span span) {
        Duration length = span.to().minus(span.from());
        double busy = length.isZero() ? 1 : (double) span.busy().toNanos() / (double) length.toNanos();
        String partitions = span.firstPartition() == span.lastPartition()
                ? "partition " + span.firstPartition()
                : "partitions " + span.firstPartition() + " to " + span.lastPartition();
        html.open(
                        (percentOfTime(length) > 0.5 ? "rect.wide." : "rect.") + PlanPicture.colour(span.stage()),
                        "x",
                        number(percentOfTime(span.from())) + "%",
                        "width",
                        number(Math.max(0.1, percentOfTime(length))) + "%",
                        "height",
                        "100%",
                        "rx",
                        2,
                        "fill-opacity",
                        Math.max(0.15, busy))
                .leaf("title", nameOf(span.stage()) + ", " + partitions + ": " + Units.time(span.busy()))
                .close();
    }

    /** The number of the stage's card, and its first step. */
    private String nameOf(int stage) {
        return stage == 0
                ? job.action
                : stage + " · "
                        + job.outline.stages().get(stage - 1).steps().get(0).label();
    }

    private double percentOfTime(Duration time) {
        return 100.0 * (double) time.toNanos() / (double) Math.max(1, now.toNanos());
    }

    void throughput() {
        if (job.progress.bytesToRead() > 0) {
            area("c0", "Throughput", "peak ", i -> rate(i, Sample::bytesRead), rate -> Units.bytes(rate) + "/s");
        } else {
            area(
                    "c0",
                    "Throughput",
                    "peak ",
                    i -> rate(i, Sample::recordsRead),
                    rate -> Units.count((long) rate) + " records/s");
        }
    }

    void heap() {
        area("c1", "Heap", "peak ", i -> (double) job.samples.get(i).heap(), Units::bytes);
    }

    void spill() {
        area("c2", "Spilled to disk", "", i -> (double) job.samples.get(i).spilled(), Units::bytes);
    }

    /** The rate per second over two intervals, since the job's last interval alone can be too short to measure. */
    private double rate(int index, ToLongFunction<Sample> total) {
        Sample to = job.samples.get(Math.min(Math.max(1, index), job.samples.size() - 1));
        Sample from = job.samples.get(Math.max(0, index - 2));
        long nanos = to.at().minus(from.at()).toNanos();
        return nanos == 0 ? 0 : 1e9 * (double) (total.applyAsLong(to) - total.applyAsLong(from)) / (double) nanos;
    }

    private void area(
            String colour, String title, String peakLabel, IntToDoubleFunction value, DoubleFunction<String> unit) {
        List<Sample> samples = job.samples;
        double peak = 0;
        for (int i = 0; i < samples.size(); i++) {
            peak = Math.max(peak, value.applyAsDouble(i));
        }
        double latest = value.applyAsDouble(samples.size() - 1);
        double end = (double) Math.max(1, samples.get(samples.size() - 1).at().toNanos());
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < samples.size(); i++) {
            line.append(i == 0 ? "M" : " L")
                    .append(number(100 * (double) samples.get(i).at().toNanos() / end))
                    .append(' ')
                    .append(number(98 - 92 * value.applyAsDouble(i) / Math.max(1, peak)));
        }
        html.open("header").leaf("h3", title);
        String now = job.outcome == null && latest < peak ? unit.apply(latest) + " · " : "";
        html.leaf("span", peak == 0 ? "none" : now + peakLabel + unit.apply(peak))
                .close();
        html.open("svg.chart." + colour, "viewBox", "0 0 100 100", "preserveAspectRatio", "none")
                .empty("path.area", "d", line + " V100 H0z")
                .empty("path.line", "d", line)
                .close();
    }
}
