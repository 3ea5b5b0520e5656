package dev.holdall.internal.plan;

import dev.holdall.function.Fn;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/** Gives a function's result for each element. */
public final class MapCursor<T extends @Nullable Object, R extends @Nullable Object> extends MarkingCursor<R> {
    private final Cursor<T> input;
    private final Fn<? super T, ? extends R> function;
    private final Task task;

    public MapCursor(Cursor<T> input, Fn<? super T, ? extends R> function, Task task) {
        super(input);
        this.input = input;
        this.function = function;
        this.task = task;
    }

    @Override
    public boolean advance() {
        if (!input.advance()) {
            return false;
        }
        try {
            mark(true);
            return emitAndRest(function.apply(input.current()));
        } catch (Exception e) {
            throw task.failure(input, e);
        }
    }
}
