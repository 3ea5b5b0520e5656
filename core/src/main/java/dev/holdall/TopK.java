package dev.holdall;

import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.sort.KeyOrder;
import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A partition's first k elements by an order, with their sort keys and in input order. If the candidates outgrow the
 * task's memory it emits them early, so the result may hold more than k.
 */
final class TopK<T extends @Nullable Object> extends Cursor<Entry<@Nullable Object, T>> {
    /** In ascending input every element is a candidate, so the size of a small one is assumed for the next few. */
    private static final int LIGHT_BYTES = 1024;

    private static final int BETWEEN_WEIGHINGS = 8;

    private static final Object REJECTED = new Object();

    private final Cursor<T> input;
    private final int k;
    private final Order<? super T> order;
    private final KeyOrder keyOrder;
    private final Task task;
    private final PriorityQueue<Candidate<T>> worstFirst;
    private final Queue<Entry<@Nullable Object, T>> due = new ArrayDeque<>();
    private final Snapshots snapshots = new Snapshots();
    private long held;
    private long keyBytes;
    private long elementBytes;
    private int unweighed;

    TopK(Cursor<T> input, int k, Order<? super T> order, Task task) {
        this.input = input;
        this.k = k;
        this.order = order;
        this.keyOrder = order.ofSortKeys();
        this.task = task;
        this.worstFirst = new PriorityQueue<>((a, b) -> {
            int byKey = keyOrder.compare(b.key, a.key);
            return byKey != 0 ? byKey : Long.compare(b.index, a.index);
        });
    }

    @Override
    public boolean advance() {
        if (due.isEmpty()) {
            fill();
            handOver();
        }
        return !due.isEmpty() && emit(due.remove());
    }

    private void fill() {
        long room = task.memory() / SizeEstimator.INFLATION;
        while (k > 0 && input.advance()) {
            Object key = keyIfAdmitted(input.current());
            if (key != REJECTED && OutOfLine.get(() -> admit(key)) > room) {
                return;
            }
        }
    }

    private @Nullable Object keyIfAdmitted(T element) {
        try {
            Object key = order.sortKey(element);
            return worstFirst.size() == k && keyOrder.compare(key, worstFirst.element().key) >= 0 ? REJECTED : key;
        } catch (Exception e) {
            throw task.failure(input, e);
        }
    }

    /** Makes the current element a candidate, and returns how many bytes count against the memory. */
    private long admit(@Nullable Object key) {
        Candidate<T> candidate;
        try {
            if (worstFirst.size() == k) {
                Candidate<T> beaten = worstFirst.remove();
                held -= beaten.keyBytes + beaten.elementBytes;
            }
            candidate =
                    new Candidate<T>(input.count(), new Entry<@Nullable Object, T>(snapshots.of(key), input.current()));
            worstFirst.add(candidate);
        } catch (Exception e) {
            throw task.failure(input, e);
        }
        return k > 1 ? weigh(candidate) : 0;
    }

    /** Records the size of the newest candidate, and returns the serialized size of all that are held. */
    private long weigh(Candidate<T> candidate) {
        if (worstFirst.size() < k || keyBytes + elementBytes > LIGHT_BYTES || unweighed++ % BETWEEN_WEIGHINGS == 0) {
            keyBytes = task.sizeOf(candidate.key);
            elementBytes = task.sizeOf(input.current());
        }
        candidate.keyBytes = keyBytes;
        candidate.elementBytes = elementBytes;
        held += keyBytes + elementBytes;
        return held;
    }

    /** Queues the candidates for output. Their keys stay to reject worse elements, unless they take too much memory. */
    private void handOver() {
        List<Candidate<T>> inOrder = new ArrayList<>(worstFirst);
        inOrder.sort((a, b) -> Long.compare(a.index, b.index));
        for (Candidate<T> candidate : inOrder) {
            if (candidate.entry != null) {
                due.add(candidate.entry);
                held -= candidate.elementBytes;
                candidate.entry = null;
                candidate.elementBytes = 0;
            }
        }
        if (held > task.memory() / SizeEstimator.INFLATION / 2) {
            worstFirst.clear();
            held = 0;
        }
    }

    private static final class Candidate<T extends @Nullable Object> {
        final @Nullable Object key;
        final long index;
        /** Null once it has been handed over. */
        @Nullable
        Entry<@Nullable Object, T> entry;

        long keyBytes;
        long elementBytes;

        Candidate(long index, Entry<@Nullable Object, T> entry) {
            this.key = entry.key();
            this.index = index;
            this.entry = entry;
        }
    }
}
