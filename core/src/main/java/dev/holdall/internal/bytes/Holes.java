package dev.holdall.internal.bytes;

/**
 * The runs of NUL bytes that a crash or {@code copytruncate} leaves in a file.
 *
 * <p>Any NULs before a line are a hole, and are skipped. Within a line, {@link #MIN_LENGTH} in a row are one: the text
 * before it has been cut off, and a new line begins after it.
 *
 * <p>Where {@code cat} has joined files, a line may also begin with a byte order mark. Readers of logs and JSON skip that too.
 */
public final class Holes {
    public static final int MIN_LENGTH = Long.BYTES;

    private static final int MARK_LENGTH = 3;

    private Holes() {}

    /** The first byte from {@code from} on that is not NUL. There must be one. */
    public static int skip(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == 0) {
            at++;
        }
        return at;
    }

    /** Like {@link #skip}, and passes byte order marks too. */
    public static int skipWithMarks(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] <= 0 && (bytes[at] == 0 || isMark(bytes, at))) {
            at += bytes[at] == 0 ? 1 : MARK_LENGTH;
        }
        return at;
    }

    /** Where the byte order marks end that begin at {@code from}, if any do. */
    public static int pastMarks(byte[] bytes, int from) {
        int at = from;
        while (isMark(bytes, at)) {
            at += MARK_LENGTH;
        }
        return at;
    }

    /** The end of the byte order mark at {@code at}, if one is there before the limit; or else {@code at}. */
    public static int markEnd(byte[] bytes, int at, int limit) {
        return at + MARK_LENGTH <= limit && isMark(bytes, at) ? at + MARK_LENGTH : at;
    }

    private static boolean isMark(byte[] bytes, int at) {
        return bytes[at] == (byte) 0xEF && bytes[at + 1] == (byte) 0xBB && bytes[at + 2] == (byte) 0xBF;
    }

    /** Whether a line's text begins at {@code index}, after what {@link #skipWithMarks} passes. */
    public static boolean beginsLine(byte[] bytes, int index) {
        int at = index;
        while (at > 0 && bytes[at - 1] != '\n' && bytes[at - 1] != '\r' && !precede(bytes, at)) {
            if (bytes[at - 1] != 0 && (at < MARK_LENGTH || !isMark(bytes, at - MARK_LENGTH))) {
                return false;
            }
            at -= bytes[at - 1] == 0 ? 1 : MARK_LENGTH;
        }
        return true;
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
