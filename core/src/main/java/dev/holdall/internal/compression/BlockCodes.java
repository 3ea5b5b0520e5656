package dev.holdall.internal.compression;

import java.io.IOException;
import java.util.Arrays;

/**
 * The two Huffman codes of a Deflate block, and tables that decode them by the next bits of the input.
 *
 * <p>An entry of {@link #steps} stands for as much as its index holds: one or two literals, the length of a match, or a
 * literal and then a length. From its lowest bit up:
 *
 * <pre>
 *  6 bits  the bits of input that it takes, so that a shift by the entry drops them
 *  2 bits  the number of literals
 * 16 bits  the literals; in a match, the second byte is the least length minus 3
 *  6 bits  the bits of input before the length's extra bits
 *  1 bit   {@link #RARE}
 *  1 bit   set if there is no match
 * </pre>
 *
 * An entry of {@link #distances} has the bits that it takes in its first byte, those before its extra bits in the second,
 * and the least distance in the rest. That is 0 where the table does not tell.
 */
final class BlockCodes {
    private static final int STEP_BITS = 11;
    private static final int DISTANCE_BITS = 9;

    /** The block's end, a code that is longer than the index, or one that is invalid. */
    static final int RARE = 1 << 30;

    static final int END_OF_BLOCK = 256;
    static final int LENGTH_SYMBOLS = 286;
    static final int DISTANCE_SYMBOLS = 30;
    static final int MIN_MATCH = 3;

    private static final int NO_MATCH = 1 << 31;
    private static final int ONE_LITERAL = 1 << 6;
    private static final int STEP_PER_BIT = 1 | 1 << 24;
    private static final int DISTANCE_PER_BIT = 1 | 1 << 8;
    private static final byte[] HEADER_ORDER = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};

    // The fixed codes have two symbols more than are valid.
    private static final int[] STEP_ENTRIES = new int[LENGTH_SYMBOLS + 2];
    private static final int[] DISTANCE_ENTRIES = new int[DISTANCE_SYMBOLS + 2];

    static {
        for (int symbol = 0; symbol < STEP_ENTRIES.length; symbol++) {
            if (symbol < END_OF_BLOCK) {
                STEP_ENTRIES[symbol] = NO_MATCH | symbol << 8 | ONE_LITERAL;
            } else if (symbol == END_OF_BLOCK || symbol >= LENGTH_SYMBOLS) {
                STEP_ENTRIES[symbol] = RARE;
            } else {
                STEP_ENTRIES[symbol] = (minLength(symbol) - MIN_MATCH) << 16 | extraLengthBits(symbol);
            }
        }
        for (int symbol = 0; symbol < DISTANCE_SYMBOLS; symbol++) {
            DISTANCE_ENTRIES[symbol] = minDistance(symbol) << 16 | extraDistanceBits(symbol);
        }
    }

    static final BlockCodes FIXED = fixed();

    final HuffmanCode lengthCode;
    final HuffmanCode distanceCode;
    final int[] steps = new int[1 << STEP_BITS];
    final int[] distances = new int[1 << DISTANCE_BITS];

    /** The first {@code split} lengths are of the code for literals and lengths, and the rest of that for distances. */
    private BlockCodes(byte[] lengths, int split) throws IOException {
        lengthCode = new HuffmanCode(lengths, 0, split);
        distanceCode = new HuffmanCode(lengths, split, lengths.length);
        lengthCode.fill(steps, STEP_ENTRIES, STEP_PER_BIT, RARE);
        distanceCode.fill(distances, DISTANCE_ENTRIES, DISTANCE_PER_BIT, 0);
        joinSteps(steps);
    }

    /** Adds to each literal the symbol after it, if the index holds that too. It lies lower, and so is still single. */
    private static void joinSteps(int[] steps) {
        for (int index = steps.length - 1; index >= 0; index--) {
            int first = steps[index];
            int second = steps[index >>> (first & 15)];
            int sum = (first & ~NO_MATCH) + (second & ~0xFF00) + ((second & 0xFF00) << 8);
            // RARE counts as a code that is too long. A mask stands in for a branch that could not be predicted.
            int joins = (first & ((first >>> 24 & 15) + (second >>> 24 & 127) - STEP_BITS - 1)) >> 31;
            steps[index] = first ^ ((first ^ sum) & joins);
        }
    }

    /** Reads the header of a block that has codes of its own. */
    static BlockCodes read(BitInput input) throws IOException {
        int split = input.read(5) + END_OF_BLOCK + 1;
        byte[] lengths = new byte[split + input.read(5) + 1];
        if (split > LENGTH_SYMBOLS || lengths.length - split > DISTANCE_SYMBOLS) {
            throw DeflateDecoder.damaged("a block has too many symbols");
        }
        byte[] headerLengths = new byte[HEADER_ORDER.length];
        for (int i = 0, count = input.read(4) + 4; i < count; i++) {
            headerLengths[HEADER_ORDER[i]] = (byte) input.read(3);
        }
        HuffmanCode header = new HuffmanCode(headerLengths, 0, headerLengths.length);
        for (int at = 0; at < lengths.length; ) {
            int symbol = header.read(input);
            if (symbol < 16) {
                lengths[at++] = (byte) symbol;
                continue;
            }
            int times = symbol == 16 ? 3 + input.read(2) : symbol == 17 ? 3 + input.read(3) : 11 + input.read(7);
            if (at + times > lengths.length || (symbol == 16 && at == 0)) {
                throw DeflateDecoder.damaged("a block's code lengths are invalid");
            }
            Arrays.fill(lengths, at, at + times, symbol == 16 ? lengths[at - 1] : 0);
            at += times;
        }
        if (lengths[END_OF_BLOCK] == 0) {
            throw DeflateDecoder.damaged("a block has no code for its end");
        }
        return new BlockCodes(lengths, split);
    }

    private static BlockCodes fixed() {
        int split = STEP_ENTRIES.length;
        byte[] lengths = new byte[split + DISTANCE_ENTRIES.length];
        Arrays.fill(lengths, 0, split, (byte) 8);
        Arrays.fill(lengths, 144, 256, (byte) 9);
        Arrays.fill(lengths, 256, 280, (byte) 7);
        Arrays.fill(lengths, split, lengths.length, (byte) 5);
        try {
            return new BlockCodes(lengths, split);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    static int extraLengthBits(int symbol) {
        return symbol < 265 || symbol == 285 ? 0 : (symbol - 261) / 4;
    }

    static int minLength(int symbol) {
        if (symbol == 285) {
            return 258;
        }
        return MIN_MATCH + (symbol < 265 ? symbol - 257 : (4 + (symbol - 261) % 4) << extraLengthBits(symbol));
    }

    static int extraDistanceBits(int symbol) {
        return Math.max(0, symbol / 2 - 1);
    }

    static int minDistance(int symbol) {
        return 1 + (symbol < 4 ? symbol : (2 + symbol % 2) << extraDistanceBits(symbol));
    }
}
