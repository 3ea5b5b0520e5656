package dev.holdall.spi.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.internal.bytes.CountingInput;
import dev.holdall.internal.bytes.Transcoder;
import dev.holdall.internal.checkpoint.Increment;
import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.compression.Signature;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.FileSet.Range;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of one file that a task reads.
 *
 * <p>Offsets are into the file's text: decompressed, in UTF-8, and without a byte order mark. Only an uncompressed
 * UTF-8 file is split; any other is one {@linkplain #isWhole whole} slice.
 *
 * <p>With a checkpoint, the text ends after the file's last complete record. Its first slice still {@linkplain #start
 * starts} at 0, and {@link #blocks} skips what earlier runs have read.
 */
public final class Slice {
    /** How much of what has been appended to a file is looked at, to see whether its last record has gone on. */
    private static final int SEQUEL_BYTES = 16 << 10;

    private final Range range;
    private final long snapshot;
    private final ReadOptions options;
    private final Task task;
    private final Buffers buffers;

    /** The length of the mark in a file that is split, or -1 in one that is read whole. */
    private final int mark;

    // How the text is stored, which is known once it has been opened.
    private Compression compression = Compression.NONE;
    private Charset charset = UTF_8;

    private Slice(Range range, long snapshot, ReadOptions options, Task task, Buffers buffers, int mark) {
        this.range = range;
        this.snapshot = snapshot;
        this.options = options;
        this.task = task;
        this.buffers = buffers;
        this.mark = mark;
    }

    /**
     * A file is split before it is opened. If it then turns out to be compressed or UTF-16, its first range reads all
     * of it.
     */
    static List<Slice> of(Range range, long snapshot, ReadOptions options, Task task, Buffers buffers) {
        // The null check spares other jobs the first call of a record's equals, which takes the JVM 25 ms.
        Increment increment = range.file().increment;
        if (increment != null && increment.equals(Increment.GONE)) {
            return List.of();
        }
        StoredFile file = range.file().stored();
        int mark = -1;
        if (range.to() - range.from() < range.file().length()) {
            try (InputStream in = range.file().storage().read(file, 0, Math.min(Signature.HEAD_BYTES, file.length()))) {
                byte[] head = in.readAllBytes();
                if (Compression.ofContent(head) == Compression.NONE) {
                    ByteOrderMark found = markOf(head, options);
                    mark = found == null ? 0 : found == ByteOrderMark.UTF_8 ? found.length() : -1;
                }
            } catch (IOException e) {
                task.checkCancelled();
                throw FileFailures.cannotRead(file.path(), e);
            }
        }
        Slice slice = new Slice(range, snapshot, options, task, buffers, mark);
        return !slice.isFirst() && (mark < 0 || slice.start() >= slice.fileEnd()) ? List.of() : List.of(slice);
    }

    private boolean isFirst() {
        return range.from() <= range.file().firstByte();
    }

    /** Where the records begin that are new since a checkpoint. Without one it is 0. */
    public long resumesAt() {
        Increment increment = range.file().increment;
        return increment == null ? 0 : increment.from();
    }

    /** Whether a checkpoint takes the file to be still growing, so that a later run reads on where this one stops. */
    public boolean isContinuedLater() {
        Increment increment = range.file().increment;
        return increment != null && !increment.finished();
    }

    /** Whether more has been written to the file since it was listed. */
    public boolean hasGrown() {
        try {
            return range.file().appended(1, compression, task).length > 0;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Whether the file's name says that its log goes on in another file, as {@code app.log.1} does. */
    public boolean isRotated() {
        return RotatedLog.isRotated(range.file());
    }

    /** The listed file of the same log that comes before this one, to peek at. See {@link Format#spansFiles}. */
    public @Nullable Slice olderFile() {
        return neighbour(true);
    }

    /** Like {@link #olderFile}, for the one that comes after. */
    public @Nullable Slice newerFile() {
        return neighbour(false);
    }

    private @Nullable Slice neighbour(boolean older) {
        RotatedLog log = range.file().log;
        InputFile file = log == null ? null : log.neighbour(range.file(), older);
        if (file == null) {
            return null;
        }
        // With less than the whole range, it can seek.
        Range part = new Range(file, range.index(), 0, FileSet.canCut(file, options) ? 0 : file.length());
        return of(part, snapshot, options, task, buffers).get(0);
    }

    private long stopsAt() {
        Increment increment = range.file().increment;
        return increment == null ? Long.MAX_VALUE : increment.to();
    }

    boolean hasRecords() {
        return range.file().hasRecords();
    }

    /** Whether what is new in its file begins with the rest of a record that an earlier run has read. */
    boolean hasRest() {
        Increment increment = range.file().increment;
        return increment != null && increment.rest() < increment.from() && isFirst();
    }

    /** Reports that rest as a bad record. */
    void rejectRest(Task reporter) {
        long start = Objects.requireNonNull(range.file().increment).rest();
        byte[] text = peekBytes(start, resumesAt());
        Framing lines = (bytes, length) -> length;
        new Block(this, Arrays.copyOf(text, text.length + Block.PADDING), text.length, start, Block.UNCOUNTED, false)
                .reject(
                        reporter,
                        0,
                        lines.terminatorStart(text, text.length),
                        new IOException(
                                "this continues a record that an earlier run read when the file seemed finished."
                                        + " skipBadRecords() goes on after it"));
    }

    /** The file, as errors name it. */
    public String name() {
        return range.file().name();
    }

    /** The slice's position among all those of its {@link FileSet}. It is the same in every job. */
    public int index() {
        return range.index();
    }

    public ReadOptions options() {
        return options;
    }

    /** Whether it is all of a file that can be read only from its start, or is too small to be split. */
    public boolean isWhole() {
        return mark < 0;
    }

    /** Where the slice begins, which may be inside a record. */
    public long start() {
        return isWhole() || isFirst() ? 0 : Math.max(0, range.from() - mark);
    }

    /** Where the slice ends, which may be inside a record. {@link Long#MAX_VALUE} if it is whole. */
    public long end() {
        return isWhole() ? Long.MAX_VALUE : Math.min(stopsAt(), Math.max(0, range.to() - mark));
    }

    /** The length of the file's text. {@link Long#MAX_VALUE} if the slice is whole, as then it is not known. */
    public long fileEnd() {
        return isWhole()
                ? Long.MAX_VALUE
                : Math.min(stopsAt(), range.file().stored().length() - mark);
    }

    /**
     * The text from {@code from} up to {@code to}, which may lie outside the slice. Use it for headers and boundaries,
     * as it does not count as the job's progress. If the slice is whole, the file is read from its start to reach
     * {@code from}, and the stream goes on past {@code to}.
     */
    public InputStream peek(long from, long to) throws IOException {
        return open(from, to, false);
    }

    /** Like {@link #peek}, but it counts as progress. Call it once, to read the slice's records. */
    public InputStream read(long from, long to) throws IOException {
        return open(from, to, true);
    }

    /** {@link #read}, in blocks of whole records. A record begins at {@code from}, and one ends at {@code to}. */
    public Cursor<Block> blocks(long from, long to, Framing framing) {
        return new Blocks(this, Math.max(from, resumesAt()), to, framing, true);
    }

    /** Like {@link #blocks}, but it does not count as progress, and does not skip what earlier runs have read. */
    public Cursor<Block> peekBlocks(long from, long to, Framing framing) {
        return new Blocks(this, from, to, framing, false);
    }

    /** The text from {@code from} up to {@code to} or the file's end, as {@link #peek} gives it. */
    public byte[] peekBytes(long from, long to) {
        checkCancelled();
        try (InputStream text = peek(from, to)) {
            byte[] bytes = new byte[Math.toIntExact(Math.min(to, fileEnd()) - from)];
            int length = text.readNBytes(bytes, 0, bytes.length);
            return length == bytes.length ? bytes : Arrays.copyOf(bytes, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /**
     * How much of the text at the file's end to parse. It leaves out the last record if more of that has been written
     * since the file was listed, or with {@code completeLinesOnly()} if it has no terminator. A record begins at index
     * 0. {@link #blocks} does this by itself.
     */
    public int withoutFragment(byte[] text, int length, Framing framing) {
        if (length == 0 || range.file().increment != null || framing.lastBoundary(text, length) == length) {
            return length;
        }
        try {
            byte[] appended = range.file().appended(SEQUEL_BYTES, compression, task);
            byte[] sequel = isTranscoded() ? new String(appended, charset).getBytes(UTF_8) : appended;
            // A line that has only been ended since does not count, so that every job gives the same records.
            int complete = options.completeLinesOnly ? Fragments.completeLength(text, length, framing) : length;
            return sequel.length == 0
                    ? complete
                    : Math.min(complete, Fragments.wholeLength(text, length, sequel, framing));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** The exception to throw when reading has failed. */
    public HoldallException failure(IOException cause) {
        if (cause instanceof ClosedByInterruptException) {
            checkCancelled();
        }
        return FileFailures.cannotRead(name(), cause);
    }

    /** The exception to throw for a record over the limit, whether or not bad records are skipped. */
    public HoldallException tooLong(Position record) {
        return new HoldallException(
                record,
                "the record is longer than " + options.maxRecordBytes
                        + " bytes, the limit that maxRecordBytes(...) sets",
                null);
    }

    /** See {@link Task#checkCancelled}. */
    public void checkCancelled() {
        task.checkCancelled();
    }

    /** See {@link Task#countBytes}, for a format that gets its records by {@link #peek}. */
    public void countBytes(long bytes) {
        task.countBytes(bytes);
    }

    /** See {@link Task#awaitRoomFor}. */
    public void awaitRoomFor(long recordBytes) {
        task.awaitRoomFor(recordBytes);
    }

    private InputStream open(long from, long to, boolean counted) throws IOException {
        StoredFile file = range.file().stored();
        InputStream stored = isWhole()
                ? range.file().read(counted)
                : range.file().storage().read(file, from + mark, Math.min(to, fileEnd()) + mark);
        InputStream raw = counted ? new CountingInput(stored, task::countBytes) : stored;
        if (!isWhole()) {
            return raw;
        }
        InputStream content = raw;
        try {
            content = range.file().unzip(raw);
            byte[] head = content.readNBytes(Signature.HEAD_BYTES);
            compression = Compression.detect(name(), head);
            if (compression != Compression.NONE) {
                content = compression.decompress(unread(content, head, 0), task, counted);
                head = content.readNBytes(Signature.HEAD_BYTES);
            }
            ByteOrderMark found = markOf(head, options);
            InputStream unmarked = unread(content, head, found == null ? 0 : found.length());
            charset = Charset.forName(found == null ? options.charset : found.charset);
            InputStream text =
                    isTranscoded() ? new Transcoder(unmarked, charset, options.replacesInvalidBytes) : unmarked;
            text.skipNBytes(Math.min(from, stopsAt()));
            Increment increment = range.file().increment;
            return increment == null ? text : increment.upToEnd(text, from);
        } catch (IOException | RuntimeException | Error e) {
            content.close();
            throw e;
        }
    }

    /** The stream with {@code head} put back before it, from an index on. */
    private static InputStream unread(InputStream rest, byte[] head, int from) throws IOException {
        PushbackInputStream whole = new PushbackInputStream(rest, Signature.HEAD_BYTES);
        whole.unread(head, from, head.length - from);
        return whole;
    }

    /** The mark that a file begins with. Fails if it has none and is plainly not text. */
    private static @Nullable ByteOrderMark markOf(byte[] head, ReadOptions options) throws IOException {
        ByteOrderMark mark = ByteOrderMark.atStartOf(head);
        if (mark == null) {
            Signature.check(head, options.charsetIsGiven);
        }
        return mark;
    }

    /**
     * Whether reading the text again is expensive, so that lines are counted while it is read, and not after an error.
     */
    boolean isCostly() {
        return isCompressed() || isTranscoded();
    }

    boolean isCompressed() {
        return range.file().isCompressed() || compression != Compression.NONE;
    }

    boolean isReadOnce() {
        return range.file().isReadOnce();
    }

    private boolean isTranscoded() {
        return !charset.equals(UTF_8) || options.replacesInvalidBytes;
    }

    /** A guess at how much text there is from {@code from} to {@code to}. */
    long expectedBytes(long from, long to) {
        return Math.min(to, range.file().length() * (isCostly() ? 8 : 1)) - from;
    }

    long linesBefore(long offset) {
        try {
            return offset == 0 ? 0 : LineIndex.linesBefore(snapshot, range.file(), offset, this);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    Buffers buffers() {
        return buffers;
    }
}
