package dev.holdall.parquet.internal.format;

import static dev.holdall.parquet.internal.format.Checks.check;

import java.util.Arrays;

/** Reads Parquet's mix of repeated and bit-packed runs, which holds levels and the codes of a dictionary. */
public final class RleDecoder {
    private static final int REPEATED = -1;
    private static final String OUT_OF_RANGE = "a level or a dictionary code is out of range";

    /** Four values of this width lie within eight bytes, wherever in the first they start. */
    private static final int MAX_WIDTH_OF_FOUR = 14;

    private final ByteInput in;
    private final int width;
    private final int max;

    private long leftInRun;
    private int value;
    /** The next value's offset in bits, if the run is packed. */
    private long bit = REPEATED;

    /** A value above {@code max} is refused. */
    public RleDecoder(ByteInput in, int width, int max) {
        check(width <= Integer.SIZE, "a run-length encoded page declares a bit width above 32");
        this.in = in;
        this.width = width;
        this.max = max;
    }

    /** The bits that the values from 0 to {@code max} need. */
    public static int widthOf(int max) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(max);
    }

    /** Passes over the next values if one run shows that they all equal {@code expected}. */
    public boolean skipIfAll(int expected, int count) {
        while (leftInRun == 0) {
            startRun();
        }
        boolean all = bit == REPEATED && value == expected && leftInRun >= count;
        leftInRun -= all ? count : 0;
        return all;
    }

    public void read(int[] into, int offset, int count) {
        for (int at = offset, end = offset + count; at < end; ) {
            while (leftInRun == 0) {
                startRun();
            }
            int to = (int) Math.min(end, at + leftInRun);
            if (bit == REPEATED) {
                Arrays.fill(into, at, to, value);
            } else {
                unpack(into, at, to);
            }
            leftInRun -= to - at;
            at = to;
        }
    }

    /** Like {@link #read} for a width of 1, into bits that are clear. Returns how many it has set. */
    public int readBits(long[] into, int offset, int count) {
        int set = 0;
        for (int at = offset, end = offset + count; at < end; ) {
            while (leftInRun == 0) {
                startRun();
            }
            int length = (int) Math.min(Math.min(leftInRun, end - at), Long.SIZE - (at & 63));
            long bits = -value;
            if (bit != REPEATED) {
                length = Math.min(length, Long.SIZE - (int) (bit & 7));
                bits = ByteInput.longAt(in.array(), (int) (bit >>> 3)) >>> (bit & 7);
                bit += length;
            }
            bits &= -1L >>> -length;
            into[at >>> 6] |= bits << at;
            set += Long.bitCount(bits);
            leftInRun -= length;
            at += length;
        }
        return set;
    }

    private void startRun() {
        long header = in.readVarint();
        check(header >>> Integer.SIZE == 0, "a run is too long");
        long length = header >>> 1;
        if ((header & 1) == 0 || width == 0) {
            long repeated = in.readUnsigned((width + 7) / Byte.SIZE);
            leftInRun = (header & 1) == 0 ? length : length * Byte.SIZE;
            check(repeated <= max, OUT_OF_RANGE);
            value = (int) repeated;
            bit = REPEATED;
        } else {
            // Some writers leave out the padding of the last run.
            long bytes = Math.min(length * width, in.remaining());
            bit = (long) in.take(bytes) * Byte.SIZE;
            leftInRun = bytes * Byte.SIZE / width;
        }
    }

    private void unpack(int[] into, int from, int to) {
        byte[] bytes = in.array();
        int bits = width;
        long mask = (1L << bits) - 1;
        long limit = max;
        long at = bit;
        long signs = 0;
        int i = from;
        for (int end = bits <= MAX_WIDTH_OF_FOUR ? to - 3 : from; i < end; i += 4, at += 4L * bits) {
            long four = ByteInput.longAt(bytes, (int) (at >>> 3)) >>> (at & 7);
            long a = four & mask;
            long b = (four >>> bits) & mask;
            long c = (four >>> (2 * bits)) & mask;
            long d = (four >>> (3 * bits)) & mask;
            signs |= (limit - a) | (limit - b) | (limit - c) | (limit - d);
            into[i] = (int) a;
            into[i + 1] = (int) b;
            into[i + 2] = (int) c;
            into[i + 3] = (int) d;
        }
        for (; i < to; i++, at += bits) {
            long one = (ByteInput.longAt(bytes, (int) (at >>> 3)) >>> (at & 7)) & mask;
            signs |= limit - one;
            into[i] = (int) one;
        }
        bit = at;
        check(signs >= 0, OUT_OF_RANGE);
    }
}
