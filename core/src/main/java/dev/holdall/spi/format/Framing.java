package dev.holdall.spi.format;

/** Finds the boundaries between records, at which a {@link Block} may end. */
@FunctionalInterface
public interface Framing {
    /**
     * The index just past the last record that is certain to be whole, or 0 if there is none. A record begins at index 0,
     * and more text follows after {@code length}.
     */
    int lastBoundary(byte[] bytes, int length);

    /** Where in its file the records begin, if a header comes before them. */
    default long firstRecord() {
        return 0;
    }

    /** How many bytes after a record it may need to see to know that the record has ended. */
    default int lookAhead() {
        return 4096;
    }

    /** Where the terminator begins that ends at {@code boundary}. By default it is a line end. */
    default int terminatorStart(byte[] bytes, int boundary) {
        int end = boundary > 0 && bytes[boundary - 1] == '\n' ? boundary - 1 : boundary;
        return end > 0 && bytes[end - 1] == '\r' ? end - 1 : end;
    }

    /** Whether a record shows its own end, as a JSON object does, so that a part of one is never taken for a whole. */
    default boolean isSelfDelimiting() {
        return false;
    }

    /** Whether a record is ended by the start of the next, so that a file's last one has no terminator to wait for. */
    default boolean isOpenEnded() {
        return false;
    }
}
