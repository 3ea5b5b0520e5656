package dev.holdall.internal.scheduler;

import dev.holdall.internal.metrics.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A node in the tree of a job's unfinished work: the job, a stage, one of its tasks, that task's read-ahead, a chunk.
 * Cancelling it raises a flag, which loops check, and interrupts the threads inside, which ends a sleep or a blocked read
 * in a user's function. Closing it returns the memory that was reserved in it.
 */
final class Scope {
    /**
     * A record in flight, with its copies, takes about 12 times its size. The budget is 40% of the heap, so 40% of that
     * is reserved.
     */
    private static final int RESERVED_FOR_A_RECORD_BYTE = 5;

    final Scheduler scheduler;
    final Memory memory;
    final Client client;

    // For Memory.
    final AtomicLong reserved = new AtomicLong();
    volatile boolean wantsMemory;

    private final @Nullable Scope parent;
    private final List<Scope> children = new ArrayList<>(0);

    /** Whether its results are needed only after those of its older siblings. */
    private final boolean inLine;

    /** While this holds, it need not wait for its older siblings. */
    private @Nullable BooleanSupplier mayPass;

    private int awaited;
    private volatile boolean cancelled;
    private volatile boolean closed;
    private volatile long recordRoom;
    private @Nullable Thread inside;
    private boolean interruptedIt;
    private Meter.OfPartition meter;
    private boolean ownsPartition;

    /** The root scope of a job. */
    Scope(Scheduler scheduler, Memory memory) {
        this.scheduler = scheduler;
        this.memory = memory;
        this.client = scheduler.register();
        this.parent = null;
        this.inLine = false;
        this.meter = Meter.OfPartition.NONE;
    }

    private Scope(Scope parent, boolean inLine) {
        this.scheduler = parent.scheduler;
        this.memory = parent.memory;
        this.client = parent.client;
        this.parent = parent;
        this.inLine = inLine;
        this.meter = parent.meter;
    }

    /** For a stage or a read-ahead. */
    Scope newGroup() {
        return adopt(new Scope(this, false));
    }

    /** For a group's next task, in the order of the input. */
    Scope newTask() {
        return adopt(new Scope(this, true));
    }

    private Scope adopt(Scope child) {
        synchronized (scheduler) {
            child.cancelled = cancelled;
            children.add(child);
        }
        return child;
    }

    void close() {
        synchronized (scheduler) {
            closed = true;
            if (parent == null) {
                scheduler.unregister(client);
            } else {
                parent.children.remove(this);
            }
            memory.closed(this);
        }
    }

    boolean isClosed() {
        return closed;
    }

    Meter.OfPartition meter() {
        return meter;
    }

    /** Set before any work is done here. The scopes of chunks inherit it. */
    void meterWith(Meter.OfPartition meter) {
        this.meter = meter;
        this.ownsPartition = true;
    }

    // Order. All under the scheduler's lock.

    /** Whether someone needs this before any other unfinished work. */
    boolean isFirst() {
        return awaited > 0 || parent == null || (isNextAmong(parent.children) && parent.isFirst());
    }

    private boolean isNextAmong(List<Scope> siblings) {
        return !inLine || siblings.indexOf(this) == 0 || (mayPass != null && mayPass.getAsBoolean());
    }

    /** Whether it is waiting for memory although it {@linkplain #isFirst is needed first}. */
    boolean isHeldUp() {
        return wantsMemory && isFirst();
    }

    boolean isInside(Scope other) {
        return this == other || (parent != null && parent.isInside(other));
    }

    /**
     * Runs {@code action} on the thread that its siblings wait for. Meanwhile it counts as their first whenever they
     * {@code standStill}.
     */
    void aheadOfSiblings(BooleanSupplier standStill, Runnable action) {
        synchronized (scheduler) {
            mayPass = standStill;
        }
        try {
            action.run();
        } finally {
            synchronized (scheduler) {
                mayPass = null;
            }
        }
    }

    /** Counts it as first, out of turn, while {@code action} runs, since earlier work may be waiting for it. */
    void asFirst(Runnable action) {
        synchronized (scheduler) {
            awaited++;
        }
        try {
            action.run();
        } finally {
            synchronized (scheduler) {
                awaited--;
            }
        }
    }

    // Large records

    /** What is reserved here for the largest record so far. */
    long recordRoom() {
        return recordRoom;
    }

    void reserveForRecord(long recordBytes) {
        long room = RESERVED_FOR_A_RECORD_BYTE * Math.min(recordBytes, memory.capacity());
        if (room > recordRoom) {
            memory.reserve(this, room - recordRoom);
            recordRoom = room;
        }
    }

    // Cancellation

    boolean isCancelled() {
        return cancelled;
    }

    void check() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    void cancel() {
        synchronized (scheduler) {
            mark();
            scheduler.dispatch();
        }
    }

    /** Cancels the children that were made after {@code child}. */
    void cancelAfter(Scope child) {
        synchronized (scheduler) {
            for (int i = children.size() - 1; i >= 0 && children.get(i) != child; i--) {
                children.get(i).mark();
            }
            scheduler.dispatch();
        }
    }

    private void mark() {
        if (!cancelled) {
            cancelled = true;
            for (int i = 0; i < children.size(); i++) {
                children.get(i).mark();
            }
            if (inside != null) {
                interruptedIt = !inside.isInterrupted();
                inside.interrupt();
            }
        }
    }

    /** The current thread takes up this scope's work. */
    void enter() {
        synchronized (scheduler) {
            inside = Thread.currentThread();
        }
        meter.enter(!ownsPartition);
    }

    /** Takes back the interrupt that {@link #cancel} gave, so that it hits nothing else on this thread. */
    void leave() {
        synchronized (scheduler) {
            inside = null;
            if (interruptedIt) {
                interruptedIt = false;
                Thread.interrupted();
            }
        }
        meter.leave();
    }
}
