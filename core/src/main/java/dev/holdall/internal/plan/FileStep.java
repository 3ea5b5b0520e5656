package dev.holdall.internal.plan;

import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.util.List;

/** A step that writes its partition to a file. It can be handed its elements, so that one task can feed several. */
public interface FileStep<A, T> extends Plan.Transform<A, T> {
    Writer<A, T> open(Task task);

    @Override
    default Cursor<T> apply(Cursor<A> input, Task task) {
        try (Writer<A, T> writer = open(task)) {
            while (input.advance()) {
                writer.add(input.current());
            }
            return Cursor.<T>over(writer.finish());
        }
    }

    /** Writes one partition. */
    interface Writer<A, T> extends AutoCloseable {
        void add(A element);

        /** Completes the file, and returns the step's results. */
        List<T> finish();

        /** Discards the file unless it is complete. */
        @Override
        void close();
    }
}
