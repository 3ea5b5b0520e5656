package dev.holdall.internal.metrics;

import dev.holdall.engine.JobEvent;
import dev.holdall.internal.plan.Outliner;
import dev.holdall.spi.Bundle;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Meters one pass over a plan's partitions, whether they run side by side or as a stream. Thread-safe. */
final class StageMeter implements Meter.OfStage {
    /** How far a pass is, in bytes of its sources and in partitions. */
    record Done(long bytes, double partitions) {}

    final Plan<?> plan;
    final int number;

    /**
     * Whether it began before the job knew its size. Such a pass counts as no progress if it reads no bytes, as when it
     * only looks at headers.
     */
    final boolean early;

    private final JobMeter job;
    private final AtomicBoolean open = new AtomicBoolean(true);
    private volatile boolean abandoned;
    private volatile @Nullable Cursor<?> results;

    // Guarded by this.
    private final Set<PartitionMeter> running = new HashSet<>();
    private long bytesOfEnded;
    private double partitionsEnded;
    private long mostBytes;

    /** The fraction that has gone into the job's progress. Guarded by the job meter's lock. */
    double reported;

    StageMeter(JobMeter job, int number, Plan<?> plan, boolean early) {
        this.job = job;
        this.number = number;
        this.plan = plan;
        this.early = early;
    }

    void start() {
        // The sides of a join may be sent in one pass.
        List<Plan<?>> lasts = plan instanceof Plan.Concat && plan.inputs().size() == 2 ? plan.inputs() : List.of(plan);
        String name = lasts.stream().map(StageMeter::nameOf).distinct().collect(Collectors.joining(", "));
        job.post(at -> new JobEvent.StageStarted(job, at, number, name, plan.partitions()));
    }

    private static String nameOf(Plan<?> last) {
        Plan<?> first = last;
        while (Outliner.isFused(first)) {
            first = first.inputs().get(0);
        }
        String from = first instanceof Plan.Exchange ? "shuffle" : first.name();
        return from.equals(last.name()) ? from : from + " -> " + last.name();
    }

    @Override
    public Meter.OfPartition open(int partition) {
        PartitionMeter meter = new PartitionMeter(job, this, partition);
        synchronized (this) {
            running.add(meter);
        }
        meter.enter(false);
        return meter;
    }

    synchronized void ended(PartitionMeter partition) {
        if (running.remove(partition)) {
            bytesOfEnded += partition.bytesDone();
            partitionsEnded += partition.done();
        }
    }

    @Override
    public void streams(Cursor<?> results) {
        this.results = results;
    }

    @Override
    public void abandon() {
        abandoned |= isOpen();
        close();
    }

    @Override
    public void close() {
        if (open.getAndSet(false)) {
            results = null;
            job.post(at -> new JobEvent.StageEnded(job, at, number));
        }
    }

    boolean isOpen() {
        return open.get();
    }

    boolean wasAbandoned() {
        return abandoned;
    }

    /** The bytes never fall. */
    synchronized Done done() {
        long bytes = bytesOfEnded;
        double partitions = partitionsEnded;
        for (PartitionMeter partition : running) {
            bytes += partition.bytesDone();
            partitions += partition.done();
        }
        double taken = shareTaken();
        mostBytes = Math.max(mostBytes, Math.round(taken * (double) bytes));
        return new Done(mostBytes, taken * partitions);
    }

    /** A stream is computed ahead of its consumer, who may be the slow one. */
    private double shareTaken() {
        Cursor<?> stream = results;
        if (stream == null || stream.current() instanceof Bundle) {
            return 1;
        }
        // A result for each partition, as of a fold, waits only for those before it.
        long waiting = job.counters.count(plan).records() - stream.count() - plan.partitions();
        return waiting <= 0 ? 1 : (double) stream.count() / (double) (stream.count() + waiting);
    }
}
