package dev.holdall.internal.plan;

import dev.holdall.spi.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that is handed to a user's function. It remembers what its input threw, so that the failure keeps its own
 * file and line, and so that a function that catches it cannot make a broken input look complete.
 */
public final class GuardedCursor<T extends @Nullable Object> extends Cursor<T> {
    private final Cursor<T> input;
    private @Nullable RuntimeException failure;

    public GuardedCursor(Cursor<T> input) {
        this.input = input;
    }

    @Override
    public boolean advance() {
        try {
            return failure == null && input.advance() && emit(input.current());
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    /** Throws what the input threw, if anything. */
    public void rethrow() {
        if (failure != null) {
            throw failure;
        }
    }
}
