package dev.holdall.internal.bytes;

import static dev.holdall.internal.bytes.Bytes.word;

/**
 * Finds where the lines of a block end, and whether they are printable. For one thread, and quick for lines in their order.
 *
 * <p>A loop over one line runs a different number of times for each, which the processor cannot predict. So this makes a
 * bitmap of the unprintable bytes of a few kilobytes at a time, in which one step passes a line of usual length.
 */
public final class LineEnds {
    /** Small enough for the text to be in the first-level cache still when it is parsed. */
    private static final int WINDOW = 8 << 10;

    private static final int FIRST_WINDOW = 256;

    private final byte[] bytes;
    private final int length;

    /** A bit for each byte from {@link #base} on, and then bits that end every search. */
    private final byte[] bitmap = new byte[WINDOW / 8 + 3 * Long.BYTES];

    private int base;

    /** Of the present window. It starts small after a jump, as the caller may soon jump again. */
    private int size;

    private boolean printable;

    /** An LF must follow the text, and then 64 more bytes. */
    public LineEnds(byte[] bytes, int length) {
        this.bytes = bytes;
        this.length = length;
    }

    /** The first CR, LF or {@linkplain Holes hole} from {@code from} on. */
    public int find(int from) {
        if (from < base || from - base >= size) {
            fill(from & -Long.SIZE); // aligned words load faster
        }
        int index = (from - base) >>> 3;
        long first = word(bitmap, index) & (-1L << ((from - base) & 7));
        long second = word(bitmap, index + 8);
        while ((first | second) == 0) {
            index += 16;
            first = word(bitmap, index);
            second = word(bitmap, index + 8);
        }
        int stop = base + 8 * index + Bytes.firstBit(first, second);
        printable = true;
        return bytes[stop] == '\n' || bytes[stop] == '\r' ? stop : findAfter(stop);
    }

    /** Whether there was nothing but printable ASCII and tabs before the end that was found last. */
    public boolean isPrintable() {
        return printable;
    }

    /** Where the next line begins. */
    public static int past(byte[] bytes, int end) {
        return end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1);
    }

    /** Goes on from a tab, the window's end, or an unprintable byte. */
    private int findAfter(int from) {
        int stop = Bytes.printableEnd(bytes, from);
        printable = bytes[stop] == '\n' || bytes[stop] == '\r';
        return printable ? stop : Holes.lineEnd(bytes, stop);
    }

    private void fill(int from) {
        byte[] text = bytes;
        byte[] map = bitmap;
        size = from - base <= 2 * size ? Math.min(WINDOW, 2 * size + FIRST_WINDOW) : FIRST_WINDOW;
        int words = Math.min(size - 1, length - from) / Long.SIZE + 1;
        for (int i = 0; i < words; i++) {
            Bytes.setWord(map, Long.BYTES * i, Bytes.unprintable(text, from + Long.SIZE * i));
        }
        map[size / 8] = -1;
        base = from;
    }
}
