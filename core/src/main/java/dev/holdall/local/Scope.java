package dev.holdall.local;

import dev.holdall.engine.HoldallException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that can be called off: a job, one of its tasks, or a chunk of that task. Cancelling raises a flag, which loops
 * check, and interrupts the thread inside, which ends a sleep or a blocked read in a user's function.
 *
 * <p>It also knows its place in line, by which {@link LocalTask#awaitRoomFor} lets large records go in turns.
 */
final class Scope {
    private final @Nullable Scope parent;
    private final IntSupplier ahead;
    private final AtomicInteger mostAtOnce = new AtomicInteger(Integer.MAX_VALUE);
    private volatile boolean cancelled;
    private @Nullable Thread inside;
    private boolean interruptedIt;
    private Meter.OfPartition meter;

    /** @param ahead how many earlier scopes of the same stage or read-ahead have not ended */
    Scope(@Nullable Scope parent, IntSupplier ahead) {
        this.parent = parent;
        this.ahead = ahead;
        this.meter = parent == null ? Meter.OfPartition.NONE : parent.meter;
    }

    Meter.OfPartition meter() {
        return meter;
    }

    /** Set before any work is done here. The scopes of chunks inherit it. */
    void meterWith(Meter.OfPartition meter) {
        this.meter = meter;
    }

    boolean isCancelled() {
        return cancelled || (parent != null && parent.isCancelled());
    }

    void check() {
        if (isCancelled() || Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    int ahead() {
        return ahead.getAsInt();
    }

    /** How many of the largest record that was met here, or in a scope inside, the heap can take at once. */
    int mostAtOnce() {
        return mostAtOnce.get();
    }

    void lowerMostAtOnce(int most) {
        for (Scope scope = this; scope != null && scope.mostAtOnce() > most; scope = scope.parent) {
            scope.mostAtOnce.accumulateAndGet(most, Math::min);
        }
    }

    synchronized void cancel() {
        if (!cancelled && inside != null) {
            interruptedIt = !inside.isInterrupted();
            inside.interrupt();
        }
        cancelled = true;
    }

    synchronized void enter() {
        inside = Thread.currentThread();
        meter.enter();
    }

    /** Takes back the interrupt that {@link #cancel} gave, so that it hits nothing else on this thread. */
    synchronized void leave() {
        meter.leave();
        inside = null;
        if (interruptedIt) {
            interruptedIt = false;
            Thread.interrupted();
        }
    }

    /** Throws what a task threw: an error or an unchecked exception as it is. */
    static RuntimeException rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw failure instanceof RuntimeException unchecked
                ? unchecked
                : new HoldallException(failure.toString(), failure);
    }
}
