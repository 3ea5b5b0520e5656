package dev.holdall.spi.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.spi.Place;
import dev.holdall.spi.Skipped;
import dev.holdall.spi.Task;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * A buffer of whole records, as UTF-8 that has not been validated. It also reports the bad ones among them.
 *
 * <p>The records fill {@link #bytes} up to {@link #length}. An LF that is not part of them follows, and then at least
 * 64 bytes of padding, so a parser can read by words and stop at a line end without checking bounds.
 */
public final class Block {
    static final int PADDING = 72;
    static final long UNCOUNTED = -1;
    private static final int EXCERPT_BYTES = 512;

    private final Slice slice;
    private final int length;
    private final long offset;

    /** Whether a CR comes just before the block. A delimiter can fall between a CR and its LF. */
    private final boolean afterReturn;

    private byte @Nullable [] bytes;
    private boolean last;

    // The number of the file's lines before the index countedTo. Errors come in order, so each counts on from there.
    private long lines;
    private int countedTo;

    Block(Slice slice, byte[] bytes, int length, long offset, long linesBefore, boolean afterReturn) {
        this.afterReturn = afterReturn;
        this.slice = slice;
        this.bytes = bytes;
        this.length = length;
        this.offset = offset;
        this.lines = linesBefore;
        bytes[length] = '\n';
    }

    public byte[] bytes() {
        return Objects.requireNonNull(bytes, "The block has been released");
    }

    public int length() {
        return length;
    }

    /** Where the block begins in the file's text. */
    public long offset() {
        return offset;
    }

    /** Whether the range that is being read is known to end with this block. */
    public boolean isLast() {
        return last;
    }

    int maxRecordBytes() {
        return slice.options().maxRecordBytes();
    }

    void markLast(boolean ended) {
        last = ended;
    }

    /** The location of the record that begins at {@code start}. It stays valid after {@link #release}. */
    public Place place(int start) {
        return new Place() {
            @Override
            public Position position() {
                return Block.this.position(start);
            }

            @Override
            public String file() {
                return slice.name();
            }

            @Override
            public double shareOfBlock() {
                return (double) start / Math.max(1, length);
            }
        };
    }

    /**
     * Reports the bad record from {@code start} to {@code end}, with the message of {@code cause} as the reason. If the
     * reader skips bad records it is counted, and otherwise this throws. A cause that is a {@link HoldallException}
     * does not mean a bad record, and is always rethrown.
     */
    public void reject(Task task, int start, int end, Exception cause) {
        if (cause instanceof HoldallException || cause instanceof CancellationException) {
            throw (RuntimeException) cause;
        }
        Position position = new Position(slice.name(), line(start), new String(bytes(), start, end - start, UTF_8));
        String reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        if (!slice.options().skipsBadRecords() || TextValues.Conflict.caused(cause)) {
            throw new HoldallException(position, reason, cause);
        }
        task.skip(new Skipped(position, reason));
    }

    /** {@link Slice#tooLong}, for the record that begins at {@code start}. */
    public HoldallException tooLong(int start) {
        return slice.tooLong(position(start));
    }

    /** Lets another block reuse the array. A block of a stream keeps it, as an error could not read the text again. */
    public synchronized void release() {
        if (bytes != null && !slice.isReadOnce()) {
            slice.buffers().give(bytes);
            bytes = null;
        }
    }

    private synchronized Position position(int start) {
        if (bytes != null) {
            return new Position(slice.name(), line(start), firstLine(bytes, start, length));
        }
        long at = offset + start;
        byte[] again = slice.peekBytes(at, at + EXCERPT_BYTES);
        return new Position(slice.name(), slice.linesBefore(at) + 1, firstLine(again, 0, again.length));
    }

    int countLines(int from, int to) {
        byte[] text = bytes();
        boolean halfCounted = from < to && text[from] == '\n' && (from == 0 ? afterReturn : text[from - 1] == '\r');
        return Bytes.countLines(text, from, to) - (halfCounted ? 1 : 0);
    }

    private synchronized long line(int start) {
        if (lines == UNCOUNTED) {
            lines = slice.linesBefore(offset);
        }
        lines += start >= countedTo ? countLines(countedTo, start) : -countLines(start, countedTo);
        countedTo = start;
        return lines + 1;
    }

    private static String firstLine(byte[] bytes, int start, int limit) {
        int end = start;
        while (end < Math.min(limit, start + EXCERPT_BYTES) && bytes[end] != '\n' && bytes[end] != '\r') {
            end++;
        }
        return new String(bytes, start, end - start, UTF_8);
    }
}
