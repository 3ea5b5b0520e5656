package dev.holdall.internal.plan;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.BadRecordSink;
import dev.holdall.spi.RecordCounts;
import dev.holdall.spi.Skipped;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * One job's account of bad records. It hands each to its sink once, though a sort or a retry reads a partition
 * twice. Thread-safe.
 */
public final class SkipLedger {
    /** Set while a thread runs the jobs of {@linkplain #asOneAction one action}. */
    private static final ThreadLocal<Handed> ACTION = new ThreadLocal<>();

    private final Handed handed = Objects.requireNonNullElseGet(ACTION.get(), Handed::new);

    /** By {@link BadRecordSink#origin}. */
    private final IdentityHashMap<Object, Account> accounts = new IdentityHashMap<>();

    private long total;

    /**
     * Runs an action that takes several jobs, such as a write that first finds a schema or that starts again. Each job
     * counts its own bad records, but none hands on one that an earlier job has.
     */
    public static <R> R asOneAction(Supplier<R> jobs) {
        if (ACTION.get() != null) {
            return jobs.get();
        }
        ACTION.set(new Handed());
        try {
            return jobs.get();
        } finally {
            ACTION.remove();
        }
    }

    /**
     * Enters a bad record, and returns whether it is new.
     *
     * @param ordinal how many records this reading of the partition skipped before it
     */
    public synchronized boolean add(BadRecordSink sink, int partition, long ordinal, Skipped record) {
        Account account = accounts.computeIfAbsent(sink.origin(), unused -> new Account(sink, partition, record));
        // Later partitions do not count, as a job that stops early may only have read them ahead.
        sink.checkSkipped(account.before(partition) + ordinal + 1, record);
        if (ordinal < account.seen.getOrDefault(partition, 0L)) {
            return false;
        }
        // First, so that a retry of a task whose handler has failed offers the record again.
        try {
            handed.offer(sink, partition, ordinal, record);
        } catch (RuntimeException e) {
            throw new HoldallException(record.position(), "the handler of bad records failed: " + e, e);
        }
        account.enter(partition, ordinal + 1);
        if (partition < account.firstPartition) {
            account.firstPartition = partition;
            account.first = record;
        }
        account.count++;
        total++;
        return true;
    }

    /** Enters the end of a partition, after all of its bad records. */
    public synchronized void endPartition(BadRecordSink sink, int partition, RecordCounts counts) {
        Account account = accounts.get(sink.origin());
        sink.afterPartition(partition, counts, account == null ? null : account.first);
    }

    public synchronized long total() {
        return total;
    }

    /** Tells each sink its total since the last call. Call it at the end of the job. */
    public synchronized void settle() {
        accounts.values().forEach(account -> {
            long count = account.count;
            account.count = 0;
            if (count > 0) {
                account.sink.afterSkipping(count, account.first);
            }
        });
    }

    /** How many of each partition's bad records their origin has been given. */
    private static final class Handed {
        private final Map<Object, Map<Integer, Long>> counts = Collections.synchronizedMap(new IdentityHashMap<>());

        /** Does not hold the map's lock while it calls the handler, which may run a job of its own. */
        void offer(BadRecordSink sink, int partition, long ordinal, Skipped record) {
            Map<Integer, Long> own = counts.computeIfAbsent(sink.origin(), unused -> new ConcurrentHashMap<>());
            if (ordinal >= own.getOrDefault(partition, 0L)) {
                sink.onSkipped(record);
                own.put(partition, ordinal + 1);
            }
        }
    }

    private static final class Account {
        final BadRecordSink sink;
        final NavigableMap<Integer, Long> seen = new TreeMap<>();
        long seenInAll;
        int firstPartition;
        Skipped first;
        long count;

        Account(BadRecordSink sink, int firstPartition, Skipped first) {
            this.sink = sink;
            this.firstPartition = firstPartition;
            this.first = first;
        }

        void enter(int partition, long records) {
            seenInAll += records - seen.getOrDefault(partition, 0L);
            seen.put(partition, records);
        }

        /** By subtraction, since partitions are read in about their order and few later ones have begun. */
        long before(int partition) {
            long before = seenInAll;
            for (long records : seen.tailMap(partition).values()) {
                before -= records;
            }
            return before;
        }
    }
}
