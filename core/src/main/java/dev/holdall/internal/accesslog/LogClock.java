package dev.holdall.internal.accesslog;

import static dev.holdall.internal.bytes.Bytes.HIGH_BITS;
import static dev.holdall.internal.bytes.Bytes.word;
import static dev.holdall.internal.text.Search.wordOf;

import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.convert.TimeValues;
import dev.holdall.internal.types.OutOfLine;
import java.time.Instant;
import java.time.OffsetDateTime;

/**
 * Checks times such as 10/Oct/2024:13:55:36 -0700, for one thread. A log's lines mostly share their date and offset, so
 * those are parsed only when they change.
 */
final class LogClock {
    static final int LENGTH = 26;

    private static final int CLOCK = 12;
    private static final long MIDNIGHT = wordOf("00:00:00");

    /** Lifts a byte to its high bit where it is above what that place may hold. */
    private static final long HEADROOM = ~HIGH_BITS - (wordOf("29:59:59") ^ MIDNIGHT);

    private final TimeValues values;
    private long dateStart;
    private long dateEnd;
    private long offset = -1;
    private long midnight;
    private long checked;

    LogClock(Notation notation) {
        this.values = new TextValues(notation).times();
    }

    /** Whether the {@link #LENGTH} bytes at {@code at} are such a time. */
    boolean isTime(byte[] bytes, int at) {
        long clock = word(bytes, at + CLOCK) ^ MIDNIGHT;
        if ((((clock + HEADROOM) | clock) & HIGH_BITS) != 0 || pair(clock, 0) > 23) {
            return false;
        }
        long changes = (word(bytes, at) ^ dateStart) | (word(bytes, at + 4) ^ dateEnd) | (offset(bytes, at) ^ offset);
        // It also learns anew at each power of two, or the JIT would compile the whole parser again at the next date.
        long due = ((++checked & (checked - 1)) - 1) >>> 63;
        return (changes | due) == 0 || OutOfLine.get(() -> learn(bytes, at));
    }

    /** Throws {@link IllegalArgumentException} if the text is a time in no usual spelling. */
    OffsetDateTime parse(byte[] bytes, int from, int to) {
        return values.toOffsetDateTime(bytes, from, to);
    }

    Instant instant(byte[] bytes, int from, int to) {
        return to - from == LENGTH && isTime(bytes, from)
                ? Instant.ofEpochSecond(midnight + secondOfDay(bytes, from))
                : values.toInstant(bytes, from, to);
    }

    private boolean learn(byte[] bytes, int at) {
        if (bytes[at + CLOCK - 1] != ':' || bytes[at + CLOCK + 8] != ' ') {
            return false;
        }
        try {
            midnight = parse(bytes, at, at + LENGTH).toEpochSecond() - secondOfDay(bytes, at);
        } catch (IllegalArgumentException otherText) {
            return false;
        }
        dateStart = word(bytes, at);
        dateEnd = word(bytes, at + 4);
        offset = offset(bytes, at);
        return true;
    }

    private static long offset(byte[] bytes, int at) {
        return word(bytes, at + LENGTH - Long.BYTES) >>> 16;
    }

    private static int secondOfDay(byte[] bytes, int at) {
        long clock = word(bytes, at + CLOCK) ^ MIDNIGHT;
        return 3600 * pair(clock, 0) + 60 * pair(clock, 3) + pair(clock, 6);
    }

    private static int pair(long digits, int at) {
        int two = (int) (digits >>> (8 * at));
        return 10 * (two & 0xFF) + ((two >>> 8) & 0xFF);
    }
}
