package dev.holdall.engine;

import dev.holdall.internal.messages.CallSites;
import java.time.Duration;
import java.util.List;

/**
 * The shape of a plan, as {@code explain()}, pictures and dashboards show it. Plain data, with no reference to the
 * plan.
 *
 * @param stages numbered from 1, each after its inputs; the last gives the result
 * @param actionTime how long threads have worked for the action itself, as in writing or in {@code forEach}'s function
 */
public record Outline(List<Stage> stages, Duration actionTime) {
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

    /**
     * One operation. A record counts once, however many passes read it. Only sources have {@code bad} records.
     *
     * @param site where it was called, such as "Report.java:42", or empty if that is unknown
     * @param time how long threads have worked in it, without its input's time; an estimate from samples
     */
    public record Step(String name, String site, long in, long out, long bad, Duration time) {
        /** Such as "map at Report.java:42". */
        public String label() {
            return CallSites.label(name, site);
        }
    }
}
