package dev.holdall.spi;

import org.jspecify.annotations.Nullable;

/**
 * An element that holds many records, as a table's batch holds rows. Listeners see the number of records instead of
 * elements for sources, caches, and cursors whose declared element type is a bundle.
 */
public abstract class Bundle {
    // A class, as testing each record for an interface that it lacks is slow.
    protected Bundle() {}

    /** How many records it holds. */
    public abstract int size();

    /** Where one of its records was read, or null if that has no one place in a file. */
    public @Nullable Place place(int record) {
        return null;
    }
}
