package dev.holdall.internal.types;

/**
 * One column's values in the rows that a reader stands at.
 *
 * <p>A class of these also has the getters {@code getString}, {@code getInt}, {@code getLong} and {@code getDouble}, and
 * {@code get} for any other type. They are called through method handles, and throw {@link IllegalArgumentException}
 * where a primitive would be null.
 */
public interface ValueSource {
    /** Whether the input has nothing there. A nested type is null where that holds for all its columns. */
    boolean isNull(int row);
}
