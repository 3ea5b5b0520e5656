package dev.holdall.internal.metrics;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * The records that one node has given in a job. Cursors count for themselves, so this only adds them up when they close
 * or someone asks. Of several readings of a partition, as in a sort, the longest counts. Thread-safe.
 */
final class Tally {
    private final long[] longest;
    private final Set<Reading> open = new HashSet<>();
    private long total;

    Tally(int partitions) {
        this.longest = new long[partitions];
    }

    synchronized Reading read(int partition) {
        Reading reading = new Reading(partition);
        open.add(reading);
        return reading;
    }

    synchronized long records() {
        for (Reading reading : open) {
            reach(reading.partition, reading.records());
        }
        return total;
    }

    private void reach(int partition, long records) {
        total += Math.max(0, records - longest[partition]);
        longest[partition] = Math.max(longest[partition], records);
    }

    /** One pass over a partition, by one cursor or by one for each chunk. Its own lock keeps partitions apart. */
    final class Reading {
        private final int partition;
        private final List<LongSupplier> cursors = new ArrayList<>();
        private long closed;

        private Reading(int partition) {
            this.partition = partition;
        }

        /** Returns what to call when the cursor has closed. */
        synchronized Runnable add(LongSupplier cursor) {
            cursors.add(cursor);
            return () -> close(cursor);
        }

        private synchronized void close(LongSupplier cursor) {
            cursors.remove(cursor);
            closed += cursor.getAsLong();
        }

        void end() {
            synchronized (Tally.this) {
                open.remove(this);
                reach(partition, records());
            }
        }

        private synchronized long records() {
            long records = closed;
            for (LongSupplier cursor : cursors) {
                records += cursor.getAsLong();
            }
            return records;
        }
    }
}
