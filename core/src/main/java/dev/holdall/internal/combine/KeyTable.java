package dev.holdall.internal.combine;

import dev.holdall.internal.keys.Keys;
import dev.holdall.internal.types.OutOfLine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Keys with a value each, numbered in order of arrival. Unlike a {@code HashMap} it makes no object for an entry, and a
 * miss reads nothing but one array.
 */
@SuppressWarnings({"unchecked", "NullAway"}) // the array holds keys and values in turn
final class KeyTable<K extends @Nullable Object> {
    private static final int MAX_PROBES = 256;

    /** Up to so many slots, a table is kept sparse, as a second probe costs more than the room. */
    private static final int MAX_SPARSE_SLOTS = 1 << 14;

    /** For each slot, a hash in the high half and an entry's number plus one in the low half, or zero. At most half full. */
    private long[] slots = new long[64];

    private @Nullable Object[] entries = new Object[16];
    private long[] hashes = new long[8];
    private int size;

    /**
     * A string caches its {@code hashCode}, and readers reuse strings. So that hash finds the slot, until the first key
     * that is not a string, since such a key may equal one.
     */
    private boolean onlyText = true;

    /** Of the key that was missed last. */
    private long lastHash;

    private boolean crowded;

    @SuppressWarnings("UnusedVariable") // keeps the compiler from dropping a prefetch
    private int touched;

    int size() {
        return size;
    }

    /** Whether so many hashes collide that going on without a {@link #clear} would take quadratic time. */
    boolean isCrowded() {
        return crowded;
    }

    /** Whether all keys so far were text or null. */
    boolean hadOnlyText() {
        return onlyText;
    }

    K key(int entry) {
        return (K) entries[2 * entry];
    }

    /** The key's {@link Keys#hash}. */
    long hash(int entry) {
        return hashes[entry];
    }

    @Nullable
    Object value(int entry) {
        return entries[2 * entry + 1];
    }

    void setValue(int entry, @Nullable Object value) {
        entries[2 * entry + 1] = value;
    }

    /** Brings some entries' keys and values into the processor's cache, which then waits for them all at once. */
    void prefetchEntries(int from, int count) {
        int sum = 0;
        for (int i = 2 * from, end = 2 * Math.min(size, from + count); i < end; i++) {
            sum += touch(i);
        }
        touched = sum;
    }

    /** Does the same for the entries that keys with these {@link #probe}s are likely to have. */
    void prefetch(long[] probes, int count) {
        long[] table = slots;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += (int) table[home((int) probes[i], table)];
        }
        for (int i = 0; i < count; i++) {
            int hash = (int) probes[i];
            int slot = home(hash, table);
            long found = (int) (table[slot] >>> 32) == hash ? table[slot] : table[(slot + 1) & (table.length - 1)];
            // Without a branch, the first entry stands in for none.
            int key = (int) (found >>> 32) == hash ? Math.max(0, 2 * (int) found - 2) : 0;
            sum += touch(key) + touch(key + 1);
        }
        touched = sum;
    }

    /** Reads an object's class, and for text also the array behind it. */
    private int touch(int index) {
        return entries[index] instanceof String text ? text.length() : 0;
    }

    /** The hash that finds a key's slot. */
    long probe(K key) {
        return onlyText && key instanceof String text ? probeOf(text) : Keys.hash(key);
    }

    private static int probeOf(String text) {
        return text.hashCode() * 0x9E3779B9;
    }

    /** The key's entry, or else a negative number for {@link #add}. */
    int find(K key) {
        return onlyText && key instanceof String text ? findText(text) : findAny(key, Keys.hash(key));
    }

    /**
     * Like {@link #find(Object)}, given the key's {@link #probe}. A string's is ignored, as its kind of hash may have
     * changed.
     */
    int find(K key, long probe) {
        return key instanceof String ? find(key) : findAny(key, probe);
    }

    private int findText(String text) {
        int hash = probeOf(text);
        long[] table = slots;
        for (int slot = home(hash, table), probes = 0; ; slot = (slot + 1) & (table.length - 1), probes++) {
            long found = table[slot];
            if (found == 0) {
                return miss(hash, slot, probes);
            } else if ((int) (found >>> 32) == hash && text.equals(entries[2 * (int) found - 2])) {
                return (int) found - 1;
            }
        }
    }

    private int findAny(K key, long hash) {
        if (onlyText && key != null) {
            onlyText = false;
            Arrays.fill(slots, 0);
            for (int entry = 0; entry < size; entry++) {
                put(hashes[entry] << 32 | (entry + 1), slots);
            }
        }
        long[] table = slots;
        for (int slot = home((int) hash, table), probes = 0; ; slot = (slot + 1) & (table.length - 1), probes++) {
            long found = table[slot];
            if (found == 0) {
                return miss(hash, slot, probes);
            } else if ((int) (found >>> 32) == (int) hash && Keys.equal(key, entries[2 * (int) found - 2])) {
                return (int) found - 1;
            }
        }
    }

    private int miss(long hash, int slot, int probes) {
        lastHash = hash;
        crowded = probes > MAX_PROBES;
        return ~slot;
    }

    /** Adds the key that the last {@link #find} has missed. */
    void add(int miss, K key) {
        if (size == hashes.length) {
            OutOfLine.run(this::growEntries);
        }
        entries[2 * size] = key;
        hashes[size++] = onlyText ? Keys.hash(key) : lastHash;
        slots[~miss] = lastHash << 32 | size;
        if (size > slots.length / (slots.length < MAX_SPARSE_SLOTS ? 8 : 2)) {
            OutOfLine.run(this::growSlots);
        }
    }

    private void growEntries() {
        entries = Arrays.copyOf(entries, 4 * size);
        hashes = Arrays.copyOf(hashes, 2 * size);
    }

    private void growSlots() {
        long[] larger = new long[2 * slots.length];
        for (long found : slots) {
            if (found != 0) {
                put(found, larger);
            }
        }
        slots = larger;
    }

    /** Empties it, and leaves room for at most so many keys. */
    void clear(int room) {
        hashes = hashes.length > room ? new long[room] : hashes;
        slots = new long[Math.min(slots.length, 2 * Integer.highestOneBit(room))];
        // A new array is young, and so cheaper for the collector to store young objects in.
        entries = new Object[2 * hashes.length];
        size = 0;
        crowded = false;
    }

    private static void put(long filled, long[] table) {
        int slot = home((int) (filled >>> 32), table);
        while (table[slot] != 0) {
            slot = (slot + 1) & (table.length - 1);
        }
        table[slot] = filled;
    }

    /** The high bits, so that growing moves through both arrays in order. */
    private static int home(int hash, long[] table) {
        return hash >>> (Integer.numberOfLeadingZeros(table.length) + 1);
    }
}
