package dev.holdall.internal.pass;

import dev.holdall.spi.Bundle;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Inserts a cache where plans fork and one task cannot feed all branches, because a branch goes on to a shuffle or
 * reads its input twice. The cache lies after each branch's elementwise steps. So it holds only what the branches need,
 * and those steps still see each element's place in its file.
 */
final class Forks implements Serializable {
    private final IdentityHashMap<Plan<?>, Plan<?>> replaced = new IdentityHashMap<>();
    private final ArrayList<UUID> caches = new ArrayList<>();

    /** Each node is rebuilt only once, because an engine recognizes an exchange that it has already run by identity. */
    private transient @Nullable IdentityHashMap<Plan<?>, Plan<?>> rebuilt;

    Forks(PlanGraph graph, StepTraits traits) {
        Set<Plan<?>> inner = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Plan<?>> nodes = graph.inputsFirst();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            if (graph.consumers(nodes.get(i)).stream().anyMatch(next -> inner.contains(next) || !traits.fuses(next))) {
                inner.add(nodes.get(i));
            }
        }
        Set<Plan<?>> served = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Plan<?> node : nodes) {
            boolean kept = node instanceof Plan.Exchange || node instanceof Plan.Cache;
            if (!kept && !served.contains(node) && inner.contains(node) && graph.isFork(node)) {
                store(node, graph, traits, served);
            }
        }
    }

    private void store(Plan<?> fork, PlanGraph graph, StepTraits traits, Set<Plan<?>> served) {
        List<Plan<?>> outlets = new ArrayList<>();
        Plan<Entry<Integer, @Nullable Object>> tagged = new Fanout(graph, traits)
                .split(fork, apply(fork), (node, shared, reused) -> {
                    served.add(node);
                    if (graph.endingAt(node).isEmpty()
                            && graph.consumers(node).stream().allMatch(traits::fusesElementwise)) {
                        return List.of();
                    }
                    outlets.add(node);
                    return List.of(outlets.size() - 1);
                });
        Plan.Cache<Entry<Integer, @Nullable Object>> cache = new Plan.Cache<>(tagged, UUID.randomUUID());
        caches.add(cache.id());
        for (int i = 0; i < outlets.size(); i++) {
            replaced.put(outlets.get(i), Forks.<@Nullable Object>only(i, cache));
        }
    }

    private static <T extends @Nullable Object> Plan<T> only(int tag, Plan<Entry<Integer, T>> all) {
        return new Plan.Step<Entry<Integer, T>, T>(
                "pass",
                all,
                (input, task) -> new Cursor<T>() {
                    @Override
                    public boolean advance() {
                        while (input.advance()) {
                            if (input.current().key() == tag) {
                                return emit(input.current().value());
                            }
                        }
                        return false;
                    }
                },
                true);
    }

    /** To be unpersisted when the job has ended. */
    List<UUID> caches() {
        return caches;
    }

    /** The job, running each plan as rewritten. */
    Job on(Job job) {
        return new ForwardingJob(() -> job, this::apply);
    }

    /** A plan with the same elements. It is the same plan if it holds no fork. */
    @SuppressWarnings("unchecked") // a node's stand-in has its elements
    <T extends @Nullable Object> Plan<T> apply(Plan<T> plan) {
        if (replaced.isEmpty()) {
            return plan;
        }
        if (rebuilt == null) {
            rebuilt = new IdentityHashMap<>();
        }
        Plan<?> known = replaced.getOrDefault(plan, rebuilt.get(plan));
        if (known == null) {
            known = plan instanceof Plan.Cache ? plan : rebuild(plan);
            rebuilt.put(plan, known);
        }
        return (Plan<T>) known;
    }

    @SuppressWarnings("ReferenceEquality")
    private <T extends @Nullable Object> Plan<?> rebuild(Plan<T> plan) {
        if (plan.inputs().stream().allMatch(input -> apply(input) == input)) {
            return plan;
        } else if (plan instanceof Plan.Step<?, T> step) {
            return rebuildStep(step);
        } else if (plan instanceof Plan.Exchange<?> exchange) {
            return rebuildExchange(exchange);
        } else if (plan instanceof Plan.Concat<T> concat) {
            return new Plan.Concat<T>(
                    concat.parts().stream().<Plan<T>>map(this::apply).toList());
        }
        Plan.Deferred<T> deferred = (Plan.Deferred<T>) plan;
        return new Plan.Deferred<T>(
                deferred.name(),
                deferred.details(),
                deferred.inputs().stream().<Plan<?>>map(this::apply).toList(),
                deferred.partitions(),
                job -> apply(deferred.resolve(on(job))),
                deferred.site());
    }

    private <A extends @Nullable Object, T extends @Nullable Object> Plan<T> rebuildStep(Plan.Step<A, T> step) {
        return step.withInput(apply(step.input()));
    }

    private <P extends Bundle> Plan<P> rebuildExchange(Plan.Exchange<P> exchange) {
        return new Plan.Exchange<P>(
                exchange.name(), apply(exchange.input()), exchange.partitions(), exchange.kind(), exchange.site());
    }
}
