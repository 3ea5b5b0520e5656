package dev.holdall.spi.format;

import dev.holdall.internal.checkpoint.Ledger;
import dev.holdall.internal.files.StreamFile;
import dev.holdall.spi.Skipped;
import dev.holdall.spi.TimeOptions;
import dev.holdall.spi.storage.FileStorage;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings that every reader has, as {@code FileInput} describes them. Immutable. */
public final class ReadOptions implements Serializable {
    final List<String> files;
    long blockSize = 16 << 20;
    String charset = "UTF-8";
    boolean charsetIsGiven;
    boolean replacesInvalidBytes;
    int maxRecordBytes = 64 << 20;
    boolean completeLinesOnly;
    boolean oldestFirst;
    boolean skipsBadRecords;
    TimeOptions times = TimeOptions.NONE;
    long maxBadRecords = Long.MAX_VALUE;

    /** By default any share but the whole. */
    double maxBadFraction = Math.nextDown(1.0);

    @Nullable
    FileStorage storage;

    transient @Nullable Ledger checkpoint;

    /** It stays in the caller's JVM, so it need not be serializable. */
    transient @Nullable Consumer<Skipped> onBadRecord;

    private ReadOptions(List<String> files) {
        if (files.isEmpty()) {
            throw new IllegalArgumentException("No files are given");
        }
        this.files = List.copyOf(files);
    }

    /** The default settings, for paths, folders, patterns or URIs. */
    public static ReadOptions of(List<String> files) {
        return new ReadOptions(files);
    }

    public static ReadOptions of(Path... files) {
        for (Path file : files) {
            // Its text would name some other file, on the default one.
            if (!file.getFileSystem().equals(FileSystems.getDefault())) {
                throw new IllegalArgumentException(file.toUri() + " is not on the default file system");
            }
        }
        return of(Arrays.stream(files).map(Path::toString).toList());
    }

    /** The default settings, for a stream. */
    public static ReadOptions of(InputStream stream) {
        StreamFile file = new StreamFile(Objects.requireNonNull(stream, "stream"));
        return of(List.of(file.file().path())).withStorage(file);
    }

    /** If the input is a stream, keeps a copy of it, so that it can be read more than once. */
    public void keepStream() {
        if (storage instanceof StreamFile stream) {
            stream.keep();
        }
    }

    /** The paths, folders, patterns or URIs, as they were given. */
    public List<String> files() {
        return files;
    }

    public int maxRecordBytes() {
        return maxRecordBytes;
    }

    public boolean skipsBadRecords() {
        return skipsBadRecords;
    }

    public TimeOptions times() {
        return times;
    }

    public ReadOptions withTimes(TimeOptions given) {
        return with(copy -> copy.times = given);
    }

    /** Whether a file's last record is left out if it has no terminator. */
    public boolean completeLinesOnly() {
        return completeLinesOnly;
    }

    /** These options for text that is meant to hold NUL characters, which are otherwise a sign that it is not UTF-8. */
    public ReadOptions withNuls() {
        return with(copy -> copy.charsetIsGiven = true);
    }

    /** These options for files that are not text, whose bytes are not decoded. */
    public ReadOptions binary() {
        return withCharset(StandardCharsets.UTF_8).with(copy -> copy.replacesInvalidBytes = false);
    }

    public ReadOptions withBlockSize(long bytes) {
        return with(copy -> copy.blockSize = bytes);
    }

    public ReadOptions withCharset(Charset given) {
        return with(copy -> {
            copy.charset = given.name();
            copy.charsetIsGiven = true;
        });
    }

    public ReadOptions withInvalidBytesReplaced() {
        return with(copy -> copy.replacesInvalidBytes = true);
    }

    public ReadOptions withMaxRecordBytes(int bytes) {
        return with(copy -> copy.maxRecordBytes = bytes);
    }

    public ReadOptions withCompleteLinesOnly() {
        return with(copy -> copy.completeLinesOnly = true);
    }

    public ReadOptions withOldestFirst() {
        return with(copy -> copy.oldestFirst = true);
    }

    /** For {@code FileInput.since}. */
    @SuppressWarnings("exports") // only a Checkpoint has a ledger to give
    public ReadOptions since(Ledger done) {
        return with(copy -> copy.checkpoint = done);
    }

    /** Allows all records to be bad, unless {@code maxBadFraction} has been set. */
    ReadOptions allowingOnlyBadRecords() {
        return maxBadFraction == Math.nextDown(1.0) ? with(copy -> copy.maxBadFraction = 1) : this;
    }

    public ReadOptions withStorage(FileStorage given) {
        return with(copy -> copy.storage = given);
    }

    public ReadOptions withMaxBadRecords(long count) {
        return skipping(onBadRecord).with(copy -> copy.maxBadRecords = count);
    }

    public ReadOptions withMaxBadFraction(double fraction) {
        return skipping(onBadRecord).with(copy -> copy.maxBadFraction = fraction);
    }

    public ReadOptions skipping(@Nullable Consumer<Skipped> handler) {
        return with(copy -> {
            copy.skipsBadRecords = true;
            copy.onBadRecord = handler;
        });
    }

    /** A copy with one change. Fields are set nowhere else. */
    private ReadOptions with(Consumer<ReadOptions> change) {
        ReadOptions copy = new ReadOptions(files);
        copy.blockSize = blockSize;
        copy.charset = charset;
        copy.charsetIsGiven = charsetIsGiven;
        copy.replacesInvalidBytes = replacesInvalidBytes;
        copy.maxRecordBytes = maxRecordBytes;
        copy.completeLinesOnly = completeLinesOnly;
        copy.skipsBadRecords = skipsBadRecords;
        copy.maxBadRecords = maxBadRecords;
        copy.maxBadFraction = maxBadFraction;
        copy.oldestFirst = oldestFirst;
        copy.times = times;
        copy.storage = storage;
        copy.checkpoint = checkpoint;
        copy.onBadRecord = onBadRecord;
        change.accept(copy);
        return copy;
    }
}
