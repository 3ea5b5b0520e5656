package dev.holdall.table;

import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import java.util.NoSuchElementException;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Gives something for each row of each batch, with the row's place in its file. */
class RowCursor<T extends @Nullable Object> extends Cursor<T> {
    private final Cursor<Batch> input;
    final Task task;
    Function<Batch, IntFunction<T>> readerOf;
    private IntFunction<T> reader = none -> {
        throw new NoSuchElementException();
    };
    private @Nullable Batch batch;
    private int row = -1;
    private int lastRow = -1;

    /** @param readerOf gives what reads the rows of a batch */
    RowCursor(Cursor<Batch> input, Task task, Function<Batch, IntFunction<T>> readerOf) {
        this.input = input;
        this.task = task;
        this.readerOf = readerOf;
    }

    @Override
    public boolean advance() {
        if (!hasNext()) {
            return false;
        }
        try {
            return emit(reader.apply(++row));
        } catch (RuntimeException e) {
            throw task.failure(this, e);
        }
    }

    /** Whether a row follows the current one, for which it may move to the start of the next batch. */
    final boolean hasNext() {
        task.checkCancelled();
        return row < lastRow || OutOfLine.get(this::nextBatch);
    }

    /** The index in the batch of the row after the current one. */
    final int nextRow() {
        return row + 1;
    }

    /** Moves to a later row of the batch, for a cursor that has built the elements up to there in this one's place. */
    final void skipTo(int later) {
        addToCount((long) later - row);
        row = later;
    }

    @Override
    public long remaining() {
        return (long) lastRow - row;
    }

    private boolean nextBatch() {
        while (input.advance()) {
            batch = input.current();
            reader = readerOf.apply(batch);
            row = -1;
            lastRow = batch.size() - 1;
            if (row < lastRow) {
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable Place place() {
        return batch == null || row < 0 ? null : batch.place(row);
    }
}
