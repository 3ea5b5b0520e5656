package dev.holdall.internal.spill;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Spool;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A spool that keeps its first few small elements as objects, which is all that most have, and serializes the rest. */
final class BufferedSpool<T extends @Nullable Object> implements Spool<T> {
    private static final int KEPT_AS_OBJECTS = 8;
    private static final int KEPT_BYTES = 64 << 10;
    private static final int READ_BUFFER = 64 << 10;

    private final AbstractTask task;
    private final List<T> head = new ArrayList<>();
    private @Nullable SpillBuffer tail;
    private long size;
    private long bytesAfterFirst;

    BufferedSpool(AbstractTask task) {
        this.task = task;
    }

    @Override
    public void add(T element) {
        if (size++ == 0) {
            head.add(element);
            return;
        }
        Output bytes = task.serialize(element);
        bytesAfterFirst += bytes.position();
        if (size <= KEPT_AS_OBJECTS && bytesAfterFirst <= KEPT_BYTES) {
            head.add(element);
            return;
        }
        if (tail == null) {
            tail = task.space().newBuffer();
        }
        tail.append(bytes.getBuffer(), 0, bytes.position());
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public Cursor<T> read() {
        if (tail == null) {
            return Cursor.over(head);
        }
        tail.finish();
        Input in = tail.read(0, tail.size(), READ_BUFFER);
        return new Cursor<T>() {
            @Override
            public boolean advance() {
                task.checkCancelled();
                if (count() == size) {
                    return false;
                }
                return emit(count() < head.size() ? head.get((int) count()) : task.<T>deserialize(in));
            }
        };
    }

    @Override
    public void close() {
        if (tail != null) {
            tail.close();
        }
    }
}
