package dev.holdall.monitor;

import dev.holdall.engine.JobEvent;
import dev.holdall.engine.JobView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The jobs that are running, and the latest of those that have ended. Its lock guards their logs too. */
final class History {
    static final int MAX_ENDED = 50;

    /**
     * @param kept the running jobs and then the ended ones, each group newest first
     * @param started the number of jobs so far, which is also the newest job's number
     */
    record Jobs(List<JobLog> kept, int started) {}

    private final Map<JobView, JobLog> running = new HashMap<>();
    private final Deque<JobLog> ended = new ArrayDeque<>();
    private final Ticker ticker = new Ticker("holdall-dashboard-sampler", this, this::tick);
    private int jobs;
    private boolean closed;

    synchronized void add(JobEvent event) {
        if (event instanceof JobEvent.JobStarted && !closed) {
            running.put(event.job(), new JobLog(++jobs, event.job()));
            ticker.start();
        }
        JobLog log = running.get(event.job());
        if (log == null) {
            return;
        }
        if (event instanceof JobEvent.JobEnded) {
            running.remove(event.job());
            ended.add(log);
            if (ended.size() > MAX_ENDED) {
                ended.remove();
            }
        }
        log.add(event);
    }

    private boolean tick() {
        running.forEach((job, log) -> log.tick(job));
        return !running.isEmpty() && !closed;
    }

    /** Renders the current state of the jobs with {@code page}. */
    synchronized String show(Function<Jobs, String> page) {
        running.forEach((job, log) -> log.refresh(job));
        List<JobLog> logs = new ArrayList<>(ended);
        logs.addAll(running.values());
        logs.sort(Comparator.<JobLog, Boolean>comparing(log -> log.outcome != null)
                .thenComparingInt(log -> -log.number));
        return page.apply(new Jobs(logs, jobs));
    }

    /** Ignores jobs that start from now on. */
    synchronized void close() {
        closed = true;
    }
}
