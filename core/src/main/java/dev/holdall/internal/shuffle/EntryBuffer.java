package dev.holdall.internal.shuffle;

import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.codec.ClassTable;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.internal.spill.SpillBuffer;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serialized entries in the {@link EntryFormat}, which {@link #flush} sorts by bucket into pages. */
final class EntryBuffer {
    /** Pages of this size are worth a read from disk. */
    static final int PAGE_BYTES = 64 << 10;

    /** The first flushes are small, which keeps a small sender within the processor's cache. */
    private static final int FIRST_CAPACITY = 256 << 10;

    /**
     * Later ones are so large that G1 does not move their arrays, and yet they nearly fill a whole number of its
     * regions.
     */
    private static final int LAST_CAPACITY = (4 << 20) - (16 << 10);

    private static final int BYTES_TO_LIST_AN_ENTRY = 8;
    private static final int USUAL_ENTRY_BYTES = 1 << 10;

    /** Where the caller writes each entry's key and value, between {@link #begin} and {@link #end}. */
    final Output bytes = new Output(4096, -1);

    private final AbstractTask task;
    private final int buckets;
    private final int bucketsInAPage;
    private final long memory;
    private long capacity;
    private int[] starts = new int[65];
    private int[] bucketOf = new int[64];
    private int size;
    private long reserved;

    /**
     * The array of the last flush, if its bytes went to disk. Reusing it spares the garbage collector a large
     * allocation.
     */
    private byte @Nullable [] spare;

    /** @param bucketsInAPage more than one only if each entry's bucket is the {@link #rangeOf} its hash */
    EntryBuffer(Task task, int partitions, int bucketsInAPage) {
        this.task = (AbstractTask) task;
        this.buckets = partitions * bucketsInAPage;
        this.bucketsInAPage = bucketsInAPage;
        // The other half is for the sorted copy that a flush makes.
        this.memory = task.memory() / 2;
        this.capacity = Math.max(FIRST_CAPACITY, (long) partitions * PAGE_BYTES);
    }

    /** Which of so many even, rising ranges a hash lies in. */
    static int rangeOf(long hash, int ranges) {
        return (int) ((((hash ^ Long.MIN_VALUE) >>> 32) * ranges) >>> 32);
    }

    int size() {
        return size;
    }

    /** Where an entry's key starts in {@link #bytes}. */
    int keyStart(int entry) {
        return starts[entry] + EntryFormat.headerBytes(EntryFormat.lengths(bytes.getBuffer(), starts[entry]));
    }

    /** Leaves room for a header, and drops what a failure left of an entry. */
    void begin() {
        makeRoom();
        bytes.setPosition(starts[size]);
        skip(EntryFormat.SHORT_HEADER);
    }

    /** Keeps room for a usual entry, so that the code which writes one never takes its branches for a full buffer. */
    private void makeRoom() {
        if (bytes.getBuffer().length - starts[size] < USUAL_ENTRY_BYTES) {
            OutOfLine.run(this::grow);
        }
    }

    /** In a small heap it soon takes its full size, as each large allocation starts a marking cycle of the collector. */
    private void grow() {
        long length = 2L * bytes.getBuffer().length;
        if (length > 2 * FIRST_CAPACITY && memory <= LAST_CAPACITY) {
            length = Math.max(memory, starts[size]) + (8 << 10);
        }
        bytes.setBuffer(Arrays.copyOf(bytes.getBuffer(), (int) Math.min(length, Integer.MAX_VALUE - 8)), -1);
        bytes.setPosition(starts[size]);
    }

    private void skip(int length) {
        if (length <= bytes.getBuffer().length - bytes.position()) {
            bytes.setPosition(bytes.position() + length);
        } else {
            bytes.writeBytes(new byte[length]);
        }
    }

    void end(int keyLength, long hash, int bucket) {
        int body = starts[size] + EntryFormat.SHORT_HEADER;
        int length = bytes.position() - body;
        long lengths = EntryFormat.lengthsOf(keyLength, length - keyLength);
        int missing = EntryFormat.headerBytes(lengths) - EntryFormat.SHORT_HEADER;
        if (missing > 0) {
            skip(missing);
            System.arraycopy(bytes.getBuffer(), body, bytes.getBuffer(), body + missing, length);
        }
        EntryFormat.setLengths(bytes.getBuffer(), starts[size], lengths);
        EntryFormat.setHash(bytes.getBuffer(), starts[size], hash);
        list(bucket);
    }

    /** Adds a whole entry as it is. */
    void copy(EntryView entry, int bucket) {
        makeRoom();
        int header = EntryFormat.headerBytes(EntryFormat.lengthsOf(entry.keyLength, entry.valueLength));
        bytes.writeBytes(entry.buffer, entry.keyStart - header, header + entry.keyLength + entry.valueLength);
        list(bucket);
    }

    private void list(int bucket) {
        if (size == bucketOf.length) {
            OutOfLine.run(this::growList);
        }
        bucketOf[size] = bucket;
        starts[++size] = bytes.position();
        if (2 * held() > reserved) {
            OutOfLine.run(this::reserveMore);
        }
    }

    /** The arrays keep their size from one flush to the next. The first steps are small, as in a combiner. */
    private void reserveMore() {
        long more = 2 * held() - reserved + Math.min(held(), Math.min(memory, capacity) / 4);
        task.reserve(more);
        reserved += more;
    }

    private void growList() {
        bucketOf = Arrays.copyOf(bucketOf, 2 * size);
        starts = Arrays.copyOf(starts, 2 * size + 1);
    }

    void reroute(int entry, long hash, int bucket) {
        EntryFormat.setHash(bytes.getBuffer(), starts[entry], hash);
        bucketOf[entry] = bucket;
    }

    boolean isFull() {
        return starts[size] >= capacity || held() > memory;
    }

    private long held() {
        return starts[size] + (long) BYTES_TO_LIST_AN_ENTRY * size;
    }

    /** Empties it into a page for each partition. Within a bucket, entries keep their order. */
    List<Page> flush(ClassTable classes, int tag) {
        if (size == 0) {
            return List.of();
        }
        int[] offsets = new int[buckets + 1];
        int[] counts = new int[buckets + 1];
        int largest = measure(offsets, counts);
        accumulate(offsets);
        accumulate(counts);
        SpillBuffer spill = task.space().newBuffer();
        Page.Store store = bucketsInAPage == 1
                ? new Page.Store(spill, classes, largest)
                : new Page.Store(spill, classes, largest, buckets, bucketsInAPage);
        List<Page> pages = new ArrayList<>();
        for (int first = 0; first < buckets; first += bucketsInAPage) {
            int end = first + bucketsInAPage;
            int entries = counts[end] - counts[first];
            if (entries > 0) {
                int length = offsets[end] - offsets[first];
                pages.add(new Page(store, offsets[first], length, entries, first / bucketsInAPage, tag));
            }
        }
        byte[] dealt = deal(offsets);
        spare = spill.finishWith(dealt, starts[size]) ? null : dealt;
        size = 0;
        bytes.reset();
        capacity = Math.max(capacity, Math.min(LAST_CAPACITY, 2 * capacity));
        return pages;
    }

    private static void accumulate(int[] sizes) {
        for (int i = 1; i < sizes.length; i++) {
            sizes[i] += sizes[i - 1];
        }
    }

    /** Counts each bucket's bytes and entries, at the index after it. Returns the size of the largest entry. */
    private int measure(int[] sizes, int[] counts) {
        int largest = 0;
        for (int i = 0; i < size; i++) {
            int length = starts[i + 1] - starts[i];
            sizes[bucketOf[i] + 1] += length;
            counts[bucketOf[i] + 1]++;
            largest = Math.max(largest, length);
        }
        return largest;
    }

    private byte[] deal(int[] offsets) {
        byte[] from = bytes.getBuffer();
        int total = starts[size];
        // Full buffers differ by an entry or so.
        byte[] dealt = spare == null
                ? new byte[total]
                : spare.length >= total && spare.length - total <= total / 8 ? spare : new byte[total + total / 64];
        for (int i = 0; i < size; i++) {
            int length = starts[i + 1] - starts[i];
            int at = offsets[bucketOf[i]];
            offsets[bucketOf[i]] = at + length;
            EntryFormat.copy(from, starts[i], dealt, at, length);
        }
        return dealt;
    }

    /** Gives back its memory. */
    void release() {
        task.release(reserved);
        reserved = 0;
    }
}
