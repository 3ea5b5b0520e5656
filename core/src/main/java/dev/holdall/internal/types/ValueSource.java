package dev.holdall.internal.types;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** One column's value in the row that a reader stands at. Its type decides which getter is called. */
public interface ValueSource {
    /** Whether the input has nothing here. A nested type is null where that holds for all its columns. */
    boolean isNull();

    /** The value as the column's type. Throws {@link IllegalArgumentException} where a primitive would be null. */
    @Nullable
    Object get();

    default @Nullable String getString() {
        return (String) get();
    }

    default int getInt() {
        return (Integer) requireNonNull(get());
    }

    default long getLong() {
        return (Long) requireNonNull(get());
    }

    default double getDouble() {
        return (Double) requireNonNull(get());
    }
}
