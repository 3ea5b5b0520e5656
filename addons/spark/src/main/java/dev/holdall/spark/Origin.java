package dev.holdall.spark;

import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.spi.BadRecordSink;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Skipped;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The driver's side of a stage: the original nodes, which have the user's handlers of bad records. Thread-safe. */
final class Origin {
    private final List<Plan<?>> nodes;
    private final SkipLedger unattended;
    private final ClassLoader loader = Wire.loader();

    /** A stage below a cache outlives its job. A later one that refills a lost block must not repeat its bad records. */
    private final Map<Reading, Long> entered = new ConcurrentHashMap<>();

    private record Reading(int node, int part, int partition) {}

    /** @param unattended takes the bad records that no action of ours is waiting for */
    Origin(List<Plan<?>> nodes, SkipLedger unattended) {
        this.nodes = nodes;
        this.unattended = unattended;
    }

    /** Finds the user's classes. */
    ClassLoader loader() {
        return loader;
    }

    /** Hands bad records to their handler. Returns false if the inbox closes before all have been handed over. */
    boolean enter(Message.Skips skips, @Nullable Inbox inbox) {
        SkipLedger ledger = ledger(inbox);
        BadRecordSink sink = sink(skips.node()).part(skips.part());
        Reading reading = new Reading(skips.node(), skips.part(), skips.partition());
        long ordinal = skips.before();
        for (Skipped record : skips.records()) {
            if (ordinal >= entered.getOrDefault(reading, 0L)) {
                if (inbox != null && !inbox.isOpen()) {
                    return false;
                }
                ledger.add(sink, skips.partition(), ordinal, record);
                entered.merge(reading, ordinal + 1, Math::max);
            }
            ordinal++;
        }
        return true;
    }

    void enter(Message.Counts end, @Nullable Inbox inbox) {
        ledger(inbox).endPartition(sink(end.node()), end.partition(), end.counts());
    }

    void deliver(Message.ForStep sent) {
        Plan.Step<?, ?> step = (Plan.Step<?, ?>) nodes.get(sent.node());
        ((AbstractTask.Recipient) step.transform()).receive((Serializable) Wire.read(sent.message()));
    }

    private SkipLedger ledger(@Nullable Inbox inbox) {
        return inbox == null ? unattended : inbox.ledger();
    }

    private BadRecordSink sink(int node) {
        return Objects.requireNonNull(BadRecordSink.of(nodes.get(node)));
    }
}
