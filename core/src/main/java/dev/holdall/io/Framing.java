package dev.holdall.io;

/** Finds where a block may end. For writers of formats. */
@FunctionalInterface
public interface Framing {
    /**
     * The index just past the last record that is certain to be whole, or 0 if there is none. A record begins at index 0,
     * and more text follows after {@code length}.
     */
    int lastBoundary(byte[] bytes, int length);

    /** How much text after a record it may take to know that the record has ended. */
    default int lookAhead() {
        return 4096;
    }
}
