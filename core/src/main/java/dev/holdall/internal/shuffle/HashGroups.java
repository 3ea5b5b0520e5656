package dev.holdall.internal.shuffle;

import com.esotericsoftware.kryo.kryo5.io.Input;
import dev.holdall.internal.codec.Codec;
import dev.holdall.internal.codec.Copier;
import dev.holdall.internal.keys.Keys;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a partition of an exchange by hash, one key's values at a time, holding none of them. Keys come in the order of
 * their hashes, and a key's values in input order.
 *
 * <p>A key is decoded once, since an entry whose key has the same bytes belongs to it. A value is decoded when it is
 * asked for. Of keys that share a hash, the first one's values are given as they come; the others are set aside as
 * {@link Collisions}, which are read next.
 */
@SuppressWarnings("NullAway") // the key and its entries are set by nextKey
public final class HashGroups<K extends @Nullable Object, V extends @Nullable Object> implements AutoCloseable {
    /** A value that was set aside, with the number of its codec. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Stray(int tag, int codec, byte[] value) {}

    private final Cursor<Page> input;
    private final AbstractTask task;
    private @Nullable Buckets buckets;
    private @Nullable EntryView entry;

    private K key;
    private long hash;
    private long number;
    private boolean firstIsDue;
    private boolean inGroup;

    // The key as it was last seen serialized.
    private byte[] keyBytes = new byte[64];
    private int keyLength;
    private @Nullable Codec keyCodec;

    /** Whether the bucket stands at an entry of a later hash. */
    private boolean pending;

    private @Nullable Collisions<K, Stray> setAside;
    private @Nullable Collisions<K, Stray> replayed;
    private final List<Codec> strayCodecs = new ArrayList<>();

    /** Whether the collisions stand at an entry of another key. */
    private boolean replayPending;

    private @Nullable Copier copier;
    private @Nullable SizeEstimator sizes;

    // What is reserved for the values that were kept of this key, and of the one before, which later steps may still
    // hold.
    private long kept;
    private long keptBefore;

    private @Nullable RuntimeException failure;

    public HashGroups(Cursor<Page> input, Task task) {
        this.input = input;
        this.task = (AbstractTask) task;
    }

    /** Moves to the next key, passing over what is left of this one. */
    public boolean nextKey() {
        while (nextValue()) {}
        number++;
        if (sizes != null) {
            task.release(keptBefore);
            keptBefore = kept;
            kept = 0;
        }
        if ((setAside != null || replayed != null) && nextCollision()) {
            key = replayed.current().key();
        } else if (pending || (entry != null && entry.next()) || OutOfLine.get(this::nextBucket)) {
            pending = false;
            hash = entry.hash;
            key = entry.<K>key();
            rememberKeyBytes();
        } else {
            return false;
        }
        checkSurvivesCopying();
        firstIsDue = true;
        inGroup = true;
        return true;
    }

    private boolean nextBucket() {
        if (buckets == null) {
            buckets = new Buckets(input.drainTo(new ArrayList<>()), task);
        }
        // Lets go of one table before the next is built.
        entry = null;
        entry = buckets.next();
        return entry != null && entry.next();
    }

    private boolean nextCollision() {
        if (setAside != null) {
            replayed = setAside;
            setAside = null;
            return replayed.advance();
        } else if (!replayPending) {
            replayed.close();
            replayed = null;
            return false;
        }
        replayPending = false;
        return true;
    }

    private void rememberKeyBytes() {
        keyLength = entry.keyLength;
        keyBytes = entry.copyKeyBytes(keyBytes);
        if (keyCodec != entry.codec()) {
            keyCodec = entry.codec();
        }
    }

    /** Keys arrive as copies, so an {@code equals} that tells a key from its copy would split its group. */
    private void checkSurvivesCopying() {
        Class<?> own = Keys.ownHashCode(key);
        if (own != null) {
            copier = copier == null ? new Copier() : copier;
            K copy = copier.copy(key);
            if (!Keys.equal(key, copy) || Keys.hash(copy) != Keys.hash(key)) {
                throw new IllegalArgumentException("a key of " + own.getName() + " differs from its own copy by equals"
                        + " or hashCode. Compare its fields by value, or use a record as the key");
            }
        }
    }

    /** The first of the group's equal keys. It must not be changed before the last value has been read. */
    public K key() {
        return key;
    }

    /** Moves to the key's next value. There is at least one. */
    public boolean nextValue() {
        if (firstIsDue) {
            firstIsDue = false;
            return true;
        }
        inGroup = inGroup && (replayed == null ? nextInBucket() : nextReplayed());
        return inGroup;
    }

    private boolean nextInBucket() {
        EntryView next = entry;
        while (next.next()) {
            if (next.hash != hash) {
                pending = true;
                return false;
            }
            if ((next.codec() == keyCodec && next.hasKeyBytes(keyBytes, keyLength)) || keepOrSetAside()) {
                return true;
            }
        }
        return false;
    }

    /** Whether an entry with other bytes has the same key all the same, as 1 and 1.0 have. */
    private boolean keepOrSetAside() {
        K other = entry.<K>key();
        if (Keys.equal(other, key)) {
            rememberKeyBytes();
            return true;
        }
        if (setAside == null) {
            setAside = new Collisions<K, Stray>(task);
        }
        if (!strayCodecs.contains(entry.codec())) {
            strayCodecs.add(entry.codec());
        }
        int start = entry.keyStart + entry.keyLength;
        byte[] value = Arrays.copyOfRange(entry.buffer, start, start + entry.valueLength);
        setAside.add(new Entry<K, Stray>(other, new Stray(entry.tag(), strayCodecs.indexOf(entry.codec()), value)));
        return false;
    }

    private boolean nextReplayed() {
        if (!replayed.advance()) {
            return false;
        }
        replayPending = !Keys.equal(replayed.current().key(), key);
        return !replayPending;
    }

    /** The tag of the page that the current value came in. */
    public int tag() {
        return replayed == null ? entry.tag() : replayed.current().value().tag();
    }

    /** The key that came with the current value. It equals {@link #key}, but may differ as 1 and 1.0 do. */
    public K ownKey() {
        return replayed == null ? entry.<K>key() : replayed.current().key();
    }

    /** A fresh copy of the current value. */
    public V value() {
        if (replayed == null) {
            return entry.<V>value();
        }
        Stray stray = replayed.current().value();
        return task.<V>deserialize(strayCodecs.get(stray.codec()), new Input(stray.value()));
    }

    /** The current value, for a list that holds the whole group. Reserves its memory, and so may wait. */
    public V keepValue() {
        if (sizes == null) {
            sizes = new SizeEstimator();
        }
        V value = value();
        long bytes = sizes.weigh(value);
        if (bytes > 0) {
            task.reserve(bytes);
            kept += bytes;
        }
        return value;
    }

    /** The key's remaining values, to lend to a user's function. The cursor ends when this moves to another key. */
    public Cursor<V> values() {
        long group = number;
        return new Cursor<V>() {
            @Override
            public boolean advance() {
                try {
                    return failure == null && number == group && nextValue() && emit(value());
                } catch (RuntimeException e) {
                    failure = e;
                    throw e;
                }
            }
        };
    }

    /** Throws what {@link #values} threw, so that a function that catches it cannot make a group look complete. */
    public void rethrow() {
        if (failure != null) {
            throw failure;
        }
    }

    @Override
    public void close() {
        if (replayed != null) {
            replayed.close();
        }
        if (setAside != null) {
            setAside.close();
        }
        if (buckets != null) {
            buckets.close();
        }
    }
}
