package dev.holdall.internal.plan;

import dev.holdall.function.Condition;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/** Gives the elements that pass a test. */
public final class FilterCursor<T extends @Nullable Object> extends MarkingCursor<T> {
    public final Cursor<T> input;
    public final Condition<? super T> keep;
    public final Task task;

    public FilterCursor(Cursor<T> input, Condition<? super T> keep, Task task) {
        super(input);
        this.input = input;
        this.keep = keep;
        this.task = task;
    }

    @Override
    public boolean advance() {
        while (input.advance()) {
            try {
                mark(true);
                if (keep.test(input.current())) {
                    return emitAndRest(input.current());
                }
                mark(false);
            } catch (Exception e) {
                throw task.failure(input, e);
            }
        }
        return false;
    }

    /** For a cursor that calls {@link #keep} in this one's place, before it does. */
    public void startTest() {
        mark(true);
    }

    /** Ends what {@link #startTest} began, and returns {@code kept}. */
    public boolean endTest(boolean kept) {
        mark(false);
        if (kept) {
            addToCount(1);
        }
        return kept;
    }
}
