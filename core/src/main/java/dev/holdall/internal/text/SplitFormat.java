package dev.holdall.internal.text;

import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.text.Decoding.Decoder;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.Slice;
import java.util.ArrayList;
import java.util.List;

/** Text whose records a {@link Splitter} tells apart. */
public record SplitFormat<T>(Splitter splitter, Decoding<T> decoding, Pool<Decoder<T>> decoders) implements Format<T> {
    public SplitFormat(Splitter splitter, Decoding<T> decoding) {
        this(splitter, decoding, new Pool<>());
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>(splitter.details());
        lines.addAll(decoding.details());
        return lines;
    }

    @Override
    public Cursor<Chunk<T>> frame(Slice slice) {
        long from = slice.start() == 0 ? 0 : splitter.cut(slice, slice.start(), slice.end());
        if (from >= slice.end()) {
            return Cursor.over(List.of());
        }
        long to = slice.isWhole() ? slice.end() : splitter.cut(slice, slice.end(), Splitter.NO_LIMIT);
        int limit = slice.options().maxRecordBytes();
        return Cursor.<Block, Chunk<T>>flatten(
                slice.blocks(from, to, framing(slice)),
                block ->
                        Cursor.<Chunk<T>>over(List.<Chunk<T>>of(task -> new BlockRecords<>(this, block, limit, task))));
    }

    @Override
    public Framing framing(Slice slice) {
        return splitter.framing(slice.options().maxRecordBytes());
    }
}
