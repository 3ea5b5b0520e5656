package dev.holdall.internal.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** Reports how many bytes are read through it. Loading Commons IO's takes a short job longer than reading a megabyte. */
public final class CountingInput extends BulkInput {
    private final InputStream in;
    private final LongConsumer onRead;

    public CountingInput(InputStream in, LongConsumer onRead) {
        this.in = in;
        this.onRead = onRead;
    }

    @Override
    protected int readSome(byte[] into, int offset, int length) throws IOException {
        int read = in.read(into, offset, length);
        onRead.accept(Math.max(0, read));
        return read;
    }

    @Override
    public long skip(long bytes) throws IOException {
        return in.skip(bytes);
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
