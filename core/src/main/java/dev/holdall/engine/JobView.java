package dev.holdall.engine;

/**
 * A job as listeners see it: the same object in all its events. Any thread may ask at any time, which does not hold up
 * the job. It refers to the job's plan, so keep its answers and not the view.
 */
public interface JobView {
    /** The action's name, such as "toList". */
    String action();

    /** The totals so far. */
    Progress progress();

    /** The bag that the action was called on, with the records of each step so far. */
    Outline outline();
}
