package dev.holdall.local;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Place;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One part of a {@link ReadAhead}, and the elements that have been computed from it but not yet taken.
 *
 * <p>One thread at a time claims a lane and advances its cursor. When the buffer is full, it leaves the lane as it is
 * and goes away, so that no worker waits for a slow consumer. The read-ahead's lock guards the state that both sides
 * see.
 */
final class Lane<T extends @Nullable Object> {
    private static final int LARGEST_BATCH = 1024;

    /** A partition or a chunk, not yet opened. */
    interface Part<T extends @Nullable Object> {
        Pipe<T> open(Lane<T> lane);
    }

    /** Elements with their places, and between them {@link Effect}s. Filled by one thread while another may read. */
    static final class Batch {
        final @Nullable Object[] items;
        final @Nullable Place[] places;
        final AtomicInteger size = new AtomicInteger();
        long weight;
        boolean sealed;

        Batch(int capacity) {
            items = new Object[capacity];
            places = new Place[capacity];
        }
    }

    record Effect(Runnable action) {}

    final Scope scope;
    private final Object lock;
    private final Part<T> part;
    private final long capacity;

    final Queue<Batch> batches = new ArrayDeque<>();
    long weight;
    boolean claimed;
    boolean done;

    @Nullable
    Throwable failure;

    // Only for the thread that has claimed the lane.
    private @Nullable Pipe<T> pipe;
    private @Nullable Batch filling;
    private int batchSize = 16;
    private boolean buffering;
    private boolean full;

    Lane(Part<T> part, Scope scope, long capacity, Object lock) {
        this.part = part;
        this.scope = scope;
        this.capacity = capacity;
        this.lock = lock;
    }

    /** Whether a worker has something to do here. Half empty is asked for, so that it does not come for a trifle. */
    boolean wantsFilling() {
        return !claimed && !done && weight <= capacity / 2;
    }

    Cursor<T> cursor() {
        if (pipe == null) {
            pipe = part.open(this);
        }
        return pipe.cursor();
    }

    /** Runs {@code action} on the consumer's thread, when it has taken the elements so far. */
    void inOrder(Runnable action) {
        if (buffering) {
            put(new Effect(action), null, 256);
        } else {
            action.run();
        }
    }

    /** Computes elements until the buffer is full or the part ends, and gives up the claim. Never throws. */
    void fill() {
        boolean ended = true;
        Throwable thrown = null;
        buffering = true;
        full = false;
        try {
            scope.enter();
            try {
                scope.check();
                Cursor<T> cursor = cursor();
                Scale scale = new Scale();
                while (!full && cursor.advance()) {
                    T element = cursor.current();
                    put(element, cursor.place(), scale.weigh(element));
                }
            } finally {
                scope.leave();
            }
            ended = !full;
        } catch (Throwable t) {
            thrown = t;
        }
        buffering = false;
        synchronized (lock) {
            seal();
            failure = thrown;
            done = ended;
            claimed = false;
            lock.notifyAll();
        }
    }

    private void put(@Nullable Object item, @Nullable Place place, long itemWeight) {
        Batch batch = filling;
        if (batch == null) {
            batch = new Batch(batchSize);
            batchSize = Math.min(2 * batchSize, LARGEST_BATCH);
            filling = batch;
            synchronized (lock) {
                batches.add(batch);
            }
        }
        int index = batch.size.getPlain();
        batch.items[index] = item;
        batch.places[index] = place;
        batch.weight += itemWeight;
        batch.size.setRelease(index + 1);
        if (index + 1 == batch.items.length || batch.weight > capacity / 4) {
            synchronized (lock) {
                seal();
                full = weight >= capacity;
                lock.notifyAll();
            }
        }
    }

    private void seal() {
        if (filling != null) {
            filling.sealed = true;
            weight += filling.weight;
            filling = null;
        }
    }

    /**
     * Closes the part, and returns the first of {@code thrown} and what closing throws. The consumer calls it when it has
     * taken the last element, as until then an error may want to quote from the part.
     */
    @Nullable
    Throwable closeAfter(@Nullable Throwable thrown) {
        Pipe<T> open = pipe;
        pipe = null;
        return open == null ? thrown : open.closeAfter(thrown);
    }
}
