package dev.holdall.internal.checkpoint;

import dev.holdall.internal.files.LocalVersion;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A listed file as its reader sees it: decompressed and decoded. All but its path, version and stamp take I/O. */
public interface Content {
    /** In place of a length or a number of lines. */
    long UNKNOWN = -1;

    int MAX_SEEK_BYTES = 4096;

    /**
     * Where the records end that no more text can change.
     *
     * @param lines the line ends before that
     * @param leavesWholeLines whether what follows is an entry that lacks nothing, though more lines could join it
     */
    record End(long offset, long lines, boolean leavesWholeLines) {}

    /** The part of some new text that belongs to the record before it. */
    record Rest(long end, boolean isBlank) {}

    String path();

    /** What changes whenever the file does, and stays when it is renamed. Null if the storage has no such thing. */
    @Nullable
    String version();

    /** Its modification time and inode when it was listed. Null unless it is a local file. */
    LocalVersion.@Nullable Stamp stamp();

    /** Its length if it can be read from anywhere, and otherwise {@link #UNKNOWN}. */
    long seekableLength() throws IOException;

    /** The content from an offset on. If it is seekable, the stream may end after {@link #MAX_SEEK_BYTES}. */
    InputStream read(long from) throws IOException;

    /** Whether no writer can be in the middle of a record, because the file is compressed or on an object store. */
    boolean isSealed() throws IOException;

    /** Null if the storage does not tell. */
    @Nullable
    Instant lastModified() throws IOException;

    /** Whether the reader can begin at a record in the middle. If not, the file is read once, whole. */
    boolean isResumable() throws IOException;

    /** Fails if the listed file is not at its path any more. */
    void confirm() throws IOException;

    /** Finds the rest of the record that was taken to end at {@code from}. A record ends at {@code to}. */
    Rest rest(long from, long to) throws IOException;

    /** Finds the end of the complete records. One begins at {@code from}, after {@code lines} line ends or {@link #UNKNOWN}. */
    End end(long from, long lines) throws IOException;
}
