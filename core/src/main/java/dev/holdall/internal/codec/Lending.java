package dev.holdall.internal.codec;

import dev.holdall.function.Fn;
import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Lets a step that keeps none of its input borrow it. A lent element, such as a table's row, is cheaper to make, but
 * depends on its source until it is {@linkplain Lender#detach detached}. Only filters may stand between the two steps.
 */
public final class Lending {
    /** The transform of a step that can lend. Its cursors are {@link Lendable}. */
    public interface Lender<T extends @Nullable Object> extends Serializable {
        /** Says, before a job runs, that a step will borrow. */
        void expectBorrower();

        /** Makes an element independent of its source, if it was lent. */
        void detach(T element);
    }

    /** A cursor that gives independent elements unless it is asked to lend before the first. */
    public interface Lendable {
        void lend();
    }

    private Lending() {}

    /** The lender of a plan's elements, which now expects a borrower. Null if there is none. */
    @SuppressWarnings("unchecked") // filters pass on their input's elements
    public static <T extends @Nullable Object> @Nullable Lender<T> request(Plan<T> plan) {
        for (Plan<?> node = plan; node instanceof Plan.Step<?, ?> step; node = step.input()) {
            if (step.transform() instanceof Lender<?> lender) {
                lender.expectBorrower();
                return (Lender<T>) lender;
            } else if (!step.name().equals("filter")) {
                break;
            }
        }
        return null;
    }

    /**
     * Has {@code input} lend its elements, if the plan has a lender and its cursor is within reach. A pass may have put a
     * fork between them, whose other branches keep the elements.
     */
    public static <T extends @Nullable Object> Cursor<T> borrow(@Nullable Lender<T> lender, Cursor<T> input) {
        Cursor<T> origin = input;
        while (origin instanceof FilterCursor<T> filter) {
            origin = filter.input;
        }
        if (lender != null && origin instanceof Lendable lendable) {
            lendable.lend();
        }
        return input;
    }

    /** The plan's elements, lent if they can be. For a step that takes whole partitions, and so not their cursors. */
    public static <T extends @Nullable Object> Plan<T> borrowed(String name, Plan<T> plan) {
        Lender<T> lender = Lending.<T>request(plan);
        if (lender == null) {
            return plan;
        }
        return new Plan.Step<T, T>(
                name,
                plan,
                (input, task) -> new StepCursor<T>(Lending.<T>borrow(lender, input)) {
                    @Override
                    public boolean advance() {
                        return input.advance() && emit(input.current());
                    }
                },
                true);
    }

    /** Returns what a function has made of an element, which is detached if that could hold it. */
    public static <T extends @Nullable Object, R extends @Nullable Object> R passOn(
            @Nullable Lender<T> lender, T element, R result) {
        if (lender != null && !Immutables.isPlainValue(result)) {
            lender.detach(element);
        }
        return result;
    }

    /** The function, with each result {@linkplain #passOn passed on}. */
    public static <T extends @Nullable Object, R extends @Nullable Object> Fn<? super T, ? extends R> guard(
            @Nullable Lender<T> lender, Fn<? super T, ? extends R> f) {
        Fn<T, R> guarded = element -> Lending.<T, R>passOn(lender, element, f.apply(element));
        return lender == null ? f : guarded;
    }
}
