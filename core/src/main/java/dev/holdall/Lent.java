package dev.holdall;

import dev.holdall.engine.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that is lent to a user's function. It remembers what its input threw, so that the failure keeps its own
 * address, and so that a function that catches it cannot make a broken input look complete.
 */
final class Lent<T extends @Nullable Object> extends Cursor<T> {
    private final Cursor<T> input;
    private @Nullable RuntimeException failure;

    Lent(Cursor<T> input) {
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
    void rethrow() {
        if (failure != null) {
            throw failure;
        }
    }
}
