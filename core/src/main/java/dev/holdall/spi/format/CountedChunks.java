package dev.holdall.spi.format;

import dev.holdall.internal.fusion.BuildingCursor;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A partition's chunks, and after them an empty one that tells the engine how many good records they had. */
final class CountedChunks<T extends @Nullable Object> extends Cursor<Chunk<T>> {
    private final Cursor<Chunk<T>> chunks;
    private final Format<T> format;
    private final AtomicLong kept = new AtomicLong();
    private boolean ended;

    CountedChunks(Cursor<Chunk<T>> chunks, Format<T> format) {
        this.chunks = chunks;
        this.format = format;
    }

    @Override
    public boolean advance() {
        if (ended) {
            return false;
        } else if (chunks.advance()) {
            Chunk<T> chunk = chunks.current();
            return emit(task -> counted(chunk.open(task)));
        }
        ended = true;
        return emit(this::end);
    }

    private Cursor<T> counted(Cursor<T> elements) {
        if (elements instanceof BuildingCursor<?> records) {
            records.atEnd(kept::addAndGet);
            return elements;
        }
        return new StepCursor<T>(elements) {
            private long records;

            @Override
            public boolean advance() {
                if (elements.advance()) {
                    records += format.recordsIn(elements.current());
                    return emit(elements.current());
                }
                kept.addAndGet(records);
                records = 0;
                return false;
            }

            @Override
            public long remaining() {
                return elements.remaining();
            }

            @Override
            public void close() {
                elements.close();
            }
        };
    }

    private Cursor<T> end(Task task) {
        task.endPartition(kept::get);
        return Cursor.<T>over(Collections.emptyList());
    }

    @Override
    public void close() {
        ended = true;
        chunks.close();
    }
}
