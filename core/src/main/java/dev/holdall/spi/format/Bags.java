package dev.holdall.spi.format;

import static java.lang.invoke.MethodType.methodType;

import dev.holdall.Bag;
import dev.holdall.engine.Engine;
import dev.holdall.internal.types.Handles;
import dev.holdall.spi.Plan;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Converts between bags and plans. */
@SuppressWarnings("unchecked") // the handles are erased, and these signatures repeat the bag's own
public final class Bags {
    // Java has no friend packages. These methods of Bag are kept out of its users' view, and opened to extenders here.
    private static final MethodHandle OF;
    private static final MethodHandle WITH;
    private static final MethodHandle PLAN;
    private static final MethodHandle ENGINE;

    static {
        try {
            MethodHandles.Lookup bag = MethodHandles.privateLookupIn(Bag.class, MethodHandles.lookup());
            OF = bag.findStatic(Bag.class, "ofPlan", methodType(Bag.class, Plan.class));
            WITH = bag.findVirtual(Bag.class, "with", methodType(Bag.class, Plan.class));
            PLAN = bag.findVirtual(Bag.class, "plan", methodType(Plan.class));
            ENGINE = bag.findVirtual(Bag.class, "engine", methodType(Engine.class));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private Bags() {}

    /** A bag over a plan, on the shared engine. */
    public static <T extends @Nullable Object> Bag<T> of(Plan<T> plan) {
        try {
            return (Bag<T>) OF.invokeExact(plan);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /**
     * A bag over a plan, on the engine of {@code bag}. The plan must not change or reuse an element that it has
     * emitted.
     */
    public static <T extends @Nullable Object> Bag<T> with(Bag<?> bag, Plan<T> plan) {
        try {
            return (Bag<T>) WITH.invokeExact(bag, plan);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    public static <T extends @Nullable Object> Plan<T> plan(Bag<T> bag) {
        try {
            return (Plan<T>) PLAN.invokeExact(bag);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /** The engine that the bag's actions run on. */
    public static Engine engine(Bag<?> bag) {
        try {
            return (Engine) ENGINE.invokeExact(bag);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }
}
