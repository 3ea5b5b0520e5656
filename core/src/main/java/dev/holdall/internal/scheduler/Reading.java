package dev.holdall.internal.scheduler;

import dev.holdall.internal.metrics.Meter;
import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.spi.BadRecordSink;
import dev.holdall.spi.Plan;
import dev.holdall.spi.RecordCounts;
import dev.holdall.spi.Skipped;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * Reports the bad records of one pass over a partition to the job's ledger. {@code order} runs the reports in input
 * order.
 */
record Reading(
        Plan<?> node, int partition, SkipLedger ledger, Meter meter, Map<Integer, AtomicLong> skipped, Executor order) {
    Reading(Plan<?> node, int partition, SkipLedger ledger, Meter meter) {
        this(node, partition, ledger, meter, new ConcurrentHashMap<>(), Runnable::run);
    }

    /** The same reading, for a chunk that may be parsed ahead of its turn. */
    Reading orderedBy(Executor chunkOrder) {
        return new Reading(node, partition, ledger, meter, skipped, chunkOrder);
    }

    void skip(int part, Skipped record) {
        order.execute(() -> {
            if (ledger.add(sink().part(part), partition, skippedBy(part).getAndIncrement(), record)) {
                meter.skipped(node, record);
            }
        });
    }

    private AtomicLong skippedBy(int part) {
        return skipped.computeIfAbsent(part, unused -> new AtomicLong());
    }

    private BadRecordSink sink() {
        return Objects.requireNonNull(BadRecordSink.of(node));
    }

    void end(LongSupplier kept) {
        order.execute(() -> ledger.endPartition(
                sink(),
                partition,
                new RecordCounts(kept.getAsLong(), skippedBy(0).get())));
    }
}
