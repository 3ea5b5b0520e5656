package dev.holdall.parquet.internal.write;

/** Finds a dictionary's codes by 64-bit keys, with open addressing. */
final class CodeTable {
    static final int ABSENT = -1;

    /** Only keys that were chosen to collide take so many steps. */
    static final int MAX_PROBES = 200;

    private static final int FIRST_SLOTS = 16;

    /** A key, and then its code plus one or 0, so that a lookup touches one cache line. */
    private long[] slots = new long[2 * FIRST_SLOTS];

    private int size;
    private boolean crowded;

    int get(long key) {
        return (int) slots[find(key) + 1] - 1;
    }

    /** Adds a key that is absent. */
    void put(long key, int code) {
        if (4 * ++size > slots.length) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (int i = 0; i < old.length; i += 2) {
                if (old[i + 1] != 0) {
                    set(old[i], old[i + 1]);
                }
            }
        }
        set(key, code + 1L);
    }

    private void set(long key, long entry) {
        int slot = find(key);
        slots[slot] = key;
        slots[slot + 1] = entry;
    }

    /** The key's slot, or a free one. */
    private int find(long key) {
        int mask = slots.length - 2;
        int slot = (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask)) & mask;
        for (int probes = 0; slots[slot] != key && slots[slot + 1] != 0; slot = (slot + 2) & mask) {
            if (++probes == MAX_PROBES) {
                crowded = true;
            }
        }
        return slot;
    }

    /** Whether lookups have become slow, so that the dictionary had better be given up. */
    boolean isCrowded() {
        return crowded;
    }

    long memory() {
        return (long) slots.length * Long.BYTES;
    }
}
