package dev.holdall.spi.format;

import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/** The records of one block. It knows where the current one begins, and releases the block when it is closed. */
public abstract class BlockCursor<T extends @Nullable Object> extends Cursor<T> {
    /** See {@link Block#bytes}. */
    protected final byte[] bytes;

    private final Block block;
    private final Task task;
    private final int maxRecordBytes;
    private int length;
    private int start;
    private int end;
    private boolean recycled;

    protected BlockCursor(Block block, Task task) {
        this.block = block;
        this.task = task;
        this.bytes = block.bytes();
        this.length = block.length();
        this.maxRecordBytes = block.maxRecordBytes();
    }

    /** Called once, after the last record, to give back a parser that another block may use. */
    protected abstract void recycle();

    /** The block's length, or 0 after its last record. */
    protected final int length() {
        return length;
    }

    /** The longest record that the reader allows. */
    protected final int maxRecordBytes() {
        return maxRecordBytes;
    }

    /** Where the current record begins. */
    protected final int start() {
        return start;
    }

    /** Makes the record that begins at an index the current one, and tells whether that is within the block. */
    protected final boolean startAt(int index) {
        if (index >= length) {
            return false;
        }
        start = index;
        return true;
    }

    /** Sets where the current record ends, and fails the job if it is longer than the reader allows. */
    protected final void endAt(int index) {
        end = index;
        if (end - start > maxRecordBytes) {
            throw block.tooLong(start);
        }
    }

    /** Makes one of the records that the current element stands for the current record. */
    public final void select(int from, int to) {
        start = from;
        end = to;
    }

    /** {@link Block#reject}, for the current record. */
    public final void reject(Exception cause) {
        block.reject(task, start, end, cause);
    }

    /**
     * What {@link #advance} returns after the last record. It frees the parser at once, since a block that was read
     * ahead is closed much later, and a new parser would have to learn the records again.
     */
    protected final boolean end() {
        length = 0;
        if (!recycled) {
            recycled = true;
            OutOfLine.run(this::recycle);
        }
        return false;
    }

    @Override
    public final Place place() {
        return block.place(start);
    }

    @Override
    public final void close() {
        block.release();
        end();
    }
}
