package dev.holdall.internal.metrics;

import dev.holdall.engine.JobEvent;
import dev.holdall.engine.JobEvent.Outcome;
import dev.holdall.engine.JobView;
import dev.holdall.engine.Outline;
import dev.holdall.engine.Progress;
import dev.holdall.internal.metrics.WorkEstimator.Work;
import dev.holdall.internal.plan.Outliner;
import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Skipped;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The meter of a job that has listeners, and their view of it. The job's threads only count and post events. All sums
 * and estimates are made by whoever asks, under this object's lock, which the job never takes.
 */
public final class JobMeter implements Meter, JobView {
    private static final int MAX_SKIPPED_EVENTS = 100;
    private static final long FLUSH_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final double ALL_BUT_DONE = 0.99;

    final PlanCounters counters = new PlanCounters();
    private final long start = System.nanoTime();
    private final String action;
    private final Plan<?> shown;
    private final SpillSpace scratch;
    private final List<ListenerQueue> listeners;
    private final List<Plan<?>> expected = new CopyOnWriteArrayList<>();
    private final List<StageMeter> stages = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Object posting = new Object();
    private volatile JobEvent.@Nullable JobEnded ended;
    private volatile @Nullable Attribution attribution;
    private Sampler.@Nullable Watch caller;
    private double fraction;

    private JobMeter(String action, Plan<?> shown, SpillSpace scratch, List<ListenerQueue> listeners) {
        this.action = action;
        this.shown = shown;
        this.scratch = scratch;
        this.listeners = listeners;
    }

    public static Meter start(String action, Plan<?> shown, SpillSpace scratch, List<ListenerQueue> listeners) {
        JobMeter meter = new JobMeter(action, shown, scratch, listeners);
        meter.post(at -> new JobEvent.JobStarted(meter, at));
        if (action.equals("forEach")) {
            // The one action that runs a user's function on the caller's thread, and has ended when it returns.
            meter.caller = Sampler.watch(
                    (stack, nanos) -> meter.counters.addTime(null, stack.get().isWorking() ? nanos : 0));
        }
        return meter;
    }

    /** Posts under one lock, so that the times of events never decrease, and no event follows the job's end. */
    void post(Function<Duration, JobEvent> make) {
        synchronized (posting) {
            if (ended == null) {
                JobEvent event = make.apply(elapsed());
                if (event instanceof JobEvent.JobEnded last) {
                    ended = last;
                }
                listeners.forEach(listener -> listener.post(event));
            }
        }
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    @Override
    public void expect(Plan<?> plan) {
        expected.add(plan);
    }

    @Override
    public void resolving(Plan<?> deferred) {
        counters.of(deferred).begun = true;
    }

    @Override
    public void resolved(Plan<?> deferred, Plan<?> plan) {
        counters.of(deferred).resolved = plan;
    }

    @Override
    public OfStage stage(Plan<?> plan) {
        StageMeter stage = new StageMeter(this, stages.size() + 1, plan, counters.hasUnsizedSource(shown));
        stages.add(stage);
        counters.of(plan).begun = true;
        expected.removeIf(other -> other == plan);
        stage.start();
        return stage;
    }

    @Override
    public void skipped(Plan<?> read, Skipped record) {
        counters.of(read).bad.incrementAndGet();
        if (counters.bad.incrementAndGet() <= MAX_SKIPPED_EVENTS) {
            post(at -> new JobEvent.RecordSkipped(this, at, record.position(), record.reason()));
        }
    }

    @Override
    public void failed(Throwable thrown) {
        failure.compareAndSet(null, thrown);
    }

    @Override
    public void end() {
        if (caller != null) {
            caller.stop();
        }
        stages.forEach(StageMeter::abandon);
        Throwable thrown = failure.get();
        boolean stopped = !expected.isEmpty()
                || (!stages.isEmpty() && stages.get(stages.size() - 1).wasAbandoned());
        Outcome outcome = thrown != null ? Outcome.FAILED : stopped ? Outcome.STOPPED : Outcome.FINISHED;
        post(at -> new JobEvent.JobEnded(this, at, outcome, thrown));
        long deadline = System.nanoTime() + FLUSH_TIMEOUT_NANOS;
        listeners.forEach(ListenerQueue::hurry);
        listeners.forEach(listener -> listener.flush(deadline));
    }

    @Override
    public String action() {
        return action;
    }

    @Override
    public Outline outline() {
        IdentityHashMap<@Nullable Plan<?>, Long> times = new IdentityHashMap<>();
        counters.times()
                .forEach((node, nanos) ->
                        times.merge(node == null ? null : attribution().ownerOf(node), nanos, Long::sum));
        return new Outline(
                Outliner.stages(shown, counters::count, node -> times.getOrDefault(node, 0L)),
                Duration.ofNanos(times.getOrDefault(null, 0L)));
    }

    @Override
    public int outlineStage(int stage, int partition) {
        int found = 0;
        for (Plan<?> node : counters.nodesOf(stages.get(stage - 1).plan, partition)) {
            if (found == 0
                    || (node instanceof Plan.Cache && counters.of(node).hits.get() > 0)) {
                found = attribution().stageOf(node);
            }
        }
        return found;
    }

    /** Where the records of a node are counted. Only a pass runs copies of the nodes that it shows. */
    Tally tallyOf(Plan<?> node) {
        return counters.of(action.equals("pass") ? attribution().originalOf(node) : node).tally;
    }

    Attribution attribution() {
        Attribution known = attribution;
        if (known == null) {
            known = new Attribution(shown);
            attribution = known;
        }
        return known;
    }

    /**
     * The estimate of the remaining work changes as deferred plans resolve, so done over total could fall. Instead each
     * call advances the fraction by the share of the remaining work that has been done since the last call.
     */
    @Override
    public synchronized Progress progress() {
        JobEvent.JobEnded end = ended;
        // Read before the stages, so that a plan that moves from this list to that one may count twice, but is never
        // missed.
        List<Plan<?>> plans = List.copyOf(expected);
        WorkEstimator estimator = new WorkEstimator(counters, Work.NONE);
        Work latest = Work.NONE;
        double gained = 0;
        double left = 0;
        long bytesRead = 0;
        long bytesLeft = 0;
        for (StageMeter stage : stages) {
            StageMeter.Done done = stage.done();
            long read = done.bytes();
            if (stage.early && read == 0) {
                continue;
            }
            latest = estimator.pass(stage.plan);
            double share = latest.bytes() > 0 && read > 0
                    ? (double) read / (double) latest.bytes()
                    : done.partitions() / Math.max(1, stage.plan.partitions());
            double before = stage.reported;
            stage.reported = Math.max(before, Math.min(1, share));
            gained += latest.effort() * (stage.reported - before);
            left += stage.isOpen() || end != null ? latest.effort() * (1 - stage.reported) : 0;
            bytesRead += read;
            bytesLeft += stage.isOpen() || end != null ? Math.max(0, latest.bytes() - read) : 0;
        }
        estimator = new WorkEstimator(counters, latest);
        for (Plan<?> plan : plans) {
            Work coming = estimator.before(plan).plus(estimator.pass(plan));
            left += coming.effort();
            bytesLeft += coming.bytes();
        }
        if (end != null && end.outcome() == Outcome.FINISHED) {
            fraction = 1;
            bytesLeft = 0;
        } else if (gained > 0) {
            fraction = Math.min(ALL_BUT_DONE, fraction + (1 - fraction) * gained / (gained + left));
        }
        return new Progress(
                end == null ? elapsed() : end.at(),
                fraction,
                bytesRead,
                bytesRead + bytesLeft,
                counters.bad.get(),
                scratch.spilledBytes(),
                counters.hits.get(),
                counters.misses.get());
    }

    @Override
    public String toString() {
        return action;
    }
}
