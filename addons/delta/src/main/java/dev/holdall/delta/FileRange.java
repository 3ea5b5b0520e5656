package dev.holdall.delta;

import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The row groups of a file that begin from byte {@code from} up to byte {@code to}.
 *
 * @param pinned the one version that all ranges of a cut file read. A file that one task reads whole is pinned there,
 *     which saves a request for each file of a large table
 */
record FileRange(
        DataFile file, long from, long to, @Nullable StoredFile pinned) implements Serializable {
    /** How much more work a byte of Parquet is than a byte of text. */
    private static final int COMPRESSION_RATIO = 4;

    private static final int MAX_FILES_IN_A_PARTITION = 64;

    /** Each range of a file reads its footer again. */
    private static final int MAX_RANGES_IN_A_FILE = 1024;

    /** Splits large files and groups small ones. There is at least one partition. */
    static List<List<FileRange>> partitions(TableFolder table, List<DataFile> files, long blockSize) {
        List<List<FileRange>> partitions = new ArrayList<>();
        long room = 0;
        for (DataFile file : files) {
            if (file.length() > blockSize) {
                StoredFile pinned = pin(table, file);
                long step = Math.max(blockSize, file.length() / MAX_RANGES_IN_A_FILE);
                for (long from = 0; from < file.length(); from += step) {
                    partitions.add(List.of(new FileRange(file, from, Math.min(file.length(), from + step), pinned)));
                }
                room = 0;
                continue;
            }
            long weight =
                    Math.max(1, Math.max(file.length() * COMPRESSION_RATIO, blockSize / MAX_FILES_IN_A_PARTITION));
            if (weight > room) {
                partitions.add(new ArrayList<>());
                room = blockSize;
            }
            partitions.get(partitions.size() - 1).add(new FileRange(file, 0, file.length(), null));
            room -= weight;
        }
        return partitions.isEmpty() ? List.of(List.of()) : partitions;
    }

    private static StoredFile pin(TableFolder table, DataFile file) {
        try {
            return table.pin(file);
        } catch (IOException e) {
            throw DeltaLog.failure("read " + file.path(), e);
        }
    }
}
