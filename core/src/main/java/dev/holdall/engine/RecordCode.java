package dev.holdall.engine;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells the members that the compiler wrote for a record from those that its author wrote. Reflection cannot, so this
 * reads the class file, as laid out in chapter 4 of the JVM Specification.
 */
final class RecordCode {
    private static final int LOAD = 0x15; // iload; lload, fload, dload and aload follow
    private static final int LOAD_0 = 0x1a; // iload_0; four for each of those five types
    private static final byte ALOAD_0 = 0x2a;
    private static final byte IRETURN = (byte) 0xac;
    private static final byte RETURN = (byte) 0xb1;
    private static final byte PUTFIELD = (byte) 0xb5;
    private static final byte INVOKESPECIAL = (byte) 0xb7;
    private static final byte INVOKEDYNAMIC = (byte) 0xba;

    private final Class<?> type;
    private final String[] texts;
    /** For each constant that points to two others, their indexes as the high and the low half. */
    private final int[] pairs;
    /** By name and descriptor. */
    private final Map<String, byte[]> methods = new HashMap<>();

    /** Null if the class has no file, or one in a format from the future. */
    static @Nullable RecordCode read(Class<?> type) {
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return file == null
                    ? null
                    : new RecordCode(type, new DataInputStream(new ByteArrayInputStream(file.readAllBytes())));
        } catch (IOException e) {
            return null;
        }
    }

    private RecordCode(Class<?> type, DataInputStream in) throws IOException {
        this.type = type;
        in.skipNBytes(8); // magic number and version
        texts = new String[in.readUnsignedShort()];
        pairs = new int[texts.length];
        for (int i = 1; i < texts.length; i++) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case 1 -> texts[i] = in.readUTF();
                case 3, 4, 9, 10, 11, 12, 17, 18 -> pairs[i] = in.readInt();
                case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
                case 15 -> in.skipNBytes(3);
                case 5, 6 -> {
                    in.skipNBytes(8);
                    i++; // a long or a double takes two places
                }
                default -> throw new IOException("Unknown constant " + tag);
            }
        }
        in.skipNBytes(6); // flags, class and superclass
        in.skipNBytes(2L * in.readUnsignedShort()); // interfaces
        readMembers(in); // fields
        readMembers(in); // methods
    }

    private void readMembers(DataInputStream in) throws IOException {
        for (int members = in.readUnsignedShort(); members > 0; members--) {
            in.skipNBytes(2); // flags
            String signature = texts[in.readUnsignedShort()].concat(texts[in.readUnsignedShort()]);
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                boolean isCode = texts[in.readUnsignedShort()].equals("Code");
                long length = in.readInt();
                if (isCode) {
                    in.skipNBytes(4); // sizes of the stack and the locals
                    byte[] code = in.readNBytes(in.readInt());
                    methods.put(signature, code);
                    length -= 8 + code.length;
                }
                in.skipNBytes(length);
            }
        }
    }

    /** The compiler returns an int or a boolean straight from a dynamic call, which no Java source can ask for. */
    boolean isGenerated(Method method) {
        byte[] code = code(method.getName(), method.getReturnType(), method.getParameterTypes());
        int loads = 1 + method.getParameterCount();
        return code.length == loads + 6 && code[loads] == INVOKEDYNAMIC && code[loads + 5] == IRETURN;
    }

    /** Whether the constructor is {@code super()}, then each argument stored in its own field, and nothing else. */
    boolean hasPlainConstructor() {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] parameters = new Class<?>[components.length];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = components[i].getType();
        }
        ByteBuffer code = ByteBuffer.wrap(code("<init>", void.class, parameters));
        if (!code.hasRemaining() || code.get() != ALOAD_0 || code.get() != INVOKESPECIAL) {
            return false;
        }
        code.getShort();
        int slot = 1;
        for (RecordComponent component : components) {
            if (code.get() != ALOAD_0
                    || loadedSlot(code) != slot
                    || code.get() != PUTFIELD
                    || !fieldName(code.getChar()).equals(component.getName())) {
                return false;
            }
            slot += component.getType() == long.class || component.getType() == double.class ? 2 : 1;
        }
        return code.get() == RETURN;
    }

    /** The local variable that the next instruction loads, or -1 if it does something else. */
    private static int loadedSlot(ByteBuffer code) {
        int opcode = code.get();
        if (opcode >= LOAD && opcode < LOAD_0) {
            return Byte.toUnsignedInt(code.get());
        }
        return opcode >= LOAD_0 && opcode < LOAD_0 + 20 ? (opcode - LOAD_0) % 4 : -1;
    }

    private String fieldName(int field) {
        int nameAndType = pairs[field] & 0xffff;
        return texts[pairs[nameAndType] >>> 16];
    }

    private byte[] code(String name, Class<?> result, Class<?>[] parameters) {
        String descriptor = MethodType.methodType(result, parameters).toMethodDescriptorString();
        return methods.getOrDefault(name.concat(descriptor), new byte[0]);
    }
}
