package dev.holdall.internal.types;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.List;

/** Method handles without checked exceptions. */
public final class Handles {
    private Handles() {}

    /** A static method of the class that made {@code lookup}. */
    public static MethodHandle function(
            MethodHandles.Lookup lookup, String name, Class<?> result, Class<?>... parameters) {
        try {
            return lookup.findStatic(lookup.lookupClass(), name, methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** An instance method. */
    public static MethodHandle method(
            MethodHandles.Lookup lookup, Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            return lookup.findVirtual(owner, name, methodType(result, parameters));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    /** The class that holds any value of this one without loss: {@code long}, {@code double} or {@code Object}. */
    public static Class<?> widened(Class<?> type) {
        if (!type.isPrimitive()) {
            return Object.class;
        }
        return type == double.class || type == float.class ? double.class : long.class;
    }

    /** Takes an array of the given class, and returns one element. */
    public static MethodHandle element(Class<?> array, int index) {
        return MethodHandles.insertArguments(MethodHandles.arrayElementGetter(array), 1, index);
    }

    /**
     * A handle of type {@code signature} that passes all its arguments to each of {@code arguments}, in order, and
     * their results to {@code target}.
     */
    public static MethodHandle withArguments(MethodHandle target, MethodType signature, List<MethodHandle> arguments) {
        MethodHandle call = MethodHandles.dropArguments(target, arguments.size(), signature.parameterList());
        for (int i = arguments.size() - 1; i >= 0; i--) {
            MethodType exact = signature.changeReturnType(call.type().parameterType(i));
            call = MethodHandles.foldArguments(call, i, arguments.get(i).asType(exact));
        }
        return call.asType(signature);
    }

    /** Calls steps of this type in order. They form a balanced tree, because the JVM inlines only to a certain depth. */
    public static MethodHandle sequence(MethodType type, List<MethodHandle> steps) {
        int half = steps.size() / 2;
        if (half == 0) {
            return steps.isEmpty() ? MethodHandles.empty(type) : steps.get(0);
        }
        return MethodHandles.foldArguments(
                sequence(type, steps.subList(half, steps.size())), sequence(type, steps.subList(0, half)));
    }

    /** What to throw for that which a handle threw. An {@link Error} is thrown at once. */
    public static RuntimeException unchecked(Throwable e) {
        if (e instanceof Error error) {
            throw error;
        }
        return e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
    }

    /** Makes a member accessible, or throws {@link IllegalArgumentException}. */
    static <M extends Member> M open(M member) {
        if (!((AccessibleObject) member).trySetAccessible()) {
            Class<?> type = member.getDeclaringClass();
            throw new IllegalArgumentException(type.getName() + " is closed to Holdall. Add \"opens "
                    + type.getPackageName() + ";\" to its module.");
        }
        return member;
    }

    /** Gets a field, or calls a method or a constructor. */
    public static MethodHandle reader(Member member) {
        return unreflect(member, false);
    }

    /** Sets a field, or calls a method. */
    public static MethodHandle writer(Member member) {
        return unreflect(member, true);
    }

    private static MethodHandle unreflect(Member member, boolean writes) {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            if (open(member) instanceof Field field) {
                return writes ? lookup.unreflectSetter(field) : lookup.unreflectGetter(field);
            }
            return (member instanceof Method method
                            ? lookup.unreflect(method)
                            : lookup.unreflectConstructor((Constructor<?>) member))
                    .asFixedArity();
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException("Holdall cannot use " + member, e);
        }
    }
}
