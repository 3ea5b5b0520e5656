package dev.holdall.spi;

import org.jspecify.annotations.Nullable;

/**
 * A cursor whose every element comes from the current element of its input, and so shares its place in a file.
 */
public abstract class StepCursor<T extends @Nullable Object> extends Cursor<T> {
    private Cursor<?> origin;

    protected StepCursor(Cursor<?> input) {
        this.origin = input;
    }

    /** For a step that goes on to another input. */
    protected final void follow(Cursor<?> input) {
        origin = input;
    }

    @Override
    public final @Nullable Place place() {
        return origin.place();
    }
}
