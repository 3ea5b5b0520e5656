package dev.holdall.internal.csv.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.UUID;

/**
 * Finds the rows of a slice: those that a serial read would begin in it.
 *
 * <p>A line end is a row's end only outside quotes, so the state at a cut has to be proved. Mostly a short look back
 * does it, since all states soon agree in text with quotes. Otherwise the look goes on, a stride at a time, until they
 * agree, or the first row is reached, or there has been no quote for longer than a record may be. Strides without quotes
 * are searched by words, and the tasks of a JVM share what they find.
 */
public final class SplitFinder {
    private static final int FIRST_LOOK = 4096;
    private static final int STRIDE = 2 << 20;
    private static final int BUFFER = 64 << 10;

    private record Stride(UUID reader, String file, long start, long end) {}

    private static final class Known {
        static final Cache<Stride, Transitions> STRIDES =
                Caffeine.newBuilder().executor(Runnable::run).maximumSize(4096).build();
    }

    private final UUID reader;
    private final Slice slice;
    private final Dialect dialect;
    private final long firstRow;
    private byte[] buffer = {};

    private SplitFinder(UUID reader, Slice slice, Dialect dialect, long firstRow) {
        this.reader = reader;
        this.slice = slice;
        this.dialect = dialect;
        this.firstRow = Math.max(firstRow, slice.resumesAt());
    }

    /** The blocks of a slice. {@code reader} is the same for all who read the same snapshot with the same settings. */
    public static Cursor<Block> blocks(UUID reader, Slice slice, Dialect dialect, long firstRow) {
        if (slice.isWhole()) {
            return slice.blocks(firstRow, slice.end(), dialect);
        }
        return slice.end() <= Math.max(firstRow, slice.resumesAt())
                ? Cursor.over(List.of())
                : new SplitFinder(reader, slice, dialect, firstRow).blocks();
    }

    private Cursor<Block> blocks() {
        long end = slice.end();
        boolean last = end == slice.fileEnd();
        // The end comes first: a long look from there covers this slice, while other tasks do those before it.
        int atEnd = last ? Dialect.PLAIN : stateAt(end - 1);
        long start = slice.start();
        long from = start <= firstRow ? firstRow : rowStart(stateAt(start - 1), start - 1, end, false);
        if (from >= end) {
            return Cursor.over(List.of());
        }
        long to = last ? end : rowStart(atEnd, end - 1, end + slice.options().maxRecordBytes() + 3, true);
        return slice.blocks(from, to, dialect);
    }

    /**
     * Where the first row after {@code offset} begins, or {@code limit} if that comes first.
     *
     * @param pastHoles whether NULs move the limit on, as those before a row do not count towards its length
     */
    private long rowStart(int stateAtOffset, long offset, long limit, boolean pastHoles) {
        long end = Math.min(limit, slice.fileEnd());
        int state = stateAtOffset;
        long at = offset;
        for (int size = FIRST_LOOK; at + 1 < end; size = Math.min(4 * size, 4 * BUFFER)) {
            // The last byte is there only to tell a CR LF from a CR.
            byte[] bytes = slice.peekBytes(at, Math.min(end, at + size));
            int found = dialect.firstRowEnd(state, bytes, 0, bytes.length - 1);
            if (found >= 0) {
                return at + found + (bytes[found] == '\r' && bytes[found + 1] == '\n' ? 2 : 1);
            }
            state = dialect.after(state, bytes, 0, bytes.length - 1);
            at += bytes.length - 1;
            for (int i = 0; pastHoles && i < bytes.length - 1 && end < slice.fileEnd(); i++) {
                end += bytes[i] == 0 ? 1 : 0;
            }
        }
        return end;
    }

    private int stateAt(long offset) {
        long from = Math.max(firstRow, offset - FIRST_LOOK);
        Transitions transitions = read(from, offset);
        if (transitions.isSettled() || from == firstRow) {
            return transitions.from(Dialect.FIELD_START);
        }
        // A quoted field that long would fail the task in whose slice it begins.
        long maxBytes = slice.options().maxRecordBytes();
        transitions = Transitions.EMPTY;
        for (from = offset; from > firstRow && !transitions.isSettled(); ) {
            if (transitions.isQuoteless() && offset - from > maxBytes) {
                break;
            }
            long start = (from - 1) / STRIDE * STRIDE;
            transitions = stride(start, from).then(transitions);
            from = start;
        }
        return transitions.from(Dialect.FIELD_START);
    }

    /** A task that comes to a stride while another reads it waits, or two that look back in step would each read all. */
    private Transitions stride(long start, long end) {
        return Known.STRIDES.get(new Stride(reader, slice.name(), start, end), stride -> read(start, end));
    }

    private Transitions read(long start, long to) {
        long from = Math.max(firstRow, start);
        if (buffer.length < Math.min(BUFFER, to - from)) {
            buffer = new byte[(int) Math.min(BUFFER, to - from)];
        }
        Transitions transitions = Transitions.EMPTY;
        try (InputStream text = slice.peek(from, to)) {
            for (long at = from; at < to; at += buffer.length) {
                slice.checkCancelled();
                int length = text.readNBytes(buffer, 0, buffer.length);
                transitions = transitions.then(Transitions.over(dialect, buffer, 0, length));
            }
        } catch (IOException e) {
            throw slice.failure(e);
        }
        return transitions;
    }
}
