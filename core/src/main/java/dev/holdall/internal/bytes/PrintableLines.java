package dev.holdall.internal.bytes;

import dev.holdall.internal.types.OutOfLine;
import java.util.function.Supplier;

/**
 * Finds a run of lines that hold nothing but printable ASCII, and do not start with a space. For one thread.
 *
 * <p>Unlike with {@link LineEnds}, no line's search waits for that of the line before.
 */
public final class PrintableLines implements Supplier<Object> {
    /** So that the lines stay in the first-level cache while they are parsed. */
    public static final int MAX_LINES = 128;

    public final int[] starts = new int[MAX_LINES];
    public final int[] ends = new int[MAX_LINES];

    /** Where the unprintable bytes are. */
    private final int[] stops = new int[MAX_LINES + Long.SIZE];

    private int wanted = 2;

    // The arguments and the result of get().
    private byte[] text = {};
    private int first;
    private int last;
    private int stopCount;

    /**
     * Gives how many lines it has found from {@code from} on, which may be fewer than there are.
     *
     * @param limit the last place where one may end. 64 bytes must follow that.
     */
    public int find(byte[] bytes, int from, int limit) {
        text = bytes;
        first = from;
        last = limit;
        OutOfLine.get(this);
        int found = stopCount;
        int count = 0;
        int start = from;
        for (int i = 0; i < found; i++) {
            int stop = stops[i];
            if (stop < start) {
                continue; // the LF after a CR
            } else if (stop > limit || bytes[start] <= ' ' || !isLineEnd(bytes[stop])) {
                break;
            }
            starts[count] = start;
            ends[count++] = stop;
            start = LineEnds.past(bytes, stop);
        }
        return count;
    }

    /** Says how many of the lines were of use. It looks about twice as far as that has lately been, so little is wasted. */
    public void took(int lines) {
        wanted = Math.min(MAX_LINES, wanted / 2 + lines + 2);
    }

    /** Out of line, since within a larger method this loop would not keep its values in registers. */
    @Override
    public Object get() {
        stopCount = findStops(text, first, last);
        return this;
    }

    private int findStops(byte[] bytes, int from, int limit) {
        int[] found = stops;
        int most = wanted;
        int count = 0;
        for (int at = from; at <= limit && count < most; at += Long.SIZE) {
            long bits = Bytes.unprintable(bytes, at);
            // Most have one bit or none, and a branch between those would often be guessed wrong.
            found[count] = at + Long.numberOfTrailingZeros(bits);
            count += (int) ((bits | -bits) >>> 63);
            while ((bits &= bits - 1) != 0) {
                int stop = at + Long.numberOfTrailingZeros(bits);
                found[count++] = stop;
                if (!isLineEnd(bytes[stop])) {
                    return Math.min(count, most);
                }
            }
        }
        return Math.min(count, most);
    }

    private static boolean isLineEnd(byte character) {
        return character == '\n' || character == '\r';
    }
}
