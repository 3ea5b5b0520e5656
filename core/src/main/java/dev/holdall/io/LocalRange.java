package dev.holdall.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * A range of a local file. Long reads go through a {@link Mapping}: copying from mapped pages costs a fraction of what
 * the read call does, and that call would be half of a simple job's time.
 */
final class LocalRange extends InputStream {
    private static final int LEAST_MAPPED = 1 << 20;
    private static final int MOST_MAPPED = 32 << 20;

    /** Shorter reads are probes or come from a decompressor, and gain nothing. */
    private static final int LONG_READ = 64 << 10;

    private final FileChannel channel;
    private final long end;
    private long position;
    private @Nullable Mapping mapping;
    private boolean canMap = true;

    /** Takes over the channel. */
    LocalRange(FileChannel channel, long from, long to) {
        this.channel = channel;
        this.position = from;
        this.end = to;
    }

    // Synchronized with close, since touching pages that another thread has unmapped would crash the JVM.
    @Override
    public synchronized int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0 || position == end) {
            return length == 0 ? 0 : -1;
        }
        if (mapping != null && position >= mapping.end()) {
            unmap();
        }
        if (mapping == null && canMap && length >= LONG_READ && end - position >= LEAST_MAPPED) {
            mapping = Mapping.of(channel, position, (int) Math.min(MOST_MAPPED, end - position));
            canMap = mapping != null;
        }
        int read = mapping != null
                ? copy(mapping, into, offset, (int) Math.min(length, mapping.end() - position))
                : channel.read(
                        ByteBuffer.wrap(into, offset, (int) Math.min(Math.min(length, LEAST_MAPPED), end - position)),
                        position);
        if (read < 0) {
            throw new IOException("it has shrunk while being read");
        }
        position += read;
        return read;
    }

    /** Returns -1 if the file no longer has these bytes. */
    private int copy(Mapping from, byte[] into, int offset, int length) throws IOException {
        try {
            // A page that is gone reads as zeros, or raises a fault that the JVM may throw some time later.
            if (channel.size() < position + length) {
                return -1;
            }
            from.copy(position, into, offset, length);
            return channel.size() < position + length ? -1 : length;
        } catch (InternalError fault) {
            throw new IOException("it has shrunk, or its disk has failed, while being read", fault);
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public synchronized long skip(long bytes) {
        long skipped = Math.max(0, Math.min(bytes, end - position));
        position += skipped;
        return skipped;
    }

    @Override
    public synchronized void close() throws IOException {
        try (channel) {
            unmap();
        }
    }

    private void unmap() throws IOException {
        Mapping used = mapping;
        mapping = null;
        if (used != null) {
            used.close();
        }
    }
}
