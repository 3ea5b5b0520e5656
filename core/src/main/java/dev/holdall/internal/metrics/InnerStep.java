package dev.holdall.internal.metrics;

import dev.holdall.spi.Bundle;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Counts and marks a step that runs inside another's node, as in a branch of a pass. It has no place in a
 * {@link CursorChain}, so it is marked from both sides: as at work while it advances, except while its input does.
 */
final class InnerStep<T extends @Nullable Object> extends Cursor<T> {
    private final AtomicBoolean working = new AtomicBoolean();
    private final Cursor<T> step;
    private final boolean givesBundles;
    private Runnable onClose = () -> {};
    private long records;

    <A extends @Nullable Object> InnerStep(Plan.Transform<A, T> transform, Cursor<A> input, Task task) {
        Cursor<A> unmarked = new StepCursor<A>(input) {
            @Override
            public boolean advance() {
                working.setOpaque(false);
                boolean more = input.advance() && emit(input.current());
                working.setOpaque(true);
                return more;
            }
        };
        this.step = transform.apply(unmarked, task);
        this.givesBundles = RecordCounter.isNeededFor(step);
    }

    void onClose(Runnable action) {
        onClose = action;
    }

    @Override
    public boolean advance() {
        working.setOpaque(true);
        boolean more = step.advance() && emit(step.current());
        working.setOpaque(false);
        if (more) {
            records += givesBundles && current() instanceof Bundle bundle ? bundle.size() : 1;
        }
        return more;
    }

    /** Any thread may ask. */
    boolean isWorking() {
        return working.getOpaque();
    }

    /** Another thread may read a stale value. */
    long records() {
        return records;
    }

    @Override
    public @Nullable Place place() {
        return step.place();
    }

    @Override
    public void close() {
        try {
            step.close();
        } finally {
            onClose.run();
        }
    }
}
