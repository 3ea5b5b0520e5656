package dev.holdall.internal.files;

import dev.holdall.internal.bytes.BulkInput;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * A range of a pinned local file. The file is verified after each read, so no byte of a later version gets to a parser.
 *
 * <p>It is read and not mapped, since touching a mapped page that another program has cut off can kill the JVM.
 */
final class LocalRange extends BulkInput {
    /** The JDK copies through a direct buffer as large as the call, and keeps that for the thread. */
    private static final int BYTES_PER_CALL = 256 << 10;

    private final FileChannel channel;
    private final LocalVersion version;
    private final long end;
    private long position;

    /** Whether a full check has followed the last read. A change may fall within one tick of the file's clock. */
    private boolean verified = true;

    /** The range ends at {@code to}, or before that at the file's present end. */
    LocalRange(StoredFile file, long from, long to) throws IOException {
        Path path = Path.of(file.path());
        this.channel = FileChannel.open(path);
        this.version = new LocalVersion(file, path, channel);
        this.position = from;
        try {
            this.end = Math.min(to, version.verify());
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    protected int readSome(byte[] into, int offset, int length) throws IOException {
        if (position >= end) {
            return -1;
        }
        int wanted = (int) Math.min(length, end - position);
        ByteBuffer bytes = ByteBuffer.wrap(into, offset, wanted);
        OutOfLine.run(() -> fill(bytes));
        return wanted;
    }

    private void fill(ByteBuffer bytes) throws IOException {
        for (int last = bytes.limit(); bytes.position() < last; ) {
            bytes.limit(bytes.position() + Math.min(BYTES_PER_CALL, last - bytes.position()));
            int read = channel.read(bytes, position);
            if (read < 0) {
                throw LocalVersion.shrunk();
            }
            position += read;
        }
        verified = position == end;
        if (verified) {
            OutOfLine.run(version::verify);
        } else {
            OutOfLine.run(version::verifyIfTouched);
        }
    }

    @Override
    public long skip(long bytes) {
        long skipped = Math.max(0, Math.min(bytes, end - position));
        position += skipped;
        return skipped;
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            if (!verified && channel.isOpen()) {
                version.verify();
            }
        } catch (ClosedByInterruptException cancelled) {
            // The thread stays interrupted, and its result is not wanted.
        }
    }
}
