package dev.holdall.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import com.esotericsoftware.kryo.kryo5.objenesis.instantiator.ObjectInstantiator;
import com.esotericsoftware.kryo.kryo5.objenesis.strategy.StdInstantiatorStrategy;
import dev.holdall.internal.types.JavaType;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A plain class: every field, and no constructor. Transient fields are copied too, since the user never asked for
 * serialization and a plain loop would keep them.
 */
final class ObjectSerializer extends TypeSerializer {
    private final ObjectInstantiator<?> instantiator;
    private final Fields fields;
    /** Static fields that may hold an instance, such as a singleton. Such an instance comes back as itself. */
    private final List<Field> constants;

    private final @Nullable Method readResolve;

    private ObjectSerializer(Class<?> type, List<Field> fields) {
        super(true);
        this.instantiator = new StdInstantiatorStrategy().newInstantiatorOf(type);
        this.fields = new Fields(fields);
        this.constants =
                fields.stream().allMatch(ObjectSerializer::isSettled) ? Fields.constants(type, type) : List.of();
        this.readResolve = Serializable.class.isAssignableFrom(type) ? readResolve(type) : null;
    }

    static TypeSerializer of(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (!JavaType.isJdk(level)) {
                fields.addAll(Fields.declaredBy(level));
            } else if (hasState(level)) {
                return Serializable.class.isAssignableFrom(level)
                        ? JavaSerializer.of(type)
                        : refused(
                                type,
                                "the JDK offers no way to copy its superclass " + level.getName()
                                        + ". Keep plain data in the element, such as a record");
            }
        }
        for (Field field : fields) {
            if (!field.trySetAccessible()) {
                return Serializable.class.isAssignableFrom(type)
                        ? JavaSerializer.of(type)
                        : Fields.closed(type, field.getDeclaringClass());
            } else if (type.isHidden() && Modifier.isFinal(field.getModifiers())) {
                return refused(type, "the final fields of a hidden class cannot be set. Use a record");
            }
        }
        return new ObjectSerializer(type, fields);
    }

    /** {@code AbstractList} and {@code AbstractMap} hold only caches. Reflection hides a class loader's fields. */
    private static boolean hasState(Class<?> jdkClass) {
        return jdkClass == ClassLoader.class
                || (jdkClass != AbstractList.class
                        && jdkClass != AbstractMap.class
                        && !Fields.declaredBy(jdkClass).isEmpty());
    }

    private static boolean isSettled(Field field) {
        return Modifier.isFinal(field.getModifiers()) || Modifier.isTransient(field.getModifiers());
    }

    private static @Nullable Method readResolve(Class<?> type) {
        Method method = JavaSerializer.hook(type, "readResolve");
        boolean applies = method != null
                && (method.getDeclaringClass() == type || !Modifier.isPrivate(method.getModifiers()))
                && method.trySetAccessible();
        return applies ? method : null;
    }

    @Override
    void write(Codec codec, Output out, Object value) {
        if (!constants.isEmpty()) {
            for (int i = 0; i < constants.size(); i++) {
                if (constant(i) == value) {
                    out.writeVarInt(i + 1, true);
                    return;
                }
            }
            out.writeByte(0);
        }
        if (readResolve != null) {
            codec.requestReadBack();
        }
        fields.write(codec, out, value);
    }

    @Override
    @Nullable
    Object read(Codec codec, Input in) {
        int constant = constants.isEmpty() ? 0 : in.readVarInt(true);
        if (constant > 0) {
            return constant(constant - 1);
        }
        Object value = instantiator.newInstance();
        if (readResolve == null) {
            fields.read(codec, in, codec.created(value));
            return value;
        }
        fields.read(codec, in, value);
        try {
            return readResolve.invoke(value);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(readResolve + " failed: " + e.getCause(), e);
        }
    }

    private Object constant(int index) {
        try {
            return constants.get(index).get(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
