package dev.holdall.spill;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Entries in a layout's order, on one tape, with an index of where each partition begins. An entry is its rank in eight
 * bytes, its key and its value.
 */
public final class Run {
    private final Tape tape;

    // Only partitions that have entries are listed, so the index is never larger than the run.
    private int[] partitions = new int[4];
    private long[] starts = new long[4];
    private long[] counts = new long[4];
    private int listed;
    private int largestEntry;

    Run(Tape tape) {
        this.tape = tape;
    }

    /** Appends one serialized entry. Partitions come in rising order. */
    void append(int partition, byte[] bytes, int from, int length) {
        if (listed == 0 || partitions[listed - 1] != partition) {
            begin(partition);
        }
        counts[listed - 1]++;
        largestEntry = Math.max(largestEntry, length);
        tape.append(bytes, from, length);
    }

    private void begin(int partition) {
        if (listed > 0 && partition < partitions[listed - 1]) {
            throw new IllegalArgumentException("The keys' compareTo is not a consistent order");
        }
        if (listed == partitions.length) {
            partitions = Arrays.copyOf(partitions, 2 * listed);
            starts = Arrays.copyOf(starts, 2 * listed);
            counts = Arrays.copyOf(counts, 2 * listed);
        }
        partitions[listed] = partition;
        starts[listed++] = tape.size();
    }

    /** The entries of one partition, or null if this run has none. */
    @Nullable
    Segment segment(int partition) {
        int i = Arrays.binarySearch(partitions, 0, listed, partition);
        if (i < 0) {
            return null;
        }
        long end = i + 1 < listed ? starts[i + 1] : tape.size();
        return new Segment(tape, starts[i], end, counts[i], largestEntry, null);
    }

    /** The partitions that have entries, in rising order. */
    int[] partitions() {
        return Arrays.copyOf(partitions, listed);
    }

    /** @param foreign reads the entries if another scratch wrote them */
    record Segment(
            Tape tape,
            long from,
            long to,
            long entries,
            int largestEntry,
            @Nullable Codec foreign) {}
}
