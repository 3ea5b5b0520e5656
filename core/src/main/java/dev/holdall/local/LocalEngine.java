package dev.holdall.local;

import dev.holdall.engine.Engine;
import dev.holdall.engine.Job;
import dev.holdall.engine.JobListener;
import dev.holdall.engine.Plan;
import dev.holdall.spill.Budget;
import dev.holdall.spill.Scratch;
import dev.holdall.spill.SpillFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs bags on a {@code ForkJoinPool} of its own daemon threads, and spills to disk what does not fit its memory.
 *
 * <p>Thread-safe: jobs may run side by side, and share the threads and the memory. A job that is started from inside
 * one of its functions runs on that thread. So does one whose caller finds every thread taken by other jobs.
 */
public final class LocalEngine implements Engine, AutoCloseable {
    /** What a busy thread needs for blocks, parsers and the records in flight. */
    private static final long HEAP_FOR_A_THREAD = 16 << 20;

    private final Workers workers;
    private final long taskMemory;
    private final Budget shuffleMemory;
    private final BlockCache cache;
    private final Path spillTo;
    private final List<Mailbox> mailboxes = new ArrayList<>();
    private final Set<LocalJob> jobs = ConcurrentHashMap.newKeySet();
    private boolean closed;

    private LocalEngine(Builder builder) {
        int threads =
                (int) Math.min(builder.threads, Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_FOR_A_THREAD));
        this.workers = new Workers(threads);
        // Four tenths for running tasks, each of which may fill a combiner and a sorter. Three each for the rest.
        this.taskMemory = builder.memory / 5 / threads;
        this.shuffleMemory = new Budget(builder.memory / 10 * 3);
        this.cache = new BlockCache(builder.memory / 10 * 3);
        for (JobListener listener : builder.listeners) {
            mailboxes.add(new Mailbox(listener));
        }
        if (builder.spillTo == null) {
            this.spillTo = Path.of(System.getProperty("java.io.tmpdir"));
        } else {
            this.spillTo = builder.spillTo;
            SpillFolder.sweep(spillTo);
        }
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The engine of bags that were given none. It has the default settings, and closing it does nothing. */
    public static LocalEngine shared() {
        return Shared.ENGINE;
    }

    @Override
    public synchronized Job start(String action, Plan<?> plan) {
        if (closed) {
            throw new IllegalStateException("The engine is closed");
        }
        Scratch scratch = new Scratch(shuffleMemory, spillTo);
        Meter meter = mailboxes.isEmpty() ? Meter.NONE : JobMeter.start(action, plan, scratch, mailboxes);
        LocalJob job = new LocalJob(workers, cache, scratch, taskMemory, meter, jobs::remove);
        jobs.add(job);
        return job;
    }

    @Override
    public boolean inProcess() {
        return true;
    }

    @Override
    public void unpersist(UUID id) {
        cache.drop(id);
    }

    /** Fails the jobs that are still running, waits for their tasks, and frees threads, cache and spill files. */
    @Override
    public void close() {
        if (this == Shared.ENGINE) {
            return;
        }
        synchronized (this) {
            closed = true;
        }
        List<LocalJob> running = List.copyOf(jobs);
        running.forEach(LocalJob::cancel);
        try {
            running.forEach(LocalJob::close);
        } finally {
            workers.close();
            cache.clear();
        }
    }

    @Override
    public String toString() {
        return "LocalEngine(" + workers.threads() + " threads)";
    }

    private static final class Shared {
        static final LocalEngine ENGINE = builder().build();
    }

    /** The settings of an engine. Not thread-safe. */
    public static final class Builder {
        private int threads = Runtime.getRuntime().availableProcessors();
        private long memory = Math.min(Runtime.getRuntime().maxMemory(), 1L << 50) / 5 * 2;
        private @Nullable Path spillTo;
        private final List<JobListener> listeners = new ArrayList<>();

        private Builder() {}

        /** By default, one for each core. An engine uses at most one for each 16 MiB of the heap. */
        public Builder threads(int threads) {
            if (threads < 1 || threads > Short.MAX_VALUE) {
                throw new IllegalArgumentException("threads must be from 1 to 32767, not " + threads);
            }
            this.threads = threads;
            return this;
        }

        /** The heap for tables, shuffles and {@code persist()} together. By default, two fifths of all there is. */
        public Builder memoryMiB(long mebibytes) {
            if (mebibytes < 1 || mebibytes > 1L << 30) {
                throw new IllegalArgumentException("memoryMiB must be from 1 to 2^30, not " + mebibytes);
            }
            return memoryBytes(mebibytes << 20);
        }

        /** Lets tests spill after a few records. */
        Builder memoryBytes(long bytes) {
            this.memory = bytes;
            return this;
        }

        /**
         * Where jobs make their spill folders, which only this user can read and which go when the job ends. By
         * default, {@code java.io.tmpdir}. Folders that a killed process left there are deleted.
         */
        public Builder spillTo(Path folder) {
            this.spillTo = Objects.requireNonNull(folder, "folder");
            return this;
        }

        /** Adds a listener, such as a progress bar, that hears of every job. */
        public Builder listener(JobListener listener) {
            listeners.add(Objects.requireNonNull(listener, "listener"));
            return this;
        }

        public LocalEngine build() {
            return new LocalEngine(this);
        }
    }
}
