package dev.holdall.internal.logs;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.Holes;
import dev.holdall.internal.bytes.LineEnds;
import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.Marks;
import dev.holdall.internal.text.Search;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.BlockCursor;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.LineFormat;
import dev.holdall.spi.format.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Logs that name their fields in a {@code #Fields} line. Such a line may come anywhere and changes all rows after it, so
 * a file is not cut. One thread follows its directives, and any may parse a block.
 */
public final class W3c implements Format<Marks> {
    private final FieldBinding<?> binding;
    private final Pool<W3cRows> decoders = new Pool<>();

    public W3c(FieldBinding<?> binding) {
        this.binding = binding;
    }

    @Override
    public List<String> details() {
        return List.of("log with #Fields", binding.toString());
    }

    @Override
    public boolean splits() {
        return false;
    }

    @Override
    public Cursor<Chunk<Marks>> frame(Slice slice) {
        Directives first = before(slice);
        Cursor<Block> blocks = slice.blocks(slice.resumesAt(), slice.end(), framing(slice));
        return new Cursor<Chunk<Marks>>() {
            private Directives current = first;

            @Override
            public boolean advance() {
                if (!blocks.advance()) {
                    return false;
                }
                Block block = blocks.current();
                Directives atStart = current;
                int mark = firstQuoteOrHash(block);
                current = after(block, mark, block.length(), atStart);
                return emit(task -> new Rows(block, atStart, mark < block.length(), task));
            }

            @Override
            public void close() {
                blocks.close();
            }
        };
    }

    @Override
    public Framing framing(Slice slice) {
        return LineFormat::lastLineStart;
    }

    /** For a reading that resumes within a file. */
    private static Directives before(Slice slice) {
        Directives directives = Directives.NONE;
        try (Cursor<Block> blocks = slice.peekBlocks(0, slice.resumesAt(), LineFormat::lastLineStart)) {
            while (blocks.advance() && blocks.current().offset() < slice.resumesAt()) {
                Block block = blocks.current();
                directives =
                        after(block, 0, (int) Math.min(block.length(), slice.resumesAt() - block.offset()), directives);
                block.release();
            }
        }
        return directives;
    }

    /** Or a little before it, or the block's length. Most blocks have neither, and the two differ only in their lowest bit. */
    private static int firstQuoteOrHash(Block block) {
        byte[] bytes = block.bytes();
        int at = 0;
        while (at < block.length()
                && ((quotesOrHashes(bytes, at)
                                        | quotesOrHashes(bytes, at + 8)
                                        | quotesOrHashes(bytes, at + 16)
                                        | quotesOrHashes(bytes, at + 24))
                                & Bytes.HIGH_BITS)
                        == 0) {
            at += 32;
        }
        return Math.min(at, block.length());
    }

    private static long quotesOrHashes(byte[] bytes, int at) {
        long word = Bytes.word(bytes, at) ^ ('"' * Bytes.ONES);
        return (word - 2 * Bytes.ONES) & ~word;
    }

    private static Directives after(Block block, int from, int length, Directives before) {
        byte[] bytes = block.bytes();
        Directives directives = before;
        for (int at = Search.find(bytes, from, length, '#');
                at < length;
                at = Search.find(bytes, at + 1, length, '#')) {
            if (Holes.beginsLine(bytes, at)) {
                directives = directives.after(bytes, at, Holes.lineEnd(bytes, at));
            }
        }
        return directives;
    }

    private final class Rows extends BlockCursor<Marks> {
        private final W3cRows decoder = decoders.take(() -> new W3cRows(binding));
        private final LineEnds ends = new LineEnds(bytes, length());
        private int next;

        Rows(Block block, Directives directives, boolean hasQuotes, Task task) {
            super(block, task);
            decoder.follow(directives);
            decoder.blockHasQuotes = hasQuotes;
        }

        @Override
        public boolean advance() {
            while (next < length() && startAt(Holes.skipWithMarks(bytes, next))) {
                int usual = decoder.markUsual(bytes, start(), start() + Math.min(maxRecordBytes(), length() - start()));
                int end = usual >= 0 ? usual : ends.find(start());
                next = LineEnds.past(bytes, end);
                endAt(end);
                try {
                    Marks row = usual >= 0 ? decoder.marks() : row(start(), end);
                    if (row != null) {
                        return emit(row);
                    }
                } catch (Exception e) {
                    reject(e);
                }
            }
            return end();
        }

        /** Null for a directive or a blank line. */
        private @Nullable Marks row(int from, int to) {
            int at = from;
            while (bytes[at] == ' ' || bytes[at] == '\t') {
                at++;
            }
            if (at == to) {
                return null;
            } else if (bytes[from] == '#') {
                decoder.follow(decoder.directives().after(bytes, from, to));
                return null;
            } else if (bytes[to] == 0) {
                throw Holes.cutOff();
            }
            Marks row = decoder.tryDecode(bytes, from, to, ends.isPrintable());
            return row != null ? row : decoder.decode(Bytes.text(bytes, from, to));
        }

        @Override
        protected void recycle() {
            decoders.give(decoder);
        }
    }
}
