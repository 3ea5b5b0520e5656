package dev.holdall;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Plan;
import dev.holdall.engine.Source;
import dev.holdall.engine.Task;
import dev.holdall.function.Fn;
import dev.holdall.spill.Portable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sources that read no file. */
final class Sources {
    private Sources() {}

    static <T extends @Nullable Object> Plan<T> list(String name, Collection<? extends T> elements, int partitions) {
        Portable<List<T>> copy = new Portable<>(new ArrayList<T>(elements));
        int size = copy.get().size();
        return new Plan.Read<T>(
                name, new Computed<T>(partitions, List.of(size + (size == 1 ? " element" : " elements")), task -> {
                    int from = (int) cut(size, task.partition(), partitions);
                    return Cursor.<T>over(copy.get().subList(from, (int) cut(size, task.partition() + 1, partitions)));
                }));
    }

    static Plan<Long> range(long from, long to, int partitions) {
        long size = to > from ? to - from : 0;
        return new Plan.Read<>("range", new Computed<>(partitions, List.of(from + " to " + to), task -> {
            long first = from + cut(size, task.partition(), partitions);
            long end = from + cut(size, task.partition() + 1, partitions);
            return new Cursor<Long>() {
                @Override
                public boolean advance() {
                    return first + count() != end && emit(first + count());
                }
            };
        }));
    }

    static <T extends @Nullable Object> Plan<T> generate(
            int partitions, Fn<? super Integer, ? extends Iterable<? extends T>> partition) {
        return new Plan.Read<T>("generate", new Computed<T>(partitions, List.of(), task -> new Cursor<T>() {
            private @Nullable Iterator<? extends T> elements;

            @Override
            public boolean advance() {
                try {
                    if (elements == null) {
                        elements = partition.apply(task.partition()).iterator();
                    }
                    return elements.hasNext() && emit(elements.next());
                } catch (Exception e) {
                    throw task.failure(null, e);
                }
            }
        }));
    }

    /** Where part {@code index} begins when {@code size}, which is unsigned, is shared out evenly. */
    private static long cut(long size, int index, int parts) {
        return Long.divideUnsigned(size, parts) * index + Math.min(index, Long.remainderUnsigned(size, parts));
    }

    private interface Opener<T extends @Nullable Object> extends Serializable {
        Cursor<T> open(Task task);
    }

    private record Computed<T extends @Nullable Object>(int partitions, List<String> details, Opener<T> opener)
            implements Source<T> {
        @Override
        public Cursor<T> open(Task task) {
            return opener.open(task);
        }
    }
}
