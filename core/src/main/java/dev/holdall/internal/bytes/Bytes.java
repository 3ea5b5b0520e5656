package dev.holdall.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;

/** Scans of UTF-8 text, eight bytes at a time. */
public final class Bytes {
    /** A 1 in each byte of a word, so that multiplying by it repeats a byte eight times. */
    public static final long ONES = 0x0101010101010101L;

    /** The high bit of each byte of a word. */
    public static final long HIGH_BITS = ONES << 7;

    /** Ends the reason for a record with invalid bytes. */
    public static final String ENCODING_ADVICE =
            ". If the whole file is not UTF-8, name its encoding with charset(...);"
                    + " if only a few bytes are wrong, replaceInvalidBytes() reads them as U+FFFD";

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x7F * ONES;

    // Not final, so that they stay in registers. On Arm the JIT builds such a constant anew in each turn of a loop,
    // with four instructions, which halves the speed of a string's scan.
    private static long aboveSpaces = 0x21 * ONES;
    private static long backslashes = '\\' * ONES;
    private static long ones = ONES;
    private static long spaces = ' ' * ONES;
    private static long gatherer = 0x0002040810204081L;

    private Bytes() {}

    /** Eight bytes, with the first as the lowest. */
    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    static void setWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** Shifts {@code bits} up by eight, and puts below them the high bits of a word's bytes. It must have no others. */
    public static long gather(long bits, long highBits) {
        return bits << 8 | (highBits * gatherer) >>> 56;
    }

    /** The high bit of each byte of {@code word} that equals {@code ascii}, and no other bit. */
    public static long matches(long word, char ascii) {
        long difference = word ^ (ascii * ONES);
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** The first CR or LF from {@code from} on. There must be one, with seven more bytes after it. */
    public static int lineEnd(byte[] bytes, int from) {
        int at = from;
        while (true) {
            long word = word(bytes, at);
            // Finds the first byte up to CR, in one test instead of two. A tab is the only common false alarm.
            long low = (word - ('\r' + 1) * ONES) & ~word & ~LOW_BITS;
            if (low == 0) {
                at += Long.BYTES;
                continue;
            }
            long ends = matches(word, '\n') | matches(word, '\r');
            if (ends != 0) {
                return at + (Long.numberOfTrailingZeros(ends) >>> 3);
            }
            at += Long.BYTES;
        }
    }

    /** The next byte beyond ASCII, or control character other than a tab. There must be one, and 15 bytes after it. */
    public static int printableEnd(byte[] bytes, int from) {
        for (int at = from; ; ) {
            long first = marked(bytes, at) & HIGH_BITS;
            long second = marked(bytes, at + 8) & HIGH_BITS;
            if ((first | second) == 0) {
                at += 16;
                continue;
            }
            at += firstMarked(first, second);
            if (bytes[at] != '\t') {
                return at;
            }
            at++;
        }
    }

    /**
     * Like {@link #printableEnd}, for a log's message, which 63 bytes must follow. It takes longer steps, so that for most
     * messages the processor need not guess how many.
     */
    public static int messageEnd(byte[] bytes, int from) {
        int at = (marked32(bytes, from) & HIGH_BITS) == 0 ? from + 32 : from;
        long bits = unprintable(bytes, at);
        while (bits == 0) {
            at += Long.SIZE;
            bits = unprintable(bytes, at);
        }
        at += Long.numberOfTrailingZeros(bits);
        return bytes[at] == '\t' ? printableEnd(bytes, at + 1) : at;
    }

    /**
     * A bit for each of 64 bytes that is a control character or beyond ASCII. A space just after a control character may
     * have its bit set too.
     */
    public static long unprintable(byte[] bytes, int from) {
        return below(bytes, from, spaces);
    }

    /** Like {@link #unprintable}, with spaces too. An exclamation mark just after one may have its bit set. */
    public static long spacesOrUnprintable(byte[] bytes, int from) {
        return below(bytes, from, aboveSpaces);
    }

    private static long below(byte[] bytes, int from, long lowest) {
        long bits = gather(0, marked(bytes, from + 56, lowest));
        bits = gather(bits, marked(bytes, from + 48, lowest));
        bits = gather(bits, marked(bytes, from + 40, lowest));
        bits = gather(bits, marked(bytes, from + 32, lowest));
        bits = gather(bits, marked(bytes, from + 24, lowest));
        bits = gather(bits, marked(bytes, from + 16, lowest));
        bits = gather(bits, marked(bytes, from + 8, lowest));
        return gather(bits, marked(bytes, from, lowest));
    }

    private static long marked(byte[] bytes, int at, long lowest) {
        long word = word(bytes, at);
        return ((word - lowest) | word) & HIGH_BITS;
    }

    /** Whether {@link #unprintable} has any bit, which is quicker to tell. */
    public static boolean hasUnprintable(byte[] bytes, int from) {
        return ((marked32(bytes, from) | marked32(bytes, from + 32)) & HIGH_BITS) != 0;
    }

    private static long marked32(byte[] bytes, int from) {
        return marked(bytes, from + 24) | marked(bytes, from) | marked(bytes, from + 8) | marked(bytes, from + 16);
    }

    /** A word in which each unprintable byte has its high bit set. */
    private static long marked(byte[] bytes, int at) {
        long word = word(bytes, at);
        return (word - spaces) | word;
    }

    /** The index of the first of sixteen bytes that has a bit set, without a branch. */
    public static int firstMarked(long first, long second) {
        return firstBit(first, second) >>> 3;
    }

    static int firstBit(long first, long second) {
        int bits = Long.numberOfTrailingZeros(first);
        return bits + (Long.numberOfTrailingZeros(second) & -(bits >>> 6));
    }

    /** The next quote, backslash, control character or byte beyond ASCII. There must be one, and 15 bytes after it. */
    public static int plainEnd(byte[] bytes, int at) {
        for (; ; at += 16) {
            long first = stops(word(bytes, at));
            long second = stops(word(bytes, at + 8));
            if ((first | second) != 0) {
                // The second word counts only if the first has no stop. A branch on that would often be guessed wrong.
                int counts = (int) (((first >>> 1) - 1) >> 63);
                return at + ((Long.numberOfTrailingZeros(first) + (Long.numberOfTrailingZeros(second) & counts)) >>> 3);
            }
        }
    }

    /**
     * Sets the high bit of the first quote, backslash, control character or byte beyond ASCII. Higher bits mean nothing.
     * Flipping bit 1 moves the quote to just above the control characters, so one subtraction finds them all.
     */
    private static long stops(long word) {
        return (((word ^ (2 * ONES)) - aboveSpaces) | ((word ^ backslashes) - ones)) & HIGH_BITS;
    }

    /** The number of line ends in a range, where CR LF is one. The range must not begin between those two. */
    public static int countLines(byte[] bytes, int from, int to) {
        int lines = 0;
        int at = from;
        long lastReturns = 0;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            if (((word - ('\r' + 1) * ONES) & ~word & HIGH_BITS) == 0) { // no byte up to CR
                lastReturns = 0;
                continue;
            }
            long returns = matches(word, '\r');
            lines += Long.bitCount(returns | (matches(word, '\n') & ~(returns << 8 | lastReturns >>> 56)));
            lastReturns = returns;
        }
        for (; at < to; at++) {
            lines += bytes[at] == '\r' || (bytes[at] == '\n' && (at == from || bytes[at - 1] != '\r')) ? 1 : 0;
        }
        return lines;
    }

    /** A range as text. Throws {@link IllegalArgumentException}, worded as a bad record's reason, if it is not UTF-8. */
    public static String text(byte[] bytes, int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        // The lenient decoder is the fast one, and leaves this mark wherever the strict one would object.
        if (text.indexOf('\uFFFD') >= 0) {
            try {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from));
            } catch (CharacterCodingException e) {
                throw new IllegalArgumentException(
                        "bytes that are invalid in the file's encoding" + ENCODING_ADVICE, e);
            }
        }
        return text;
    }
}
