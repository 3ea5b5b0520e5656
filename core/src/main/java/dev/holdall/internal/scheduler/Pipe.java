package dev.holdall.internal.scheduler;

import dev.holdall.spi.Cursor;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An open chain of cursors, each reading the one before. It closes them all, so that a step need not. */
final class Pipe<T extends @Nullable Object> implements AutoCloseable {
    private final Cursor<T> cursor;
    private final Deque<AutoCloseable> lastFirst;

    Pipe(Cursor<T> first) {
        this(first, new ArrayDeque<>());
    }

    private Pipe(Cursor<T> cursor, Deque<AutoCloseable> earlier) {
        this.cursor = cursor;
        this.lastFirst = earlier;
        earlier.push(cursor); // twice if a step passes on its input, which does no harm
    }

    Cursor<T> cursor() {
        return cursor;
    }

    /** This chain and one more step, to be used in its place. Closes the chain if the step cannot be made. */
    <R extends @Nullable Object> Pipe<R> then(Function<Cursor<T>, Cursor<R>> step) {
        try {
            return new Pipe<R>(step.apply(cursor), lastFirst);
        } catch (RuntimeException | Error e) {
            closeAfter(e);
            throw e;
        }
    }

    /** This chain, which closes {@code last} after all else. */
    Pipe<T> closing(AutoCloseable last) {
        lastFirst.addLast(last);
        return this;
    }

    /** Closes every cursor, and returns the first of {@code thrown} and what they throw. */
    @Nullable
    Throwable closeAfter(@Nullable Throwable thrown) {
        for (AutoCloseable open = lastFirst.poll(); open != null; open = lastFirst.poll()) {
            try {
                open.close();
            } catch (Throwable t) {
                if (thrown == null) {
                    thrown = t;
                } else if (thrown != t) {
                    thrown.addSuppressed(t);
                }
            }
        }
        return thrown;
    }

    @Override
    public void close() {
        Failures.rethrow(closeAfter(null));
    }
}
