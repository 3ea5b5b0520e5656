package dev.holdall.table;

import dev.holdall.internal.messages.CallSites;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives the same plan to all who ask a table for the same columns. So tables that are made from one table share its
 * nodes, as bags do, and a pass runs those once. It also remembers where the table was made, as its nodes are built only
 * when an action asks for them.
 */
final class SharedReads implements TableSource {
    private static final int MAX_PLANS = 64;

    /** A plan is simpler once the schema is known. */
    private record Request(Projection wanted, boolean schemaIsKnown) {}

    final TableSource table;
    private final String site;
    private final transient Map<Request, Plan<Batch>> plans = new ConcurrentHashMap<>();

    SharedReads(TableSource table) {
        this(table, CallSites.current());
    }

    private SharedReads(TableSource table, String site) {
        this.table = table;
        this.site = site;
    }

    @Override
    public @Nullable Schema knownSchema() {
        return table.knownSchema();
    }

    @Override
    public Schema schema(Job job, Projection wanted) {
        return CallSites.at(site, () -> table.schema(job, wanted));
    }

    @Override
    public boolean infersOnDemand(Job job) {
        return table.infersOnDemand(job);
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        if (plans.size() >= MAX_PLANS) {
            plans.clear();
        }
        return plans.computeIfAbsent(
                new Request(wanted, knownSchema() != null), unused -> CallSites.at(site, () -> table.read(wanted)));
    }

    private Object readResolve() {
        return new SharedReads(table, site);
    }
}
