package dev.holdall.internal.spill;

/** Notices that the heap is filling, perhaps with objects that no estimate has seen. For one thread at a time. */
public final class HeapGauge {
    /** Reading the heap's use takes a lock of the JVM's. A thread's count of what it has allocated does not. */
    private static final long BYTES_BETWEEN_READINGS = 1 << 20;

    /** So many readings go without the allocation counter, whose classes a small job should not have to load. */
    private static final int PLAIN_READINGS = 256;

    private final long tenth = Runtime.getRuntime().maxMemory() / 10;
    private int readings;
    private long allocatedByLastReading;
    private long mark = 6 * tenth;

    /** True when the heap passes 60%, and again as it grows, in steps that shrink with the room left. */
    public boolean hasRisen() {
        long allocated = readings < PLAIN_READINGS ? -1 : SizeEstimator.Allocation.bytes();
        if (allocated >= 0 && Math.abs(allocated - allocatedByLastReading) < BYTES_BETWEEN_READINGS) {
            return false;
        }
        readings = Math.min(readings + 1, PLAIN_READINGS);
        allocatedByLastReading = allocated;
        long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        boolean risen = used > mark;
        long next = used + Math.max(tenth / 4, Math.min(tenth, (10 * tenth - used) / 4));
        mark = Math.max(6 * tenth, risen ? next : Math.min(mark, next));
        return risen;
    }
}
