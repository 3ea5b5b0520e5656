package dev.holdall.parquet.internal.format;

import java.util.Locale;

/** Checks on what a file declares, and the errors for a damaged one. */
public final class Checks {
    /** The most that one size in a file makes a reader allocate. */
    private static final long MAX_BYTES = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 4);

    private Checks() {}

    public static IllegalArgumentException damaged(String how) {
        return new IllegalArgumentException("it is damaged: " + how);
    }

    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw damaged(otherwise);
        }
    }

    /** A number of bytes that is safe to allocate for {@code what}, such as "a page". */
    public static int size(long bytes, String what) {
        if (bytes < 0) {
            throw damaged(what + " has a negative size");
        } else if (bytes > MAX_BYTES) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%s would take %,d bytes, and the limit is %,d: a quarter of the heap, up to 1 GiB. The file is"
                            + " damaged, or needs a larger -Xmx",
                    what,
                    bytes,
                    MAX_BYTES));
        }
        return (int) bytes;
    }
}
