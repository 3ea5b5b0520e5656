package dev.holdall.spark;

import dev.holdall.internal.bytes.BulkInput;
import dev.holdall.spi.storage.StoredFile;
import java.io.EOFException;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.IOUtils;

/** A range of one version of a file. The version is checked once the file is open, and again when it is closed. */
final class HadoopRange extends BulkInput {
    private final HadoopStorage storage;
    private final StoredFile file;
    private final FSDataInputStream in;
    private final long end;
    private long position;
    private boolean closed;

    /** The range ends at {@code to}. If that is beyond the listed length, it ends where the file does. */
    HadoopRange(HadoopStorage storage, StoredFile file, long from, long to) throws IOException {
        this.storage = storage;
        this.file = file;
        this.in = storage.call(file.path(), FileSystem::open);
        this.position = from;
        this.end = to;
        try {
            verify();
        } catch (IOException e) {
            IOUtils.closeStream(in);
            throw e;
        }
    }

    private void verify() throws IOException {
        StoredFile now = storage.find(file.path());
        if (now == null || now.length() < file.length() || !now.version().equals(file.version())) {
            throw new IOException("it has been replaced or changed since the bag was made");
        }
    }

    @Override
    protected int readSome(byte[] into, int offset, int length) throws IOException {
        if (position >= end) {
            return -1;
        }
        int read;
        try {
            in.seek(position);
            read = in.read(into, offset, (int) Math.min(length, end - position));
        } catch (EOFException someConnectorsCannotSeekToTheEnd) {
            read = -1;
        }
        if (read < 0 && position < file.length()) {
            throw new IOException("it has shrunk while being read");
        }
        position += Math.max(0, read);
        return read;
    }

    @Override
    public long skip(long bytes) {
        long skipped = Math.max(0, Math.min(bytes, end - position));
        position += skipped;
        return skipped;
    }

    @Override
    public void close() throws IOException {
        try (in) {
            // An interrupted thread belongs to a cancelled job, whose result is not wanted.
            if (!closed && !Thread.currentThread().isInterrupted()) {
                closed = true;
                verify();
            }
        }
    }
}
