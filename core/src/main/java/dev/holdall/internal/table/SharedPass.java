package dev.holdall.internal.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.plan.DetachedTask;
import dev.holdall.internal.types.Handles;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Source;
import dev.holdall.spi.Task;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A pass that infers types in the middle of a job, or after it. Each task that needs them takes partitions until none is
 * left, so it runs on the threads that would otherwise wait for it, and waits only for those that are at work.
 * Thread-safe.
 */
public final class SharedPass<T extends @Nullable Object, R> {
    private final String step;
    private final Source<T> source;
    private final BiFunction<Cursor<T>, Task, R> survey;
    private final BinaryOperator<R> merge;
    private final AtomicInteger next = new AtomicInteger();
    private final CountDownLatch remaining;
    private volatile boolean failed;

    // Guarded by this.
    private final Map<Integer, R> waiting = new HashMap<>();
    private int merged;
    private R all;

    /** @param merge adds what {@code survey} has found in a partition to {@code start} and the partitions before it */
    public SharedPass(
            String step, Source<T> source, BiFunction<Cursor<T>, Task, R> survey, R start, BinaryOperator<R> merge) {
        this.step = step;
        this.source = source;
        this.survey = survey;
        this.all = start;
        this.merge = merge;
        this.remaining = new CountDownLatch(source.partitions());
    }

    /** Returns once the pass has ended, and throws only what this thread has met. */
    public void help() {
        Throwable own = null;
        for (int partition; (partition = next.getAndIncrement()) < source.partitions(); remaining.countDown()) {
            if (!failed) {
                Task task = new DetachedTask(step, partition, true);
                try (Cursor<T> elements = source.open(task)) {
                    add(partition, survey.apply(elements, task));
                } catch (RuntimeException | Error e) {
                    own = e;
                    failed = true;
                }
            }
        }
        if (own instanceof HoldallException && own.getCause() instanceof IOException cause) {
            throw new HoldallException(
                    own.getMessage() + ". The file is needed to infer a column's type. If a function stores its rows"
                            + " for later, call schema() on the table first",
                    cause);
        } else if (own != null) {
            throw Handles.unchecked(own);
        }
        try {
            remaining.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private synchronized void add(int partition, R found) {
        waiting.put(partition, found);
        for (R due; (due = waiting.remove(merged)) != null; merged++) {
            all = merge.apply(all, due);
        }
    }

    public boolean hasEnded() {
        return remaining.getCount() == 0;
    }

    /** What has been found, which is all once the pass has ended. Null if any thread has failed. */
    public synchronized @Nullable R result() {
        return failed ? null : all;
    }
}
