package dev.holdall.internal.types;

import java.io.Serializable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class with its type arguments filled in. An array has its element as its argument. */
public record JavaType(Class<?> raw, List<JavaType> arguments) implements Serializable {
    private static final JavaType UNKNOWN = new JavaType(Object.class, List.of());

    public static JavaType of(Type type) {
        return UNKNOWN.resolve(type);
    }

    /** A type that this class or a superclass declares a member with. An unknown variable stands for its bound. */
    public JavaType resolve(Type type) {
        if (type instanceof Class<?> plain) {
            return new JavaType(plain, plain.isArray() ? List.of(of(plain.getComponentType())) : List.of());
        } else if (type instanceof ParameterizedType generic) {
            List<JavaType> resolved = new ArrayList<>();
            for (Type argument : generic.getActualTypeArguments()) {
                resolved.add(resolve(argument));
            }
            return new JavaType((Class<?>) generic.getRawType(), List.copyOf(resolved));
        } else if (type instanceof GenericArrayType array) {
            JavaType element = resolve(array.getGenericComponentType());
            return new JavaType(element.raw.arrayType(), List.of(element));
        } else if (type instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0]);
        }
        TypeVariable<?> variable = (TypeVariable<?>) type;
        int index = Arrays.asList(raw.getTypeParameters()).indexOf(variable);
        if (index >= 0 && index < arguments.size()) {
            return arguments.get(index);
        } else if (variable.getGenericDeclaration() instanceof Class<?> owner
                && owner != raw
                && owner.isAssignableFrom(raw)
                && raw.getSuperclass() != null) {
            return resolve(raw.getGenericSuperclass()).resolve(variable);
        }
        Type bound = variable.getBounds()[0];
        return resolve(bound instanceof ParameterizedType generic ? generic.getRawType() : bound);
    }

    /** The class of the values: {@code Integer} for {@code int}. */
    public Class<?> boxed() {
        return boxed(raw);
    }

    public static Class<?> boxed(Class<?> type) {
        if (!type.isPrimitive()) {
            return type;
        }
        return switch (type.getName()) {
            case "boolean" -> Boolean.class;
            case "char" -> Character.class;
            case "byte" -> Byte.class;
            case "short" -> Short.class;
            case "int" -> Integer.class;
            case "long" -> Long.class;
            case "float" -> Float.class;
            case "double" -> Double.class;
            default -> Void.class;
        };
    }

    /** Goes by the class loader, not by access: Spark opens some of the JDK's packages, and that must change nothing. */
    public static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader == ClassLoader.getPlatformClassLoader();
    }

    /** Whether it is a collection, or an array other than {@code byte[]}. */
    public boolean isSequence() {
        return (raw.isArray() && raw != byte[].class) || Collection.class.isAssignableFrom(raw);
    }

    /** What a sequence or an {@code Optional} holds; {@code Object} if that is not declared. */
    public JavaType element() {
        return arguments.size() == 1 ? arguments.get(0) : UNKNOWN;
    }

    // Written out, since the generated ones take tens of milliseconds to link.

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JavaType type && raw == type.raw && arguments.equals(type.arguments);
    }

    @Override
    public int hashCode() {
        return 31 * raw.hashCode() + arguments.hashCode();
    }

    @Override
    public String toString() {
        List<String> names = arguments.stream().map(JavaType::toString).toList();
        return raw.getSimpleName() + ((raw.isArray() || names.isEmpty()) ? "" : "<" + String.join(", ", names) + ">");
    }
}
