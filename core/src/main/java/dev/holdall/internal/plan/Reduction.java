package dev.holdall.internal.plan;

import dev.holdall.function.BiFn;
import dev.holdall.function.Fn;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/**
 * The step that folds a partition into one accumulator, and gives nothing for an empty one. A pass calls its functions
 * directly instead.
 */
public record Reduction<T extends @Nullable Object, A extends @Nullable Object>(
        Fn<? super T, ? extends A> first, BiFn<? super A, ? super T, ? extends A> add) implements Plan.Transform<T, A> {
    @Override
    public Cursor<A> apply(Cursor<T> input, Task task) {
        return new Cursor<A>() {
            @Override
            public boolean advance() {
                if (!input.advance()) {
                    return false;
                }
                A accumulator;
                try {
                    accumulator = first.apply(input.current());
                } catch (Exception e) {
                    throw task.failure(input, e);
                }
                return emit(Reduction.<T, A>addAll(accumulator, input, add, task));
            }
        };
    }

    /** The accumulator with the input's remaining elements. */
    public static <T extends @Nullable Object, A extends @Nullable Object> A addAll(
            A start, Cursor<T> input, BiFn<? super A, ? super T, ? extends A> add, Task task) {
        A accumulator = start;
        while (input.advance()) {
            try {
                accumulator = add.apply(accumulator, input.current());
            } catch (Exception e) {
                throw task.failure(input, e);
            }
        }
        return accumulator;
    }
}
