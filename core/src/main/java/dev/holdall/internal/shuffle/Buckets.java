package dev.holdall.internal.shuffle;

import dev.holdall.spi.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a partition into buckets, which are rising ranges of the hash, so that its entries can be read by hash in
 * bounded memory.
 *
 * <p>A bucket that fits the memory is read through a table, and one of a single hash is streamed. Only a bucket that is
 * neither is split, by copying its bytes. The order of the entries is the same whichever way they take.
 */
final class Buckets implements AutoCloseable {
    private static final long MIN_MEMORY = 16 << 10;

    /** A larger table, for one range of the pages, loses more time to the processor's cache than a split takes. */
    private static final long MAX_MEMORY = 8 << 20;

    /** A table of this size stays in that cache. */
    private static final long PART_BYTES = 1 << 20;

    private static final int MIN_PARTS = 8;
    private static final int MAX_PARTS = 256;
    private static final int SAMPLE_PAGES = 32;

    /** @param spent pages to free when this bucket is taken from the queue */
    private record Bucket(List<Page> pages, List<Page> spent) {}

    private final Task task;
    private final long memory;
    private final Deque<Bucket> waiting = new ArrayDeque<>();
    private long reserved;

    Buckets(List<Page> pages, Task task) {
        this.task = task;
        this.memory = Math.max(MIN_MEMORY, Math.min(MAX_MEMORY, task.memory()));
        int largestRecord = 0;
        for (Page page : pages) {
            largestRecord = Math.max(largestRecord, page.largestRecord());
        }
        task.awaitRoomFor(largestRecord);
        waiting.push(new Bucket(pages, List.of()));
    }

    /** The next bucket's entries, by hash and then in input order, or null at the end. The previous bucket is over. */
    @Nullable
    EntryView next() {
        task.release(reserved);
        reserved = 0;
        for (Bucket bucket; (bucket = waiting.poll()) != null; ) {
            free(bucket);
            long entries = 0;
            long cost = 0;
            for (Page page : bucket.pages()) {
                entries += page.records();
                cost += page.bytes() + BucketTable.BYTES_FOR_AN_ENTRY * page.records();
            }
            if (cost > Math.max(memory, task.memory()) || cost / BucketTable.rangesIn(bucket.pages()) > memory) {
                Spread spread = spreadOf(bucket.pages());
                if (spread.min == spread.max) {
                    return new EntryReader(bucket.pages(), task);
                }
                split(bucket.pages(), spread, cost);
            } else if (entries > 0) {
                task.reserve(cost);
                reserved = cost;
                return new BucketTable(bucket.pages(), (int) entries, task);
            }
        }
        return null;
    }

    /** A sample that has two hashes is enough to split by. Only all entries can show that there is just one. */
    private Spread spreadOf(List<Page> pages) {
        List<Page> sample = new ArrayList<>();
        for (int i = 0; i < pages.size(); i += Math.max(1, pages.size() / SAMPLE_PAGES)) {
            sample.add(pages.get(i));
        }
        Spread spread = new Spread(new EntryReader(sample, task));
        return spread.min < spread.max || sample.size() == pages.size()
                ? spread
                : new Spread(new EntryReader(pages, task));
    }

    /** Cuts the range evenly, and gives the commonest hash a bucket of its own, so a hot key is copied only once. */
    private void split(List<Page> pages, Spread spread, long cost) {
        long affordable = Math.min(MAX_PARTS, memory / EntryBuffer.PAGE_BYTES);
        int bits = bitsOf(Math.max(MIN_PARTS - 1, Math.min(affordable - 1, cost / Math.min(memory / 4, PART_BYTES))));
        int shift = Math.max(0, bitsOf(spread.max - spread.min) - bits);
        int parts = (1 << bits) + 2;
        List<Page> written = new ArrayList<>();
        waiting.push(new Bucket(List.of(), written));

        EntryBuffer buffer = new EntryBuffer(task, parts, 1);
        Page like = pages.get(0);
        for (Page page : pages) {
            if (page.tag() != like.tag() || !page.classes().equals(like.classes())) {
                written.addAll(buffer.flush(like.classes(), like.tag()));
                like = page;
            }
            for (EntryReader entry = new EntryReader(List.of(page), task); entry.next(); ) {
                int part = (int) ((Math.max(spread.min, Math.min(spread.max, entry.hash)) - spread.min) >>> shift)
                        + 1
                        + Integer.signum(Long.compare(entry.hash, spread.hot));
                buffer.copy(entry, part);
                if (buffer.isFull()) {
                    written.addAll(buffer.flush(like.classes(), like.tag()));
                }
            }
        }
        written.addAll(buffer.flush(like.classes(), like.tag()));
        buffer.release();

        Bucket[] buckets = new Bucket[parts];
        for (int part = parts - 1; part >= 0; part--) {
            buckets[part] = new Bucket(new ArrayList<>(), List.of());
            waiting.push(buckets[part]);
        }
        for (Page page : written) {
            buckets[page.partition()].pages().add(page);
        }
    }

    private static int bitsOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }

    private static void free(Bucket bucket) {
        for (Page page : bucket.spent()) {
            page.free();
        }
    }

    @Override
    public void close() {
        while (!waiting.isEmpty()) {
            free(waiting.pop());
        }
    }

    /**
     * The range of a bucket's hashes, and the hash of the majority of its entries if there is one (Boyer-Moore vote).
     */
    private static final class Spread {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        long hot;

        Spread(EntryReader entry) {
            for (long lead = 0; entry.next(); ) {
                min = Math.min(min, entry.hash);
                max = Math.max(max, entry.hash);
                hot = lead == 0 ? entry.hash : hot;
                lead += entry.hash == hot ? 1 : -1;
            }
        }
    }
}
