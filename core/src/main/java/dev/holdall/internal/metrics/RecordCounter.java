package dev.holdall.internal.metrics;

import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.internal.plan.MapCursor;
import dev.holdall.internal.plan.MarkingCursor;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Bundle;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import java.lang.reflect.ParameterizedType;
import java.util.Collections;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes elements on, with a check for cancellation before each. For listeners, it also counts the records inside
 * {@link Bundle}s, and estimates how many a chunk has.
 */
public final class RecordCounter<T extends @Nullable Object> extends MarkingCursor<T> {
    private static final ClassValue<Boolean> GIVES_BUNDLES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            Class<?> parent = type.getSuperclass();
            if (parent != null && get(parent)) {
                return true;
            }
            return type.getGenericSuperclass() instanceof ParameterizedType cursor
                    && cursor.getActualTypeArguments()[0] instanceof Class<?> element
                    && Bundle.class.isAssignableFrom(element);
        }
    };

    private final @Nullable Supplier<@Nullable Cursor<T>> moreChunks;
    private final Task task;
    private final boolean counts;
    private Cursor<T> input;
    private boolean exhausted;
    private long beforeChunk;
    private long beyondCount;
    private long nextLook = 1;
    private long estimate = -1;

    /**
     * @param moreChunks opens the chunk that is to follow it through the same steps, or gives null
     */
    public RecordCounter(
            Cursor<T> input, Task task, boolean counts, @Nullable Supplier<@Nullable Cursor<T>> moreChunks) {
        super(input);
        this.input = input;
        this.moreChunks = moreChunks;
        this.task = task;
        this.counts = counts;
    }

    /** Goes by the declared type, so that steps on single records are never wrapped. */
    public static boolean isNeededFor(Cursor<?> cursor) {
        // The commonest cursors take any type, and are spared the look-up, which every chunk would pay for.
        return !(cursor instanceof RecordCounter || cursor instanceof FilterCursor || cursor instanceof MapCursor)
                && GIVES_BUNDLES.get(cursor.getClass());
    }

    static long recordsOf(Cursor<?> cursor) {
        return cursor.count() + (cursor instanceof RecordCounter<?> counter ? counter.beyondCount : 0);
    }

    @Override
    public boolean advance() {
        task.checkCancelled();
        mark(true);
        while (!input.advance()) {
            if (!nextChunk()) {
                return false;
            }
        }
        T element = input.current();
        if (counts) {
            note(element);
        }
        return emitAndRest(element);
    }

    /** For a cursor that reads the input in this one's place, before it does. */
    public void resume() {
        mark(true);
    }

    /** Ends what {@link #resume} began. */
    public void pause() {
        mark(false);
    }

    /** Counts records that such a cursor has taken, none of which is a bundle. */
    public void add(int records) {
        addToCount(records);
        if (counts) {
            note(null);
        }
    }

    public Cursor<T> input() {
        return input;
    }

    /** At the input's end, goes on to another input if there is one. */
    public boolean nextChunk() {
        Cursor<T> next = exhausted || moreChunks == null ? null : OutOfLine.get(moreChunks);
        if (next == null) {
            mark(false);
            exhausted = true;
            if (moreChunks != null) {
                // The last chunk may have been closed, and its parser may be another thread's by now.
                input = Cursor.<T>over(Collections.<T>emptyList());
                follow(input);
            }
            return false;
        }
        input = next;
        follow(next);
        beforeChunk = recordsOf(this);
        nextLook = count() + 1;
        estimate = -1;
        return true;
    }

    private void note(@Nullable Object element) {
        if (element instanceof Bundle bundle) {
            beyondCount += bundle.size() - 1;
            estimate(bundle.size() == 0 ? null : bundle.place(bundle.size() - 1));
        } else if (count() >= nextLook) {
            nextLook = count() + 7 * recordsInChunk();
            OutOfLine.run(() -> estimate(input.place()));
        }
    }

    /** Extrapolates the chunk's number of records from how far into its block the latest record lies. */
    private void estimate(@Nullable Place latest) {
        if (latest != null && latest.shareOfBlock() > 0) {
            estimate = Math.round((double) recordsInChunk() / latest.shareOfBlock());
        }
    }

    @Override
    public long remaining() {
        return exhausted ? 0 : input.remaining();
    }

    /** Or in all of the input, if that has no chunks. */
    long recordsInChunk() {
        return recordsOf(this) - beforeChunk;
    }

    boolean isExhausted() {
        return exhausted;
    }

    /**
     * Like {@link #remaining}, for the cursor of one chunk. A bundle without places is assumed to be the whole chunk.
     */
    long remainingInChunk() {
        long known = remaining();
        if (known >= 0) {
            return known;
        }
        return estimate >= 0
                ? Math.max(0, estimate - recordsInChunk())
                : beyondCount > 0 && recordsInChunk() > 0 ? 0 : -1;
    }
}
