package dev.holdall.internal.keys;

import static java.lang.invoke.MethodType.methodType;

import dev.holdall.internal.types.Handles;
import dev.holdall.internal.types.TypeModel;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A record with the compiler's {@code equals}, or a bean without any. Its hash and its equality are each one chain of
 * method handles over the properties, which the JVM compiles as if it had been written out, with no boxing.
 */
final class RecordKey extends KeyKind {
    private final TypeModel type;
    /** Takes a record, and gives the state after its last component. */
    private final MethodHandle hash;
    /** Takes two records. */
    private final MethodHandle equal;
    /** The components whose declared type leaves open what kind of key they hold. */
    private final int[] open;

    private final String family;

    RecordKey(TypeModel type) {
        this.type = type;
        MethodHandle state = returning(long.class, Hashes.of(type.type().getName()), Object.class);
        MethodHandle same = returning(boolean.class, true, Object.class, Object.class);
        MethodHandle differ = returning(boolean.class, false, Object.class, Object.class);
        for (int i = 0; i < type.size(); i++) {
            Class<?> part = Handles.widened(type.property(i).erasure());
            MethodHandle getter =
                    MethodHandles.explicitCastArguments(type.property(i).getter(), methodType(part, Object.class));
            MethodHandle add = Handles.function(MethodHandles.lookup(), "add", long.class, long.class, part);
            MethodHandle compare = Handles.function(MethodHandles.lookup(), "same", boolean.class, part, part);
            state = MethodHandles.foldArguments(MethodHandles.filterArguments(add, 1, getter), state);
            same = MethodHandles.guardWithTest(MethodHandles.filterArguments(compare, 0, getter, getter), same, differ);
        }
        this.hash = state;
        this.equal = same;
        this.open = IntStream.range(0, type.size())
                .filter(i -> !isLeaf(type.property(i).erasure()))
                .toArray();
        this.family = familyOf(type.type());
    }

    @Override
    long hash(Object key) {
        try {
            return Hashes.of((long) hash.invokeExact(key));
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @Override
    boolean equal(Object a, Object b) {
        try {
            return (boolean) equal.invokeExact(a, b);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    @Override
    Collection<?> parts(Object key) {
        if (open.length == 0) {
            return List.of();
        }
        List<@Nullable Object> parts = new ArrayList<>(open.length);
        for (int component : open) {
            parts.add(type.property(component).get(key));
        }
        return parts;
    }

    @Override
    Object family(Object key) {
        return family;
    }

    private static MethodHandle returning(Class<?> result, Object value, Class<?>... parameters) {
        return MethodHandles.dropArguments(MethodHandles.constant(result, value), 0, parameters);
    }

    static long add(long state, long part) {
        return Hashes.add(state, part);
    }

    static long add(long state, double part) {
        return Hashes.add(state, Double.doubleToLongBits(part + 0.0)); // -0.0 + 0.0 is 0.0
    }

    static long add(long state, @Nullable Object part) {
        return Hashes.add(state, Keys.hash(part));
    }

    static boolean same(long a, long b) {
        return a == b;
    }

    static boolean same(double a, double b) {
        return NumberKey.same(a, b);
    }

    static boolean same(@Nullable Object a, @Nullable Object b) {
        return Keys.equal(a, b);
    }
}
