package dev.holdall.spark;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.jspecify.annotations.Nullable;

/** Follows the Spark jobs that work for one inbox, and their tasks. Events arrive a little late. Thread-safe. */
final class Activity extends SparkListener {
    /** A task on a machine that hangs never ends, and Spark drops events under load. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(15);

    private final SparkContext context;
    private final Set<Integer> jobs = new HashSet<>();
    private final Map<Integer, BitSet> doneByStage = new HashMap<>();
    private final Set<Long> running = new HashSet<>();
    private String inbox = "";
    private int unended;

    Activity(SparkContext context) {
        this.context = context;
    }

    synchronized void follow(long inboxId) {
        inbox = Long.toString(inboxId);
        context.addSparkListener(this);
    }

    synchronized void expectJob() {
        unended++;
    }

    @Override
    public synchronized void onJobStart(SparkListenerJobStart event) {
        if (isOurs(event.properties())) {
            jobs.add(event.jobId());
        }
    }

    @Override
    public synchronized void onJobEnd(SparkListenerJobEnd event) {
        if (jobs.contains(event.jobId())) {
            unended--;
            notifyAll();
        }
    }

    @Override
    public synchronized void onStageSubmitted(SparkListenerStageSubmitted event) {
        if (isOurs(event.properties())) {
            doneByStage.putIfAbsent(event.stageInfo().stageId(), new BitSet());
        }
    }

    @Override
    public synchronized void onTaskStart(SparkListenerTaskStart event) {
        if (doneByStage.containsKey(event.stageId())) {
            running.add(event.taskInfo().taskId());
        }
    }

    @Override
    public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
        BitSet done = doneByStage.get(event.stageId());
        if (done != null) {
            running.remove(event.taskInfo().taskId());
            if (event.taskInfo().successful()) {
                done.set(event.taskInfo().partitionId());
            }
            notifyAll();
        }
    }

    private boolean isOurs(@Nullable Properties properties) {
        return properties != null && inbox.equals(properties.getProperty(Outbox.INBOX));
    }

    synchronized boolean isRunning(long task) {
        return running.contains(task);
    }

    synchronized boolean allSucceededBefore(int stage, int partition) {
        return doneByStage.getOrDefault(stage, new BitSet()).nextClearBit(0) >= partition;
    }

    /** Whether the context runs no jobs but these. */
    synchronized boolean isAlone() {
        for (int job : context.statusTracker().getActiveJobIds()) {
            if (!jobs.contains(job)) {
                return false;
            }
        }
        return true;
    }

    /** Waits until no task is left, even if interrupted: the caller may be about to delete what they write. */
    void end() {
        boolean interrupted = Thread.interrupted();
        long since = System.nanoTime();
        synchronized (this) {
            while ((unended > 0 || !running.isEmpty())
                    && !context.isStopped()
                    && System.nanoTime() - since < PATIENCE_NANOS) {
                try {
                    wait(100);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        context.removeSparkListener(this);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
