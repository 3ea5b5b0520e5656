package dev.holdall;

import java.util.List;

/**
 * What a write did.
 *
 * @param files the files that now hold the output, in order
 * @param records how many were written
 * @param badRecords how many the job's readers skipped
 */
public record WriteResult(List<String> files, long records, long badRecords) {
    public WriteResult {
        files = List.copyOf(files);
    }
}
