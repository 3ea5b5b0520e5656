package dev.holdall.internal.metrics;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Finds where time goes by looking at one working thread up to fifty times a second. Fused steps take turns for each
 * record, so a clock between them would cost more than a cheap step does.
 *
 * <p>Taking a stack trace may pause the whole JVM. So there is one sampler for all jobs, and it samples less often
 * where that is slow. Its daemon thread ends when nothing has been watched for a while.
 */
final class Sampler {
    private static final long MIN_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long MAX_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final int PERIOD_IN_LOOKS = 400;
    private static final int MAX_IDLE_PERIODS = 25;

    /** Oldest first. Its lock also guards the next field. */
    private static final List<Watch> WATCHES = new ArrayList<>();

    private static boolean running;

    /** Receives a sample, which stands for a given amount of a thread's time. The stack is taken only on request. */
    interface Observer {
        void observe(Supplier<CallStack> stack, long nanos);
    }

    /** One thread's stretch of work for one job. */
    static final class Watch {
        private final Thread thread = Thread.currentThread();
        private final Observer observer;
        private volatile boolean stopped;

        private Watch(Observer observer) {
            this.observer = observer;
        }

        private CallStack stack(boolean nested) {
            StackTraceElement[] frames = thread.getStackTrace();
            return stopped ? CallStack.IDLE : CallStack.of(frames, nested);
        }

        void stop() {
            stopped = true;
            synchronized (WATCHES) {
                WATCHES.remove(this);
            }
        }
    }

    private Sampler() {}

    /** Samples the current thread until the result is stopped. */
    static Watch watch(Observer observer) {
        Watch watch = new Watch(observer);
        synchronized (WATCHES) {
            if (!running) {
                Thread thread = new Thread(Sampler::run, "holdall-sampler");
                thread.setDaemon(true);
                thread.start();
                running = true;
            }
            WATCHES.add(watch);
        }
        return watch;
    }

    private static void run() {
        long period = MIN_PERIOD_NANOS;
        long last = System.nanoTime();
        int idle = 0;
        for (int turn = 0; ; turn++) {
            // Uneven, so that it cannot fall into step with the work.
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(period / 2, period * 3 / 2));
            long now = System.nanoTime();
            synchronized (WATCHES) {
                idle = WATCHES.isEmpty() ? idle + 1 : 0;
                if (idle > MAX_IDLE_PERIODS) {
                    running = false;
                    return;
                }
            }
            try {
                look(turn, now - last);
            } catch (OutOfMemoryError e) {
                // The job that has filled the heap fails by itself, and later jobs still need this thread.
            }
            period =
                    Math.max(MIN_PERIOD_NANOS, Math.min(MAX_PERIOD_NANOS, PERIOD_IN_LOOKS * (System.nanoTime() - now)));
            last = now;
        }
    }

    /** The threads take turns, and each sample stands for the time of them all. */
    private static void look(int turn, long nanos) {
        Watch watch;
        boolean nested;
        int watches;
        synchronized (WATCHES) {
            watches = WATCHES.size();
            if (watches == 0) {
                return;
            }
            int index = Math.floorMod(turn, watches);
            watch = WATCHES.get(index);
            nested = WATCHES.subList(0, index).stream().anyMatch(outer -> outer.thread.equals(watch.thread));
        }
        watch.observer.observe(() -> watch.stack(nested), nanos * watches);
    }
}
