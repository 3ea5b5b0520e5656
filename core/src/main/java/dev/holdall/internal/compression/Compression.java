package dev.holdall.internal.compression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.holdall.spi.Task;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** How a file is compressed. In each of these formats, a concatenation of files is a valid file. */
public enum Compression {
    NONE(),
    GZIP(".gz"),
    ZSTD(".zst", ".zstd"),
    BZIP2(".bz2"),
    XZ(".xz");

    private static final int MAX_SIGNATURE_BYTES = 10;

    @SuppressWarnings("ImmutableEnumChecker") // from List.of
    private final List<String> extensions;

    Compression(String... extensions) {
        this.extensions = List.of(extensions);
    }

    /** The one that a file's name stands for. */
    public static Compression of(String path) {
        for (Compression kind : values()) {
            for (String extension : kind.extensions) {
                if (path.regionMatches(true, path.length() - extension.length(), extension, 0, extension.length())) {
                    return kind;
                }
            }
        }
        return NONE;
    }

    /** The path without the extension of its compression, if it has one. */
    public static String stripExtension(String path) {
        return of(path) == NONE ? path : path.substring(0, path.lastIndexOf('.'));
    }

    /** The one whose signature a file begins with. */
    public static Compression ofContent(byte[] head) {
        String bytes = new String(head, ISO_8859_1);
        if (bytes.startsWith("\037\213\010")) {
            return GZIP;
        } else if (bytes.startsWith("(\265/\375") || (bytes.startsWith("*M\030", 1) && (head[0] & 0xF0) == 'P')) {
            return ZSTD;
        } else if (bytes.startsWith("BZh") && (bytes.startsWith("1AY&SY", 4) || bytes.startsWith("\027rE8P\220", 4))) {
            return BZIP2;
        }
        return bytes.startsWith("\3757zXZ\0") ? XZ : NONE;
    }

    /**
     * The one to read a file with. Its content decides. Where that has no signature and is not plainly text, the name does,
     * so that a compressed file whose start is damaged or cut off fails as such.
     */
    public static Compression detect(String path, byte[] head) {
        Compression found = ofContent(head);
        Compression named = of(path);
        return found != NONE || named == NONE || isText(head) ? found : named;
    }

    private static boolean isText(byte[] head) {
        String bytes = new String(head, ISO_8859_1);
        if (bytes.startsWith("\377\376") || bytes.startsWith("\376\377")) {
            return true;
        }
        boolean mayBeCutSignature = head.length < MAX_SIGNATURE_BYTES && bytes.indexOf('\n') < 0;
        return !mayBeCutSignature && bytes.chars().allMatch(c -> c >= ' ' || (c >= '\t' && c <= '\r') || c == '\033');
    }

    /**
     * A stream that fails, and never just ends, where the data is damaged. Closing it closes {@code compressed}. Its large
     * buffers are reserved from {@code task}.
     *
     * @param sharesWork whether it may use idle threads, for which it has to be read and closed within the task
     */
    public InputStream decompress(InputStream compressed, Task task, boolean sharesWork) throws IOException {
        return this == NONE ? compressed : Libraries.decompress(this, compressed, task, sharesWork ? task : null);
    }

    /** The same outside any task. */
    public InputStream decompress(InputStream compressed) throws IOException {
        return this == NONE ? compressed : Libraries.decompress(this, compressed, null, null);
    }

    /** A stream that writes whole members, with checksums. Closing it ends the last and closes {@code file}. */
    public OutputStream compress(OutputStream file, Task task) throws IOException {
        return this == NONE ? file : Libraries.compress(this, file, task);
    }

    /** A whole member of a few bytes, made with next to no memory. */
    public byte[] compressSmall(byte[] plain) throws IOException {
        if (this == NONE) {
            return plain;
        }
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream compressor = Libraries.compressSmall(this, member)) {
            compressor.write(plain);
        }
        return member.toByteArray();
    }

    /** Whether a new member every few hundred kilobytes costs little, in time and in size. */
    public boolean suitsSmallMembers() {
        return this != XZ;
    }

    /** Apart from the enum, so that a job on plain files loads none of them. */
    private static final class Libraries {
        private static final int BUFFER = 32 << 10;

        /** 17 MB for each thread that writes. The usual 6 takes 94 MB, and several times as long. */
        private static final int XZ_PRESET = 2;

        private static final int BZIP2_READER_BYTES = 5 << 20;
        private static final int BZIP2_WRITER_BYTES = 9 << 20;

        /** {@code task} pays for the memory, and {@code sharing} lends its idle threads. */
        static InputStream decompress(Compression kind, InputStream file, @Nullable Task task, @Nullable Task sharing)
                throws IOException {
            InputStream compressed = new BufferedInputStream(file, BUFFER);
            compressed.mark(ParallelGzipInput.HEADER_BYTES);
            byte[] head = compressed.readNBytes(ParallelGzipInput.HEADER_BYTES);
            if (head.length == 0) {
                throw new EOFException("it is empty, so it is not a valid " + kind.extensions.get(0) + " file");
            }
            compressed.reset();
            return switch (kind) {
                case NONE -> compressed;
                case GZIP ->
                    sharing != null && ParallelGzipInput.statedLength(head, 0, head.length) > 0
                            ? new ParallelGzipInput(compressed, sharing)
                            : prefetched(new GzipInput(compressed, false), sharing);
                case ZSTD ->
                    prefetched(
                            new ZstdInput(compressed, head, Runtime.getRuntime().maxMemory()), sharing);
                case BZIP2 -> {
                    CodecMemory memory = new CodecMemory(task).add(BZIP2_READER_BYTES);
                    yield new BZip2CompressorInputStream(compressed, true) {
                        @Override
                        public void close() throws IOException {
                            memory.remove(BZIP2_READER_BYTES);
                            super.close();
                        }
                    };
                }
                case XZ -> new XZInputStream(compressed, halfTheHeapInKiB(), new CodecMemory(task));
            };
        }

        private static InputStream prefetched(InputStream content, @Nullable Task sharing) {
            return sharing != null ? new PrefetchedInput(content, sharing) : content;
        }

        static OutputStream compress(Compression kind, OutputStream file, @Nullable Task task) throws IOException {
            return switch (kind) {
                case NONE -> file;
                case GZIP -> new GzipOutput(file);
                case ZSTD -> new ZstdOutputStreamNoFinalizer(file, RecyclingBufferPool.INSTANCE).setChecksum(true);
                case BZIP2 -> {
                    CodecMemory memory = new CodecMemory(task).add(BZIP2_WRITER_BYTES);
                    yield new BZip2CompressorOutputStream(file) {
                        @Override
                        public void close() throws IOException {
                            super.close();
                            memory.remove(BZIP2_WRITER_BYTES);
                        }
                    };
                }
                case XZ -> new XZOutputStream(file, new LZMA2Options(XZ_PRESET), new CodecMemory(task));
            };
        }

        static OutputStream compressSmall(Compression kind, OutputStream file) throws IOException {
            if (kind == XZ) {
                LZMA2Options options = new LZMA2Options(0);
                options.setDictSize(LZMA2Options.DICT_SIZE_MIN);
                return new XZOutputStream(file, options);
            }
            return kind == BZIP2 ? new BZip2CompressorOutputStream(file, 1) : compress(kind, file, null);
        }

        /** An xz file's header says how much memory it wants, which may be gigabytes. */
        private static int halfTheHeapInKiB() {
            return (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2048);
        }
    }
}
