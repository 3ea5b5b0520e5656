package dev.holdall.internal.scheduler;

import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import org.jspecify.annotations.Nullable;

/**
 * One part of a {@link ReadAhead}, and the elements that have been computed from it but not yet taken.
 *
 * <p>One thread at a time claims a lane and advances its cursor. When the buffer is full, it leaves the cursor as it is
 * and goes away, so that no thread waits for a slow consumer.
 */
final class Lane<T extends @Nullable Object> implements Runnable {
    private static final int EFFECT_BYTES = 256;

    /** How long a consumer waits for a whole batch before it takes single elements, each of which costs a wake-up. */
    private static final long LINGER_NANOS = 1_000_000;

    /** What a waiting consumer is to be woken for. */
    private enum Wanted {
        NOTHING,
        A_BATCH,
        AN_ELEMENT
    }

    /** A partition or a chunk, not yet opened. */
    interface Part<T extends @Nullable Object> {
        Pipe<T> open(Lane<T> lane);
    }

    /** An action that is queued between the elements of a buffer, and that the consumer runs when it gets there. */
    record Effect(Runnable action) {}

    final Scope scope;
    final Buffer buffer;
    private final ReadAhead<T> owner;
    private final Part<T> part;
    private final long overhead;

    // Guarded by the scheduler's lock.
    boolean claimed;
    boolean done;

    @Nullable
    Throwable failure;

    private volatile Wanted wanted = Wanted.NOTHING;

    // Only for the thread that has claimed the lane.
    private @Nullable Pipe<T> pipe;
    private boolean buffering;
    private boolean full;

    /** @param overhead what has been reserved for the open part, which the lane releases */
    Lane(ReadAhead<T> owner, Part<T> part, Scope scope, long bufferBytes, long overhead) {
        this.owner = owner;
        this.part = part;
        this.scope = scope;
        this.buffer = new Buffer(scope.memory.readAhead, bufferBytes);
        this.overhead = overhead;
    }

    boolean wantsFilling() {
        return !claimed && !done && buffer.wantsMore();
    }

    /** Whether the thread that advances the cursor may take the next part into this lane. */
    boolean mayGoOn() {
        return !buffering && owner.readsAlone();
    }

    Cursor<T> cursor() {
        if (pipe == null) {
            pipe = OutOfLine.get(() -> part.open(this));
        }
        return pipe.cursor();
    }

    /** Runs {@code action} on the consumer's thread, when it has taken the elements so far. */
    void inOrder(Runnable action) {
        if (buffering) {
            put(new Effect(action), null, EFFECT_BYTES);
        } else {
            action.run();
        }
    }

    /** Computes elements until the buffer is full or the part ends, and gives up the claim. Never throws. */
    @Override
    public void run() {
        Throwable thrown = null;
        buffering = true;
        full = false;
        try {
            try {
                scope.enter();
                scope.check();
                fill(cursor(), new SizeEstimator());
            } finally {
                scope.leave();
            }
        } catch (Throwable t) {
            thrown = t;
        }
        buffering = false;
        synchronized (scope.scheduler) {
            failure = thrown;
            done = !full || thrown != null;
            claimed = false;
        }
    }

    private void fill(Cursor<T> cursor, SizeEstimator sizes) {
        while (!full && cursor.advance()) {
            T element = cursor.current();
            put(element, cursor.place(), sizes.weigh(element));
        }
    }

    private void put(@Nullable Object item, @Nullable Place place, long weight) {
        full |= !buffer.add(item, place, weight);
        Wanted now = wanted;
        if (now == Wanted.AN_ELEMENT || (now == Wanted.A_BATCH && buffer.isBetweenBatches())) {
            wanted = Wanted.NOTHING;
            scope.scheduler.dispatch();
        }
    }

    /**
     * Waits until there is something to read or the part has ended. With {@code orUnclaimed}, also until no thread is
     * filling this lane.
     */
    void awaitNews(boolean orUnclaimed) {
        long start = System.nanoTime();
        scope.scheduler.await(scope, LINGER_NANOS, () -> {
            boolean lingers = System.nanoTime() - start < LINGER_NANOS;
            // Set before each look, so that the producer cannot add an element unnoticed.
            wanted = lingers ? Wanted.A_BATCH : Wanted.AN_ELEMENT;
            return buffer.hasCompleteBatch()
                    || done
                    || (orUnclaimed && !claimed)
                    || (!lingers && buffer.hasUnseenItem());
        });
        wanted = Wanted.NOTHING;
        buffer.look();
    }

    /**
     * Closes the part, and returns the first of {@code thrown} and what closing throws. The consumer calls it when it has
     * taken the last element, as until then an error may want to quote from the part.
     */
    @Nullable
    Throwable closeAfter(@Nullable Throwable thrown) {
        Pipe<T> open = pipe;
        pipe = null;
        Throwable first = open == null ? thrown : open.closeAfter(thrown);
        buffer.close();
        scope.memory.readAhead.release(overhead);
        scope.close();
        return first;
    }
}
