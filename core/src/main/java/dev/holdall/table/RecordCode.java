package dev.holdall.table;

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
 * The code that builds the records of one type from columns, as hidden copies of {@link RecordTemplate}.
 *
 * <p>The JIT inlines a method handle only if it is a constant, and a function only where it has seen few others. So each
 * copy has the type's constructor as a constant, and each function that records are mapped with has a copy to itself.
 */
final class RecordCode {
    /** One copy. */
    abstract static class Copy {
        /** The record of a row. Lets through what its constructor throws. */
        abstract Object build(Object cells, int row);

        /** Has {@code steps} emit its result for a row, unless a filter drops the row. Returns whether it did. */
        abstract <T, R extends @Nullable Object> boolean offer(Object cells, int row, FusedCursor<T, R> steps);

        /** Offers the next rows until one gives a result. False if none does. */
        abstract boolean search(FusedCursor<?, ?> steps);
    }

    final Copy plain;
    private final MethodHandle constructor;
    private final Map<Class<?>, Copy> byFunction = new WeakHashMap<>();

    /** Defines classes, which are unloaded with this object. So keep it in a {@link ClassValue}. */
    RecordCode(MethodHandle constructor) {
        this.constructor = constructor.asType(methodType(Object.class, Object.class, int.class));
        this.plain = define();
    }

    synchronized Copy copyFor(Fn<?, ?> function) {
        return byFunction.computeIfAbsent(function.getClass(), unused -> define());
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
