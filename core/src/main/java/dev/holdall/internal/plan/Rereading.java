package dev.holdall.internal.plan;

import dev.holdall.spi.Plan;
import dev.holdall.spi.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Tells the sources that will be read more than once: see {@link Source#expectRereading}. */
public final class Rereading {
    private Rereading() {}

    /** For a plan that one job runs twice. What lies below a shuffle or a cache runs once. */
    public static void inOneJob(Plan<?> plan) {
        tell(Plans.nodes(List.of(plan), Plans::runsOnce));
    }

    /** For a plan that several jobs may run. */
    public static void inSeveralJobs(Plan<?> plan) {
        tell(Plans.nodes(List.of(plan), node -> node instanceof Plan.Cache));
    }

    /** For the parts of a plan that several of its nodes read, as in a join of a bag with itself. */
    public static void whereShared(Plan<?> plan) {
        Set<Plan<?>> read = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Plan<?>> shared = new ArrayList<>();
        for (Plan<?> node : Plans.nodes(plan)) {
            for (Plan<?> input : node.inputs()) {
                if (!read.add(input)) {
                    shared.add(input);
                }
            }
        }
        tell(Plans.nodes(shared, Plans::runsOnce));
    }

    private static void tell(List<Plan<?>> nodes) {
        for (Plan<?> node : nodes) {
            if (node instanceof Plan.Read<?> read) {
                read.source().expectRereading();
            }
        }
    }
}
