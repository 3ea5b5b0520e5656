package dev.holdall.internal.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** Reflection on records. */
public final class Records {
    private Records() {}

    static TypeModel describe(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] erasures = new Class<?>[components.length];
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < components.length; i++) {
            erasures[i] = components[i].getType();
            order.add(i);
        }
        try {
            Constructor<?> canonical = Handles.open(type.getDeclaredConstructor(erasures));
            Parameter[] parameters = canonical.getParameters();
            List<Property> properties = new ArrayList<>();
            for (int i = 0; i < components.length; i++) {
                Field field = type.getDeclaredField(components[i].getName());
                Method accessor = components[i].getAccessor();
                Member source = field.trySetAccessible() ? field : Handles.open(accessor);
                properties.add(new Property(
                        type, field.getName(), source, null, List.of(components[i], field, accessor, parameters[i])));
            }
            return new TypeModel(type, properties, new TypeModel.Creator(canonical, order, false));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
        }
    }

    /** Whether the class is a record whose {@code equals} the compiler wrote. */
    public static boolean hasGeneratedEquals(Class<?> type) {
        return isGenerated(type, "equals", Object.class);
    }

    /** Whether the class is a record whose {@code hashCode} the compiler wrote. */
    public static boolean hasGeneratedHashCode(Class<?> type) {
        return isGenerated(type, "hashCode");
    }

    /**
     * A generated method is final, but a written one may be too. The generated one makes a dynamic call with the
     * record as an extra first argument, and so the class file holds the text of that signature.
     */
    private static boolean isGenerated(Class<?> type, String name, Class<?>... parameters) {
        if (!type.isRecord()) {
            return false;
        }
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            Method method = type.getMethod(name, parameters);
            String call = MethodType.methodType(method.getReturnType(), type, parameters)
                    .toMethodDescriptorString();
            return Modifier.isFinal(method.getModifiers())
                    && (file == null || new String(file.readAllBytes(), UTF_8).contains(call));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (NoSuchMethodException e) {
            throw new LinkageError(name, e);
        }
    }
}
