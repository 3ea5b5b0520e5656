package dev.holdall.engine;

import org.jspecify.annotations.Nullable;

/**
 * When two keys are the same, and the one hash that every engine gives them. For writers of engines.
 *
 * <p>Enums count by name and arrays by content. Records, lists, sets, maps, map entries and optionals count by their
 * parts, sets and maps in any order. Any other class with its own {@code equals}, also a record that declares one,
 * counts by that and its {@code hashCode}. A key that is equal only to itself is refused, since a shuffle copies it.
 */
public final class Keys {
    private static final long NULL_HASH = 0x5851f42d4c957f2dL;
    private static final long INTEGER_SEED = 0x14057b7ef767814fL;
    private static final long DOUBLE_SEED = 0x2545f4914f6cdd1dL;

    private Keys() {}

    /**
     * 64 well-mixed bits, the same for equal keys. They are the same in every JVM, unless {@link #ownHashCode} says
     * otherwise.
     *
     * @throws IllegalArgumentException if the key, or a part of it, is equal only to itself
     */
    public static long hash(@Nullable Object key) {
        if (key instanceof String text) {
            return Hashes.of(text);
        } else if (key instanceof Long number) {
            return Hashes.of(number.longValue());
        } else if (key instanceof Integer number) {
            return Hashes.of(number.longValue() ^ INTEGER_SEED);
        } else if (key instanceof Double number) {
            return Hashes.of(Double.doubleToLongBits(number) ^ DOUBLE_SEED);
        } else if (key instanceof Enum<?> constant) {
            return ~Hashes.of(constant.name());
        }
        return key == null ? NULL_HASH : KeyKind.of(key).hash(key);
    }

    /**
     * Whether two keys belong in one group.
     *
     * @throws IllegalArgumentException if the answer depends on an object that is equal only to itself
     */
    public static boolean equal(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return a == null && b == null;
        } else if (isScalar(a) || isScalar(b)) {
            return isScalar(a) && a.equals(b);
        }
        KeyKind kind = KeyKind.of(a);
        return kind == KeyKind.of(b) && kind.equal(a, b);
    }

    /**
     * A stand-in for use in a {@code HashMap}, whose {@code equals} and {@code hashCode} follow {@link #equal}. Null,
     * strings, boxed primitives and enums stand for themselves.
     *
     * @throws IllegalArgumentException if the key, or a part of it, is equal only to itself
     */
    public static @Nullable Object wrap(@Nullable Object key) {
        return key == null || isScalar(key) ? key : new Wrapped(key);
    }

    /**
     * The first class within this key whose own {@code hashCode} enters {@link #hash}, or null if there is none. Such
     * a hash has 32 bits at best, and may differ between JVMs, so an engine that spans several must compare it on both
     * sides of a shuffle.
     */
    public static @Nullable Class<?> ownHashCode(@Nullable Object key) {
        return key == null || isScalar(key) ? null : KeyKind.of(key).ownHashCode(key);
    }

    private static boolean isScalar(Object key) {
        return key instanceof String
                || key instanceof Long
                || key instanceof Integer
                || key instanceof Enum
                || key instanceof Double
                || key instanceof Boolean
                || key instanceof Character
                || key instanceof Float
                || key instanceof Short
                || key instanceof Byte;
    }

    private static final class Wrapped {
        private final Object key;
        private final int hash;

        Wrapped(Object key) {
            this.key = key;
            this.hash = (int) hash(key);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Wrapped that && equal(key, that.key);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public String toString() {
            return key.toString();
        }
    }
}
