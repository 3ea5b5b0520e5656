package dev.holdall.internal.fusion;

import dev.holdall.function.Fn;
import dev.holdall.internal.metrics.RecordCounter;
import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.internal.plan.MapCursor;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A map and the filters before it, which a cursor that builds records may run itself.
 *
 * @param filters in the order of their tests
 * @param task that of the map
 */
public record Fusion<T, R extends @Nullable Object>(
        List<FilterCursor<T>> filters, Fn<? super T, ? extends R> function, Task task) {
    /** A step that builds its elements. */
    public interface Fusible<T> {
        <R extends @Nullable Object> Cursor<R> fuse(Fusion<T, R> steps);
    }

    /** The cursor of a map, which is fused with those before it where they allow that. */
    @SuppressWarnings({"unchecked", "NullAway"}) // a cursor builds its own elements, and none of those is null
    public static <T extends @Nullable Object, R extends @Nullable Object> Cursor<R> map(
            Cursor<T> input, Fn<? super T, ? extends R> function, Task task) {
        List<FilterCursor<T>> filters = new ArrayList<>();
        Cursor<T> origin = input;
        while (origin instanceof FilterCursor<T> filter) {
            filters.add(0, filter);
            origin = filter.input;
        }
        if (origin instanceof Fusible<?> step) {
            return ((Fusible<T>) step).fuse(new Fusion<T, R>(filters, function, task));
        } else if (origin instanceof RecordCounter<T> counter && counter.input() instanceof BuildingCursor<T> source) {
            return new FusedSource<T, R>(source, counter, new Fusion<T, R>(filters, function, task));
        }
        return new MapCursor<T, R>(input, function, task);
    }
}
