package dev.holdall.internal.files;

import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.NewFile;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A storage of one file that can only be read, and has no folder: a stream, or the content at a URL. */
public abstract class SingleFile implements FileStorage {
    /** Pinned. Its length is 0 if that is not known. */
    public abstract StoredFile file();

    /** Whether it can be read from any offset. If not, use {@link #open}. */
    public abstract boolean hasRanges();

    /** All of its bytes. {@code forRecords} is false if the caller only peeks, which does not use up a stream. */
    public abstract InputStream open(boolean forRecords) throws IOException;

    /** All bytes of a pinned file of any storage. */
    static InputStream open(FileStorage storage, StoredFile file) throws IOException {
        return storage instanceof SingleFile single ? single.open(true) : storage.read(file, 0, file.length());
    }

    public static boolean hasRanges(FileStorage storage) {
        return !(storage instanceof SingleFile single) || single.hasRanges();
    }

    @Override
    public final String absolute(String path) {
        return path;
    }

    @Override
    public final @Nullable StoredFile find(String path) {
        return path.equals(file().path()) ? file() : null;
    }

    @Override
    public final List<StoredFile> list(String folder) {
        return List.of();
    }

    @Override
    public final NewFile create(String path) throws IOException {
        throw readOnly();
    }

    @Override
    public final void move(String from, String to) throws IOException {
        throw readOnly();
    }

    @Override
    public final void delete(String path) throws IOException {
        throw readOnly();
    }

    private static IOException readOnly() {
        return new IOException("it is read-only");
    }
}
