package dev.holdall.internal.compression;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Decodes Deflate (RFC 1951) into a window that slides.
 *
 * <p>{@link #decodeSymbol} is the plain decoder, which finds every fault. {@link #decodeQuickly} does nearly all of the
 * work, and leaves to the plain one whatever is not usual: a long code, a block's end, the last bytes of the input.
 */
final class DeflateDecoder {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);
    private static final VarHandle PAIRS = MethodHandles.byteArrayViewVarHandle(short[].class, LITTLE_ENDIAN);

    private static final int MAX_DISTANCE = 32 << 10;
    private static final int FULL = 160 << 10;

    /** For the longest match, and the words that are copied past its end. */
    private static final int SLACK = 320;

    /** Most matches are no longer, and so are copied without a loop. */
    private static final int COPY_BYTES = 3 * Long.BYTES;

    final byte[] window = new byte[FULL + SLACK];

    /** Where the decoded bytes end in the window. */
    int end;

    private final BitInput input;

    /** Where the stream begins in the window, or 0 if that has slid out. */
    private int start;

    /** Those of the current block, if it is a compressed one. */
    private @Nullable BlockCodes codes;

    private int storedBytesLeft;
    private boolean inLastBlock;

    DeflateDecoder(BitInput input) {
        this.input = input;
    }

    static IOException damaged(String detail) {
        return new IOException("the compressed data is damaged: " + detail);
    }

    /** Takes what follows in the input for a new stream. */
    void restart() {
        start = end;
        inLastBlock = false;
    }

    boolean isFinished() {
        return inLastBlock && codes == null && storedBytesLeft == 0;
    }

    /** If the window is full, drops all that no match can refer to. */
    void slide() {
        if (end >= FULL) {
            int dropped = end - MAX_DISTANCE;
            System.arraycopy(window, dropped, window, 0, MAX_DISTANCE);
            start = Math.max(0, start - dropped);
            end = MAX_DISTANCE;
        }
    }

    /** Decodes until the window is full or the stream is finished. */
    void decode() throws IOException {
        while (end < FULL && !isFinished()) {
            BlockCodes block = codes;
            if (block != null) {
                int length = decodeQuickly(block.steps, block.distances);
                if (length > 0) {
                    decodeMatch(block, length);
                } else if (end < FULL) {
                    decodeSymbol(block);
                }
            } else if (storedBytesLeft > 0) {
                int copied = input.readBytes(window, end, Math.min(storedBytesLeft, FULL - end));
                storedBytesLeft -= copied;
                end += copied;
            } else {
                beginBlock();
            }
        }
    }

    private void beginBlock() throws IOException {
        inLastBlock = input.read(1) == 1;
        switch (input.read(2)) {
            case 0 -> {
                input.alignToByte();
                storedBytesLeft = input.read(16);
                if ((storedBytesLeft ^ input.read(16)) != 0xFFFF) {
                    throw damaged("a stored block's length is invalid");
                }
            }
            case 1 -> codes = BlockCodes.FIXED;
            case 2 -> codes = BlockCodes.read(input);
            default -> throw damaged("a block is of an unknown type");
        }
    }

    private void decodeSymbol(BlockCodes block) throws IOException {
        int symbol = block.lengthCode.read(input);
        if (symbol < BlockCodes.END_OF_BLOCK) {
            window[end++] = (byte) symbol;
        } else if (symbol == BlockCodes.END_OF_BLOCK) {
            codes = null;
        } else if (symbol < BlockCodes.LENGTH_SYMBOLS) {
            decodeMatch(block, BlockCodes.minLength(symbol) + input.read(BlockCodes.extraLengthBits(symbol)));
        } else {
            throw damaged("a match's length is invalid");
        }
    }

    private void decodeMatch(BlockCodes block, int length) throws IOException {
        int symbol = block.distanceCode.read(input);
        if (symbol >= BlockCodes.DISTANCE_SYMBOLS) {
            throw damaged("a match's distance is invalid");
        }
        int distance = BlockCodes.minDistance(symbol) + input.read(BlockCodes.extraDistanceBits(symbol));
        if (distance > end - start) {
            throw damaged("a match lies before the start");
        }
        // What has been copied repeats with the same period, so each round can take twice as much.
        for (int from = end - distance, to = end + length; end < to; ) {
            int copied = Math.min(end - from, to - end);
            System.arraycopy(window, from, window, end, copied);
            end += copied;
        }
    }

    /**
     * Decodes by the tables for as long as it can. Returns the length of a match whose distance is still to be read, or 0.
     *
     * <p>A refill makes all 64 bits valid, and a round takes at most 49 of them. So the next entry can be looked up before
     * the next refill, and does not wait for it.
     */
    private int decodeQuickly(int[] steps, int[] distances) {
        byte[] in = input.buffer;
        byte[] out = window;
        int lastWord = input.limit - Long.BYTES;
        int read = input.position;
        if (read > lastWord) {
            return 0;
        }
        int written = end;
        int floor = start;
        int count = input.count;
        long bits = input.bits | (long) WORDS.get(in, read) << count;
        int unfinished = 0;
        do {
            int step = steps[(int) bits & (steps.length - 1)];
            bits |= (long) WORDS.get(in, read) << count;
            read += (63 - count) >>> 3;
            count |= 56;
            if (step >= BlockCodes.RARE) {
                break;
            }
            written = putLiterals(step, out, written);
            long before = bits;
            bits >>>= step;
            count -= step & 63;
            if (step < 0) {
                // One refill is enough for literals and then another step.
                step = steps[(int) bits & (steps.length - 1)];
                if (step >= BlockCodes.RARE) {
                    break;
                }
                written = putLiterals(step, out, written);
                before = bits;
                bits >>>= step;
                count -= step & 63;
                if (step < 0) {
                    continue;
                }
            }
            int extra = ((int) before & ~(-1 << step)) >>> (step >>> 24);
            int length = BlockCodes.MIN_MATCH + (step >>> 16 & 0xFF) + extra;
            int entry = distances[(int) bits & (distances.length - 1)];
            int distance = (entry >>> 16) + (((int) bits & ~(-1 << entry)) >>> (entry >>> 8));
            int from = written - distance;
            if (from < floor || distance == 0) {
                unfinished = length;
                break;
            }
            bits >>>= entry;
            count -= entry & 63;
            int to = written;
            written += length;
            if (distance >= Long.BYTES) {
                copyWords(out, from, to);
                if (length > COPY_BYTES) {
                    do {
                        from += COPY_BYTES;
                        to += COPY_BYTES;
                        copyWords(out, from, to);
                    } while (to + COPY_BYTES < written);
                }
            } else {
                // Each word has as many right bytes as the distance, and the next overwrites the rest.
                do {
                    WORDS.set(out, to, (long) WORDS.get(out, to - distance));
                    to += distance;
                } while (to < written);
            }
        } while (read <= lastWord && written < FULL);
        input.position = read;
        input.bits = bits & ~(-1L << count);
        input.count = count;
        end = written;
        return unfinished;
    }

    private static int putLiterals(int step, byte[] out, int at) {
        PAIRS.set(out, at, (short) (step >>> 8));
        return at + (step >>> 6 & 3);
    }

    private static void copyWords(byte[] bytes, int from, int to) {
        WORDS.set(bytes, to, (long) WORDS.get(bytes, from));
        WORDS.set(bytes, to + 8, (long) WORDS.get(bytes, from + 8));
        WORDS.set(bytes, to + 16, (long) WORDS.get(bytes, from + 16));
    }
}
