package dev.holdall.spi.format;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.Cursor;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a range of text into blocks of whole records. What is left after a block's last record begins the next. */
final class Blocks extends Cursor<Block> {
    private static final int LONG_TEXT_BLOCKS = 64;
    private static final int MIN_ROOM = 4096;
    private static final int MAX_ROOM = Integer.MAX_VALUE - 2 * Block.PADDING;

    private final Slice slice;
    private final long end;
    private final Framing framing;
    private final boolean counted;
    private @Nullable InputStream text;
    private boolean ended;
    private boolean afterReturn;
    private long offset;
    private long lines;
    private byte[] carried = {};

    Blocks(Slice slice, long from, long to, Framing framing, boolean counted) {
        this.counted = counted;
        this.slice = slice;
        this.offset = from;
        this.end = to;
        this.framing = framing;
        this.ended = from >= to;
        this.lines = from == 0 ? 0 : Block.UNCOUNTED;
    }

    @Override
    public boolean advance() {
        if (ended) {
            return false;
        }
        try {
            if (text == null) {
                text = counted ? slice.read(offset, end) : slice.peek(offset, end);
                lines = slice.isCostly() ? slice.linesBefore(offset) : lines;
            }
            Block block = next(text);
            return block.length() > 0 && emit(block);
        } catch (IOException e) {
            throw slice.failure(e);
        }
    }

    private Block next(InputStream in) throws IOException {
        long expected = Math.max(MIN_ROOM, slice.expectedBytes(offset, end) + 1);
        int usual = slice.isWhole() && count() >= LONG_TEXT_BLOCKS ? Buffers.SHARED_BYTES : Buffers.USUAL_BYTES;
        int room = (int) Math.max(count() == 0 ? Math.min(expected, usual) : usual, carried.length + MIN_ROOM);
        byte[] bytes = slice.buffers().take(room);
        System.arraycopy(carried, 0, bytes, 0, carried.length);
        int filled = carried.length;
        int length;
        while (true) {
            slice.checkCancelled();
            filled += in.readNBytes(bytes, filled, room - filled);
            ended = filled < room;
            length = ended ? filled : framing.lastBoundary(bytes, filled);
            if (ended || length > 0) {
                break;
            }
            bytes = grow(bytes, filled);
            room = bytes.length - Block.PADDING;
        }
        carried = Arrays.copyOfRange(bytes, length, filled);
        if (ended && (slice.isWhole() || end >= slice.fileEnd())) {
            length = slice.withoutFragment(bytes, length, framing);
        }
        Block block = block(bytes, length);
        block.markLast(ended || offset + length == end);
        offset += length;
        lines = slice.isCostly() ? lines + block.countLines(0, length) : Block.UNCOUNTED;
        afterReturn = length > 0 && bytes[length - 1] == '\r';
        return block;
    }

    private Block block(byte[] bytes, int length) {
        if (count() == 0 && offset > 0 && bytes[0] == '\n') {
            afterReturn = slice.peekBytes(offset - 1, offset)[0] == '\r';
        }
        return new Block(slice, bytes, length, offset, lines, afterReturn);
    }

    /** Makes room for a record that has filled the array. */
    private byte[] grow(byte[] bytes, int filled) {
        int most = (int) Math.min(MAX_ROOM, (long) slice.options().maxRecordBytes() + framing.lookAhead());
        if (filled >= most) {
            throw block(bytes, filled).tooLong(0);
        }
        int room = (int) Math.min(most, 2L * filled);
        slice.awaitRoomFor(room);
        try {
            return Arrays.copyOf(bytes, room + Block.PADDING);
        } catch (OutOfMemoryError oneArray) {
            throw new HoldallException(
                    block(bytes, filled).place(0).position(),
                    "the record is over " + filled + " bytes long, which the heap cannot hold",
                    oneArray);
        }
    }

    @Override
    public void close() {
        ended = true;
        try {
            if (text != null) {
                text.close();
            }
        } catch (IOException e) {
            throw slice.failure(e);
        }
    }
}
