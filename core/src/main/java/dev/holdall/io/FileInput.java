package dev.holdall.io;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.Bag;
import dev.holdall.engine.Position;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import dev.holdall.spi.format.FileSet;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.ReadOptions;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What all readers of files have in common. A reader is immutable: each setting gives a new one.
 *
 * <p>Files are given as paths, folders, patterns or URIs, and are read in that order. Those of one folder or pattern
 * come in name order, with digits compared as numbers. A folder stands for every file below it. Folders and wildcards
 * skip names that start with {@code .} or {@code _}, except for one such as {@code _key=value}. An {@code http} or
 * {@code https} URL is one file, and never a pattern. Each entry of a zip or tar archive is a file of its own, and
 * <code>data.zip!/&#42;.csv</code> chooses among them.
 *
 * <p>An {@link java.io.InputStream} is one file, which the first action reads and nothing closes. A second action fails,
 * unless the bag has been persisted or the stream had to be copied anyway. Only the local engine can read one.
 *
 * <p>Making a bag lists the files and their lengths, and fails if none matches. A file that has grown since is read to
 * its old length, without a last record that was only half written at that time. Any other change, before a job or
 * during it, is an error.
 *
 * @param <R> the reader's own type
 */
public abstract class FileInput<R extends FileInput<R>> {
    private static final int MAX_RECORD_BYTES = 1 << 30;

    private final ReadOptions options;

    protected FileInput(ReadOptions options) {
        this.options = options;
    }

    /** The size of a partition in bytes, 16 MiB by default. Larger files are split, and smaller ones are grouped. */
    public final R blockSize(long bytes) {
        atLeast(1, bytes, "blockSize");
        return with(options.withBlockSize(bytes));
    }

    /** The encoding of files without a byte order mark, UTF-8 by default. Invalid bytes make a bad record. */
    public final R charset(Charset charset) {
        return with(options.withCharset(charset));
    }

    /** Reads bytes that are invalid in the encoding as U+FFFD, so that the rest of their record is kept. */
    public final R replaceInvalidBytes() {
        return with(options.withInvalidBytesReplaced());
    }

    /** The longest record as UTF-8, 64 MiB by default. A longer one fails the job, even when bad records are skipped. */
    public final R maxRecordBytes(int bytes) {
        if (bytes < 1 || bytes > MAX_RECORD_BYTES) {
            throw new IllegalArgumentException("maxRecordBytes must be from 1 to 2^30, not " + bytes);
        }
        return with(options.withMaxRecordBytes(bytes));
    }

    /**
     * Leaves out a file's last record if its line end or delimiter is missing, as in a log that is being written. By
     * default such a record is left out only if more of it has been written by the time it is read.
     */
    public final R completeLinesOnly() {
        return with(options.withCompleteLinesOnly());
    }

    /**
     * Reads the files of a rotated log from the oldest to the newest: by the dates in their names, or by their numbers,
     * which may count up or down. Making the bag fails if neither names nor times tell the order.
     */
    public final R oldestFirst() {
        return with(options.withOldestFirst());
    }

    /**
     * Reads only what the checkpoint has not seen: new files, and what has been appended to others, up to their last
     * complete record. Files are identified by their content, so a log may be renamed, copied and truncated, or
     * compressed between runs. The reader looks for new records when the bag is made, so make a new bag for each run.
     */
    public final R since(Checkpoint done) {
        return with(options.since(done.ledger));
    }

    /** Where the files are. By default their scheme decides. */
    public final R storage(Storage storage) {
        return with(options.withStorage(Objects.requireNonNull(storage, "storage")));
    }

    /**
     * Skips bad records instead of failing at the first. Each job logs their number and the first of them once, through
     * {@link System.Logger}. A file that cannot be read or decompressed still fails the job, and so does input that has
     * bad records and no good one.
     */
    public final R skipBadRecords() {
        return with(options.skipping(null));
    }

    /**
     * Skips bad records, and passes each to {@code each}: once per job, one at a time, in the caller's JVM. They come
     * in order within a partition, but partitions are read in parallel.
     */
    public final R skipBadRecords(Consumer<? super BadRecord> each) {
        Objects.requireNonNull(each, "each");
        return with(options.skipping(skipped -> {
            Position at = skipped.position();
            each.accept(new BadRecord(at.file(), at.line(), at.text(), skipped.reason()));
        }));
    }

    /** Skips bad records, and fails the job as soon as there are more than this number in all files together. */
    public final R maxBadRecords(long count) {
        atLeast(0, count, "maxBadRecords");
        return with(options.withMaxBadRecords(count));
    }

    /**
     * Skips bad records, and fails the job if they are more than this share of the records in all files together. That
     * is checked once all have been read, and before any output is published. A share of 1 allows all to be bad.
     */
    public final R maxBadFraction(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new IllegalArgumentException("maxBadFraction must be from 0 to 1, not " + fraction);
        }
        return with(options.withMaxBadFraction(fraction));
    }

    protected final ReadOptions options() {
        return options;
    }

    /** This reader with other options. */
    protected abstract R with(ReadOptions changed);

    /** Lists the files, and makes a bag of their records. {@code name} is the step's, such as "Text.read". */
    protected final <T extends @Nullable Object> Bag<T> bag(String name, Format<T> format) {
        return Bags.<T>of(new Plan.Read<T>(name, FileSet.list(options, format).<T>source(format)));
    }
}
