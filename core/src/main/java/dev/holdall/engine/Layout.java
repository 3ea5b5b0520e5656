package dev.holdall.engine;

import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a shuffle delivers entries, and where it cuts that order into partitions. For writers of engines.
 *
 * <p>Entries come by {@link #rank}, then by {@link #ties}, then in input order. A rank is a key's hash or the start of
 * its sort key, so most of a sort compares numbers and leaves the serialized entries alone.
 */
public interface Layout<K extends @Nullable Object> extends Serializable {
    int partitions();

    /** Compared as a signed number. */
    long rank(K key);

    /** The order among keys of one rank, or null to leave them in input order. */
    default @Nullable Comparator<K> ties() {
        return null;
    }

    /** The partition of a key of this rank. It never falls as the order rises. */
    int partition(K key, long rank);

    /** "hash" or "range", for {@code explain()}. */
    String kind();
}
