package dev.holdall.parquet.internal.write;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.holdall.parquet.internal.format.ByteOutput;
import dev.holdall.parquet.internal.format.Thrift;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;

/** The buffers and the compressor that the columns of one file share. */
final class Workspace implements AutoCloseable {
    /** Encoded columns gain little from more. */
    private static final int ZSTD_LEVEL = 1;

    private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);
    private final ByteOutput page = new ByteOutput();
    private final ByteOutput compressed = new ByteOutput();
    private long[] numbers = {};
    private int[] ints = {};
    private int[] zeros = {};

    long[] numbers(int count) {
        numbers = count > numbers.length ? new long[count] : numbers;
        return numbers;
    }

    int[] ints(int count) {
        ints = count > ints.length ? new int[count] : ints;
        return ints;
    }

    int[] zeros(int count) {
        zeros = count > zeros.length ? new int[count] : zeros;
        Arrays.fill(zeros, 0, count, 0);
        return zeros;
    }

    ByteOutput emptyPage() {
        page.truncate(0);
        return page;
    }

    /** The header, with its sizes and checksum set, and then the compressed content. */
    byte[] seal(PageHeader header, ByteOutput content) {
        compressed.truncate(0);
        int room = Math.toIntExact(Zstd.compressBound(content.size()));
        compressed.extend(room);
        int size = zstd.compressByteArray(compressed.array(), 0, room, content.array(), 0, content.size());
        CRC32 crc = new CRC32();
        crc.update(compressed.array(), 0, size);
        header.setUncompressed_page_size(content.size())
                .setCompressed_page_size(size)
                .setCrc((int) crc.getValue());
        ByteOutput head = new ByteOutput();
        Thrift.write(header, head);
        byte[] sealed = Arrays.copyOf(head.array(), head.size() + size);
        System.arraycopy(compressed.array(), 0, sealed, head.size(), size);
        return sealed;
    }

    @Override
    public void close() {
        zstd.close();
    }
}
