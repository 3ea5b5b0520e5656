package dev.holdall.internal.shuffle;

import dev.holdall.internal.keys.CollidingKeys;
import dev.holdall.internal.keys.Keys;
import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Spool;
import dev.holdall.spi.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes entries whose keys share a hash, and then gives them with equal keys next to each other, in input order.
 *
 * <p>A bucket of entries that has one key is streamed, and one that fits the memory is grouped there. Any other is split
 * into buckets of fewer keys.
 */
final class Collisions<K extends @Nullable Object, V extends @Nullable Object> extends Cursor<Entry<K, V>> {
    private static final int FAN_OUT = 8;
    private static final int MIN_MEMORY = 64 << 10;
    private static final int BYTES_FOR_AN_ENTRY = 96;

    private final Task task;
    private final long memory;
    private final Deque<Bucket> waiting = new ArrayDeque<>();
    private @Nullable Bucket open;
    private Cursor<Entry<K, V>> entries = Cursor.over(List.of());

    Collisions(Task task) {
        this.task = task;
        this.memory = Math.max(MIN_MEMORY, task.memory() / 2);
        newBucket();
    }

    /** Not allowed after {@link #advance}. */
    void add(Entry<K, V> entry) {
        waiting.element().add(entry);
    }

    @Override
    public boolean advance() {
        while (!entries.advance()) {
            closeOpen();
            Bucket bucket = waiting.poll();
            open = bucket;
            if (bucket == null) {
                return false;
            } else if (!bucket.mixed) {
                entries = bucket.spool.read();
            } else if (bucket.bytes <= memory) {
                entries = group(bucket.spool.read());
            } else {
                split(bucket.spool.read());
            }
        }
        return emit(entries.current());
    }

    private Cursor<Entry<K, V>> group(Cursor<Entry<K, V>> mixed) {
        CollidingKeys keys = new CollidingKeys();
        List<List<Entry<K, V>>> groups = new ArrayList<>();
        while (mixed.advance()) {
            int number = keys.find(mixed.current().key());
            if (number < 0) {
                number = keys.add(mixed.current().key());
                groups.add(new ArrayList<>(1));
            }
            groups.get(number).add(mixed.current());
        }
        return Cursor.flatten(Cursor.over(groups), Cursor::over);
    }

    /** Distributes as many keys as the memory holds, two at least, and leaves the others for a later round. */
    private void split(Cursor<Entry<K, V>> mixed) {
        Bucket later = newBucket();
        List<Bucket> buckets = new ArrayList<>();
        CollidingKeys keys = new CollidingKeys();
        long free = memory;
        while (mixed.advance()) {
            K key = mixed.current().key();
            int number = keys.find(key);
            if (number < 0 && (free > 0 || keys.size() < 2)) {
                number = keys.add(key);
                free -= weigh(key);
                if (number < FAN_OUT) {
                    buckets.add(newBucket());
                }
            }
            (number < 0 ? later : buckets.get(number % FAN_OUT)).add(mixed.current());
        }
    }

    private Bucket newBucket() {
        Bucket bucket = new Bucket();
        waiting.push(bucket);
        return bucket;
    }

    private long weigh(@Nullable Object value) {
        return BYTES_FOR_AN_ENTRY + SizeEstimator.INFLATION * task.sizeOf(value);
    }

    private void closeOpen() {
        entries = Cursor.over(List.of());
        if (open != null) {
            open.spool.close();
            open = null;
        }
    }

    @Override
    public void close() {
        closeOpen();
        while (!waiting.isEmpty()) {
            waiting.pop().spool.close();
        }
    }

    private final class Bucket {
        final Spool<Entry<K, V>> spool = task.<Entry<K, V>>spool();

        @Nullable
        Object firstKey;

        boolean mixed;

        /** Counted until it is beyond the memory. */
        long bytes;

        void add(Entry<K, V> entry) {
            if (spool.size() == 0) {
                firstKey = entry.key();
            } else if (!mixed) {
                mixed = !Keys.equal(entry.key(), firstKey);
            }
            bytes += bytes > memory ? 0 : weigh(entry);
            spool.add(entry);
        }
    }
}
