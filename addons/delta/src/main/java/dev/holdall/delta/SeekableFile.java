package dev.holdall.delta;

import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/** Random access to a pinned file in few requests. It keeps nothing open between reads. */
final class SeekableFile extends SeekableInputStream {
    private static final int MIN_WINDOW = 256 << 10;
    private static final int MAX_WINDOW = 4 << 20;

    private final FileStorage storage;
    private final StoredFile file;
    private byte[] window = {};
    private long windowStart;
    private long position;

    SeekableFile(FileStorage storage, StoredFile file) {
        this.storage = storage;
        this.file = file;
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public void seek(long to) throws IOException {
        if (to < 0 || to > file.length()) {
            throw new EOFException("there is no byte " + to + " in " + file.path());
        }
        position = to;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = (int) Math.min(length, file.length() - position);
        if (count == 0) {
            return length == 0 ? 0 : -1;
        }
        boolean held = position >= windowStart && position < windowStart + window.length;
        if (!held && count >= MIN_WINDOW) {
            fetch(position, bytes, offset, count);
        } else {
            if (!held) {
                moveWindow();
            }
            count = (int) Math.min(count, windowStart + window.length - position);
            System.arraycopy(window, (int) (position - windowStart), bytes, offset, count);
        }
        position += count;
        return count;
    }

    @Override
    public void readFully(byte[] bytes, int offset, int length) throws IOException {
        IOUtils.readFully(this, bytes, offset, length);
    }

    /** The window grows while reads are sequential. Near the end it extends backwards, as a Parquet footer is read from there. */
    private void moveWindow() throws IOException {
        boolean sequential = position == windowStart + window.length;
        int size = Math.max(MIN_WINDOW, sequential ? Math.min(2 * window.length, MAX_WINDOW) : 0);
        byte[] next = new byte[(int) Math.min(size, file.length())];
        long start = Math.min(position, file.length() - next.length);
        fetch(start, next, 0, next.length);
        window = next;
        windowStart = start;
    }

    private void fetch(long from, byte[] bytes, int offset, int count) throws IOException {
        try (InputStream in = storage.read(file, from, from + count)) {
            IOUtils.readFully(in, bytes, offset, count);
        }
    }
}
