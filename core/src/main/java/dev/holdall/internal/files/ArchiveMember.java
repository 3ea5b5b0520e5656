package dev.holdall.internal.files;

import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/** An entry of a zip or tar archive. Its name is only ever shown and matched, and never becomes a path. */
public interface ArchiveMember extends Serializable {
    String name();

    boolean isFolder();

    /** Where it is in the archive. Two names for the same content have the same offset. */
    long offset();

    /** How many bytes {@link #read} gives. */
    long storedSize();

    /** Fails if the entry's own header does not agree with the archive's list. */
    default void check(FileStorage storage, StoredFile archive) throws IOException {}

    InputStream read(FileStorage storage, StoredFile archive) throws IOException;

    /** Undoes the archive's own compression of what {@link #read} gave. */
    default InputStream decompress(InputStream stored) throws IOException {
        return stored;
    }
}
