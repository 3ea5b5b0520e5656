package dev.holdall.spi.format;

import java.util.Arrays;

/** Finds the incomplete record at the end of a file that was being written, by looking at the text that follows it. */
final class Fragments {
    /** Never occurs in UTF-8, so it cannot be part of a terminator. */
    private static final byte FILLER = (byte) 0xFF;

    /** More than a framing has to see beyond a terminator. */
    private static final int FILLER_BYTES = 4096;

    private Fragments() {}

    /** How much of the text is whole records, whatever may follow it. */
    static int completeLength(byte[] text, int length, Framing framing) {
        boolean ended = framing.isOpenEnded() && framing.terminatorStart(text, length) < length;
        return ended ? length : wholeLength(text, length, new byte[] {FILLER}, framing);
    }

    /** How much of the text belongs to the record with which {@code before} ends. */
    static int restLength(byte[] before, byte[] text, int length, Framing framing) {
        int end = before.length;
        if (before[end - 1] == 0) {
            return 0;
        }
        int terminator = framing.terminatorStart(before, end);
        // An editor puts a line end after a file's last delimiter.
        while (terminator == end && end > 1 && (before[end - 1] == '\n' || before[end - 1] == '\r')) {
            terminator = framing.terminatorStart(before, --end);
        }
        // Only the record's terminator matters, if it has one, so a filler stands for its text.
        int cut = 1 + (terminator < end ? before.length - terminator : 0);
        byte[] joined = new byte[cut + length + 1 + FILLER_BYTES];
        Arrays.fill(joined, FILLER);
        System.arraycopy(before, terminator, joined, 1, cut - 1);
        System.arraycopy(text, 0, joined, cut, length);
        joined[cut + length] = '\n';
        int without = longestWithout(joined, 0, 1, framing);
        int next = without < joined.length ? framing.lastBoundary(joined, without + 1) : joined.length;
        return Math.max(0, Math.min(length, next - cut));
    }

    /**
     * The longest prefix of the text, of at least {@code known} bytes, that has no boundary at {@code cut} or after it.
     */
    private static int longestWithout(byte[] text, int known, int cut, Framing framing) {
        int without = known;
        for (int with = text.length + 1; with - without > 1; ) {
            int middle = (without + with) >>> 1;
            if (framing.lastBoundary(text, middle) < cut) {
                without = middle;
            } else {
                with = middle;
            }
        }
        return without;
    }

    /** How much of the text is whole records, given that {@code sequel} follows it. A record begins at index 0. */
    static int wholeLength(byte[] text, int length, byte[] sequel, Framing framing) {
        int certain = framing.lastBoundary(text, length);
        int cut = length - certain;
        if (cut == 0) {
            return length;
        }
        // The sequel's last line may be unfinished too, and can still show that a new record has begun.
        byte[] joined = new byte[cut + sequel.length + 1 + FILLER_BYTES];
        System.arraycopy(text, certain, joined, 0, cut);
        System.arraycopy(sequel, 0, joined, cut, sequel.length);
        joined[cut + sequel.length] = '\n';
        Arrays.fill(joined, cut + sequel.length + 1, joined.length, FILLER);

        int without = longestWithout(joined, cut, cut, framing);
        if (without < joined.length) {
            int next = framing.lastBoundary(joined, without + 1);
            int end = framing.terminatorStart(joined, next);
            if (end <= cut) {
                // A part of a terminator is left off, except for the CR of a CR LF, which ends a line by itself.
                return next == cut || joined[cut - 1] == '\r' ? length : certain + end;
            }
        }
        return certain + framing.lastBoundary(joined, without);
    }
}
