package dev.holdall.internal.folds;

import dev.holdall.Fold;
import dev.holdall.internal.codec.Copier;
import dev.holdall.spi.Task;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * An accumulator that knows its size, and may outgrow the heap. It travels in pieces that fit, and spills only in the
 * task that finishes it, so that nothing that crosses machines points to a file.
 */
public abstract class Accumulator {
    /** About how much heap it takes. {@code others} weighs parts that do not know their size. */
    public abstract long bytes(ToLongFunction<@Nullable Object> others);

    /** Moves what has grown large to {@code task}'s spool. After that it cannot be serialized or merged into another. */
    public void spill(Task task) {}

    /** Frees what it has spilled. */
    public void release() {}

    /** The accumulator to take a result from, when more elements will be added to this one afterwards. */
    public Accumulator interim(Copier copier) {
        return this;
    }

    public static void spill(@Nullable Object accumulator, Task task) {
        if (accumulator instanceof Accumulator known) {
            known.spill(task);
        }
    }

    public static void release(@Nullable Object accumulator) {
        if (accumulator instanceof Accumulator known) {
            known.release();
        }
    }

    /** Any other accumulator is copied, as it may be its own result, which the next element would change. */
    @SuppressWarnings("unchecked") // an accumulator's stand-in has its class
    public static <A extends @Nullable Object> A interim(A accumulator, Copier copier) {
        return accumulator instanceof Accumulator known ? (A) known.interim(copier) : copier.copy(accumulator);
    }

    /** The accumulator of {@link Fold#both}. */
    public static final class Both extends Accumulator {
        public @Nullable Object left;

        public @Nullable Object right;

        public Both(@Nullable Object left, @Nullable Object right) {
            this.left = left;
            this.right = right;
        }

        @Override
        public long bytes(ToLongFunction<@Nullable Object> others) {
            return 24 + others.applyAsLong(left) + others.applyAsLong(right);
        }

        @Override
        public void spill(Task task) {
            spill(left, task);
            spill(right, task);
        }

        @Override
        public void release() {
            release(left);
            release(right);
        }

        @Override
        public Accumulator interim(Copier copier) {
            return new Both(
                    Accumulator.<@Nullable Object>interim(left, copier),
                    Accumulator.<@Nullable Object>interim(right, copier));
        }
    }
}
