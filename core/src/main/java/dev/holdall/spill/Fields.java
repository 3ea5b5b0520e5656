package dev.holdall.spill;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** Some fields of a class, which are copied one by one. */
final class Fields {
    private final Field[] fields;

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

    static Form closed(Class<?> type, Class<?> level) {
        return Form.refused(
                type, "its fields are closed to Holdall. Add \"opens " + level.getPackageName() + ";\" to its module");
    }

    boolean isEmpty() {
        return fields.length == 0;
    }

    void write(Codec codec, Output out, Object owner) {
        for (Field field : fields) {
            try {
                Object value = field.get(owner);
                codec.write(out, value != null && value.getClass() == Object.class && isLock(field) ? Lock.NEW : value);
            } catch (Refusal refusal) {
                throw refusal.in(field.getName());
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    void read(Codec codec, Input in, Object owner) {
        for (Field field : fields) {
            Object value = codec.read(in);
            try {
                field.set(owner, value == Lock.NEW ? new Object() : value);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** Any new object does for a lock. Under another name it may be a sentinel, and is refused. */
    private static boolean isLock(Field field) {
        String name = field.getName().toLowerCase(Locale.ROOT);
        return name.endsWith("lock") || name.endsWith("mutex") || name.endsWith("monitor");
    }

    private enum Lock {
        NEW
    }
}
