package dev.holdall.internal.plan;

import org.jspecify.annotations.Nullable;

/** A key, and a number to add to its sum. */
public final class Measure {
    // Not final, since on Arm a constructor that sets a final field waits for all earlier stores.
    private @Nullable Object key;
    private long number;

    public Measure(@Nullable Object key, long number) {
        this.key = key;
        this.number = number;
    }

    /** That of a measure. Any other element is its own key, with the number 1. */
    public static @Nullable Object keyOf(@Nullable Object element) {
        return element instanceof Measure measure ? measure.key : element;
    }

    public static long countOf(@Nullable Object element) {
        return element instanceof Measure measure ? measure.number : 1;
    }

    public long number() {
        return number;
    }
}
