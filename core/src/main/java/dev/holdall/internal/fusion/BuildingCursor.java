package dev.holdall.internal.fusion;

import dev.holdall.spi.Cursor;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A source that first finds a record's fields and then builds it, so that a later step can do the building. */
public abstract class BuildingCursor<T> extends Cursor<T> {
    final RecordCode code;
    private @Nullable LongConsumer atEnd;

    protected BuildingCursor(RecordCode code) {
        this.code = code;
    }

    /** Moves to the next record, and gives what its constructor takes. Gives null at the end, and on every later call. */
    protected abstract @Nullable Object nextFields();

    /** Deals with the current record, which could not be built, as a bad one. */
    protected abstract void reject(RuntimeException cause);

    /** Has {@code action} told the number of good records after the last. A cursor around this one would prevent fusion. */
    public final void atEnd(LongConsumer action) {
        atEnd = action;
    }

    @Override
    @SuppressWarnings("unchecked") // made by the constructor of T
    public final boolean advance() {
        for (Object fields; (fields = nextFields()) != null; ) {
            try {
                return emit((T) code.plain().build(fields, 0));
            } catch (RuntimeException e) {
                reject(e);
            }
        }
        return end();
    }

    /** Counts a record that was built elsewhere. */
    final void built() {
        addToCount(1);
    }

    final boolean end() {
        LongConsumer action = atEnd;
        if (action != null) {
            atEnd = null;
            action.accept(count());
        }
        return false;
    }
}
