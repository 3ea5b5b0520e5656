package dev.holdall.spi.format;

import dev.holdall.internal.bytes.Holes;
import dev.holdall.internal.bytes.LineEnds;
import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.types.Handles;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format with one record to a line, which ends in LF, CR LF or CR. NUL bytes before a line are skipped. */
public abstract class LineFormat<T extends @Nullable Object> implements Format<T> {
    private static final int FIRST_PROBE = 4096;

    /** Opaque to the JIT, as in {@code OutOfLine}. Otherwise it compiles the whole parser again into each cursor above it. */
    @SuppressWarnings("FieldCanBeFinal")
    private static MethodHandle parse =
            Handles.method(MethodHandles.lookup(), LineParser.class, "parse", Object.class, Line.class);

    private final boolean skipsBlankLines;
    private final Pool<LineParser<T>> parsers = new Pool<>();

    /**
     * @param skipsBlankLines whether a line of nothing but spaces and tabs is no record. If so, a byte order mark before
     *     a line is skipped too.
     */
    protected LineFormat(boolean skipsBlankLines) {
        this.skipsBlankLines = skipsBlankLines;
    }

    /** Called when all earlier parsers are in use. They are reused from block to block, so a parser may keep caches. */
    protected abstract LineParser<T> newParser();

    /** What makes a line a bad record, given what its parser has thrown. A format may know a better reason. */
    protected Exception reason(Line line, Exception thrown) {
        return thrown;
    }

    @Override
    public final Cursor<Chunk<T>> frame(Slice slice) {
        long from = lineStart(slice, slice.start(), slice.end());
        if (from >= slice.end()) {
            return Cursor.over(List.of());
        }
        long to = slice.isWhole()
                ? slice.end()
                : lineStart(slice, slice.end(), slice.end() + slice.options().maxRecordBytes() + 3);
        return Cursor.<Block, Chunk<T>>flatten(
                slice.blocks(from, to, framing(slice)),
                block -> Cursor.<Chunk<T>>over(List.<Chunk<T>>of(task -> new Lines(block, task))));
    }

    @Override
    public final Framing framing(Slice slice) {
        return LineFormat::lastLineStart;
    }

    /** Where the first line at or after {@code offset} begins, or {@code limit} if that comes first. */
    public static long lineStart(Slice slice, long offset, long limit) {
        return lineStart(slice, offset, limit, true);
    }

    /** The same, where a CR without an LF ends a line only if {@code returnEnds}. */
    public static long lineStart(Slice slice, long offset, long limit, boolean returnEnds) {
        if (offset == 0) {
            return 0;
        }
        long end = Math.min(limit, slice.fileEnd());
        // Each probe begins early, since it is the bytes before a line that mark it.
        long at = offset;
        for (int size = FIRST_PROBE; at < end; size = Math.min(4 * size, Buffers.USUAL_BYTES)) {
            int before = (int) Math.min(at, Holes.MIN_LENGTH);
            byte[] bytes = slice.peekBytes(at - before, Math.min(end, at + size));
            for (int i = before; i < bytes.length; i++) {
                if (bytes[i - 1] == '\n'
                        || (returnEnds && bytes[i - 1] == '\r' && bytes[i] != '\n')
                        || Holes.precede(bytes, i)) {
                    return at - before + i;
                }
            }
            at += size;
        }
        return end;
    }

    /** A {@link Framing} for lines. A CR at the very end may be half of a CR LF, so it does not count yet. */
    public static int lastLineEnd(byte[] bytes, int length) {
        for (int i = length - 1; i >= 0; i--) {
            if (bytes[i] == '\n' || (bytes[i] == '\r' && i < length - 1)) {
                return i + 1;
            }
        }
        return 0;
    }

    /** Like {@link #lastLineEnd}, but a run of NULs also ends a line, so that a long run is never buffered whole. */
    public static int lastLineStart(byte[] bytes, int length) {
        return Holes.precede(bytes, length) ? length : lastLineEnd(bytes, length);
    }

    @SuppressWarnings("unchecked") // what the parser gave
    private T parse(LineParser<T> parser, Line line) throws Exception {
        try {
            return (T) (Object) parse.invokeExact(parser, line);
        } catch (Exception e) {
            throw e;
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    private final class Lines extends BlockCursor<T> {
        private final LineParser<T> parser = parsers.take(LineFormat.this::newParser);
        private final Line line = new Line(bytes, length(), maxRecordBytes());
        private int next;

        Lines(Block block, Task task) {
            super(block, task);
        }

        @Override
        public boolean advance() {
            while (next < length()
                    && startAt(skipsBlankLines ? Holes.skipWithMarks(bytes, next) : Holes.skip(bytes, next))) {
                line.moveTo(start());
                if (skipsBlankLines && line.isBlank()) {
                    passLine();
                    continue;
                }
                T record;
                try {
                    record = parse(parser, line);
                } catch (Exception e) {
                    reject(passLine() ? reason(line, e) : Holes.cutOff());
                    continue;
                }
                if (passLine()) {
                    return emit(record);
                }
                reject(Holes.cutOff());
            }
            return end();
        }

        /** Whether it was a line end that ended the line, and not a hole. */
        private boolean passLine() {
            int end = line.end();
            endAt(end);
            next = LineEnds.past(bytes, end);
            return bytes[end] != 0;
        }

        @Override
        protected void recycle() {
            parsers.give(parser);
        }
    }
}
