package dev.holdall.engine;

/**
 * Receives the events of an engine's jobs. A listener cannot harm a job: the engine calls it on a thread of its own,
 * with one event at a time and in order, and logs what it throws.
 *
 * <p>An action waits up to a second for its listeners to receive its last event. A listener that falls 50,000 events
 * behind misses some.
 */
@FunctionalInterface
public interface JobListener {
    void onEvent(JobEvent event);
}
