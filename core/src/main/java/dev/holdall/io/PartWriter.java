package dev.holdall.io;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.LocalWrites;
import dev.holdall.internal.plan.FileStep;
import dev.holdall.internal.write.BackgroundSync;
import dev.holdall.internal.write.StagedFile;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.NewFile;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes files into a staging folder, wherever tasks run. Each gets a name of its own, so a task that is retried, or run
 * twice at once, harms no other attempt.
 *
 * @param output the path that the user gave, which tells the compression
 * @param maxFileBytes {@link Long#MAX_VALUE} if there is no limit
 * @param background null unless the files are local and all tasks run in this JVM
 */
record PartWriter(
        FileStorage storage,
        String folder,
        String output,
        long maxFileBytes,
        @Nullable BackgroundSync background) implements Serializable {
    private static final int COPY_BYTES = 256 << 10;

    /** The disk takes a file's bytes while the next are being made, so that little is left to wait for at the end. */
    private static final int BYTES_BETWEEN_SYNCS = 4 << 20;

    /** Writes a file's bytes, and returns the number of its records. */
    private interface Content {
        long writeTo(OutputStream file) throws IOException;
    }

    Compression compression() {
        return Compression.of(output);
    }

    /** Whether several tasks may write one file together. */
    boolean sharesFiles() {
        return background != null;
    }

    /** Writes a file of pieces that are compressed already. */
    FileStep.Writer<Piece, StagedFile> file(byte[] header) {
        return new PieceWriter(header);
    }

    /** Writes one partition's share of a single file, for {@link #join} or {@link #place}, unless it has no records. */
    FileStep.Writer<Piece, StagedFile> section() {
        return new PieceWriter(null);
    }

    /** A file without records. */
    StagedFile empty(byte[] header) {
        return join(header, List.of());
    }

    boolean limitsFileBytes() {
        return maxFileBytes < Long.MAX_VALUE;
    }

    /** As many files as it takes for pieces of whole records, and none for none. */
    List<StagedFile> ofRecords(byte[] header, Cursor<Piece> all, Task task) {
        List<StagedFile> files = new ArrayList<>();
        for (Resumable<Piece> pieces = new Resumable<>(all); pieces.hasMore(); ) {
            files.add(durable(file -> {
                try (RecordFiller filler = new RecordFiller(file, compression(), task)) {
                    return filler.fill(header, pieces, maxFileBytes);
                }
            }));
        }
        return files;
    }

    /** One file made of sections, which it deletes as it goes. */
    StagedFile join(byte[] header, List<StagedFile> sections) {
        return durable(file -> {
            begin(file, header, !sections.isEmpty());
            byte[] buffer = new byte[COPY_BYTES];
            for (StagedFile section : sections) {
                StoredFile pinned = storage.pin(find(section));
                try (InputStream in = storage.read(pinned, 0, pinned.length())) {
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        if (Thread.currentThread().isInterrupted()) {
                            throw FileFailures.interrupted();
                        }
                        file.write(buffer, 0, read);
                    }
                }
                storage.delete(section.path());
            }
            return sections.stream().mapToLong(StagedFile::records).sum();
        });
    }

    private StoredFile find(StagedFile section) throws IOException {
        StoredFile found = storage.find(section.path());
        if (found == null) {
            throw new IOException("its staged file " + section.path() + " is gone. Another job may be writing"
                    + " the same output, or the tasks may not share this storage");
        }
        return found;
    }

    long length(StagedFile section) {
        try {
            return find(section).length();
        } catch (IOException e) {
            throw FileFailures.cannotWrite(output, e);
        }
    }

    /** Moves a local section to its place in a file that others are writing too, and forces it to disk. */
    void place(StagedFile section, String file, long offset) {
        try {
            LocalWrites.copyInto(section.path(), file, offset);
            storage.delete(section.path());
            sync(file);
        } catch (IOException e) {
            throw FileFailures.cannotWrite(output, e);
        }
    }

    /** Writes the header as a member of its own. An archive needs one member even if it holds nothing. */
    private void begin(OutputStream file, byte[] header, boolean recordsFollow) throws IOException {
        if (header.length > 0 || !recordsFollow) {
            file.write(compression().compressSmall(header));
        }
    }

    /**
     * Files that the format makes itself: as many as it takes, and at least one. {@code failure} words what it throws, at
     * an element or at none.
     */
    <T extends @Nullable Object> List<StagedFile> ofWhole(
            Encoding.WholeFile<T> encoding,
            Cursor<T> input,
            BiFunction<@Nullable Cursor<?>, Exception, RuntimeException> failure) {
        List<StagedFile> files = new ArrayList<>();
        Resumable<T> rest = new Resumable<T>(input);
        do {
            Watched<T> elements = new Watched<T>(rest, failure);
            files.add(durable(file -> elements.writeTo(encoding, CloseShieldOutputStream.wrap(file), maxFileBytes)));
        } while (rest.hasMore());
        return files;
    }

    private StagedFile durable(Content content) {
        try (OpenFile file = new OpenFile(true)) {
            return file.finish(content.writeTo(file));
        } catch (IOException e) {
            throw FileFailures.cannotWrite(output, e);
        }
    }

    private void sync(String path) throws IOException {
        if (background == null) {
            storage.sync(path);
        } else {
            background.request(path);
        }
    }

    /** Returns when all files that have been written are on disk. */
    void awaitDisk() {
        try {
            if (background != null) {
                background.await();
            }
        } catch (IOException e) {
            throw FileFailures.cannotWrite(output, e);
        }
    }

    /** A file that is being staged. Closing discards it unless it has been finished. */
    private final class OpenFile extends OutputStream {
        private final String path = folder + "/" + UUID.randomUUID();
        private final NewFile file;
        private final boolean durable;
        private long unsynced;

        OpenFile(boolean durable) throws IOException {
            this.file = storage.create(path);
            this.durable = durable;
        }

        @Override
        public void write(int b) throws IOException {
            file.write(b);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            file.write(bytes, offset, length);
            unsynced += length;
            if (durable && background != null && unsynced >= BYTES_BETWEEN_SYNCS) {
                unsynced = 0;
                background.request(path);
            }
        }

        StagedFile finish(long records) throws IOException {
            file.commit();
            if (durable) {
                sync(path);
            }
            return new StagedFile(null, path, records);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    private final class PieceWriter implements FileStep.Writer<Piece, StagedFile> {
        /** Null for a section. */
        private final byte @Nullable [] header;

        private @Nullable OpenFile file;
        private long records;

        PieceWriter(byte @Nullable [] header) {
            this.header = header;
        }

        @Override
        public void add(Piece piece) {
            try {
                if (file == null) {
                    file = new OpenFile(header != null);
                    if (header != null) {
                        begin(file, header, true);
                    }
                }
                file.write(piece.bytes());
                records += piece.records();
            } catch (IOException e) {
                throw FileFailures.cannotWrite(output, e);
            }
        }

        @Override
        public List<StagedFile> finish() {
            try {
                return file != null
                        ? List.of(file.finish(records))
                        : header != null ? List.of(empty(header)) : List.of();
            } catch (IOException e) {
                throw FileFailures.cannotWrite(output, e);
            }
        }

        @Override
        public void close() {
            try {
                if (file != null) {
                    file.close();
                }
            } catch (IOException e) {
                throw FileFailures.cannotWrite(output, e);
            }
        }
    }

    /** Remembers how its input ended, as a library that reads it may lose the failure, or stop early. */
    private static final class Watched<T extends @Nullable Object> extends StepCursor<T> {
        private final Cursor<T> input;
        private final BiFunction<@Nullable Cursor<?>, Exception, RuntimeException> failure;
        private volatile @Nullable RuntimeException thrown;
        private volatile boolean ended;

        Watched(Cursor<T> input, BiFunction<@Nullable Cursor<?>, Exception, RuntimeException> failure) {
            super(input);
            this.input = input;
            this.failure = failure;
        }

        @Override
        public boolean advance() {
            try {
                if (thrown == null && input.advance()) {
                    return emit(input.current());
                }
            } catch (RuntimeException e) {
                thrown = e;
                throw e;
            }
            ended = true;
            return false;
        }

        long writeTo(Encoding.WholeFile<T> encoding, OutputStream file, long maxBytes) throws IOException {
            boolean limited = maxBytes < Long.MAX_VALUE;
            long records = 0;
            try {
                records = limited ? encoding.write(this, file, maxBytes) : encoding.write(this, file);
                if (!ended && !(limited && count() > 0)) {
                    throw new IllegalStateException("the format did not write all elements");
                }
            } catch (IOException | HoldallException e) {
                if (thrown == null) {
                    throw e;
                }
            } catch (Exception e) {
                if (thrown == null) {
                    throw failure.apply(ended || count() == 0 ? null : this, e);
                }
            }
            RuntimeException ofInput = thrown;
            if (ofInput != null) {
                throw ofInput;
            }
            return records;
        }
    }
}
