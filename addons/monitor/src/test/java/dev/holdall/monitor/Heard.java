package dev.holdall.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.engine.JobEvent;
import dev.holdall.engine.JobListener;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Tells when a listener has heard jobs end. An action waits only a second for that, which a busy machine may miss. */
final class Heard implements JobListener {
    private final JobListener listener;
    private final Semaphore ends = new Semaphore(0);

    Heard(JobListener listener) {
        this.listener = listener;
    }

    @Override
    public void onEvent(JobEvent event) {
        listener.onEvent(event);
        if (event instanceof JobEvent.JobEnded) {
            ends.release();
        }
    }

    /** Waits for this many more jobs. */
    void awaitEnds(int jobs) throws InterruptedException {
        assertThat(ends.tryAcquire(jobs, 1, TimeUnit.MINUTES))
                .as("the listener has heard %d jobs end", jobs)
                .isTrue();
    }
}
