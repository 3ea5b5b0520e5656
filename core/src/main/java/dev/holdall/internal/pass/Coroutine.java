package dev.holdall.internal.pass;

import dev.holdall.engine.HoldallException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Code that can stop halfway, and go on when it is resumed. It has a thread for its stack, but runs only while its
 * resumer waits, so the two share state without locks.
 */
final class Coroutine {
    private final Semaphore inside = new Semaphore(0);
    private final Semaphore outside = new Semaphore(0);
    private final Thread thread;
    private boolean started;
    private boolean ended;
    private @Nullable Throwable failure;

    Coroutine(Runnable body) {
        this.thread = new Thread(
                () -> {
                    try {
                        body.run();
                    } catch (Throwable t) {
                        failure = t;
                    } finally {
                        ended = true;
                        outside.release();
                    }
                },
                "holdall-pass");
        thread.setDaemon(true);
    }

    /**
     * Runs it until it suspends itself or ends. An interrupt of the caller is passed on to it, and the caller stays
     * interrupted.
     */
    void resume() {
        try {
            if (proceed()) {
                outside.acquire();
            }
        } catch (InterruptedException e) {
            thread.interrupt();
            outside.acquireUninterruptibly();
            Thread.currentThread().interrupt();
        }
    }

    /** Like {@link #resume}, but an interrupt is left to the caller. */
    void resumeUninterruptibly() {
        if (proceed()) {
            outside.acquireUninterruptibly();
        }
    }

    /** Returns false if it has ended. */
    private boolean proceed() {
        if (ended) {
            return false;
        } else if (started) {
            inside.release();
        } else {
            thread.start();
            started = true;
        }
        return true;
    }

    boolean isSuspended() {
        return started && !ended;
    }

    /** Throws what the body has ended with, if it has failed. */
    void rethrow() {
        if (failure instanceof Error error) {
            throw error;
        } else if (failure != null) {
            throw failure instanceof RuntimeException unchecked
                    ? unchecked
                    : new HoldallException("The pass failed: " + failure, failure);
        }
    }

    /** Called by the body. */
    void suspend() {
        outside.release();
        inside.acquireUninterruptibly();
    }
}
