package dev.holdall.internal.shuffle;

import dev.holdall.internal.plan.GuardedCursor;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A step after an exchange by hash, which makes its elements from {@link HashGroups}. */
public abstract class KeyCursor<K extends @Nullable Object, V extends @Nullable Object, R extends @Nullable Object>
        extends Cursor<R> implements Supplier<Object> {
    protected final HashGroups<K, V> groups;
    protected final Task task;
    private final GuardedCursor<Page> pages;

    protected KeyCursor(Cursor<Page> input, Task task) {
        this.pages = new GuardedCursor<>(input);
        this.groups = new HashGroups<K, V>(pages, task);
        this.task = task;
    }

    /** Like {@link #advance}, but free to throw what a user's function throws. */
    protected abstract boolean next() throws Exception;

    @Override
    public final boolean advance() {
        return (Boolean) OutOfLine.get(this);
    }

    /** Does the work of {@link #advance}, which the JIT would otherwise compile again into each cursor above. */
    @Override
    public final Object get() {
        boolean more;
        try {
            more = next();
        } catch (Exception e) {
            pages.rethrow();
            groups.rethrow();
            throw task.failure(null, e);
        }
        groups.rethrow();
        return more;
    }

    @Override
    public void close() {
        groups.close();
    }
}
