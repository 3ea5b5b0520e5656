package dev.holdall.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.Pair;
import dev.holdall.internal.types.JavaType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How the objects of one class are written and read. {@link #choose} picks the serializer for a class. */
abstract class TypeSerializer {
    private static final ClassValue<TypeSerializer> BY_CLASS = new ClassValue<>() {
        @Override
        protected TypeSerializer computeValue(Class<?> type) {
            return choose(type);
        }
    };

    private final boolean tracked;

    TypeSerializer(boolean tracked) {
        this.tracked = tracked;
    }

    /** Whether two references to one object must come back as such. Small immutable values need not. */
    final boolean isTracked() {
        return tracked;
    }

    abstract void write(Codec codec, Output out, Object value);

    abstract @Nullable Object read(Codec codec, Input in);

    /** Any class has a serializer, if only one that refuses: an interface is numbered when its {@code Class} is a value. */
    static TypeSerializer of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    private static TypeSerializer choose(Class<?> type) {
        if (type.isArray()) {
            return ArraySerializers.of(type);
        } else if (type != Enum.class && Enum.class.isAssignableFrom(type)) {
            return ofEnum(type.isEnum() ? type : type.getSuperclass());
        } else if (JavaType.isJdk(type)) {
            return ofJdk(type);
        } else if (type == Pair.class) {
            return new PairSerializer();
        }
        // Most jobs send only records, and loading the serializers with all that they name takes 20 ms.
        List<CustomSerializer<?>> custom = type.isRecord() ? List.of() : Provided.SERIALIZERS;
        for (CustomSerializer<?> serializer : custom) {
            if (serializer.type().isAssignableFrom(type)) {
                return provided(serializer, type);
            }
        }
        if (type.isInterface()) {
            return refused(type, "it has no instances");
        } else if (JavaSerializer.hasSerializationMethods(type)) {
            return JavaSerializer.of(type);
        } else if (type.isRecord()) {
            return RecordSerializer.of(type);
        }
        return type.isHidden() && type.isSynthetic() ? LambdaSerializer.of(type) : ObjectSerializer.of(type);
    }

    private static TypeSerializer ofJdk(Class<?> type) {
        TypeSerializer serializer = ValueSerializers.of(type);
        if (serializer == null) {
            serializer = CollectionSerializers.of(type);
        }
        if (serializer != null) {
            return serializer;
        } else if (type == Object.class) {
            return refused(
                    type,
                    "a plain Object has only its identity, which a copy would lose. For a sentinel use an enum constant, and for a lock a ReentrantLock");
        } else if (Serializable.class.isAssignableFrom(type)) {
            return JavaSerializer.of(type);
        }
        return refused(
                type,
                "the JDK offers no way to copy it. Keep plain data in the element, such as a string or a list, and"
                        + " make this object where it is used or hold it in a static field");
    }

    private static TypeSerializer ofEnum(Class<?> type) {
        Object[] constants = type.getEnumConstants();
        return value(
                Enum.class,
                (codec, out, constant) -> out.writeVarInt(ordinal(constant), true),
                (codec, in) -> constants[in.readVarInt(true)]);
    }

    @SuppressWarnings("EnumOrdinal") // The bytes do not outlive the job, so both sides have the same enum.
    private static int ordinal(Enum<?> constant) {
        return constant.ordinal();
    }

    private static <T> TypeSerializer provided(CustomSerializer<T> serializer, Class<?> type) {
        Class<? extends T> subtype = type.asSubclass(serializer.type());
        return object(serializer.type(), serializer::write, (codec, in) -> serializer.read(codec, in, subtype));
    }

    static TypeSerializer refused(Class<?> type, String reason) {
        return value(
                Object.class,
                (codec, out, value) -> {
                    throw new Refusal(type, reason);
                },
                (codec, in) -> {
                    throw new Refusal(type, reason);
                });
    }

    /** The serializer of a class with only one value. */
    static TypeSerializer constant(Supplier<Object> value) {
        return value(Object.class, (codec, out, ignored) -> {}, (codec, in) -> value.get());
    }

    /** An untracked serializer. */
    static <T> TypeSerializer value(Class<T> type, Writer<T> writer, Reader reader) {
        return new Simple<>(false, type, writer, reader);
    }

    /** A tracked serializer. */
    static <T> TypeSerializer object(Class<T> type, Writer<T> writer, Reader reader) {
        return new Simple<>(true, type, writer, reader);
    }

    /** Reads a part that was not null. */
    static <T> T read(Codec codec, Input in, Class<T> type) {
        return type.cast(Objects.requireNonNull(codec.read(in)));
    }

    interface Writer<T> {
        void write(Codec codec, Output out, T value);
    }

    interface Reader {
        Object read(Codec codec, Input in);
    }

    private static final class Simple<T> extends TypeSerializer {
        private final Class<T> type;
        private final Writer<T> writer;
        private final Reader reader;

        Simple(boolean tracked, Class<T> type, Writer<T> writer, Reader reader) {
            super(tracked);
            this.type = type;
            this.writer = writer;
            this.reader = reader;
        }

        @Override
        void write(Codec codec, Output out, Object value) {
            writer.write(codec, out, type.cast(value));
        }

        @Override
        Object read(Codec codec, Input in) {
            return reader.read(codec, in);
        }
    }

    private static final class Provided {
        static final List<CustomSerializer<?>> SERIALIZERS = load();

        private static List<CustomSerializer<?>> load() {
            List<CustomSerializer<?>> found = new ArrayList<>();
            for (CustomSerializer<?> serializer :
                    ServiceLoader.load(CustomSerializer.class, CustomSerializer.class.getClassLoader())) {
                found.add(serializer);
            }
            return found;
        }
    }
}
