package dev.holdall.internal.scheduler;

import dev.holdall.engine.JobListener;
import dev.holdall.internal.metrics.JobMeter;
import dev.holdall.internal.metrics.ListenerQueue;
import dev.holdall.internal.metrics.Meter;
import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** What the jobs of one local engine share: threads, memory, persisted bags and listeners. Thread-safe. */
public final class LocalRuntime {
    /** What a busy thread needs for blocks, parsers and the records in flight. */
    private static final long HEAP_FOR_A_THREAD = 16 << 20;

    /** What a running job may hold outside the budget, such as the accumulator of a fold. */
    private static final long HEAP_FOR_A_JOB = 32 << 20;

    private final Scheduler scheduler;
    private final Memory memory;
    private final PersistedBags persisted;
    private final Path spillTo;
    private final List<ListenerQueue> listeners = new ArrayList<>();
    private final Set<LocalJob> jobs = ConcurrentHashMap.newKeySet();
    private boolean closed;

    public LocalRuntime(int maxThreads, long memoryBytes, Path spillTo, List<JobListener> listeners) {
        long heap = Runtime.getRuntime().maxMemory();
        int threads = (int) Math.min(maxThreads, Math.max(1, heap / HEAP_FOR_A_THREAD));
        int jobsAtOnce = (int) Math.min(Integer.MAX_VALUE, Math.max(threads + 1, heap / HEAP_FOR_A_JOB));
        this.scheduler = new Scheduler(threads, jobsAtOnce);
        this.memory = new Memory(memoryBytes, scheduler);
        this.persisted = new PersistedBags(memory, spillTo);
        this.spillTo = spillTo;
        for (JobListener listener : listeners) {
            this.listeners.add(new ListenerQueue(listener));
        }
    }

    public int threads() {
        return scheduler.permits();
    }

    public synchronized Job start(String action, Plan<?> plan) {
        if (closed) {
            throw new IllegalStateException("The engine is closed");
        }
        SpillSpace scratch = new SpillSpace(memory.shuffles, spillTo);
        Meter meter = listeners.isEmpty() ? Meter.NONE : JobMeter.start(action, plan, scratch, listeners);
        LocalJob job = new LocalJob(new Scope(scheduler, memory), persisted, scratch, meter, jobs::remove);
        jobs.add(job);
        return job;
    }

    public void unpersist(UUID id) {
        persisted.drop(id);
    }

    /** Fails the jobs that are still running, waits for their tasks, and frees all. */
    public void close() {
        synchronized (this) {
            closed = true;
        }
        List<LocalJob> running = List.copyOf(jobs);
        running.forEach(LocalJob::cancel);
        try {
            running.forEach(LocalJob::close);
        } finally {
            scheduler.close();
            persisted.dropAll();
        }
    }
}
