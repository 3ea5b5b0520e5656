package dev.holdall.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** How a file is packed, as its name tells. */
enum Compression {
    NONE {
        @Override
        InputStream unpack(InputStream packed) {
            return packed;
        }

        @Override
        OutputStream pack(OutputStream file) {
            return file;
        }
    },
    GZIP {
        // The JDK's reader takes a pause between members for the end, and passes over junk after one.
        @Override
        InputStream unpack(InputStream packed) throws IOException {
            return GzipCompressorInputStream.builder()
                    .setInputStream(new BufferedInputStream(packed, BUFFER))
                    .setDecompressConcatenated(true)
                    .get();
        }

        @Override
        OutputStream pack(OutputStream file) throws IOException {
            return new GZIPOutputStream(file, BUFFER);
        }
    };

    private static final int BUFFER = 32 << 10;

    static Compression of(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".gz") ? GZIP : NONE;
    }

    /** A stream that fails, and never just ends, where the archive is damaged. */
    abstract InputStream unpack(InputStream packed) throws IOException;

    abstract OutputStream pack(OutputStream file) throws IOException;
}
