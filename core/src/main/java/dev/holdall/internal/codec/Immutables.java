package dev.holdall.internal.codec;

import dev.holdall.internal.types.JavaType;
import dev.holdall.spi.Bundle;
import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognizes the values that need no copy: immutable ones, and handles such as connections, whose identity matters. */
public final class Immutables {
    private static final int MAX_DEPTH = 16;

    private static final List<Class<?>> VALUES = List.of(
            String.class,
            Long.class,
            Integer.class,
            Double.class,
            Boolean.class,
            Character.class,
            Float.class,
            Short.class,
            Byte.class,
            Enum.class,
            BigDecimal.class,
            BigInteger.class,
            UUID.class,
            URI.class,
            URL.class,
            Path.class,
            File.class,
            InetAddress.class,
            Locale.class,
            Currency.class,
            Charset.class,
            Pattern.class,
            Class.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            Bundle.class);

    private static final List<Class<?>> HANDLES =
            List.of(AutoCloseable.class, Thread.class, Executor.class, Future.class, Throwable.class);

    /** The JDK's containers that cannot change. An unmodifiable view can, with what lies behind it. */
    private static final Set<Class<?>> FIXED = Set.copyOf(List.of(
            List.of().getClass(),
            List.of(0).getClass(),
            Set.of().getClass(),
            Set.of(0).getClass(),
            Map.of().getClass(),
            Map.of(0, 0).getClass(),
            Map.entry(0, 0).getClass(),
            Collections.emptyList().getClass(),
            Collections.singletonList(0).getClass(),
            Optional.class));

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return shapeOf(type);
        }
    };

    private Immutables() {}

    private enum Kind {
        IMMUTABLE,
        HANDLE,
        MUTABLE,
        /** As immutable as what it contains. */
        CONTAINER,
        /** As immutable as what some of its final fields hold. */
        FIELDS
    }

    private record Shape(Kind kind, List<Field> undecided) {
        Shape(Kind kind) {
            this(kind, List.of());
        }
    }

    /** Whether no instance of exactly this class needs a copy. */
    static boolean neverNeedsCopy(Class<?> type) {
        Kind kind = SHAPES.get(type).kind();
        return kind == Kind.IMMUTABLE || kind == Kind.HANDLE;
    }

    /** Whether the value's class alone shows that it cannot change. That leaves out handles. */
    public static boolean isConstant(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Long
                || SHAPES.get(value.getClass()).kind() == Kind.IMMUTABLE;
    }

    /** Whether the value needs no copy. */
    public static boolean needsNoCopy(@Nullable Object value) {
        return needsNoCopy(value, true, MAX_DEPTH);
    }

    /** Whether the value is immutable throughout, and holds no handle, such as a lambda, that could hide anything else. */
    public static boolean isPlainValue(@Nullable Object value) {
        return needsNoCopy(value, false, MAX_DEPTH);
    }

    /** @param handles the answer for a handle */
    private static boolean needsNoCopy(@Nullable Object value, boolean handles, int depth) {
        if (value == null || value instanceof String || value instanceof Long) {
            return true;
        }
        Shape shape = SHAPES.get(value.getClass());
        return switch (shape.kind()) {
            case IMMUTABLE -> true;
            case HANDLE -> handles;
            case MUTABLE -> false;
            case CONTAINER -> depth > 0 && needNoCopy(contents(value), handles, depth - 1);
            case FIELDS -> depth > 0 && fieldsNeedNoCopy(value, shape.undecided(), handles, depth - 1);
        };
    }

    static boolean needNoCopy(Collection<?> values) {
        return needNoCopy(values, true, MAX_DEPTH);
    }

    private static boolean needNoCopy(Collection<?> values, boolean handles, int depth) {
        for (Object value : values) {
            if (!needsNoCopy(value, handles, depth)) {
                return false;
            }
        }
        return true;
    }

    private static boolean fieldsNeedNoCopy(Object value, List<Field> fields, boolean handles, int depth) {
        try {
            for (int i = 0; i < fields.size(); i++) {
                if (!needsNoCopy(fields.get(i).get(value), handles, depth)) {
                    return false;
                }
            }
            return true;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("The field was made accessible", e);
        }
    }

    private static Collection<?> contents(Object container) {
        if (container instanceof Map<?, ?> map) {
            List<Object> both = new ArrayList<>(map.keySet());
            both.addAll(map.values());
            return both;
        } else if (container instanceof Map.Entry<?, ?> entry) {
            return List.of(entry.getKey(), entry.getValue());
        }
        return container instanceof Optional<?> optional ? optional.stream().toList() : (Collection<?>) container;
    }

    private static Shape shapeOf(Class<?> type) {
        if (isValue(type) || isHandle(type)) {
            return new Shape(isValue(type) ? Kind.IMMUTABLE : Kind.HANDLE);
        } else if (FIXED.contains(type)) {
            return new Shape(Kind.CONTAINER);
        }
        List<Field> undecided = new ArrayList<>();
        for (Class<?> level = type; level != Object.class && level != Record.class; level = level.getSuperclass()) {
            if (level.isArray() || JavaType.isJdk(level)) {
                return new Shape(Kind.MUTABLE);
            }
            for (Field field : level.getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (Modifier.isStatic(modifiers) || (Modifier.isFinal(modifiers) && isValue(field.getType()))) {
                    continue;
                }
                if (!Modifier.isFinal(modifiers) || !field.trySetAccessible()) {
                    return new Shape(Kind.MUTABLE);
                }
                undecided.add(field);
            }
        }
        return undecided.isEmpty() ? new Shape(Kind.IMMUTABLE) : new Shape(Kind.FIELDS, List.copyOf(undecided));
    }

    private static boolean isValue(Class<?> type) {
        return type.isPrimitive()
                || (!type.isArray() && type.getPackageName().equals("java.time"))
                || isAmong(type, VALUES);
    }

    /** A lambda counts as a handle, since it must act on the objects that it captured, not on copies. */
    private static boolean isHandle(Class<?> type) {
        return type.isSynthetic() || (isAmong(type, HANDLES) && !isResultSet(type));
    }

    private static boolean isAmong(Class<?> type, Collection<Class<?>> parents) {
        for (Class<?> parent : parents) {
            if (parent.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }

    /** A JDBC result set can be closed, but stands for another row each time it is given. */
    private static boolean isResultSet(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return type.getName().equals("java.sql.ResultSet")
                || Arrays.stream(type.getInterfaces()).anyMatch(Immutables::isResultSet)
                || (parent != null && isResultSet(parent));
    }
}
