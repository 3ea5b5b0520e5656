package dev.holdall.json.internal.bind;

import dev.holdall.internal.types.JavaType;
import java.io.Serializable;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * The type that records are read as. A generic type cannot be serialized, so it is held as the subclass of {@link
 * TypeReference} that names it.
 */
@SuppressWarnings("UnusedTypeParameter") // carries the type from the caller to the bag
public record Target<T>(Class<?> named, boolean byReference) implements Serializable {
    public static final Target<JsonNode> TREES = of(JsonNode.class);

    public static <T> Target<T> of(Class<T> type) {
        return new Target<>(type, false);
    }

    public static <T> Target<T> of(TypeReference<T> reference) {
        return reference.getType() instanceof Class<?> plain
                ? new Target<>(plain, false)
                : new Target<>(reference.getClass(), true);
    }

    public Type type() {
        return byReference ? ((ParameterizedType) named.getGenericSuperclass()).getActualTypeArguments()[0] : named;
    }

    public Class<?> raw() {
        return JavaType.of(type()).raw();
    }

    /** Whether a record is meant to be one of the user's objects. */
    public boolean hasProperties() {
        return !takesNull() && !takesArrays() && !JsonNode.class.isAssignableFrom(named);
    }

    public boolean isTrees() {
        return named == JsonNode.class;
    }

    /** Whether a record is meant to be an array. */
    public boolean takesArrays() {
        Class<?> raw = raw();
        return raw.isArray()
                || raw == Iterable.class
                || raw == ArrayNode.class
                || Collection.class.isAssignableFrom(raw);
    }

    /** Whether a record that is {@code null} is a value, as it is among strings. Among people it is a bad record. */
    public boolean takesNull() {
        return type().getTypeName().startsWith("java.") || named.isEnum();
    }

    @Override
    public String toString() {
        return byReference ? type().getTypeName().replaceAll("[\\w.]*[.$]\\d*", "") : named.getSimpleName();
    }
}
