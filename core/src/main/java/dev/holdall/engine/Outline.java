package dev.holdall.engine;

import java.util.List;
import java.util.function.Function;

/**
 * The shape of a plan, as {@code explain()}, pictures and dashboards show it. Plain data, with no hold on the plan.
 *
 * @param stages numbered from 1, each after its inputs; the last gives the result
 */
public record Outline(List<Stage> stages) {
    /** Runs nothing. All counts are zero. */
    public static Outline of(Plan<?> plan) {
        return of(plan, node -> Count.NONE);
    }

    /** With what each node has done in a job. For writers of engines. */
    public static Outline of(Plan<?> plan, Function<Plan<?>, Count> counts) {
        return new Outline(new Outliner(plan, counts).stages());
    }

    /**
     * Whether the node runs in its input's pass and needs no other. So does one that is deferred only to check something,
     * and has no details to tell. For writers of engines.
     */
    public static boolean isFused(Plan<?> node) {
        return node instanceof Plan.Step
                || (node instanceof Plan.Deferred<?> deferred
                        && deferred.details().isEmpty()
                        && deferred.inputs().size() == 1);
    }

    /**
     * Steps that are fused into one pass. A stage also ends where the plan branches or joins.
     *
     * @param inputs the numbers of the stages that its first step reads
     * @param details what the first step tells of itself, such as files and fields
     */
    public record Stage(
            int number, Kind kind, List<Integer> inputs, int partitions, List<Step> steps, List<String> details) {}

    /** What a stage's first step is. */
    public enum Kind {
        SOURCE,
        SHUFFLE,
        /** An operation that looks at its input first, and then decides how to run. */
        TWO_PASS,
        CACHE,
        CONCAT,
        /** A step on a stage that others read too. */
        BRANCH
    }

    /** One operation. A record counts once, however many passes read it. Only sources have {@code bad} records. */
    public record Step(String name, long in, long out, long bad) {}

    /** The records that one node has given, and those that it has skipped. For writers of engines. */
    public record Count(long records, long bad) {
        public static final Count NONE = new Count(0, 0);
    }
}
