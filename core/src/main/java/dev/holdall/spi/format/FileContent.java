package dev.holdall.spi.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.checkpoint.Content;
import dev.holdall.internal.checkpoint.Increment;
import dev.holdall.internal.files.LocalVersion;
import dev.holdall.internal.plan.DetachedTask;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets a checkpoint read a listed file outside any job. */
final class FileContent implements Content {
    private final InputFile file;
    private final ReadOptions options;
    private final @Nullable Function<Slice, @Nullable Framing> findFraming;
    private @Nullable Slice slice;
    private @Nullable Framing framing;
    private boolean hasLookedForFraming;

    /** @param findFraming null if the format reads the stored bytes itself */
    FileContent(InputFile file, ReadOptions options, @Nullable Function<Slice, @Nullable Framing> findFraming) {
        this.file = file;
        this.options = options;
        this.findFraming = findFraming;
    }

    private Slice slice() {
        if (slice == null) {
            slice = newSlice();
        }
        return slice;
    }

    private Slice newSlice() {
        // With an increment, a slice gives its last record as it is. With less than the whole range, it can seek.
        InputFile all = file.with(new Increment(0, 0, Long.MAX_VALUE, 0, false, false), null);
        FileSet.Range range = new FileSet.Range(all, 0, 0, FileSet.canCut(file, options) ? 0 : file.length());
        DetachedTask task = new DetachedTask("since", 0, false);
        return Slice.of(range, LineIndex.newSnapshotId(), options, task, new Buffers())
                .get(0);
    }

    private @Nullable Framing framing() {
        if (!hasLookedForFraming) {
            framing = findFraming == null ? null : findFraming.apply(slice());
            hasLookedForFraming = true;
        }
        return framing;
    }

    @Override
    public String path() {
        return file.name();
    }

    @Override
    public @Nullable String version() {
        StoredFile stored = file.stored();
        String entry = file.name().substring(stored.path().length());
        return stored.version().isEmpty()
                ? null
                : stored.length() + " " + LocalVersion.lasting(stored.version()) + " " + file.offset() + entry;
    }

    @Override
    public LocalVersion.@Nullable Stamp stamp() {
        return file.name().equals(file.stored().path())
                ? LocalVersion.stamp(file.stored().version())
                : null;
    }

    @Override
    public long seekableLength() {
        if (findFraming == null) {
            return file.stored().length();
        }
        return slice().isWhole() ? UNKNOWN : slice().fileEnd();
    }

    @Override
    public InputStream read(long from) throws IOException {
        if (file.length() == 0) {
            return InputStream.nullInputStream();
        }
        // An object store sends all that it is asked for.
        long to = seekableLength() == UNKNOWN ? Long.MAX_VALUE : Math.min(seekableLength(), from + MAX_SEEK_BYTES);
        return findFraming == null ? file.storage().read(file.stored(), from, to) : slice().peek(from, to);
    }

    @Override
    public boolean isSealed() {
        return file.storage().isObjectStore() || file.isCompressed() || (findFraming != null && slice().isCompressed());
    }

    @Override
    public @Nullable Instant lastModified() throws IOException {
        return file.storage().lastModified(file.stored().path());
    }

    @Override
    public boolean isResumable() {
        return framing() != null;
    }

    @Override
    public void confirm() throws IOException {
        if (!file.storage().isObjectStore()) {
            try (InputStream in = file.storage().read(file.stored(), 0, 1)) {
                in.readAllBytes();
            }
        }
    }

    @Override
    public Rest rest(long from, long to) {
        Framing records = Objects.requireNonNull(framing());
        if (records.isSelfDelimiting()) {
            return new Rest(from, true);
        }
        byte[] before = slice().peekBytes(Math.max(0, from - MAX_SEEK_BYTES), from);
        try (Cursor<Block> blocks = newSlice().peekBlocks(from, to, records)) {
            if (!blocks.advance()) {
                return new Rest(from, true);
            }
            byte[] text = blocks.current().bytes();
            int length = Fragments.restLength(before, text, blocks.current().length(), records);
            return new Rest(from + length, new String(text, 0, records.terminatorStart(text, length), UTF_8).isBlank());
        }
    }

    @Override
    public End end(long from, long linesBefore) {
        Framing records = Objects.requireNonNull(framing());
        long start = Math.max(from, records.firstRecord());
        long offset = start;
        long lines = start == from && linesBefore != UNKNOWN ? linesBefore : slice().linesBefore(start);
        boolean leavesWholeLines = false;
        // A slice keeps its buffers, so this one must not stay.
        try (Cursor<Block> blocks = newSlice().peekBlocks(start, slice().fileEnd(), records)) {
            while (blocks.advance()) {
                Block block = blocks.current();
                int length = block.length();
                if (block.isLast()) {
                    // A CR may be half of a CR LF.
                    boolean mayGoOn = records.isOpenEnded() || block.bytes()[length - 1] == '\r';
                    leavesWholeLines = mayGoOn && records.terminatorStart(block.bytes(), length) < length;
                    length = mayGoOn
                            ? records.lastBoundary(block.bytes(), length)
                            : Math.max(
                                    records.lastBoundary(block.bytes(), length),
                                    Fragments.completeLength(block.bytes(), length, records));
                }
                offset += length;
                lines += block.countLines(0, length);
                block.release();
            }
        }
        // A header is taken as read only with a record after it, since only that shows that it is whole.
        return offset == start
                ? new End(from, start == from ? lines : linesBefore, leavesWholeLines)
                : new End(offset, lines, leavesWholeLines);
    }
}
