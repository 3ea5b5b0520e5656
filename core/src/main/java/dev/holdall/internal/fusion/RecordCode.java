package dev.holdall.internal.fusion;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.holdall.function.Fn;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The code that builds the records of one type from their fields, as hidden copies of {@link RecordTemplate}.
 *
 * <p>The JIT inlines a method handle only if it is a constant, and a function only where it has seen few others. So each
 * copy has the type's constructor as a constant, and each function that records are mapped with has a copy to itself.
 */
public final class RecordCode {
    /** One copy. */
    public abstract static class Copy {
        Copy() {}

        /** The record of a row. Lets through what its constructor throws. */
        public abstract Object build(@Nullable Object fields, int row);

        /** Has {@code steps} emit its result for the first row that gives one, of a range that is not empty. False if none does. */
        abstract <T, R extends @Nullable Object> boolean search(
                @Nullable Object fields, int from, int to, FusedCursor<T, R> steps);
    }

    private final MethodHandle constructor;
    private final Map<Class<?>, Copy> byFunction = new WeakHashMap<>();
    private @Nullable Copy plain;

    /**
     * It defines classes, which are unloaded with it. So keep it in a {@link ClassValue}.
     *
     * @param constructor takes the fields, and a row if they have several
     */
    public RecordCode(MethodHandle constructor) {
        this.constructor = constructor.asType(methodType(Object.class, Object.class, int.class));
    }

    /** Takes a record for its own fields. */
    static RecordCode identity() {
        return Identity.CODE;
    }

    private static final class Identity {
        static final RecordCode CODE =
                new RecordCode(MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, int.class));
    }

    /** The copy for records that are not mapped. Threads that race for it may each define one. */
    public Copy plain() {
        Copy copy = plain;
        if (copy == null) {
            copy = define();
            plain = copy;
        }
        return copy;
    }

    synchronized Copy copyFor(Fn<?, ?> function) {
        Copy copy = byFunction.get(function.getClass());
        if (copy == null) {
            copy = define();
            byFunction.put(function.getClass(), copy);
        }
        return copy;
    }

    private Copy define() {
        Class<?> template = RecordTemplate.class;
        try (InputStream code = requireNonNull(template.getResourceAsStream(template.getSimpleName() + ".class"))) {
            Class<?> copy = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(code.readAllBytes(), constructor, true)
                    .lookupClass();
            return (Copy) copy.getDeclaredConstructor().newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError(template.getName(), e);
        }
    }
}
