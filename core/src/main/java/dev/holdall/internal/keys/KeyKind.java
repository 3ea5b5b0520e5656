package dev.holdall.internal.keys;

import dev.holdall.internal.types.Records;
import dev.holdall.internal.types.TypeModel;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** How the keys of a class are hashed and compared. Keys of different kinds are never equal. */
abstract class KeyKind {
    static final KeyKind OWN_EQUALS = new OwnEquals();

    /** The family of classes that the user's own code relates to others, by an interface or by {@code equals}. */
    static final String OPEN_FAMILY = "open";

    private static final ClassValue<KeyKind> KINDS = new ClassValue<>() {
        @Override
        protected KeyKind computeValue(Class<?> type) {
            return choose(type);
        }
    };

    abstract long hash(Object key);

    /** Both keys are of this kind. */
    abstract boolean equal(Object a, Object b);

    /** The keys within this one. Those whose kind follows from the key's class may be left out. */
    Collection<?> parts(Object key) {
        return List.of();
    }

    /** Whether equal keys have their parts in the same order. */
    boolean isOrdered() {
        return true;
    }

    /** What keys of one type have in common, for {@link KeyTypes}. Its text names the type in messages. */
    Object family(Object key) {
        return key.getClass().getTypeName();
    }

    /** See {@link KeyAdapter#standIn}. */
    Object standIn(Object key) {
        return key;
    }

    /** See {@link KeyAdapter#isNull}. */
    boolean isNull(Object key) {
        return false;
    }

    /** The kind of one key of this class, which is this kind unless the class alone does not tell. */
    KeyKind narrow(Object key) {
        return this;
    }

    static KeyKind of(Object key) {
        return KINDS.get(key.getClass()).narrow(key);
    }

    /** Whether the class alone tells the family of its keys, and they have no parts. */
    static boolean isLeaf(Class<?> type) {
        return type.isPrimitive()
                || Enum.class.isAssignableFrom(type)
                || NumberKey.covers(type)
                || ValueKey.forClass(type) != null;
    }

    /** The family of a record or an enum. */
    static String familyOf(Class<?> type) {
        return Arrays.stream(type.getInterfaces()).allMatch(KeyKind::isInJavaBase) ? type.getName() : OPEN_FAMILY;
    }

    private static KeyKind choose(Class<?> type) {
        if (NumberKey.covers(type)) {
            return NumberKey.INSTANCE;
        }
        KeyKind kind = ValueKey.forClass(type);
        if (kind == null && !isInJavaBase(type)) {
            kind = AdaptedKey.forClass(type);
        }
        if (kind != null) {
            return kind;
        } else if (Records.hasGeneratedEquals(type) || isPlainBean(type)) {
            return new RecordKey(TypeModel.of(type));
        }
        ContainerKey container = ContainerKey.forClass(type);
        if (container == null) {
            return byOwnEquals(type);
        }
        return type.isArray() || isInJavaBase(type) ? container : new ForeignContainer(container, byOwnEquals(type));
    }

    /** A bean without {@code equals}, whose properties show all its fields. Hidden state might tell two apart. */
    private static boolean isPlainBean(Class<?> type) {
        TypeModel model = inheritsFromObject(type, "equals", Object.class) ? TypeModel.find(type) : null;
        if (model == null) {
            return false;
        }
        List<String> unused = new ArrayList<>(model.names());
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !unused.remove(field.getName())) {
                    return false;
                }
            }
        }
        return true;
    }

    private static KeyKind byOwnEquals(Class<?> type) {
        if (inheritsFromObject(type, "equals", Object.class)) {
            return new Refused(
                    Collection.class.isAssignableFrom(type) && isInJavaBase(type)
                            ? "it is equal only to itself. Copy it into a List or a Set"
                            : "it is equal only to itself, and keys are copied. Use a record, a string or a number"
                                    + " as the key, or give the class equals and hashCode");
        } else if (inheritsFromObject(type, "hashCode")) {
            return new Refused("it has equals but no hashCode. Add a hashCode that agrees with equals");
        } else if (Records.hasGeneratedHashCode(type)) {
            return new Refused("it declares equals but no hashCode. Add a hashCode that agrees with equals");
        }
        return OWN_EQUALS;
    }

    private static boolean inheritsFromObject(Class<?> type, String method, Class<?>... parameters) {
        try {
            return type.getMethod(method, parameters).getDeclaringClass() == Object.class;
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    private static boolean isInJavaBase(Class<?> type) {
        return type.getModule() == Object.class.getModule();
    }

    private static final class OwnEquals extends KeyKind {
        private static final long SEED = 0x14057b7ef767814fL;

        @Override
        long hash(Object key) {
            return Hashes.of(SEED ^ key.hashCode());
        }

        @Override
        boolean equal(Object a, Object b) {
            return a.equals(b);
        }

        @Override
        Object family(Object key) {
            return OPEN_FAMILY;
        }
    }

    private static final class Refused extends KeyKind {
        private final String reason;

        Refused(String reason) {
            this.reason = reason;
        }

        @Override
        long hash(Object key) {
            throw refusal(key);
        }

        @Override
        boolean equal(Object a, Object b) {
            throw refusal(a);
        }

        private IllegalArgumentException refusal(Object key) {
            return new IllegalArgumentException(
                    key.getClass().getName() + " cannot be a key or a part of one: " + reason + ".");
        }
    }

    /**
     * A list, set, map or entry from outside the JDK. Most keep their interface's contract, and are the same key as any
     * other with the same parts. One that is not equal to a plain copy of itself is compared by its own {@code equals}.
     */
    private static final class ForeignContainer extends KeyKind {
        private final ContainerKey byParts;
        private final KeyKind byOwnEquals;

        ForeignContainer(ContainerKey byParts, KeyKind byOwnEquals) {
            this.byParts = byParts;
            this.byOwnEquals = byOwnEquals;
        }

        @Override
        KeyKind narrow(Object key) {
            return key.equals(byParts.plainCopy(key)) ? byParts : byOwnEquals;
        }

        @Override
        long hash(Object key) {
            return narrow(key).hash(key);
        }

        @Override
        boolean equal(Object a, Object b) {
            return narrow(a).equal(a, b);
        }
    }
}
