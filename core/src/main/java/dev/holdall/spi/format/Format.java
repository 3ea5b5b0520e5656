package dev.holdall.spi.format;

import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the text of a file becomes records. */
public interface Format<T extends @Nullable Object> extends Serializable {
    /** Lines for {@code explain()}. */
    List<String> details();

    /** Whether {@link #frame} can start in the middle of a file. If not, it gets only whole files. */
    default boolean splits() {
        return true;
    }

    /**
     * The extensions of this format's files, in lower case, such as "csv". If an archive has entries with one of them,
     * its documents and pictures are left out, and any other entry is refused. Otherwise all entries are read, except
     * hidden ones.
     */
    default List<String> extensions() {
        return List.of();
    }

    /** Whether a rotation may split a record, so that {@link #frame} needs {@link Slice#olderFile} and the like. */
    default boolean spansFiles() {
        return false;
    }

    /** How many of a file's records one element stands for. */
    default int recordsIn(T element) {
        return 1;
    }

    /**
     * Finds the ends of a file's records, so that reading can resume from a checkpoint. A format that returns a framing
     * must take its records from {@link Slice#blocks}. If it is null, as by default, the file is read once, whole, and
     * refused if it grows.
     */
    default @Nullable Framing framing(Slice slice) {
        return null;
    }

    /** Whether its elements are files' headers. If so, it also gets a file that has nothing new since a checkpoint. */
    default boolean readsHeadersOnly() {
        return false;
    }

    /** The records whose first byte lies in the slice, in chunks that can be parsed in parallel. */
    Cursor<Chunk<T>> frame(Slice slice);
}
