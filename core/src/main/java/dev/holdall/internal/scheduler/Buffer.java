package dev.holdall.internal.scheduler;

import dev.holdall.internal.spill.Budget;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Place;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A queue from one producer to one consumer, bounded in bytes. An item can be taken as soon as it has been added, but
 * weight and memory are accounted for a batch at a time.
 */
final class Buffer {
    private static final int MIN_BATCH_ITEMS = 16;
    private static final int MAX_BATCH_ITEMS = 1024;
    private static final int MAX_BATCH_BYTES = 256 << 10;

    private static final class ElementBatch {
        final @Nullable Object[] items;
        final @Nullable Place[] places;
        volatile int size;

        /** Set when this batch is complete. */
        volatile @Nullable ElementBatch next;

        long weight;
        long reserved;

        ElementBatch(int capacity) {
            items = new Object[capacity];
            places = new Place[capacity];
        }
    }

    private final Budget budget;
    private final long capacity;

    // Totals over the complete batches.
    private final AtomicLong weight = new AtomicLong();
    private final AtomicLong reserved = new AtomicLong();

    private ElementBatch tail = new ElementBatch(MIN_BATCH_ITEMS);
    private volatile boolean overBudget;

    private ElementBatch head = tail;
    private int index;
    private int limit;

    Buffer(Budget budget, long capacity) {
        this.budget = budget;
        this.capacity = capacity;
    }

    // For the producer

    /** Whether the last item that was added completed its batch. */
    boolean isBetweenBatches() {
        return tail.size == 0;
    }

    /** Returns whether there is room for more. */
    boolean add(@Nullable Object item, @Nullable Place place, long itemWeight) {
        ElementBatch batch = tail;
        int size = batch.size;
        batch.items[size] = item;
        batch.places[size] = place;
        batch.weight += itemWeight;
        batch.size = ++size;
        return (size < batch.items.length && batch.weight < Math.min(capacity / 4, MAX_BATCH_BYTES))
                || OutOfLine.get(() -> complete(batch));
    }

    private boolean complete(ElementBatch batch) {
        tail = new ElementBatch(Math.max(MIN_BATCH_ITEMS, Math.min(2 * batch.size, MAX_BATCH_ITEMS)));
        // The estimated weight includes garbage, so it can be far too high, as for a fold's single result.
        long wanted = Math.min(batch.weight, capacity);
        overBudget = !budget.reserve(wanted);
        batch.reserved = overBudget ? 0 : wanted;
        reserved.addAndGet(batch.reserved);
        long total = weight.addAndGet(batch.weight);
        batch.next = tail;
        return total < capacity && !overBudget;
    }

    /** Whether a stopped producer should resume. It waits until half is free, so that it can add many items at once. */
    boolean wantsMore() {
        return weight.get() <= (overBudget ? 0 : capacity / 2);
    }

    // For the consumer

    boolean hasItem() {
        return index < limit;
    }

    /** Makes the items that the first batch holds by now visible to the consumer, and returns {@link #hasItem}. */
    boolean look() {
        limit = head.size;
        return hasItem();
    }

    /** The next item. Call it only if {@link #hasItem}. */
    @Nullable
    Object take() {
        return head.items[index++];
    }

    /** The place of the item that was taken last. */
    @Nullable
    Place place() {
        return index == 0 ? null : head.places[index - 1];
    }

    boolean hasCompleteBatch() {
        return head.next != null;
    }

    boolean hasUnseenItem() {
        return limit < head.size;
    }

    /** Frees the first batch, which must be complete and fully taken. */
    void nextBatch() {
        weight.addAndGet(-head.weight);
        reserved.addAndGet(-head.reserved);
        budget.release(head.reserved);
        head = Objects.requireNonNull(head.next);
        index = 0;
        limit = 0;
    }

    /** Call it once the producer and the consumer have stopped. */
    void close() {
        budget.release(reserved.getAndSet(0));
    }
}
