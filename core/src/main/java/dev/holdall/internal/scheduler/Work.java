package dev.holdall.internal.scheduler;

/** A supply of tasks for the {@link Scheduler}, which calls these methods under its lock. */
interface Work {
    Runnable NOTHING = () -> {};

    /** How much the next task needs a thread. */
    enum Demand {
        NONE,
        /** Its consumer would compute it anyway, so it gets only a thread that nothing else wants. */
        OPTIONAL,
        NORMAL,
        /** A caller waits for it, and nothing is being done for that caller. */
        URGENT
    }

    /** The parent of its tasks' scopes. */
    Scope scope();

    Demand demand();

    /**
     * Takes the next task. Called only if there is demand. Neither this method nor the task may throw. The scheduler
     * dispatches again when the task has ended.
     */
    Runnable claim();

    /** Fails the next task, for which no thread could be started. */
    void abort(Throwable failure);
}
