package dev.holdall.engine;

/**
 * A job as listeners see it: the same object in all its events. Any thread may call it at any time, without holding up
 * the job. It keeps the job's plan in memory, so store its results rather than the view.
 */
public interface JobView {
    /** The action's name, such as "toList". */
    String action();

    /** The totals so far. */
    Progress progress();

    /** The bag that the action was called on, with the records and the time of each step so far. */
    Outline outline();

    /**
     * The number of the {@link #outline}'s stage in which a task of the events begins, or 0 if the task does only the
     * action's own work.
     */
    int outlineStage(int stage, int partition);
}
