package dev.holdall.monitor;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What each worker did and when, in bounded memory: as tasks pile up, neighbours are joined into one span. */
final class Timeline {
    static final int MAX_SPANS = 256;
    private static final int MAX_WORKERS = 256;

    /**
     * @param stage of the job's outline, or 0 for the action's own work
     * @param busy less than its length if it was joined from tasks with gaps between them
     */
    record Span(int stage, int firstPartition, int lastPartition, Duration from, Duration to, Duration busy) {
        Span join(Span next) {
            return new Span(stage, firstPartition, next.lastPartition, from, next.to, busy.plus(next.busy));
        }
    }

    private record RunningTask(int stage, int partition, Duration from) {
        Span until(Duration to) {
            return new Span(stage, partition, partition, from, to, to.minus(from));
        }
    }

    private static final class Lane {
        List<Span> spans = new ArrayList<>();

        @Nullable
        RunningTask running;
    }

    // Shorter names first, so that worker 10 follows worker 9.
    private final Map<String, Lane> lanes =
            new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    void start(String worker, int stage, int partition, Duration at) {
        if (lanes.size() < MAX_WORKERS || lanes.containsKey(worker)) {
            end(worker, at);
            lanes.computeIfAbsent(worker, unused -> new Lane()).running = new RunningTask(stage, partition, at);
        }
    }

    void end(String worker, Duration at) {
        Lane lane = lanes.get(worker);
        if (lane == null || lane.running == null) {
            return;
        }
        lane.spans.add(lane.running.until(at));
        lane.running = null;
        // Each round doubles the length up to which spans are joined, so that old and new ones have the same
        // resolution.
        for (int parts = MAX_SPANS / 2; lane.spans.size() > MAX_SPANS; parts /= 2) {
            lane.spans = joined(lane.spans, at.dividedBy(Math.max(1, parts)), parts < MAX_SPANS / 8);
        }
    }

    private static List<Span> joined(List<Span> spans, Duration longest, boolean acrossStages) {
        List<Span> joined = new ArrayList<>();
        for (Span span : spans) {
            Span last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last != null
                    && (acrossStages || last.stage == span.stage)
                    && span.to.minus(last.from).compareTo(longest) <= 0) {
                joined.set(joined.size() - 1, last.join(span));
            } else {
                joined.add(span);
            }
        }
        return joined;
    }

    List<String> workers() {
        return List.copyOf(lanes.keySet());
    }

    /** With the running task, if there is one, up to {@code now}. */
    List<Span> spans(String worker, Duration now) {
        Lane lane = lanes.getOrDefault(worker, new Lane());
        List<Span> spans = new ArrayList<>(lane.spans);
        if (lane.running != null && lane.running.from.compareTo(now) < 0) {
            spans.add(lane.running.until(now));
        }
        return spans;
    }
}
