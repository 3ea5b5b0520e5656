package dev.holdall.internal.plan;

import dev.holdall.function.Fn;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a function's result for each element. */
public final class MapCursor<T extends @Nullable Object, R extends @Nullable Object> extends MarkingCursor<R> {
    /** A cursor that builds its elements, and can run the steps up to a map in the same loop. */
    public interface Fusible<T extends @Nullable Object> {
        /** The results of {@code function} for the elements that pass {@code filters}, which are tested in their order. */
        <R extends @Nullable Object> Cursor<R> fuse(
                List<FilterCursor<T>> filters, Fn<? super T, ? extends R> function, Task task);
    }

    private final Cursor<T> input;
    private final Fn<? super T, ? extends R> function;
    private final Task task;

    private MapCursor(Cursor<T> input, Fn<? super T, ? extends R> function, Task task) {
        super(input);
        this.input = input;
        this.function = function;
        this.task = task;
    }

    @SuppressWarnings("unchecked") // a cursor is fusible for its own elements
    public static <T extends @Nullable Object, R extends @Nullable Object> Cursor<R> open(
            Cursor<T> input, Fn<? super T, ? extends R> function, Task task) {
        List<FilterCursor<T>> filters = new ArrayList<>();
        Cursor<T> origin = input;
        while (origin instanceof FilterCursor<T> filter) {
            filters.add(0, filter);
            origin = filter.input;
        }
        return origin instanceof Fusible<?> fusible
                ? ((Fusible<T>) fusible).<R>fuse(filters, function, task)
                : new MapCursor<T, R>(input, function, task);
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
