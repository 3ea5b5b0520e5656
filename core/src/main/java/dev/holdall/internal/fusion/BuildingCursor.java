package dev.holdall.internal.fusion;

import dev.holdall.spi.Cursor;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A source that first finds the fields of some records and then builds each, so that a later step can do the building. */
public abstract class BuildingCursor<T> extends Cursor<T> {
    final RecordCode code;

    // What the constructor takes, and the rows of it that are still to be built.
    @Nullable
    Object fields;

    int next;
    int end;

    /** Whether the fields are a record that needs no building. */
    boolean ready;

    private @Nullable LongConsumer atEnd;

    protected BuildingCursor(RecordCode code) {
        this.code = code;
    }

    /** Finds the next records, and passes them to {@link #found} or {@link #foundBuilt}. False at the end, and on every later call. */
    protected abstract boolean find();

    /** Deals with the current record, which could not be built, as a bad one. */
    protected abstract void reject(RuntimeException cause);

    /** Says that the constructor takes these fields, with each of so many rows from 0. Returns true. */
    @SuppressWarnings("ReferenceEquality") // storing a reference costs more than comparing one
    protected final boolean found(Object theirFields, int rows) {
        if (fields != theirFields) {
            fields = theirFields;
        }
        ready = false;
        next = 0;
        end = rows;
        return true;
    }

    /** Like {@link #found}, for one record that has been built in another way. */
    protected final boolean foundBuilt(@Nullable Object record) {
        fields = record;
        ready = true;
        next = 0;
        end = 1;
        return true;
    }

    /** That of the current record. */
    protected final int row() {
        return next - 1;
    }

    /** Leaves the remaining rows unbuilt. */
    protected final void dropRows() {
        end = 0;
    }

    /** Has {@code action} told the number of good records after the last. A cursor around this one would prevent fusion. */
    public final void atEnd(LongConsumer action) {
        atEnd = action;
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // made by the constructor of T
    public final boolean advance() {
        while (next < end || find()) {
            try {
                int row = next++;
                return emit((T) (ready ? fields : code.plain().build(fields, row)));
            } catch (RuntimeException e) {
                reject(e);
            }
        }
        return finish();
    }

    /** Counts records that were built elsewhere. */
    final void built(int records) {
        addToCount(records);
    }

    final boolean finish() {
        LongConsumer action = atEnd;
        if (action != null) {
            atEnd = null;
            action.accept(count());
        }
        return false;
    }
}
