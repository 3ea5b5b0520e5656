package dev.holdall.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.types.JavaType;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Java's own serialization, for the JDK's classes, whose fields are closed, and for classes that say how they want to
 * be serialized.
 *
 * <p>One object stream serves a whole value and writes straight to the codec's output. It hands each part that has
 * another serializer back to the codec, so the parts need not be serializable. Neither stream reads or writes ahead, which is
 * why the two can take turns.
 */
final class JavaSerializer extends TypeSerializer {
    /** The fields that Java's serialization would skip, although the class has no method that deals with them. */
    private final Fields dropped;

    private JavaSerializer(Fields dropped) {
        super(false); // The object stream tracks these.
        this.dropped = dropped;
    }

    static TypeSerializer of(Class<?> type) {
        List<Field> dropped = new ArrayList<>();
        // A class's serialization methods cover its transient fields and its superclasses', not its subclasses'.
        boolean hasOwnMethods = false;
        for (Class<?> level = type; level != null && !JavaType.isJdk(level); level = level.getSuperclass()) {
            hasOwnMethods |= declares(level, "writeObject", ObjectOutputStream.class) != null
                    || declares(level, "readObject", ObjectInputStream.class) != null
                    || declares(level, "writeReplace") != null
                    || Externalizable.class.isAssignableFrom(level);
            for (Field field : Fields.declaredBy(level)) {
                if (Modifier.isTransient(field.getModifiers())
                        ? !hasOwnMethods
                        : !Serializable.class.isAssignableFrom(level)) {
                    if (!field.trySetAccessible()) {
                        return Fields.closed(type, level);
                    }
                    dropped.add(field);
                }
            }
        }
        return new JavaSerializer(new Fields(dropped));
    }

    /** Whether a class defines its own serialization. */
    static boolean hasSerializationMethods(Class<?> type) {
        return Serializable.class.isAssignableFrom(type)
                && (Externalizable.class.isAssignableFrom(type)
                        || Proxy.isProxyClass(type)
                        || hook(type, "writeReplace") != null
                        || hook(type, "writeObject", ObjectOutputStream.class) != null
                        || hook(type, "readObject", ObjectInputStream.class) != null
                        || (type.isRecord() && hook(type, "readResolve") != null));
    }

    /** The nearest declaration of a method, in a class or above it. */
    static @Nullable Method hook(Class<?> type, String name, Class<?>... parameters) {
        Method method = null;
        for (Class<?> level = type; level != null && method == null; level = level.getSuperclass()) {
            method = declares(level, name, parameters);
        }
        return method;
    }

    private static @Nullable Method declares(Class<?> level, String name, Class<?>... parameters) {
        try {
            return level.getDeclaredMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    @Override
    void write(Codec codec, Output out, Object value) {
        try {
            codec.javaOut(out).writeWhole(value);
        } catch (IOException e) {
            throw new Refusal(
                    value.getClass(),
                    "its own serialization failed (" + e + "). Keep plain data in the element, such as a record",
                    e);
        }
    }

    @Override
    @Nullable
    Object read(Codec codec, Input in) {
        try {
            return codec.javaIn(in).readWhole();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    static final class Out extends ObjectOutputStream {
        private final Codec codec;
        private final Output out;
        /** Objects in the stream whose dropped fields are still to be written. */
        private final List<Object> incomplete = new ArrayList<>();

        private boolean writing;

        Out(Codec codec, Output out) throws IOException {
            super(out);
            this.codec = codec;
            this.out = out;
            enableReplaceObject(true);
        }

        void writeWhole(Object value) throws IOException {
            boolean nested = writing;
            if (nested) {
                // This may be a cycle, which only the stream can see.
                codec.requestReadBack();
            }
            int first = incomplete.size();
            writing = true;
            writeObject(value);
            while (incomplete.size() > first) {
                Object owner = incomplete.remove(incomplete.size() - 1);
                out.writeBoolean(true);
                writeObject(owner);
                writeClass(owner.getClass());
                ((JavaSerializer) TypeSerializer.of(owner.getClass())).dropped.write(codec, out, owner);
            }
            out.writeBoolean(false);
            writing = nested;
        }

        @Override
        protected Object replaceObject(Object object) {
            if (object instanceof String) {
                return object;
            } else if (!(TypeSerializer.of(object.getClass()) instanceof JavaSerializer serializer)) {
                return new Part(object);
            } else if (!serializer.dropped.isEmpty()) {
                incomplete.add(object);
            }
            return object;
        }

        @Override
        protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
            drain();
            writeClass(descriptor.forClass());
        }

        private void writeClass(Class<?> type) {
            if (type != Part.class && !JavaType.isJdk(type)) {
                codec.requestReadBack();
            }
            ValueSerializers.writeClass(codec, out, type);
        }

        @Override
        protected void annotateProxyClass(Class<?> type) {
            codec.requestReadBack();
        }

        @Override
        protected void writeStreamHeader() {}
    }

    static final class In extends ObjectInputStream {
        private final Codec codec;
        private final Input in;

        In(Codec codec, Input in) throws IOException {
            super(in);
            this.codec = codec;
            this.in = in;
        }

        @Nullable
        Object readWhole() throws IOException, ClassNotFoundException {
            Object value = readObject();
            while (in.readBoolean()) {
                Object owner = readObject();
                ((JavaSerializer) TypeSerializer.of(ValueSerializers.readClass(codec, in)))
                        .dropped.read(codec, in, owner);
            }
            return value;
        }

        @Override
        protected ObjectStreamClass readClassDescriptor() {
            return ObjectStreamClass.lookupAny(ValueSerializers.readClass(codec, in));
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass descriptor) {
            return descriptor.forClass();
        }

        @Override
        protected void readStreamHeader() {}
    }

    /** Stands in the object stream for a part that the codec writes. */
    private static final class Part implements Serializable {
        private transient @Nullable Object value;

        Part(Object value) {
            this.value = value;
        }

        private void writeObject(ObjectOutputStream stream) {
            Out java = (Out) stream;
            java.codec.write(java.out, value);
        }

        private void readObject(ObjectInputStream stream) {
            In java = (In) stream;
            value = java.codec.read(java.in);
        }

        private @Nullable Object readResolve() {
            return value;
        }
    }
}
