package dev.holdall.io;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.HoldallException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads a range of text into blocks of whole records. What is left after a block's last record begins the next. */
final class Blocks extends Cursor<Block> {
    /** What a framing may need to see after a record to know that it has ended. */
    private static final int LOOK_AHEAD = 4096;

    private final Slice slice;
    private final long end;
    private final Framing framing;
    private @Nullable InputStream text;
    private boolean ended;
    private long offset;
    private long lines;
    private byte[] carried = {};

    Blocks(Slice slice, long from, long to, Framing framing) {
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
                text = slice.read(offset, end);
            }
            Block block = next(text);
            return block.length() > 0 && emit(block);
        } catch (IOException e) {
            throw slice.failure(e);
        }
    }

    private Block next(InputStream in) throws IOException {
        long expected = Math.max(LOOK_AHEAD, slice.expectedBytes(offset, end) + 1);
        int room = (int) Math.max(
                count() == 0 ? Math.min(expected, Buffers.USUAL_BYTES) : Buffers.USUAL_BYTES,
                carried.length + LOOK_AHEAD);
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
        Block block = new Block(slice, bytes, length, offset, lines);
        offset += length;
        lines = lines != Block.UNCOUNTED && slice.isCostly()
                ? lines + Bytes.countLines(bytes, 0, length)
                : Block.UNCOUNTED;
        return block;
    }

    /** Makes room for a record that has filled the array. */
    private byte[] grow(byte[] bytes, int filled) {
        int most = slice.options().maxRecordBytes() + LOOK_AHEAD;
        if (filled >= most) {
            throw new Block(slice, bytes, filled, offset, lines).tooLong(0);
        }
        try {
            return Arrays.copyOf(bytes, (int) Math.min(most, 2L * filled) + Block.PADDING);
        } catch (OutOfMemoryError oneArray) {
            throw new HoldallException(
                    new Block(slice, bytes, filled, offset, lines).place(0).position(),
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
