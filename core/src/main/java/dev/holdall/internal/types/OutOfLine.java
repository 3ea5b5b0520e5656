package dev.holdall.internal.types;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rare path of a hot loop out of that loop's compiled code, at the price of a few nanoseconds a call.
 *
 * <p>The JIT inlines whatever a method has called a hundred times, such as the set-up of each block. That can make the
 * loop ten times as long to compile, and each surprise in the rare path has it compiled again. Until then it runs
 * slowly, and the compiler takes a core from the job.
 *
 * <p>A class that is called often implements {@code Supplier<Object>} itself. The JIT would compile a lambda or a bridge
 * method as well as the method behind it.
 */
public final class OutOfLine {
    /** Not final, since the JIT sees through a handle that is a constant. */
    @SuppressWarnings("FieldCanBeFinal")
    private static MethodHandle get = Handles.method(MethodHandles.lookup(), Supplier.class, "get", Object.class);

    private OutOfLine() {}

    @SuppressWarnings("unchecked") // what the supplier gave
    public static <T extends @Nullable Object> T get(Supplier<T> work) {
        try {
            return (T) (Object) get.invokeExact(work);
        } catch (Throwable e) {
            throw OutOfLine.<RuntimeException>asItIs(e);
        }
    }

    /** A {@link Runnable} that may throw. */
    public interface Work<E extends Exception> {
        void run() throws E;
    }

    public static <E extends Exception> void run(Work<E> work) throws E {
        get(() -> {
            try {
                work.run();
                return true;
            } catch (Exception e) {
                throw OutOfLine.<RuntimeException>asItIs(e);
            }
        });
    }

    /** Also for a checked exception, which a user's function in another language may throw. */
    @SuppressWarnings("unchecked")
    private static <E extends Throwable> RuntimeException asItIs(Throwable e) throws E {
        throw (E) e;
    }
}
