package dev.holdall.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.Slice;

/**
 * Records that a string ends, found from left to right.
 *
 * <p>A delimiter can overlap itself, as {@code --} does in {@code a---b}, and then which match counts depends on all
 * that came before. A match that no earlier one reaches into counts whatever came before, so files and blocks are cut
 * only after those.
 */
public final class Delimiter implements Splitter {
    private static final int MAX_BYTES = 1024;
    private static final int FIRST_PROBE = 4096;
    private static final int MAX_PROBE = 256 << 10;
    private static final int NONE = -1;

    private final String text;
    private final byte[] delimiter;

    /** Whether an LF also stands for CR LF. */
    private final boolean takesReturns;

    /** Whether it stands for CR alone too. Not as the whole delimiter, which is asked for just to keep those. */
    private final boolean takesBareReturns;

    private final int longestMatch;

    public Delimiter(String text) {
        this.text = text;
        this.delimiter = text.getBytes(UTF_8);
        if (text.isEmpty() || delimiter.length > MAX_BYTES || !new String(delimiter, UTF_8).equals(text)) {
            throw new IllegalArgumentException("A delimiter must be text of 1 to " + MAX_BYTES + " bytes");
        }
        this.takesReturns = text.contains("\n") && !text.contains("\r");
        this.takesBareReturns = takesReturns && delimiter.length > 1;
        this.longestMatch = (takesReturns ? text.replace("\n", "\r\n") : text).getBytes(UTF_8).length;
    }

    @Override
    public long cut(Slice slice, long offset, long limit) {
        long end = Math.min(limit, slice.fileEnd());
        long reach = slice.options().maxRecordBytes() + 2L * longestMatch + 2;
        long lastSeen = offset;
        long at = Math.max(0, offset - longestMatch);
        for (int size = FIRST_PROBE; at < end; size = Math.min(4 * size, MAX_PROBE)) {
            int before = (int) Math.min(at, longestMatch);
            int span = (int) Math.min(size, end - at);
            byte[] bytes = slice.peekBytes(at - before, at + span + longestMatch);
            for (int match = find(bytes, before, before + span, bytes.length);
                    match != NONE;
                    match = find(bytes, match + 1, before + span, bytes.length)) {
                long past = at - before + matchEnd(bytes, match, bytes.length);
                if (past >= offset && isCertain(bytes, match, bytes.length)) {
                    return Math.min(past, end);
                }
                lastSeen = Math.max(lastSeen, past);
            }
            at += span;
            if (limit == NO_LIMIT && at - lastSeen > reach) {
                return at;
            }
        }
        return end;
    }

    @Override
    public Framing framing(int maxRecordBytes) {
        return new Framing() {
            @Override
            public int lastBoundary(byte[] bytes, int length) {
                // A match that starts later may be the tail of one that is not all here yet.
                int starts = length - longestMatch + 1;
                int from = starts - 1;
                while (from > 0 && (matchEnd(bytes, from, length) == NONE || !isCertain(bytes, from, length))) {
                    from--;
                }
                int boundary = 0;
                for (int match = find(bytes, Math.max(0, from), starts, length);
                        match != NONE;
                        match = find(bytes, boundary, starts, length)) {
                    boundary = matchEnd(bytes, match, length);
                }
                return boundary;
            }

            @Override
            public int terminatorStart(byte[] bytes, int boundary) {
                int start = Math.max(0, boundary - longestMatch);
                while (start < boundary && matchEnd(bytes, start, boundary) != boundary) {
                    start++;
                }
                return start;
            }
        };
    }

    @Override
    public Scan scan(Block block, int maxRecordBytes) {
        byte[] bytes = block.bytes();
        int length = block.length();
        return new Scan() {
            private int match;

            @Override
            public int end(int start) {
                match = find(bytes, start, length, length);
                // Only a file's last record lacks the delimiter. The line end that an editor adds is no part of it.
                return match == NONE ? Entries.beforeLineEnd(bytes, start, length) : match;
            }

            @Override
            public int next() {
                return match == NONE ? length : matchEnd(bytes, match, length);
            }

            @Override
            public boolean isFiller(int start, int end) {
                return match == NONE && start == end;
            }

            @Override
            public String text(int start, int end) {
                return Bytes.text(bytes, start, end);
            }
        };
    }

    /** The first match that starts from {@code from} up to {@code to}, and ends by {@code length}. */
    private int find(byte[] bytes, int from, int to, int length) {
        char first = (char) (delimiter[0] & 0xFF);
        char orElse = takesReturns && first == '\n' ? '\r' : first;
        for (int at = from; at < to; at++) {
            while (at + Long.BYTES < to) {
                long word = Bytes.word(bytes, at);
                long found = Bytes.matches(word, first) | Bytes.matches(word, orElse);
                at += Long.numberOfTrailingZeros(found) >>> 3;
                if (found != 0) {
                    break;
                }
            }
            if (matchEnd(bytes, at, length) != NONE) {
                return at;
            }
        }
        return NONE;
    }

    private int matchEnd(byte[] bytes, int start, int length) {
        int at = start;
        for (byte wanted : delimiter) {
            if (takesReturns && wanted == '\n' && at < length && bytes[at] == '\r') {
                at++;
                if (takesBareReturns && (at == length || bytes[at] != '\n')) {
                    continue;
                }
            }
            if (at == length || bytes[at++] != wanted) {
                return NONE;
            }
        }
        return at;
    }

    private boolean isCertain(byte[] bytes, int match, int length) {
        for (int earlier = match - 1; earlier > match - longestMatch && earlier >= 0; earlier--) {
            if (matchEnd(bytes, earlier, length) > match) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        StringBuilder shown = new StringBuilder("records that end in \"");
        text.codePoints()
                .forEach(c -> shown.append(
                        c == '\n' ? "\\n" : c < ' ' ? "\\" + Integer.toOctalString(c) : Character.toString(c)));
        return shown.append('"').toString();
    }
}
