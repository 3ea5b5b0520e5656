package dev.holdall.internal.metrics;

import dev.holdall.internal.plan.Outliner;
import dev.holdall.spi.Plan;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Estimates the work in a job's plans, from what the job knows at one moment. */
final class WorkEstimator {
    /** The effort that is assumed for a partition of unknown size. */
    private static final double PARTITION_EFFORT = 1 << 20;

    /**
     * @param effort in bytes of input, or what takes as long
     * @param records what its sources have given so far
     */
    record Work(double effort, long bytes, long records) {
        static final Work NONE = new Work(0, 0, 0);

        Work plus(Work other) {
            return new Work(effort + other.effort, bytes + other.bytes, records + other.records);
        }
    }

    private final PlanCounters counters;
    private final Work latestPass;
    private final IdentityHashMap<Plan<?>, Work> passes = new IdentityHashMap<>();
    private final Set<Plan<?>> foreseen = Collections.newSetFromMap(new IdentityHashMap<>());

    /** @param latestPass stands in for a source that is still looking at its files */
    WorkEstimator(PlanCounters counters, Work latestPass) {
        this.counters = counters;
        this.latestPass = latestPass;
    }

    /** One pass over the plan, down to its sources and shuffles. */
    Work pass(Plan<?> plan) {
        Work work = passes.get(plan);
        if (work == null) {
            work = estimate(plan);
            passes.put(plan, work);
        }
        return work;
    }

    private Work estimate(Plan<?> plan) {
        PlanCounters.Node known = counters.of(plan);
        Plan<?> resolved = known.resolved;
        if (resolved != null) {
            return pass(resolved);
        }
        if (plan instanceof Plan.Exchange) {
            // Reading a shuffle takes about half as long as filling it, and next to nothing after a good combiner.
            Work filling = pass(plan.inputs().get(0));
            long entries = counters.of(plan.inputs().get(0)).tally.records();
            boolean whole =
                    plan instanceof Plan.Exchange<?> exchange && exchange.kind().equals(Outliner.KEPT);
            double kept = whole || filling.records == 0 ? 1 : Math.min(1, (double) entries / (double) filling.records);
            return new Work(filling.effort * kept / 2, 0, known.tally.records());
        }
        if (plan instanceof Plan.Deferred && plan.inputs().isEmpty() && latestPass.bytes > 0) {
            return latestPass;
        }
        if (plan.inputs().isEmpty() || isCached(known)) {
            long bytes = plan instanceof Plan.Read<?> read ? read.source().bytes() : 0;
            double effort = bytes > 0 ? (double) bytes : PARTITION_EFFORT * plan.partitions();
            return new Work(effort, bytes, known.tally.records());
        }
        return passesOverInputs(plan);
    }

    /**
     * The passes that must run before a pass over this plan, except those that have begun or that an earlier call has
     * counted.
     */
    Work before(Plan<?> plan) {
        PlanCounters.Node known = counters.of(plan);
        if (!foreseen.add(plan) || isCached(known)) {
            return Work.NONE;
        }
        Plan<?> resolved = known.resolved;
        if (resolved != null) {
            return before(resolved);
        }
        boolean comes = plan instanceof Plan.Exchange
                ? !counters.of(plan.inputs().get(0)).begun
                : plan instanceof Plan.Deferred && !known.begun && !Outliner.isFused(plan);
        Work work = comes ? passesOverInputs(plan) : Work.NONE;
        for (Plan<?> input : plan.inputs()) {
            work = work.plus(before(input));
        }
        return work;
    }

    private Work passesOverInputs(Plan<?> plan) {
        Work work = Work.NONE;
        for (Plan<?> input : plan.inputs()) {
            work = work.plus(pass(input));
        }
        return work;
    }

    private static boolean isCached(PlanCounters.Node node) {
        return node.hits.get() > 0 && node.misses.get() == 0;
    }
}
