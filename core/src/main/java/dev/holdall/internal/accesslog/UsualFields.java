package dev.holdall.internal.accesslog;

import static dev.holdall.internal.bytes.Bytes.HIGH_BITS;
import static dev.holdall.internal.bytes.Bytes.ONES;
import static dev.holdall.internal.bytes.Bytes.word;
import static dev.holdall.internal.text.Marks.ABSENT;
import static dev.holdall.internal.text.Search.has;
import static dev.holdall.internal.text.Search.wordOf;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.text.Search;

/**
 * Marks the fields of the common and the combined format, with which nearly every layout begins, in straight code. It
 * knows only the usual line: one host, no user, ASCII throughout, no backslash. For any other it gives {@link #DECLINED}, and
 * the {@link LogScanner}, which defines what a line means, reads the same fields one by one.
 */
final class UsualFields {
    static final int DECLINED = -1;

    /** The fields up to the size, and up to the agent. */
    static final int COMMON = 7;

    static final int COMBINED = 9;

    private static final long AFTER_HOST = wordOf(" - - [");
    private static final long AFTER_TIME = wordOf("] \"");
    private static final long AFTER_REQUEST = wordOf("\" ");
    private static final long AFTER_SIZE = wordOf(" \"");
    private static final long AFTER_REFERRER = wordOf("\" \"");

    private UsualFields() {}

    /** Where the size ends. */
    static int common(byte[] bytes, int start, int[] marks, LogClock clock) {
        int hostEnd = hostEnd(bytes, start);
        int time = hostEnd + 6;
        int request = time + LogClock.LENGTH + 3;
        if (hostEnd == start
                || !has(bytes, hostEnd, AFTER_HOST, 6)
                || !clock.isTime(bytes, time)
                || !has(bytes, request - 3, AFTER_TIME, 3)) {
            return DECLINED;
        }
        int requestEnd = Bytes.plainEnd(bytes, request);
        int status = requestEnd + 2;
        int size = status + 4;
        if (!has(bytes, requestEnd, AFTER_REQUEST, 2)
                || Search.digitsEnd(bytes, status) != size - 1
                || bytes[size - 1] != ' ') {
            return DECLINED;
        }
        marks[0] = start;
        marks[1] = hostEnd;
        marks[2] = ABSENT;
        marks[4] = ABSENT;
        marks[6] = time;
        marks[7] = request - 3;
        marks[8] = request;
        marks[9] = requestEnd;
        marks[10] = status;
        marks[11] = size - 1;
        marks[12] = size;
        marks[13] = bytes[size] == '-' ? size + 1 : Search.digitsEnd(bytes, size);
        return marks[13] > size ? marks[13] : DECLINED;
    }

    /** Where the agent ends. */
    static int combined(byte[] bytes, int sizeEnd, int[] marks) {
        if (!has(bytes, sizeEnd, AFTER_SIZE, 2)) {
            return DECLINED;
        }
        int referrerEnd = Bytes.plainEnd(bytes, sizeEnd + 2);
        if (!has(bytes, referrerEnd, AFTER_REFERRER, 3)) {
            return DECLINED;
        }
        int agentEnd = Bytes.plainEnd(bytes, referrerEnd + 3);
        marks[14] = sizeEnd + 2;
        marks[15] = referrerEnd;
        marks[16] = referrerEnd + 3;
        marks[17] = agentEnd;
        return bytes[agentEnd] == '"' ? agentEnd : DECLINED;
    }

    /** The first backslash, byte beyond ASCII, or byte up to the comma, which a list of addresses has. */
    private static int hostEnd(byte[] bytes, int from) {
        for (int at = from; ; at += 2 * Long.BYTES) {
            long low = word(bytes, at);
            long high = word(bytes, at + Long.BYTES);
            low = ((low - (',' + 1) * ONES) | ((low ^ ('\\' * ONES)) - ONES) | low) & HIGH_BITS;
            high = ((high - (',' + 1) * ONES) | ((high ^ ('\\' * ONES)) - ONES) | high) & HIGH_BITS;
            if ((low | high) != 0) {
                return at + Bytes.firstMarked(low, high);
            }
        }
    }
}
