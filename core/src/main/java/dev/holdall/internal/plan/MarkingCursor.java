package dev.holdall.internal.plan;

import dev.holdall.spi.Cursor;
import dev.holdall.spi.StepCursor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A cursor that sets a flag while it works, for the sampler. Stack traces alone would mislead: the JVM stops a thread
 * only at a safepoint, and an inlined function may have none, so its time would go to the next step.
 */
public abstract class MarkingCursor<T extends @Nullable Object> extends StepCursor<T> {
    /** Made at the first use, since only jobs with listeners need it. */
    private static final class Flag {
        static final VarHandle WORKING;

        static {
            try {
                WORKING = MethodHandles.lookup().findVarHandle(MarkingCursor.class, "working", boolean.class);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }

    private boolean watched;

    @SuppressWarnings("UnusedVariable") // through the handle
    private boolean working;

    protected MarkingCursor(Cursor<?> input) {
        super(input);
    }

    /** Call it before the first element. Without it there are no marks, and so no cost. */
    public final void watch() {
        watched = true;
    }

    public final boolean isWatched() {
        return watched;
    }

    /** How many of the cursors before this one it does the work of, so that their frames are never on a stack. */
    public int fusedCursors() {
        return 0;
    }

    /** Any thread may ask. */
    public final boolean isWorking() {
        return (boolean) Flag.WORKING.getOpaque(this);
    }

    /** Opaque, which needs no fence, but keeps the compiler from dropping or moving it. */
    protected final void mark(boolean atWork) {
        if (watched) {
            Flag.WORKING.setOpaque(this, atWork);
        }
    }

    /** Like {@link #emit}, and ends the work. The element is stored first, so that it has been computed by then. */
    protected final boolean emitAndRest(T element) {
        emit(element);
        mark(false);
        return true;
    }
}
