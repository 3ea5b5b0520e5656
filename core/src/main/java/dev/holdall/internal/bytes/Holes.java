package dev.holdall.internal.bytes;

/**
 * The runs of NUL bytes that a crash or {@code copytruncate} leaves in a file.
 *
 * <p>Any NULs before a line are a hole, and are skipped. Within a line, {@link #MIN_LENGTH} in a row are one: the text
 * before it has been cut off, and a new line begins after it.
 */
public final class Holes {
    public static final int MIN_LENGTH = Long.BYTES;

    private Holes() {}

    /** The first byte from {@code from} on that is not NUL. There must be one. */
    public static int skip(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == 0) {
            at++;
        }
        return at;
    }

    /** Like {@link Bytes#lineEnd}, but stops at a hole too. */
    public static int lineEnd(byte[] bytes, int from) {
        for (int at = from; ; ) {
            long word = Bytes.word(bytes, at);
            long low = (word - ('\r' + 1) * Bytes.ONES) & ~word & Bytes.HIGH_BITS;
            if (low == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(low) >>> 3;
            if (bytes[at] == '\n' || bytes[at] == '\r' || Bytes.word(bytes, at) == 0) {
                return at;
            }
            at++;
        }
    }

    /** Whether the bytes just before {@code index} are a hole, so that a line may begin there. */
    public static boolean precede(byte[] bytes, int index) {
        return index >= MIN_LENGTH && Bytes.word(bytes, index - MIN_LENGTH) == 0;
    }

    /** The reason why the record before a hole is bad. */
    public static IllegalArgumentException cutOff() {
        return new IllegalArgumentException("it is cut off by NUL bytes, which a crash can leave behind");
    }
}
