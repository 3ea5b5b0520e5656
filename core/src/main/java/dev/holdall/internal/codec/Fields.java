package dev.holdall.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;

/** Some fields of a class, which are copied one by one. */
final class Fields {
    private final Field[] fields;

    /** Stands for a bare {@code Object} that is a constant of its field's class, such as a sentinel. */
    private record Sentinel(int index) {}

    private static final ClassValue<List<Field>> SENTINELS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> owner) {
            return constants(owner, Object.class);
        }
    };

    /** The fields must be accessible. */
    Fields(List<Field> fields) {
        // Leaves first: in a cycle, an object may be put into a set before all of it is read, and its id must be there.
        this.fields = fields.stream()
                .sorted(Comparator.comparing(field -> !isLeaf(field.getType())))
                .toArray(Field[]::new);
    }

    /** The instance fields that one class of a hierarchy declares, in an order that every JVM agrees on. */
    static List<Field> declaredBy(Class<?> level) {
        List<Field> fields = new ArrayList<>(List.of(level.getDeclaredFields()));
        fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
        fields.sort(Comparator.comparing(Field::getName));
        return fields;
    }

    /** The static final fields of a class, and of those that enclose it, that can hold a {@code type}. */
    static List<Field> constants(Class<?> owner, Class<?> type) {
        List<Field> constants = new ArrayList<>();
        for (Class<?> home = owner; home != null; home = home.getEnclosingClass()) {
            for (Field field : home.getDeclaredFields()) {
                int modifiers = field.getModifiers();
                if (Modifier.isStatic(modifiers)
                        && Modifier.isFinal(modifiers)
                        && field.getType().isAssignableFrom(type)
                        && field.trySetAccessible()) {
                    constants.add(field);
                }
            }
        }
        constants.sort(Comparator.comparing(Field::toString));
        return constants;
    }

    /** Whether the values of this type are small, immutable and refer to nothing. */
    static boolean isLeaf(Class<?> type) {
        return type.isPrimitive()
                || type.isEnum()
                || type == String.class
                || type == Long.class
                || type == Integer.class
                || type == Double.class
                || type == Boolean.class
                || type == UUID.class
                || (type.getPackageName().equals("java.time") && !type.isArray());
    }

    static TypeSerializer closed(Class<?> type, Class<?> level) {
        return TypeSerializer.refused(
                type, "its fields are closed to Holdall. Add \"opens " + level.getPackageName() + ";\" to its module");
    }

    boolean isEmpty() {
        return fields.length == 0;
    }

    void write(Codec codec, Output out, Object owner) {
        for (Field field : fields) {
            try {
                Class<?> type = field.getType();
                if (type == long.class || type == int.class) {
                    out.writeVarLong(field.getLong(owner), false);
                } else if (type == double.class) {
                    out.writeDouble(field.getDouble(owner));
                } else {
                    Object value = field.get(owner);
                    codec.write(
                            out, value != null && value.getClass() == Object.class ? asSentinel(field, value) : value);
                }
            } catch (Refusal refusal) {
                throw refusal.in(field.getName());
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    void read(Codec codec, Input in, Object owner) {
        for (Field field : fields) {
            try {
                Class<?> type = field.getType();
                if (type == long.class) {
                    field.setLong(owner, in.readVarLong(false));
                } else if (type == int.class) {
                    field.setInt(owner, (int) in.readVarLong(false));
                } else if (type == double.class) {
                    field.setDouble(owner, in.readDouble());
                } else {
                    Object value = codec.read(in);
                    field.set(owner, value instanceof Sentinel sentinel ? constant(field, sentinel) : value);
                }
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static Object constant(Field field, Sentinel sentinel) throws IllegalAccessException {
        return SENTINELS.get(field.getDeclaringClass()).get(sentinel.index()).get(null);
    }

    /** Any other plain {@code Object} is returned as it is, and then refused: it could be a lock or a sentinel. */
    private static Object asSentinel(Field field, Object value) throws IllegalAccessException {
        List<Field> constants = SENTINELS.get(field.getDeclaringClass());
        for (int i = 0; i < constants.size(); i++) {
            if (constants.get(i).get(null) == value) {
                return new Sentinel(i);
            }
        }
        return value;
    }
}
