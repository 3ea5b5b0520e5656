package dev.holdall.spi.storage;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder as a {@link FileStorage} saw it.
 *
 * @param path absolute, with {@code /} between its names and none at the end
 * @param version any text by which the storage can tell later whether the file has changed, or "" if it has none
 * @param realPath the result of {@link FileStorage#realPath} if a listing has it at no cost, and otherwise null
 */
public record StoredFile(
        String path,
        boolean folder,
        long length,
        String version,
        @Nullable String realPath) implements Serializable {
    public StoredFile(String path, boolean folder, long length, String version) {
        this(path, folder, length, version, null);
    }

    /** The last part of the path. */
    public String name() {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
