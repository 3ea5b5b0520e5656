package dev.holdall.benchmarks;

import dev.holdall.internal.bytes.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** A lower bound for all contenders: it only reads the file on all cores, and answers with its number of lines. */
public final class Floor implements Contender {
    private static final int RANGE = 16 << 20;

    @Override
    public List<Map.Entry<String, Long>> topTen(Workload shape, Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            long size = channel.size();
            long lines = LongStream.range(0, (size + RANGE - 1) / RANGE)
                    .parallel()
                    .map(range -> countLines(channel, range * RANGE, Math.min(RANGE, size - range * RANGE)))
                    .sum();
            return List.of(Map.entry("lines", lines));
        }
    }

    private static long countLines(FileChannel channel, long from, long length) {
        ByteBuffer pages;
        try {
            pages = channel.map(FileChannel.MapMode.READ_ONLY, from, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        long lines = 0;
        while (pages.remaining() >= Long.BYTES) {
            lines += Long.bitCount(Bytes.matches(pages.getLong(), '\n'));
        }
        while (pages.hasRemaining()) {
            lines += pages.get() == '\n' ? 1 : 0;
        }
        return lines;
    }
}
