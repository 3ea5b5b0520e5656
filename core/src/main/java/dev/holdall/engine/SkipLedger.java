package dev.holdall.engine;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * One job's account of bad records. It hands each to its source once, though a sort or a retry reads a partition
 * twice. For writers of engines. Thread-safe.
 */
public final class SkipLedger {
    private final IdentityHashMap<Source<?>, Account> accounts = new IdentityHashMap<>();
    private long total;

    /**
     * Enters a bad record, and returns whether it is new.
     *
     * @param ordinal how many records this reading of the partition skipped before it
     */
    public synchronized boolean add(Source<?> source, int partition, long ordinal, Skipped record) {
        Account account = accounts.computeIfAbsent(source, unused -> new Account(partition, record));
        if (ordinal < account.seen.getOrDefault(partition, 0L)) {
            return false;
        }
        // First, so that a retry of a task whose handler has failed offers the record again.
        try {
            source.onSkipped(record);
        } catch (RuntimeException e) {
            throw new HoldallException(record.position(), "the handler of bad records failed: " + e, e);
        }
        account.seen.put(partition, ordinal + 1);
        if (partition < account.firstPartition) {
            account.firstPartition = partition;
            account.first = record;
        }
        account.count++;
        total++;
        return true;
    }

    public synchronized long total() {
        return total;
    }

    /** Tells each source its total since the last call. Call it at the end of the job. */
    public synchronized void settle() {
        accounts.forEach((source, account) -> {
            long count = account.count;
            account.count = 0;
            if (count > 0) {
                source.afterSkipping(count, account.first);
            }
        });
    }

    private static final class Account {
        final Map<Integer, Long> seen = new HashMap<>();
        int firstPartition;
        Skipped first;
        long count;

        Account(int firstPartition, Skipped first) {
            this.firstPartition = firstPartition;
            this.first = first;
        }
    }
}
