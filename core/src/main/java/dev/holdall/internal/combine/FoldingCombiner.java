package dev.holdall.internal.combine;

import dev.holdall.function.BiFn;
import dev.holdall.function.Fn;
import dev.holdall.internal.folds.Accumulator;
import dev.holdall.internal.spill.HeapGauge;
import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/**
 * Folds elements by key. An entry's value is its accumulator, or a {@link Parked} one.
 *
 * <p>The size of each new accumulator is estimated. Its growth is sampled: the difference that one element makes is
 * assumed for all elements up to the next sample. That misses spare capacity, and rare large values. So if the heap
 * fills all the same, a user's accumulators are replaced by compact copies, and large ones are spilled until their key
 * comes again. Neither changes where a fold is split, so the result does not depend on the heap.
 */
public final class FoldingCombiner<T extends @Nullable Object, K extends @Nullable Object, A extends @Nullable Object>
        extends Combiner<T, K> {
    /** The table is flushed after this many elements, in case a user's accumulators grow between all samples. */
    private static final int MAX_ABSORBED = 1 << 20;

    private static final int BETWEEN_CHECKS = 16;

    // Elements between samples. Primes, so that no periodic input evades them. The longer gap is for large
    // accumulators.
    private static final int GAP = 61;
    private static final int LONG_GAP = 1021;
    private static final int LARGE_ACCUMULATOR = 4096;

    private final Fn<? super T, A> first;
    private final BiFn<A, ? super T, A> add;

    /** Null for the built-in accumulators, which grow evenly and hide no spare capacity. */
    private final @Nullable HeapGauge heap;

    /** From then on the heap is checked after each element, since any may bring a large accumulator back. */
    private boolean hasParked;

    private int absorbed;
    private int gap = 1;
    private int untilWeighing = 1;

    public FoldingCombiner(
            Cursor<T> input,
            boolean mayHold,
            Task task,
            int partitions,
            Fn<? super T, ? extends K> keyOf,
            Fn<? super T, A> first,
            BiFn<A, ? super T, A> add,
            boolean builtIn) {
        super(input, mayHold, task, partitions, keyOf);
        this.first = first;
        this.add = add;
        this.heap = builtIn ? null : new HeapGauge();
    }

    @Override
    void start(int entry, T element) throws Exception {
        A accumulator = first.apply(element);
        table.setValue(entry, accumulator);
        hold(weigh(accumulator));
        absorbed = entry == 0 ? 0 : absorbed;
        watchHeap();
    }

    @Override
    void add(int entry, T element) throws Exception {
        if (--untilWeighing == 0) {
            addAndWeigh(entry, element);
        } else {
            A before = accumulator(entry);
            A after = add.apply(before, element);
            // Most accumulators change in place, and a store into an old array costs the collector dearly.
            if (after != before) {
                table.setValue(entry, after);
            }
        }
        watchHeap();
    }

    @Override
    void write(int entry) {
        writer.addHashed(table.hash(entry), table.key(entry), accumulator(entry));
        table.setValue(entry, null);
    }

    @Override
    void pass(K key, T element) throws Exception {
        // The key may be a part of what the fold changes.
        writer.add(heap == null ? key : snapshots.of(key), first.apply(element));
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // a parked accumulator comes back with its type
    private A accumulator(int entry) {
        Object value = table.value(entry);
        if (value instanceof Parked parked) {
            value = parked.restore();
            table.setValue(entry, value);
        }
        return (A) value;
    }

    private void addAndWeigh(int entry, T element) throws Exception {
        long before = weigh(accumulator(entry));
        table.setValue(entry, add.apply(accumulator(entry), element));
        long after = weigh(accumulator(entry));
        long growth = after - before;
        hold(growth * gap);
        if (table.value(entry) instanceof Accumulator && after > task.memory() / 4) {
            // Serializing one accumulator takes several times its size.
            requestFlush();
        }
        long affordable = growth > 0 ? task.memory() / 4 / growth : Long.MAX_VALUE;
        int longest = before < SizeEstimator.INFLATION * LARGE_ACCUMULATOR ? GAP : LONG_GAP;
        gap = (int) Math.max(1, Math.min(affordable, Math.min(2 * gap, longest)));
        untilWeighing = gap;
    }

    private void watchHeap() {
        if (heap != null && (++absorbed % BETWEEN_CHECKS == 0 || hasParked)) {
            if (absorbed == MAX_ABSORBED) {
                requestFlush();
            } else if (heap.hasRisen()) {
                shrink();
            }
        }
    }

    private void shrink() {
        long large = 0;
        for (int entry = 0; entry < table.size(); entry++) {
            Object value = table.value(entry);
            if (value instanceof Parked || value instanceof long[]) {
                continue;
            }
            long bytes = task.sizeOf(value);
            if (bytes <= Parked.MIN_BYTES) {
                table.setValue(entry, snapshots.of(value));
                continue;
            }
            // Parking needs a buffer, so it starts only once the large accumulators exceed the task's memory.
            large += bytes;
            if (large > task.memory()) {
                table.setValue(entry, new Parked(value, task));
                hasParked = true;
            }
        }
    }
}
