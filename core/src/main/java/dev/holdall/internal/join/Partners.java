package dev.holdall.internal.join;

import dev.holdall.spi.Cursor;
import dev.holdall.spi.Spool;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One key's right elements, which are iterated for each left one. The first are kept as objects, and the rest spill.
 */
final class Partners implements AutoCloseable {
    /** Objects take several times their serialized size. */
    private static final int HEAP_FOR_A_BYTE = 32;

    private static final long MAX_HEAP = 8 << 20;

    private final Task task;
    private final long maxObjects;
    private final List<@Nullable Object> head = new ArrayList<>();
    private @Nullable Spool<@Nullable Object> tail;
    private @Nullable Cursor<@Nullable Object> inTail;
    private long size;
    private long position;

    /** @param largestRecord no element has more bytes when it is serialized */
    Partners(Task task, int largestRecord) {
        this.task = task;
        this.maxObjects = 1 + Math.min(MAX_HEAP, task.memory() / 2) / HEAP_FOR_A_BYTE / Math.max(1, largestRecord);
    }

    void add(@Nullable Object element) {
        if (size < maxObjects) {
            head.add(element);
        } else {
            tail = tail == null ? task.<@Nullable Object>spool() : tail;
            tail.add(element);
        }
        position = ++size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Begins a pass. Nothing is added after that. */
    void rewind() {
        position = 0;
        inTail = tail == null ? null : tail.read();
    }

    boolean hasNext() {
        return position < size;
    }

    @Nullable
    Object next() {
        if (position++ < head.size()) {
            return head.get((int) position - 1);
        } else if (inTail == null || !inTail.advance()) {
            throw new IllegalStateException("There is no next element");
        }
        return inTail.current();
    }

    /** Empties it, for the next key. */
    @Override
    public void close() {
        head.clear();
        size = 0;
        position = 0;
        if (tail != null) {
            tail.close();
            tail = null;
            inTail = null;
        }
    }
}
