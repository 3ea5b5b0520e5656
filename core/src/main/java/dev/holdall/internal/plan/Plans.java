package dev.holdall.internal.plan;

import dev.holdall.spi.Plan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Lists a plan's nodes, each once and the nearest first. It does not recurse, as a plan that was built in a loop is deep. */
public final class Plans {
    private Plans() {}

    /** The plan and all that lies below it. */
    public static List<Plan<?>> nodes(Plan<?> plan) {
        return nodes(List.of(plan), node -> false);
    }

    /** The roots and what lies below them. A node that {@code stops} is listed, but its inputs are not followed. */
    public static List<Plan<?>> nodes(List<Plan<?>> roots, Predicate<Plan<?>> stops) {
        Set<Plan<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Plan<?>> nodes = new ArrayList<>();
        addUnseen(roots, seen, nodes);
        for (int i = 0; i < nodes.size(); i++) {
            if (!stops.test(nodes.get(i))) {
                addUnseen(nodes.get(i).inputs(), seen, nodes);
            }
        }
        return nodes;
    }

    private static void addUnseen(List<Plan<?>> found, Set<Plan<?>> seen, List<Plan<?>> nodes) {
        for (Plan<?> node : found) {
            if (seen.add(node)) {
                nodes.add(node);
            }
        }
    }

    /** Whether a job computes what lies below this node once, however often it reads the node. */
    public static boolean runsOnce(Plan<?> node) {
        return node instanceof Plan.Exchange || node instanceof Plan.Cache;
    }
}
