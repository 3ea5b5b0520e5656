package dev.holdall.internal.plan;

import org.jspecify.annotations.Nullable;

/** A key, and a number to add to its sum. */
public final class Measure {
    // Not final, since on Arm a constructor that sets a final field waits for all earlier stores. So does that of a
    // Long.
    private @Nullable Object key;
    private @Nullable Number other;
    private long whole;

    public Measure(@Nullable Object key, long whole) {
        this.key = key;
        this.whole = whole;
    }

    public Measure(@Nullable Object key, Number other) {
        this.key = key;
        this.other = other;
    }

    /** That of a measure. Any other element is its own key, with the number 1. */
    public static @Nullable Object keyOf(@Nullable Object element) {
        return element instanceof Measure measure ? measure.key : element;
    }

    public static long countOf(@Nullable Object element) {
        return element instanceof Measure measure ? measure.whole : 1;
    }

    public Number number() {
        return other == null ? Long.valueOf(whole) : other;
    }
}
