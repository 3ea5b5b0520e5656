package dev.holdall.internal.metrics;

import dev.holdall.engine.JobEvent;
import dev.holdall.engine.JobListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Takes events to one listener on a daemon thread, so that no worker runs a listener's code. The thread ends when idle. */
public final class ListenerQueue {
    private static final int MAX_WAITING = 50_000;
    private static final long KEEP_ALIVE_MILLIS = 500;

    /** Each wake-up takes a core from a worker, so the thread rests after it has delivered, unless an action waits. */
    private static final long REST_MILLIS = 100;

    private final JobListener listener;
    private List<JobEvent> waiting = new ArrayList<>();
    private long posted;
    private long delivered;
    private long awaited;
    private long awaitedInVain;
    private boolean attended;
    private boolean resting;
    private boolean complained;

    public ListenerQueue(JobListener listener) {
        this.listener = listener;
    }

    synchronized void post(JobEvent event) {
        // Some room is kept for the ends of jobs, or a listener that has caught up would show them running for ever.
        if (waiting.size() >= (event instanceof JobEvent.JobEnded ? 2 * MAX_WAITING : MAX_WAITING)) {
            return;
        }
        waiting.add(event);
        posted++;
        if (!resting) {
            notifyAll();
        }
        if (!attended) {
            Thread thread = new Thread(this::attend, "holdall-listener");
            thread.setDaemon(true);
            thread.start();
            attended = true;
        }
    }

    /** Ends the thread's rest, so that several listeners catch up side by side before a {@link #flush}. */
    synchronized void hurry() {
        awaited = posted;
        notifyAll();
    }

    /**
     * Waits until the listener has received all events so far. Returns at once if an earlier wait timed out and the
     * listener has still not caught up with it.
     */
    synchronized void flush(long deadlineNanos) {
        if (delivered < awaitedInVain) {
            return;
        }
        long wanted = posted;
        hurry();
        boolean interrupted = false;
        while (delivered < wanted && deadlineNanos - System.nanoTime() > 0) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, deadlineNanos - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        awaitedInVain = wanted;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void attend() {
        for (List<JobEvent> events = next(0); !events.isEmpty(); events = next(events.size())) {
            for (JobEvent event : events) {
                deliver(event);
            }
        }
    }

    private synchronized List<JobEvent> next(int heard) {
        delivered += heard;
        notifyAll();
        if (heard > 0 && delivered >= awaited) {
            resting = true;
            pause(REST_MILLIS);
            resting = false;
        }
        if (waiting.isEmpty()) {
            pause(KEEP_ALIVE_MILLIS);
        }
        List<JobEvent> events = waiting;
        waiting = new ArrayList<>();
        attended = !events.isEmpty();
        return events;
    }

    @SuppressWarnings("WaitNotInLoop") // waking early only delivers, or ends the thread, sooner
    private synchronized void pause(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException e) {
            // Only the listener can have done that, and its events must still come.
        }
    }

    private void deliver(JobEvent event) {
        try {
            listener.onEvent(event);
        } catch (Throwable t) {
            if (!complained) {
                complained = true;
                System.getLogger("dev.holdall")
                        .log(System.Logger.Level.WARNING, "A job listener failed. Later failures are not logged", t);
            }
        }
    }
}
