package dev.holdall.internal.pass;

import dev.holdall.spi.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The edges of some plans, reversed: for each node, the nodes that read it. The graph ends at caches, which may be full
 * already.
 */
final class PlanGraph {
    private static final class Uses {
        final List<Plan<?>> consumers = new ArrayList<>();

        /** The plans that hold this node. */
        final BitSet roots = new BitSet();
    }

    private record Visit(Plan<?> node, Iterator<Plan<?>> inputs) {}

    private final List<Plan<?>> roots;
    private final IdentityHashMap<Plan<?>, Uses> uses = new IdentityHashMap<>();
    private final List<Plan<?>> inputsFirst = new ArrayList<>();

    PlanGraph(List<Plan<?>> roots) {
        this.roots = roots;
        for (int i = 0; i < roots.size(); i++) {
            add(roots.get(i));
            usesOf(roots.get(i)).roots.set(i);
        }
        for (int i = inputsFirst.size() - 1; i >= 0; i--) {
            Uses own = usesOf(inputsFirst.get(i));
            own.consumers.forEach(consumer -> own.roots.or(usesOf(consumer).roots));
        }
    }

    /** Without recursion, as a plan that was built in a loop is deep. */
    private void add(Plan<?> root) {
        Deque<Visit> path = new ArrayDeque<>();
        enter(root, path);
        for (Visit visit; (visit = path.peek()) != null; ) {
            if (visit.inputs.hasNext()) {
                Plan<?> input = visit.inputs.next();
                enter(input, path);
                usesOf(input).consumers.add(visit.node);
            } else {
                inputsFirst.add(path.pop().node);
            }
        }
    }

    private void enter(Plan<?> node, Deque<Visit> path) {
        if (uses.putIfAbsent(node, new Uses()) == null) {
            path.push(new Visit(node, (node instanceof Plan.Cache ? List.<Plan<?>>of() : node.inputs()).iterator()));
        }
    }

    private Uses usesOf(Plan<?> node) {
        return Objects.requireNonNull(uses.get(node));
    }

    boolean contains(Plan<?> node) {
        return uses.containsKey(node);
    }

    List<Plan<?>> inputsFirst() {
        return inputsFirst;
    }

    List<Plan<?>> consumers(Plan<?> node) {
        return usesOf(node).consumers;
    }

    /** The indexes of the plans that end with this node. */
    @SuppressWarnings("ReferenceEquality")
    List<Integer> endingAt(Plan<?> node) {
        return IntStream.range(0, roots.size())
                .filter(i -> roots.get(i) == node)
                .boxed()
                .toList();
    }

    /** Whether plans that share this node part here. */
    boolean isFork(Plan<?> node) {
        Uses own = usesOf(node);
        return own.roots.cardinality() > 1
                && (!endingAt(node).isEmpty()
                        || own.consumers.stream()
                                .anyMatch(next -> !usesOf(next).roots.equals(own.roots)));
    }
}
