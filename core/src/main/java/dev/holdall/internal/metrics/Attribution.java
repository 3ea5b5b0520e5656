package dev.holdall.internal.metrics;

import dev.holdall.internal.plan.Outliner;
import dev.holdall.spi.Plan;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the place in a job's outline for each node that the job runs. Many are not in it: a sort or a join builds its
 * own as it goes, a table is read once for its types, and the action adds steps after the last.
 */
final class Attribution {
    /** What a node has in common with its copy in a rewritten plan: a step's transform, or else the kind of node. */
    private record Likeness(String label, Object work) {
        static Likeness of(Plan<?> node) {
            return new Likeness(
                    node.label(), node instanceof Plan.Step<?, ?> step ? step.transform() : node.getClass());
        }
    }

    private final Plan<?> shown;
    private final IdentityHashMap<Plan<?>, Integer> stages = new IdentityHashMap<>();
    private final Map<String, Plan<?>> byLabel = new HashMap<>();
    private final Map<String, Plan<?>> deferredBySite = new HashMap<>();

    /** With null where several nodes are alike. */
    private final Map<Likeness, @Nullable Plan<?>> originals = new HashMap<>();

    Attribution(Plan<?> shown) {
        this.shown = shown;
        Outliner.forEachNode(shown, (node, stage) -> {
            stages.put(node, stage);
            byLabel.put(node.label(), node);
            Likeness likeness = Likeness.of(node);
            originals.put(likeness, originals.containsKey(likeness) ? null : node);
            if (node instanceof Plan.Deferred && !Outliner.isFused(node)) {
                deferredBySite.putIfAbsent(node.site(), node);
            }
        });
    }

    /** The node of the outline whose work this one does, or null if it is the action's. */
    @Nullable
    Plan<?> ownerOf(Plan<?> node) {
        if (stages.containsKey(node)) {
            return node;
        }
        return followsOutline(node) ? null : byLabel.getOrDefault(node.label(), deferredBySite.get(node.site()));
    }

    /** The node of the outline that this one is a copy of, or else itself. */
    Plan<?> originalOf(Plan<?> node) {
        Plan<?> original = stages.containsKey(node) ? null : originals.get(Likeness.of(node));
        return original != null && original.partitions() == node.partitions() ? original : node;
    }

    /** The step of the outline with this label and transform, if there is exactly one. */
    @Nullable
    Plan<?> stepOf(String label, Plan.Transform<?, ?> transform) {
        return originals.get(new Likeness(label, transform));
    }

    /** The number of its owner's stage, or 0. */
    int stageOf(Plan<?> node) {
        Plan<?> owner = ownerOf(node);
        return owner == null ? 0 : stages.getOrDefault(owner, 0);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean followsOutline(Plan<?> node) {
        Plan<?> earlier = node;
        while (earlier != shown && !earlier.inputs().isEmpty()) {
            earlier = earlier.inputs().get(0);
        }
        return earlier == shown;
    }
}
