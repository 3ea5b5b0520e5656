package dev.holdall.internal.shuffle;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.codec.Codec;
import dev.holdall.internal.keys.Keys;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serializes entries into pages for the partitions of their keys' hashes. Partitions are ranges of the hash, so keys
 * come in the same order at any width.
 *
 * <p>A class's own {@code hashCode} may differ between JVMs, and nothing else knows which fields its {@code equals}
 * ignores. So where a job spans several, one of them hashes all such keys, a batch at a time.
 */
public final class EntryWriter {
    private static final int BUCKETS_FOR_GROUPS = 512;
    private static final int MAX_BATCH_KEYS = 8192;
    private static final int MAX_BATCH_BYTES = 256 << 10;

    private final AbstractTask task;
    private final Codec codec;
    private final int buckets;
    private final int tag;
    private final EntryBuffer buffer;

    /** The entries that wait for the driver's hash. Null where the job has one JVM. */
    private final @Nullable BitSet unhashed;

    private @Nullable RecentKeys recent;

    public EntryWriter(Task task, int partitions, int tag) {
        this(task, partitions, tag, 1);
    }

    /**
     * A writer for {@link HashGroups}, which needs only each key's entries in input order. It lays a page out by ranges of
     * the hash, so that the reader works on one small part of it at a time.
     */
    public static EntryWriter forGroups(Task task, int partitions) {
        return new EntryWriter(task, partitions, 0, Math.max(1, BUCKETS_FOR_GROUPS / partitions));
    }

    private EntryWriter(Task task, int partitions, int tag, int bucketsInAPage) {
        this.task = (AbstractTask) task;
        this.codec = this.task.codec();
        this.buckets = partitions * bucketsInAPage;
        this.tag = tag;
        this.buffer = new EntryBuffer(task, partitions, bucketsInAPage);
        this.unhashed = this.task.spansJvms() ? new BitSet() : null;
    }

    public void add(@Nullable Object key, @Nullable Object value) {
        addHashed(Keys.hash(key), key, value);
    }

    /** Like {@link #add(Object, Object)}, for a caller that has the key's {@link Keys#hash} already. */
    public void addHashed(long hash, @Nullable Object key, @Nullable Object value) {
        buffer.begin();
        Output out = buffer.bytes;
        int start = out.position();
        codec.write(out, key);
        int keyLength = out.position() - start;
        codec.write(out, value);
        buffer.end(keyLength, hash, bucketOf(hash));
        if (unhashed != null && Keys.ownHashCode(key) != null) {
            unhashed.set(buffer.size() - 1);
        }
    }

    /** Adds one to the count of a recent entry of this text, or else an entry with a count of one. All values must be counts. */
    public void count(String key) {
        if (recent == null) {
            recent = new RecentKeys();
        }
        buffer.begin();
        Output out = buffer.bytes;
        int start = out.position();
        codec.write(out, key);
        int keyLength = out.position() - start;
        int earlier = recent.find(out.getBuffer(), start, keyLength);
        if (earlier == 0 || !Codec.increment(out.getBuffer(), earlier + keyLength)) {
            codec.write(out, 1L);
            long hash = Keys.hash(key);
            buffer.end(keyLength, hash, bucketOf(hash));
            recent.add(buffer.keyStart(buffer.size() - 1));
        }
    }

    /** Adds an entry at a place of the caller's choice. Hashes rank as signed numbers. */
    public void add(long hash, @Nullable Object key, @Nullable Object value) {
        addHashed(hash, key, value);
        if (unhashed != null) {
            unhashed.clear(buffer.size() - 1);
        }
    }

    /** Where a partition's range of hashes begins. */
    public static long lowestHash(int partition, int partitions) {
        return (((((long) partition << 32) + partitions - 1) / partitions) << 32) ^ Long.MIN_VALUE;
    }

    private int bucketOf(long hash) {
        return EntryBuffer.rangeOf(hash, buckets);
    }

    /** Whether it is time to {@link #flush}. */
    public boolean isFull() {
        return buffer.isFull();
    }

    /** The entries since the last flush. */
    public List<Page> flush() {
        while (unhashed != null && !unhashed.isEmpty()) {
            hashBatch(unhashed);
        }
        if (recent != null) {
            recent.clear();
        }
        return buffer.flush(task.space().classes(), tag);
    }

    private void hashBatch(BitSet entries) {
        Input in = new Input(buffer.bytes.getBuffer());
        List<@Nullable Object> keys = new ArrayList<>();
        long bytes = 0;
        for (int entry = entries.nextSetBit(0);
                entry >= 0 && keys.size() < MAX_BATCH_KEYS && bytes < MAX_BATCH_BYTES;
                entry = entries.nextSetBit(entry + 1)) {
            in.setPosition(buffer.keyStart(entry));
            keys.add(task.<@Nullable Object>deserialize(in));
            bytes += in.position() - buffer.keyStart(entry);
        }
        int entry = -1;
        for (long hash : task.hashAtDriver(keys)) {
            entry = entries.nextSetBit(entry + 1);
            buffer.reroute(entry, hash, bucketOf(hash));
        }
        entries.clear(0, entry + 1);
    }
}
