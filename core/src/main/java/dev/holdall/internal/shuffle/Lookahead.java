package dev.holdall.internal.shuffle;

import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/**
 * Elements that are looked up in a table. A look-up spends most of its time waiting for memory, so this reads a few
 * elements ahead, and has the processor fetch for all of them at once. A failure is thrown when its turn has come.
 */
public abstract class Lookahead<T extends @Nullable Object> extends Cursor<T> {
    protected static final int MAX_BATCH = 32;
    private static final long MAX_BYTES = 256 << 10;

    private final Cursor<T> input;
    private final Task task;
    private final SizeEstimator sizes = new SizeEstimator();

    // New for each batch, since the collector's write barrier makes a store into an old array expensive.
    private @Nullable Object[] elements = {};
    private @Nullable Place[] places = {};

    private int size;
    private int next;
    private @Nullable RuntimeException failure;

    protected Lookahead(Cursor<T> input, Task task) {
        this.input = input;
        this.task = task;
    }

    /** Prepares an element's look-up. Returns whether the element stays as it is when the input moves on. */
    protected abstract boolean prepare(int index, T element) throws Exception;

    /** Brings what so many prepared elements will need into the processor's cache. */
    protected abstract void prefetch(int count);

    /** Whether nothing can fail for a prepared element, so that its place in a file need not be recorded. */
    protected boolean isSafe(T element) {
        return false;
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // as the input gave them
    public final boolean advance() {
        if (isEmpty()) {
            OutOfLine.run(this::fill);
        }
        if (next < size) {
            return emit((T) elements[next++]);
        } else if (failure != null) {
            throw failure;
        }
        return false;
    }

    /** Whether it has given all that it has taken from the input. */
    public final boolean isEmpty() {
        return next == size && failure == null;
    }

    /** Of the current element in its batch. */
    protected final int index() {
        return next - 1;
    }

    private void fill() {
        // A batch after a short one is short, so that elements which cannot be held cost little.
        @Nullable Object[] batch = new Object[Math.min(MAX_BATCH, 2 * size + 1)];
        @Nullable Place[] addresses = new Place[batch.length];
        int count = 0;
        try {
            for (long bytes = 0; count < batch.length && bytes < MAX_BYTES && input.advance(); count++) {
                T element = input.current();
                batch[count] = element;
                if (!isSafe(element)) {
                    addresses[count] = input.place();
                }
                bytes += mayHold(count, element) ? sizes.weigh(element) : MAX_BYTES;
            }
        } catch (RuntimeException e) {
            failure = e;
        }
        elements = batch;
        places = addresses;
        size = count;
        next = 0;
        prefetch(count);
    }

    private boolean mayHold(int index, T element) {
        try {
            return prepare(index, element);
        } catch (Exception e) {
            throw task.failure(input, e);
        }
    }

    @Override
    public final @Nullable Place place() {
        return next == 0 ? null : places[next - 1];
    }
}
