package dev.holdall.spi;

import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A closeable iterator over a partition.
 *
 * <p>Unlike an {@link Iterator} it never looks ahead. A step therefore costs one call for each element, and when a
 * function throws, the source still stands at the record that caused it.
 *
 * <p>One thread uses a cursor at a time, though not always the same one.
 */
public abstract class Cursor<T extends @Nullable Object> implements AutoCloseable {
    private @Nullable T current;
    private long count;

    protected Cursor() {}

    /**
     * Moves to the next element, passes it to {@link #emit} and returns true. Returns false at the end, and on every
     * later call.
     */
    public abstract boolean advance();

    /** The element that the last successful {@link #advance} moved to. */
    @SuppressWarnings("NullAway") // set by then, and null only where T allows it
    public final T current() {
        return current;
    }

    /** How many elements this cursor has given. Another thread may read a stale value. */
    public final long count() {
        return count;
    }

    /**
     * How many records it knows that it has yet to work through, or -1: for a source those of its partition or chunk, and
     * for a step those of its current {@link Bundle}. Another thread asks, to show progress, and a stale answer will do.
     */
    public long remaining() {
        return -1;
    }

    /** Where the current element was read, or null if it has no one place in a file. Cheap. */
    public @Nullable Place place() {
        return null;
    }

    /** Releases what this cursor opened. A step's input is closed by the engine. May be called twice. */
    @Override
    public void close() {}

    /** Makes {@code element} the current one, and returns true. */
    protected final boolean emit(T element) {
        current = element;
        count++;
        return true;
    }

    /** Counts elements that a later step has taken without calling {@link #advance}. */
    protected final void addToCount(long elements) {
        count += elements;
    }

    /** The remaining elements as an iterator, which does not close this cursor. */
    public final Iterator<T> iterator() {
        return new Iterator<T>() {
            private boolean ready;

            @Override
            public boolean hasNext() {
                if (!ready) {
                    ready = advance();
                }
                return ready;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                ready = false;
                return current();
            }
        };
    }

    /** Adds the remaining elements to {@code list}, and returns it. */
    public final List<T> drainTo(List<T> list) {
        while (advance()) {
            list.add(current());
        }
        return list;
    }

    /** A cursor over what {@code elements} gives. */
    public static <T extends @Nullable Object> Cursor<T> over(Iterable<? extends T> elements) {
        Iterator<? extends T> iterator = elements.iterator();
        return new Cursor<T>() {
            @Override
            public boolean advance() {
                return iterator.hasNext() && emit(iterator.next());
            }
        };
    }

    /** Opens each of {@code parts} in turn and gives its elements. Closes each part, and {@code parts} itself. */
    public static <P extends @Nullable Object, T extends @Nullable Object> Cursor<T> flatten(
            Cursor<P> parts, Function<P, Cursor<T>> open) {
        return new Cursor<T>() {
            private @Nullable Cursor<T> part;

            @Override
            public boolean advance() {
                while (part == null || !part.advance()) {
                    closePart();
                    if (!parts.advance()) {
                        return false;
                    }
                    part = open.apply(parts.current());
                }
                return emit(part.current());
            }

            @Override
            public @Nullable Place place() {
                return part == null ? null : part.place();
            }

            @Override
            public void close() {
                try {
                    closePart();
                } finally {
                    parts.close();
                }
            }

            private void closePart() {
                Cursor<T> done = part;
                part = null;
                if (done != null) {
                    done.close();
                }
            }
        };
    }
}
