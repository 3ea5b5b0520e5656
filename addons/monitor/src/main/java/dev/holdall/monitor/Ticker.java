package dev.holdall.monitor;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Calls {@code tick} five times a second on a daemon thread, which ends when it returns false. */
final class Ticker {
    private static final long PERIOD_NANOS = 200_000_000;

    private final String name;
    private final Object lock;
    private final BooleanSupplier tick;
    private boolean running;

    /** @param lock held during each tick, and by whoever calls {@link #start} */
    Ticker(String name, Object lock, BooleanSupplier tick) {
        this.name = name;
        this.lock = lock;
        this.tick = tick;
    }

    static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }

    /** Does nothing if it is running. */
    void start() {
        if (!running) {
            running = true;
            daemon(name, this::run).start();
        }
    }

    private void run() {
        while (true) {
            LockSupport.parkNanos(PERIOD_NANOS);
            synchronized (lock) {
                running = false; // also if the tick throws
                if (!tick.getAsBoolean()) {
                    return;
                }
                running = true;
            }
        }
    }
}
