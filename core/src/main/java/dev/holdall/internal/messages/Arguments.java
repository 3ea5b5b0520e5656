package dev.holdall.internal.messages;

/** Checks of a caller's arguments. Each returns the value, or throws an {@link IllegalArgumentException} that names it. */
public final class Arguments {
    private Arguments() {}

    public static int atLeast(int min, int value, String name) {
        return (int) atLeast(min, (long) value, name);
    }

    public static long atLeast(int min, long value, String name) {
        if (value < min) {
            throw new IllegalArgumentException(name + " must be at least " + min + ", not " + value);
        }
        return value;
    }
}
