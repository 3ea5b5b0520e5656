package dev.holdall;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Entry;
import dev.holdall.engine.Keys;
import dev.holdall.engine.Task;
import dev.holdall.function.BiFn;
import dev.holdall.function.Fn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Folds a partition's elements by key before a shuffle, and gives the accumulators whenever they fill its memory.
 *
 * <p>An object's size cannot be read, so now and then a few accumulators are serialized to estimate it. Nothing here
 * depends on time, so the same job cuts its folds at the same places on every run.
 */
final class Combiner<T extends @Nullable Object, K extends @Nullable Object, A extends @Nullable Object>
        extends Cursor<Entry<K, A>> {
    private static final int FIRST_WEIGHING = 16;
    private static final int MOST_BETWEEN_WEIGHINGS = 8192;
    private static final int CELLS_WEIGHED = 8;

    /** Beyond this the table leaves the processor's cache, and sorting is the cheaper way to meet a key again. */
    private static final int MOST_CELLS = 1 << 16;

    /** Bounds an accumulator that grows, and that no weighing happened to pick. */
    private static final int MOST_ABSORBED = 1 << 20;

    private static final int BYTES_FOR_A_CELL = 128;

    /** Objects against their serialized size. */
    private static final int GROWTH = 4;

    private final Cursor<T> input;
    private final Task task;
    private final Fn<? super T, ? extends K> keyOf;
    private final Fn<? super T, A> first;
    private final BiFn<A, ? super T, A> add;

    private final Map<@Nullable Object, Cell<K, A>> table = new HashMap<>();
    private final List<Cell<K, A>> cells = new ArrayList<>();
    private int given;

    Combiner(
            Cursor<T> input,
            Task task,
            Fn<? super T, ? extends K> keyOf,
            Fn<? super T, A> first,
            BiFn<A, ? super T, A> add) {
        this.input = input;
        this.task = task;
        this.keyOf = keyOf;
        this.first = first;
        this.add = add;
    }

    @Override
    public boolean advance() {
        if (given == cells.size()) {
            table.clear();
            cells.clear();
            given = 0;
            fill();
            if (cells.isEmpty()) {
                return false;
            }
        }
        Cell<K, A> cell = cells.get(given++);
        return emit(new Entry<K, A>(cell.key, cell.accumulator));
    }

    private void fill() {
        int weighAt = FIRST_WEIGHING;
        for (int absorbed = 1; input.advance(); absorbed++) {
            Cell<K, A> cell = absorb(input.current());
            if (absorbed == weighAt) {
                // It stops at half, as the table may double before the next weighing.
                if (absorbed >= MOST_ABSORBED || cells.size() >= MOST_CELLS || weigh(cell) > task.memory() / 2) {
                    return;
                }
                weighAt += Math.min(absorbed, MOST_BETWEEN_WEIGHINGS);
            }
        }
    }

    private Cell<K, A> absorb(T element) {
        try {
            K key = keyOf.apply(element);
            Object wrapped = Keys.wrap(key);
            Cell<K, A> cell = table.get(wrapped);
            if (cell == null) {
                cell = new Cell<>(key, first.apply(element));
                table.put(wrapped, cell);
                cells.add(cell);
            } else {
                A accumulator = add.apply(cell.accumulator, element);
                // Most accumulators change in place, and a store into an old object costs the collector dearly.
                if (accumulator != cell.accumulator) {
                    cell.accumulator = accumulator;
                }
            }
            return cell;
        } catch (Exception e) {
            throw task.failure(input, e);
        }
    }

    /** Cells from all over the table stand for the rest. The latest is added, as it is likely to be a hot one. */
    private long weigh(Cell<K, A> latest) {
        int size = cells.size();
        int weighed = Math.min(size, CELLS_WEIGHED);
        long bytes = 0;
        for (int i = 0; i < weighed; i++) {
            bytes += bytesOf(cells.get((2 * i + 1) * size / (2 * weighed)));
        }
        return (long) BYTES_FOR_A_CELL * size + GROWTH * (bytes * size / weighed + bytesOf(latest));
    }

    private long bytesOf(Cell<K, A> cell) {
        return task.sizeOf(cell.key) + task.sizeOf(cell.accumulator);
    }

    private static final class Cell<K extends @Nullable Object, A extends @Nullable Object> {
        final K key;
        A accumulator;

        Cell(K key, A accumulator) {
            this.key = key;
            this.accumulator = accumulator;
        }
    }
}
