package dev.holdall.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.holdall.engine.HoldallException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Checks that work which would never end stops on an interrupt, says so, and leaves the flag set. */
final class Interrupts {
    private Interrupts() {}

    static void stop(ThrowingCallable endless) throws InterruptedException {
        stop(new CountDownLatch(0), endless);
    }

    static void stop(CountDownLatch started, ThrowingCallable endless) throws InterruptedException {
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        AtomicBoolean flagged = new AtomicBoolean();
        Thread caller = new Thread(() -> {
            thrown.set(catchThrowable(endless));
            flagged.set(Thread.currentThread().isInterrupted());
        });
        caller.setDaemon(true);
        caller.start();
        assertThat(started.await(30, TimeUnit.SECONDS)).isTrue();
        caller.join(400);
        caller.interrupt();
        caller.join(30_000);

        assertThat(thrown.get()).isInstanceOf(HoldallException.class).hasMessageContaining("interrupted");
        assertThat(flagged).isTrue();
    }
}
