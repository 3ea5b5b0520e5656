package dev.holdall.internal.shuffle;

import com.esotericsoftware.kryo.kryo5.io.Input;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Task;
import java.util.Arrays;
import java.util.List;

/**
 * The entries of a bucket that fits the memory, by hash and then in input order. The table holds hashes and addresses.
 * Where the pages are laid out by ranges of the hash, it holds one range at a time and gathers its entries in one array,
 * which stays in the processor's cache from being listed to being decoded. Other entries stay where they are.
 */
final class BucketTable extends EntryView {
    /** A hash, an address, and their copies while they are put in order. */
    static final int BYTES_FOR_AN_ENTRY = 36;

    /** How many entries are located together, so that the processor waits for their memory at once. */
    private static final int BATCH = 32;

    private static final int MAX_GATHERED = 1 << 20;

    private final int ranges;
    private final byte[][] loaded;

    /** Room for a typical range. Its pages lie far apart in memory, so reading them in place would be slow. */
    private final byte[] gathered;

    private int gatheredBytes;

    /** For each page, the array that has its listed entries. */
    private final byte[][] buffers;

    // For each page, where its entries that are not yet listed start and end.
    private final int[] starts;
    private final int[] ends;

    /** The lowest range that may have such entries. */
    private int nextRange;

    private long[] hashes;

    /** In input order: a page's number in the high half, and the offset in its buffer in the low half. */
    private long[] addresses;

    private int[] order = {};
    private final long[] batchAddresses = new long[BATCH];
    private final long[] batchLengths = new long[BATCH];

    /** Read only to bring the end of each entry into the processor's cache. */
    private final byte[] lastBytes = new byte[BATCH];

    private int unlisted;
    private int size;
    private int next;

    BucketTable(List<Page> pages, int entries, Task task) {
        super(pages, task);
        int parts = rangesIn(pages);
        ranges = parts == 1 ? 1 : pages.get(0).store.ranges();
        buffers = new byte[pages.size()][];
        loaded = new byte[buffers.length][];
        starts = new int[buffers.length];
        ends = new int[buffers.length];
        hashes = new long[entries / parts];
        addresses = new long[hashes.length];
        unlisted = entries;
        long bytes = 0;
        for (int i = 0; i < buffers.length; i++) {
            task.checkCancelled();
            Input in = pages.get(i).load();
            loaded[i] = in.getBuffer();
            starts[i] = in.position();
            ends[i] = in.limit();
            bytes += ends[i] - starts[i];
        }
        gathered = new byte[parts < 8 ? 0 : (int) Math.min(MAX_GATHERED, 2 * bytes / parts)];
    }

    /** In how many ranges a table takes these pages. */
    static int rangesIn(List<Page> pages) {
        for (Page page : pages) {
            if (page.store.ranges() != pages.get(0).store.ranges()) {
                return 1;
            }
        }
        return pages.isEmpty() ? 1 : pages.get(0).store.rangesInAPage();
    }

    private void listRange() {
        int range = nextRange;
        nextRange = ranges;
        size = 0;
        gatheredBytes = 0;
        next = 0;
        for (int i = 0; i < buffers.length; i++) {
            task.checkCancelled();
            list(i, range);
        }
        unlisted -= size;
        order = RankSort.sort(hashes, size);
    }

    private void list(int number, int range) {
        byte[] bytes = loaded[number];
        int first = size;
        int at = starts[number];
        for (int end = ends[number]; at < end; at += EntryFormat.entryBytes(EntryFormat.lengths(bytes, at))) {
            long itsHash = EntryFormat.hash(bytes, at);
            int itsRange = EntryBuffer.rangeOf(itsHash, ranges);
            if (itsRange < range) {
                throw new IllegalStateException("A page's entries are not in the order of their ranges");
            } else if (itsRange > range) {
                nextRange = Math.min(nextRange, itsRange);
                break;
            }
            if (size == hashes.length) {
                hashes = Arrays.copyOf(hashes, Math.min(unlisted, size + size / 2 + BATCH));
                addresses = Arrays.copyOf(addresses, hashes.length);
            }
            hashes[size] = itsHash;
            addresses[size++] = (long) number << 32 | at;
        }
        int length = at - starts[number];
        boolean fits = length <= gathered.length - gatheredBytes;
        buffers[number] = fits ? gathered : bytes;
        if (fits) {
            System.arraycopy(bytes, starts[number], gathered, gatheredBytes, length);
            for (int i = first; i < size; i++) {
                addresses[i] += gatheredBytes - starts[number];
            }
            gatheredBytes += length;
        }
        starts[number] = at;
    }

    @Override
    public boolean next() {
        while (next == size) {
            if (nextRange == ranges) {
                return false;
            }
            OutOfLine.run(this::listRange);
        }
        int slot = next % BATCH;
        if (slot == 0) {
            locateBatch();
        }
        hash = hashes[next++];
        page = (int) (batchAddresses[slot] >>> 32);
        if (buffer != buffers[page]) {
            buffer = buffers[page];
        }
        locate((int) batchAddresses[slot], batchLengths[slot]);
        return true;
    }

    private void locateBatch() {
        task.checkCancelled();
        int batch = Math.min(BATCH, size - next);
        for (int i = 0; i < batch; i++) {
            batchAddresses[i] = addresses[order[next + i]];
        }
        for (int i = 0; i < batch; i++) {
            batchLengths[i] = EntryFormat.lengths(buffers[(int) (batchAddresses[i] >>> 32)], (int) batchAddresses[i]);
        }
        for (int i = 0; i < batch; i++) {
            int end = (int) batchAddresses[i] + EntryFormat.entryBytes(batchLengths[i]);
            lastBytes[i] = buffers[(int) (batchAddresses[i] >>> 32)][end - 1];
        }
    }
}
