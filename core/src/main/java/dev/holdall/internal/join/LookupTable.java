package dev.holdall.internal.join;

import dev.holdall.internal.codec.Immutables;
import dev.holdall.internal.keys.Keys;
import dev.holdall.internal.shuffle.EntryArray;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One side of a join, by key: an index over its entries, which stay serialized where they were written. One thread builds
 * it, and then all read it. A key is known by the number of its first entry.
 *
 * <p>Each use of an element gets a fresh copy. Only a small table is also decoded once, and shares the elements that
 * cannot change. A table reaches another JVM within the plan, and is indexed again there, as a class's own hash may differ.
 */
@SuppressWarnings("serial") // it travels as Shipped
final class LookupTable implements Serializable {
    static final int NONE = -1;

    /** More keys of one hash than this would make look-ups slow. */
    private static final int MAX_COLLISIONS = 32;

    /** How many entries' slots the processor fetches at once, while the table is built. */
    private static final int BATCH = 64;

    /** An address, a link, and two slots. */
    private static final int HEAP_TO_INDEX_AN_ENTRY = 28;

    private static final int HEAP_TO_DECODE_AN_ENTRY = 56;
    private static final int HEAP_TO_DECODE_A_BYTE = 3;

    /** Stands for an element that can change, among those that are shared. */
    private static final Object MUTABLE = new Object();

    private final JoinKind kind;
    private final EntryArray entries;

    /** Open addressing, at most half full. The high half of a key's hash and its first entry's number plus one, or zero. */
    private final long[] slots;

    /** For each entry, the next one of its key, or zero. Null if no key repeats. */
    private int @Nullable [] links;

    /** Each entry's key and then its element. */
    private final @Nullable Object @Nullable [] decoded;

    private boolean crowded;
    private boolean repeatsKeys;

    /** Written only so that the compiler keeps what {@link #addBatch} reads. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    /** @param entries those of a key in input order */
    LookupTable(JoinKind kind, EntryArray entries, boolean decode) {
        this.kind = kind;
        this.entries = entries;
        this.slots = new long[2 * entries.size() + 1];
        EntryArray.Reader reader = entries.new Reader();
        this.decoded = decode ? decodeAll(reader) : null;
        // Backwards, so that each entry goes to the front of its key's list.
        long[] hashes = new long[BATCH];
        for (int end = entries.size(); end > 0 && !crowded; end -= BATCH) {
            addBatch(Math.max(0, end - BATCH), end, hashes, reader);
        }
    }

    private void addBatch(int from, int to, long[] hashes, EntryArray.Reader reader) {
        long sum = 0;
        for (int entry = from; entry < to; entry++) {
            hashes[entry - from] = entries.hasHashes() ? entries.hash(entry) : Keys.hash(keyOf(entry, reader));
            sum += slots[home(hashes[entry - from])];
        }
        touched = sum;
        for (int entry = to - 1; entry >= from; entry--) {
            add(entry, hashes[entry - from], reader);
        }
    }

    /** About how much heap the table of this side takes. */
    static long heapFor(Summary side, boolean decode) {
        long serialized = HEAP_TO_INDEX_AN_ENTRY * side.entries + side.bytes;
        return serialized + (decode ? HEAP_TO_DECODE_AN_ENTRY * side.entries + HEAP_TO_DECODE_A_BYTE * side.bytes : 0);
    }

    private @Nullable Object[] decodeAll(EntryArray.Reader reader) {
        @Nullable Object[] all = new Object[2 * entries.size()];
        for (int entry = 0; entry < entries.size(); entry++) {
            all[2 * entry] = reader.key(entry);
            Object element = kind.comparesElements() ? all[2 * entry] : reader.value(entry);
            all[2 * entry + 1] = Immutables.needsNoCopy(element) ? element : MUTABLE;
        }
        return all;
    }

    private void add(int entry, long hash, EntryArray.Reader reader) {
        int slot = home(hash);
        for (int collisions = 0; slots[slot] != 0; slot = after(slot)) {
            if (hasHash(slots[slot], hash)) {
                int other = entryIn(slots[slot]);
                if (entries.haveSameKeyBytes(entry, other) || Keys.equal(keyOf(entry, reader), keyOf(other, reader))) {
                    links = links == null ? new int[entries.size()] : links;
                    links[entry] = other;
                    repeatsKeys = repeatsKeys || kind.canMatch(keyOf(entry, reader));
                    break;
                }
                crowded |= ++collisions > MAX_COLLISIONS;
            }
        }
        slots[slot] = (hash >>> 32 << 32) | (entry + 1);
    }

    /** It rises with the hash, as partitions do, so the entries of one are indexed within the processor's cache. */
    private int home(long hash) {
        return (int) ((((hash ^ Long.MIN_VALUE) >>> 32) * slots.length) >>> 32);
    }

    private int after(int slot) {
        return slot + 1 == slots.length ? 0 : slot + 1;
    }

    private static boolean hasHash(long slot, long hash) {
        return (slot ^ hash) >>> 32 == 0;
    }

    private static int entryIn(long slot) {
        return (int) slot - 1;
    }

    private @Nullable Object keyOf(int entry, EntryArray.Reader reader) {
        return decoded == null ? reader.key(entry) : decoded[2 * entry];
    }

    boolean isDecoded() {
        return decoded != null;
    }

    /** Whether so many keys share a hash that the table is of no use. */
    boolean isCrowded() {
        return crowded;
    }

    /** Whether a look-up can find several elements. */
    boolean hasRepeatedKeys() {
        return repeatsKeys;
    }

    /** How many entries it has. */
    int size() {
        return entries.size();
    }

    /** The next entry of this one's key, which has a higher number, or {@link #NONE}. */
    int next(int entry) {
        return links == null || links[entry] == 0 ? NONE : links[entry];
    }

    /** The first entry whose key may have this hash, or {@link #NONE}. */
    private int candidate(long hash) {
        int slot = home(hash);
        while (slots[slot] != 0 && !hasHash(slots[slot], hash)) {
            slot = after(slot);
        }
        return entryIn(slots[slot]);
    }

    /** Looks keys up, and gives out elements that the caller may change. For one thread at a time. */
    final class Reader {
        private final EntryArray.Reader reader = entries.new Reader();

        /** Written only so that the compiler keeps what {@link #prefetch} reads. */
        @SuppressWarnings("UnusedVariable")
        private long prefetched;

        /** The first entry whose key matches this one, or {@link #NONE}. */
        int find(@Nullable Object key, long hash) {
            for (int slot = home(hash); slots[slot] != 0; slot = after(slot)) {
                int entry = entryIn(slots[slot]);
                if (hasHash(slots[slot], hash) && hasKey(entry, key)) {
                    return kind.canMatch(key) ? entry : NONE;
                }
            }
            return NONE;
        }

        /** Like {@link #find(Object, long)}, given what {@link #prefetch} has found for the hash. */
        int find(@Nullable Object key, long hash, int candidate) {
            return candidate == NONE || (hasKey(candidate, key) && kind.canMatch(key)) ? candidate : find(key, hash);
        }

        private boolean hasKey(int entry, @Nullable Object key) {
            return decoded == null ? reader.hasKey(entry, key) : Keys.equal(key, decoded[2 * entry]);
        }

        @SuppressWarnings("ReferenceEquality") // a marker
        @Nullable
        Object element(int entry) {
            if (decoded != null && decoded[2 * entry + 1] != MUTABLE) {
                return decoded[2 * entry + 1];
            }
            return kind.comparesElements() ? reader.key(entry) : reader.value(entry);
        }

        /**
         * Finds the candidate for each hash, and brings it into the processor's cache. In short loops, the processor waits
         * for all their memory at once.
         */
        void prefetch(long[] hashes, int count, int[] candidates) {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += slots[home(hashes[i])];
            }
            for (int i = 0; i < count; i++) {
                candidates[i] = candidate(hashes[i]);
            }
            for (int i = 0; i < count; i++) {
                sum += touch(candidates[i]);
            }
            for (int i = 0; links != null && i < count; i++) {
                sum += candidates[i] == NONE ? 0 : touch(next(candidates[i]));
            }
            prefetched = sum;
        }

        private int touch(int entry) {
            if (entry == NONE) {
                return 0;
            }
            return decoded == null
                    ? entries.touch(entry)
                    : lengthOf(decoded[2 * entry]) + lengthOf(decoded[2 * entry + 1]);
        }

        /** Reads an object's class, and for text also the array behind it. */
        private static int lengthOf(@Nullable Object value) {
            return value instanceof String text ? text.length() : 0;
        }
    }

    private Object writeReplace() {
        return new Shipped(kind, entries, isDecoded());
    }

    private record Shipped(JoinKind kind, EntryArray entries, boolean decode) implements Serializable {
        private Object readResolve() {
            return new LookupTable(kind, entries, decode);
        }
    }
}
