package dev.holdall.avro;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdall.avro.ContainerInput.DataBlock;
import dev.holdall.avro.ContainerInput.Header;
import dev.holdall.spi.format.Slice;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;

/**
 * Where the blocks of a split file begin, and how many records come before them. It follows the blocks' sizes from
 * the header on, so bytes in the data that look like the sync marker do not mislead it. Tasks share what it has found.
 */
final class BlockIndex {
    private static final int STRIDE = 256 << 10;
    private static final Cache<String, BlockIndex> KNOWN =
            Caffeine.newBuilder().executor(Runnable::run).maximumSize(256).build();

    record Boundary(long offset, long recordsBefore) {}

    /** The records before some of the blocks, by their offsets. */
    private final TreeMap<Long, Long> found = new TreeMap<>();

    private BlockIndex(Header header) {
        found.put(header.end(), 0L);
    }

    /** The first block that begins at or after {@code offset}, or else the file's end. */
    static Boundary find(UUID snapshot, Slice slice, Header header, long offset) throws IOException {
        return offset <= header.end()
                ? new Boundary(header.end(), 0)
                : KNOWN.get(snapshot + slice.name(), key -> new BlockIndex(header))
                        .walk(slice, header, offset);
    }

    private synchronized Boundary walk(Slice slice, Header header, long offset) throws IOException {
        Map.Entry<Long, Long> nearest = Objects.requireNonNull(found.floorEntry(offset));
        long records = nearest.getValue();
        try (ContainerInput in = peek(slice, nearest.getKey())) {
            while (in.offset() < offset) {
                slice.checkCancelled();
                DataBlock block = in.readBlock(header, false);
                if (block == null) {
                    break;
                }
                records += block.count();
                if (in.offset() - found.lastKey() >= STRIDE) {
                    found.put(in.offset(), records);
                }
            }
            return new Boundary(in.offset(), records);
        }
    }

    /**
     * Like {@link #find}, but goes by the first sync marker that a whole block follows, and so spares fetching all that
     * comes before. Data that holds such a block misleads it, which the reader of the range before must check.
     */
    static long guess(UUID snapshot, Slice slice, Header header, long offset) throws IOException {
        if (offset > header.end()) {
            try (ContainerInput in = peek(slice, offset - ContainerInput.SYNC_BYTES)) {
                if (in.findSync(header)) {
                    long start = in.offset();
                    in.readBlock(header, false);
                    return start;
                }
            } catch (IOException notABlock) {
                // The marker may be part of the data. If the file is damaged instead, the walk below fails too.
            }
        }
        return find(snapshot, slice, header, offset).offset();
    }

    static ContainerInput peek(Slice slice, long offset) throws IOException {
        return new ContainerInput(
                slice.peek(offset, Long.MAX_VALUE), offset, slice.options().maxRecordBytes());
    }
}
