package dev.holdall.spi.format;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.RecordCounts;
import dev.holdall.spi.Skipped;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Enforces a reader's limits on bad records. The counts are kept from job to job, since the files do not change, and a
 * later job may take some partitions from a cache. Thread-safe.
 */
final class BadRecordLimits implements Serializable {
    private final ReadOptions options;
    private final int partitions;
    private final BitSet counted = new BitSet();
    private long kept;
    private long skipped;
    private @Nullable Skipped first;

    /**
     * The partition that was counted last. If the limits fail it, no cache has it, so each later job fails there too.
     */
    private int closing;

    BadRecordLimits(ReadOptions options, int partitions) {
        this.options = options;
        this.partitions = partitions;
    }

    void check(long count, Skipped record) {
        if (count > options.maxBadRecords) {
            throw new HoldallException(record.position(), record.reason() + ". " + overMaxBadRecords(), null);
        }
    }

    /** Adds a partition's counts, and checks the totals once all partitions have been counted. */
    synchronized void count(int partition, RecordCounts counts, @Nullable Skipped earliest) {
        first = earliest == null ? first : earliest;
        if (!counted.get(partition)) {
            counted.set(partition);
            kept += counts.kept();
            skipped += counts.skipped();
            closing = partition;
        }
        String verdict = partition == closing && counted.cardinality() == partitions ? verdict() : null;
        if (verdict != null) {
            throw first == null
                    ? new HoldallException(verdict)
                    : new HoldallException(first.position(), first.reason() + ". " + verdict, null);
        }
    }

    private @Nullable String verdict() {
        if (skipped > options.maxBadRecords) {
            return overMaxBadRecords();
        } else if (skipped == 0 || (double) skipped / (kept + skipped) <= options.maxBadFraction) {
            return null;
        } else if (kept == 0) {
            return "The input has " + skipped + (skipped == 1 ? " bad record" : " bad records")
                    + " and no good one, so it may be in another format. maxBadFraction(1) allows that";
        }
        return "Bad records are " + skipped + " of " + (kept + skipped) + ", more than maxBadFraction("
                + BigDecimal.valueOf(options.maxBadFraction)
                        .stripTrailingZeros()
                        .toPlainString() + ") allows";
    }

    private String overMaxBadRecords() {
        return "There are more bad records than maxBadRecords(" + options.maxBadRecords + ") allows";
    }
}
