package dev.holdall.spi.storage;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * A file system or an object store. To let users pass one to a reader or an output, implement the subinterface
 * {@code dev.holdall.io.Storage}. Implementations must be thread-safe. All other methods get paths in the form that
 * {@link #absolute} returns.
 */
public interface FileStorage extends Serializable {
    /** Makes a user's path or pattern absolute, so that it means the same in every JVM. */
    String absolute(String path);

    /** The file or folder at {@code path}, or null if there is none. */
    @Nullable
    StoredFile find(String path) throws IOException;

    /** What is directly inside a folder, in any order. Empty if there is no such folder. */
    List<StoredFile> list(String folder) throws IOException;

    /**
     * The result of {@link #list} for a folder and for each one below it, by the folders' paths. Override it if the
     * storage has a recursive listing. By default it is empty, and folders are listed one by one.
     */
    default Map<String, List<StoredFile>> listBelow(String folder) throws IOException {
        return Map.of();
    }

    /** The canonical path, with links resolved. Files with the same real path are read only once. */
    default String realPath(String path) throws IOException {
        return path;
    }

    /**
     * Fixes the version of a listed file that a bag will read. The result holds all that {@link #read} needs to detect
     * a change. By default the listing has that already.
     */
    default StoredFile pin(StoredFile file) throws IOException {
        return file;
    }

    /**
     * The bytes of a pinned file from {@code from} up to {@code to}, which is at most its length. The stream must not
     * return bytes of another version, or end early. If the file has changed, opening, reading or closing it must fail.
     */
    InputStream read(StoredFile file, long from, long to) throws IOException;

    /** The bytes that have been appended to a file since it was pinned. By default none, as on an object store. */
    default InputStream readAppended(StoredFile file) throws IOException {
        return InputStream.nullInputStream();
    }

    /**
     * When a file was last modified, or by default null for unknown. A checkpoint uses it to tell that a file is
     * finished, and {@code oldestFirst()} to order logs.
     */
    default @Nullable Instant lastModified(String path) throws IOException {
        return null;
    }

    /** Whether folders are only the prefixes of files' names, and each operation is a remote request. */
    default boolean isObjectStore() {
        return false;
    }

    /** Opens a new file for writing, and creates any missing folders. No file may exist at the path. */
    NewFile create(String path) throws IOException;

    /**
     * Atomically creates a complete, durable file, or returns false if one exists. If writers race, exactly one
     * succeeds. A request that the storage has retried may return false for its own file. By default it throws.
     */
    default boolean createIfAbsent(String path, byte[] content) throws IOException {
        throw new IOException("this storage cannot create a file only if it is absent");
    }

    /**
     * Moves a file, and creates any missing folders. If it replaces a file, readers see either the old one or all of
     * the new one. It may copy and then delete. It fails if {@code from} is missing.
     */
    void move(String from, String to) throws IOException;

    /** Deletes a file or an empty folder. Does nothing if there is none, or if the folder is not empty. */
    void delete(String path) throws IOException;

    /** Forces a file's content, or a folder's entries, to disk. Not needed where commits and moves are durable. */
    default void sync(String path) throws IOException {}

    /**
     * Takes a lock that lasts until it is closed or its process dies, or returns null if it is held. A storage without
     * locks grants every request; the later of two writers then makes the earlier one fail.
     *
     * @param path where a file may be kept for as long as the lock is held
     */
    default @Nullable Closeable tryLock(String path) throws IOException {
        return () -> {};
    }

    /** Supplies the storage for a URI scheme to all readers and outputs. Found through {@link ServiceLoader}. */
    interface Provider {
        /** In lower case, such as "s3". */
        String scheme();

        /** Whether its storage serves another scheme too. It is asked only if no provider has that as its own. */
        default boolean alsoHandles(String scheme) {
            return false;
        }

        FileStorage storage();
    }
}
