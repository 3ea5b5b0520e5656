package dev.holdall.spark;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.internal.spill.SpillSpace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts what tasks deliver back in order: each partition's blocks, once each, and then its end or its failure. Blocks
 * that wait their turn go to disk beyond a budget. This object's lock guards all its state.
 */
final class Inbox {
    private static final long HEAP_BYTES = 32 << 20;

    /** How far a streaming task may get ahead of the reader. */
    private static final long AHEAD_BYTES = 4 << 20;

    /** How long a failure waits for earlier partitions, one of which may hold an earlier bad record. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long POLL_MILLIS = 20;

    /** Stands for the stage of results, whose failures the reader meets in order. */
    private static final int RESULTS = -1;

    private final SkipLedger ledger;
    private final Activity activity;
    private final boolean streamed;
    private final SpillSpace scratch = SparkSettings.scratch(HEAP_BYTES);
    private final Map<Integer, Slot> slots = new HashMap<>();
    private int head;
    private boolean closed;
    private @Nullable FirstFailure firstFailure;
    private @Nullable Throwable failure;

    /** The earliest failure so far in the first stage that had one. */
    private record FirstFailure(int stage, int partition, Throwable failure, long since) {}

    private static final class Slot {
        final Deque<Supplier<byte[]>> unread = new ArrayDeque<>();
        final List<Long> checksums = new ArrayList<>();
        long unreadBytes;
        long sender = -1;
        boolean ended;

        @Nullable
        Throwable failure;
    }

    Inbox(SkipLedger ledger, Activity activity, boolean streamed) {
        this.ledger = ledger;
        this.activity = activity;
        this.streamed = streamed;
    }

    SkipLedger ledger() {
        return ledger;
    }

    synchronized boolean isOpen() {
        return failure == null;
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** See {@link Activity#isLeftToOthers}, which waits. */
    boolean isLeftToOthers(int stage) {
        return activity.isLeftToOthers(stage);
    }

    /** The next block of {@code partition}, or null at its end. Partitions are read in order. */
    synchronized byte @Nullable [] take(int partition) throws InterruptedException {
        head = partition;
        Slot slot = slot(partition);
        while (true) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (failure == null && firstFailure != null && isDue(firstFailure)) {
                failure = firstFailure.failure();
            }
            if (failure != null) {
                throw TaskFailures.rethrow(failure);
            }
            if (!slot.unread.isEmpty()) {
                byte[] block = slot.unread.remove().get();
                slot.unreadBytes -= block.length;
                notifyAll();
                return block;
            }
            if (slot.failure != null) {
                throw TaskFailures.rethrow(slot.failure);
            }
            if (slot.ended) {
                slots.remove(head++);
                return null;
            }
            wait(firstFailure == null ? 0 : POLL_MILLIS);
        }
    }

    private boolean isDue(FirstFailure waiting) {
        return System.nanoTime() - waiting.since() > GRACE_NANOS
                || (waiting.stage() != RESULTS && activity.allSucceededBefore(waiting.stage(), waiting.partition()));
    }

    /** Takes a block from a running task, and holds that task back if it is too far ahead. */
    synchronized void offer(Message.ResultBlock block) throws InterruptedException {
        if (wants(block.partition())) {
            Slot slot = slot(block.partition());
            slot.sender = block.task();
            add(block.partition(), block.number(), block.bytes());
            while (slot.unreadBytes > AHEAD_BYTES && wants(block.partition()) && mayWait(block)) {
                wait(5 * POLL_MILLIS);
            }
        }
    }

    /**
     * A waiting task keeps its core. That would be a deadlock if the reader needed the core, for an earlier partition
     * or for a job of its own. Where it might, the task goes on and its blocks go to disk.
     */
    private boolean mayWait(Message.ResultBlock block) {
        for (int partition = head; partition < block.partition(); partition++) {
            Slot earlier = slot(partition);
            if (!earlier.ended && !activity.isRunning(earlier.sender)) {
                return false;
            }
        }
        return activity.isAlone();
    }

    /** Takes the result of a partition's one successful task. */
    synchronized void complete(int partition, Delivery.Outcome outcome, @Nullable Throwable thrown) {
        if (!wants(partition)) {
            return;
        }
        Slot slot = slot(partition);
        int number = outcome.sent();
        for (byte[] block : outcome.blocks()) {
            // A failure cuts a block short, which an earlier attempt may have sent whole.
            if (thrown == null || number == slot.checksums.size()) {
                add(partition, number, block);
            }
            number++;
        }
        if (thrown == null && number != slot.checksums.size()) {
            throw changed(partition);
        }
        slot.ended = true;
        slot.failure = thrown;
        if (thrown != null && !streamed) {
            taskFailed(RESULTS, partition, thrown);
        }
        notifyAll();
    }

    /** A retried or speculative task sends again what the reader may have had already. It must be the same. */
    private void add(int partition, int number, byte[] block) {
        Slot slot = slot(partition);
        long checksum = SerializedBlocks.checksum(block);
        if (number == slot.checksums.size()) {
            slot.checksums.add(checksum);
            slot.unread.add(scratch.keep(block));
            slot.unreadBytes += block.length;
            notifyAll();
        } else if (slot.checksums.get(number) != checksum) {
            throw changed(partition);
        }
    }

    private static HoldallException changed(int partition) {
        return new HoldallException(
                "Spark ran partition " + partition
                        + " again while it was being streamed, and it had different elements the second time. Use functions that give the same answer on each call, or toList() or write()");
    }

    private boolean wants(int partition) {
        return failure == null && partition >= head && !slot(partition).ended;
    }

    private Slot slot(int partition) {
        return slots.computeIfAbsent(partition, unused -> new Slot());
    }

    synchronized void taskFailed(int stage, int partition, Throwable thrown) {
        if (firstFailure == null || (firstFailure.stage() == stage && partition < firstFailure.partition())) {
            firstFailure = new FirstFailure(
                    stage, partition, thrown, firstFailure == null ? System.nanoTime() : firstFailure.since());
            notifyAll();
        }
    }

    /** Spark has given up the job that was to deliver these partitions. */
    synchronized void abandon(int from, int to, Throwable thrown) {
        for (int partition = from; partition < to; partition++) {
            if (wants(partition)) {
                slot(partition).ended = true;
                slot(partition).failure = firstFailure == null ? thrown : firstFailure.failure();
            }
        }
        notifyAll();
    }

    /** Ends the reading at once, with {@code thrown} unless it has ended already. */
    synchronized void fail(Throwable thrown) {
        if (failure == null) {
            failure = thrown;
        }
        notifyAll();
    }

    synchronized void close() {
        closed = true;
        fail(new HoldallException("The job was stopped, as its stream was closed"));
        slots.clear();
        scratch.close();
    }
}
