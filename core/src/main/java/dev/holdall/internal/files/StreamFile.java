package dev.holdall.internal.files;

import dev.holdall.internal.bytes.BulkInput;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A user's stream as a file. Its start is kept, and so is whatever is read to find a header. The rest passes through to
 * the one job that may read it, unless {@link #keep} has been called. Thread-safe.
 */
public final class StreamFile extends SingleFile {
    private static final StoredFile FILE = new StoredFile("(stream)", false, 0, "");

    private final InputStream source;
    private final ScratchFile kept = new ScratchFile();

    /** How many bytes the source has given. */
    private long taken;

    private boolean ended;
    private @Nullable Exception failure;

    // Apart from the lock, which a reader holds while the source blocks.
    private volatile boolean keepsAll;
    private final AtomicBoolean used = new AtomicBoolean();

    public StreamFile(InputStream source) {
        this.source = source;
    }

    /** Lets it be read any number of times, unless it is too late for that. */
    public void keep() {
        keepsAll |= !used.get();
    }

    public boolean isKept() {
        return keepsAll;
    }

    @Override
    public StoredFile file() {
        return FILE;
    }

    @Override
    public boolean hasRanges() {
        return false;
    }

    @Override
    public InputStream read(StoredFile file, long from, long to) throws IOException {
        throw new IOException("a stream can be read only from its start");
    }

    /** A second job fails even if the stream was short enough to have been kept, or it would fail only on large input. */
    @Override
    public InputStream open(boolean forRecords) throws IOException {
        if (forRecords && used.getAndSet(true) && !keepsAll) {
            throw alreadyRead();
        }
        return new BulkInput() {
            private long position;

            @Override
            protected int readSome(byte[] into, int offset, int most) throws IOException {
                int count = readAt(position, into, offset, most, forRecords);
                position += Math.max(0, count);
                return count;
            }
        };
    }

    private synchronized int readAt(long position, byte[] into, int offset, int most, boolean forRecords)
            throws IOException {
        if (position < kept.length()) {
            return kept.read(position, into, offset, most);
        } else if (failure != null) {
            throw new IOException("an earlier read of it failed: " + failure, failure);
        } else if (position < taken) {
            throw alreadyRead();
        } else if (ended) {
            return -1;
        }
        try {
            int count = source.read(into, offset, most);
            ended = count < 0;
            if (count > 0 && kept.length() == taken && (keepsAll || !forRecords || taken < ScratchFile.HEAP_BYTES)) {
                kept.append(into, offset, count);
            }
            taken += Math.max(0, count);
            return count;
        } catch (IOException | RuntimeException e) {
            failure = e; // Bytes may have been lost, and a broken stream may well go on to report its end.
            throw e;
        }
    }

    private static IOException alreadyRead() {
        return new IOException("a stream can be read only once. To use its records again, call persist() on the bag "
                + "before its first action");
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        NotSerializableException refusal = new NotSerializableException("its input is an InputStream, which only this "
                + "JVM can read. Use the local engine, or copy the stream to a file that the cluster can read");
        refusal.initCause(new NotSerializableException(source.getClass().getName()));
        throw refusal;
    }
}
