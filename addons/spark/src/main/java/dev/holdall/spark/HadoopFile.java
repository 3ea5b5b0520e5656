package dev.holdall.spark;

import dev.holdall.internal.files.Requests;
import dev.holdall.spi.storage.NewFile;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.io.IOUtils;

/** A new file in one of Hadoop's file systems. */
final class HadoopFile extends NewFile {
    private final HadoopStorage storage;
    private final String path;
    private final FSDataOutputStream out;
    private boolean ended;

    HadoopFile(HadoopStorage storage, String path) throws IOException {
        this.storage = storage;
        this.path = path;
        this.out = storage.call(path, (files, name) -> files.create(name, false));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
    }

    @Override
    public void commit() throws IOException {
        // Closing alone leaves the last block in the data nodes' caches.
        if (out.hasCapability(StreamCapabilities.HSYNC)) {
            out.hsync();
        }
        out.close();
        ended = true;
    }

    @Override
    public void close() throws IOException {
        if (ended) {
            return;
        }
        ended = true;
        // Hadoop sends nothing from an interrupted thread.
        Requests.despiteInterrupt(() -> {
            IOUtils.closeStream(out);
            storage.delete(path);
        });
    }
}
