package dev.holdall.spi.format;

import dev.holdall.internal.checkpoint.Increment;
import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.files.ArchiveMember;
import dev.holdall.internal.files.SingleFile;
import dev.holdall.internal.files.StreamFile;
import dev.holdall.spi.Task;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Serializable;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One pinned file of a {@link FileSet}, or one entry of an archive. */
public final class InputFile implements Serializable {
    private final FileStorage storage;
    private final StoredFile stored;
    private final @Nullable ArchiveMember member;
    private final boolean compressed;

    /** The part that is new since a checkpoint, or null to read all of it. */
    final @Nullable Increment increment;

    /** Null unless its format {@linkplain Format#spansFiles asks for it}. */
    final @Nullable RotatedLog log;

    private final transient @Nullable Object origin;

    InputFile(FileStorage storage, StoredFile stored, @Nullable ArchiveMember member) {
        this(storage, stored, member, null, null, null);
    }

    private InputFile(
            FileStorage storage,
            StoredFile stored,
            @Nullable ArchiveMember member,
            @Nullable Increment increment,
            @Nullable Object origin,
            @Nullable RotatedLog log) {
        this.log = log;
        this.increment = increment;
        this.origin = origin;
        this.storage = storage;
        this.stored = stored;
        this.member = member;
        this.compressed =
                member != null || Compression.of(stored.path()) != Compression.NONE || !SingleFile.hasRanges(storage);
    }

    InputFile with(Increment part, @Nullable Object foundBy) {
        return new InputFile(storage, stored, member, part, foundBy, log);
    }

    InputFile in(RotatedLog its) {
        return new InputFile(storage, stored, member, increment, origin, its);
    }

    /** False for a file with nothing new since a checkpoint, which is listed only so that a table has its columns. */
    public boolean hasRecords() {
        return increment == null || !increment.isEmpty();
    }

    /**
     * What a write needs to advance the checkpoint past this file. Null without one, and in any JVM but the caller's.
     */
    public @Nullable Object origin() {
        return origin;
    }

    /** Where its first range begins if it is split. */
    long firstByte() {
        return increment != null && increment.seekable() ? increment.from() : 0;
    }

    public FileStorage storage() {
        return storage;
    }

    /** The file, or the archive that holds the entry. */
    public StoredFile stored() {
        return stored;
    }

    /** As errors name it: the path, and for an entry {@code !/} and its name. */
    public String name() {
        return member == null ? stored.path() : stored.path() + Archives.INSIDE + member.name();
    }

    /** Whether its name, its storage or its place in an archive says that it can be read only from its start. */
    public boolean isCompressed() {
        return compressed;
    }

    /** If not, its {@link #length} is 0. */
    boolean hasKnownLength() {
        return member != null || stored.length() > 0 || SingleFile.hasRanges(storage);
    }

    /** Whether its bytes are gone once they have been read. */
    boolean isReadOnce() {
        return storage instanceof StreamFile stream && !stream.isKept();
    }

    /** The bytes that it takes in its storage. */
    long length() {
        return member == null ? stored.length() : member.storedSize();
    }

    /** Tells apart the entries of an archive, whose names may repeat. */
    long offset() {
        return member == null ? 0 : member.offset();
    }

    /** This file, after an entry's header has been checked against the archive's directory. */
    InputFile checked() throws IOException {
        if (member != null) {
            member.check(storage, stored);
        }
        return this;
    }

    /** All of its stored bytes. See {@link SingleFile#open} for {@code forRecords}. */
    InputStream read(boolean forRecords) throws IOException {
        if (member != null) {
            return member.read(storage, stored);
        }
        return storage instanceof SingleFile single ? single.open(forRecords) : storage.read(stored, 0, length());
    }

    /** Up to {@code limit} bytes of the content that has been appended since the file was pinned. */
    byte[] appended(int limit, Compression compression, Task task) throws IOException {
        ByteArrayOutputStream appended = new ByteArrayOutputStream();
        try (PushbackInputStream bytes = new PushbackInputStream(
                member == null ? storage.readAppended(stored) : InputStream.nullInputStream())) {
            int first = bytes.read();
            if (first >= 0) {
                bytes.unread(first);
                try (InputStream content = compression.decompress(bytes, task, false)) {
                    IOUtils.copyLarge(content, appended, 0, limit);
                }
            }
        } catch (EOFException stillBeingWritten) {
            // A compressed member that lacks its end counts as far as it could be decompressed.
        }
        return appended.toByteArray();
    }

    /** Undoes a zip archive's compression of what {@link #read} gave. Other files pass through. */
    InputStream unzip(InputStream bytes) throws IOException {
        return member == null ? bytes : member.decompress(bytes);
    }

    @Override
    public String toString() {
        return name();
    }
}
