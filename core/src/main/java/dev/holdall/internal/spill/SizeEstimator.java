package dev.holdall.internal.spill;

import com.sun.management.ThreadMXBean;
import dev.holdall.internal.plan.Measure;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap size of elements, on the thread that has just made them. Strings and numbers have a known size.
 * That of a user's object cannot be read, but it is at most what the thread allocated in making it, so that is used.
 */
public final class SizeEstimator {
    /** About how many times its serialized size an object takes in the heap. */
    public static final int INFLATION = 4;

    private static final int SLOT_BYTES = 64;
    private static final int MAX_BETWEEN_READINGS = 32;

    /** Assumed for an object where the JVM does not count allocation. */
    private static final int OBJECT_BYTES = 4096;

    /** Whether some job has buffered objects, so that a reading before the first element is cheap. */
    private static volatile boolean counting;

    private long lastReading = counting ? Allocation.bytes() : -1;

    /** Cleared by a garbage collection, which is a cheap sign that large elements may have followed small ones. */
    private WeakReference<Object> sinceReading = new WeakReference<>(null);

    private Thread reader = Thread.currentThread();
    private int unread;
    private int stride = 1;

    /** The bytes of {@code element}. Between two readings it returns zero, and the next reading covers those too. */
    public long weigh(@Nullable Object element) {
        if (element instanceof String text) {
            return SLOT_BYTES + 2L * text.length();
        }
        if (element instanceof Measure) {
            return SLOT_BYTES + weigh(Measure.keyOf(element));
        }
        if (element == null || element instanceof Long || element instanceof Integer || element instanceof Double) {
            return SLOT_BYTES;
        }
        if (++unread < stride && sinceReading.get() != null) {
            return 0;
        }
        long reading = Allocation.bytes();
        if (lastReading < 0 || reader != Thread.currentThread()) {
            counting = true;
            reader = Thread.currentThread();
            lastReading = -1;
        }
        long weight = lastReading < 0 ? (long) OBJECT_BYTES * unread : reading - lastReading;
        // Heavy elements are weighed one by one.
        stride = lastReading < 0 || weight > 256 << 10 ? 1 : Math.min(2 * stride, MAX_BETWEEN_READINGS);
        weight += (long) SLOT_BYTES * unread;
        lastReading = reading;
        unread = 0;
        sinceReading = new WeakReference<>(new Object());
        return weight;
    }

    /** Loaded only by jobs that buffer objects, as the management classes are slow to start. */
    static final class Allocation {
        private static final @Nullable ThreadMXBean THREADS = find();

        private static @Nullable ThreadMXBean find() {
            return ModuleLayer.boot().findModule("jdk.management").isPresent()
                            && ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
                            && threads.isThreadAllocatedMemorySupported()
                    ? threads
                    : null;
        }

        static long bytes() {
            return THREADS == null ? -1 : THREADS.getCurrentThreadAllocatedBytes();
        }
    }
}
