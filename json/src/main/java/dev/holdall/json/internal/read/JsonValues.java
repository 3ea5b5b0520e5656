package dev.holdall.json.internal.read;

import static dev.holdall.json.internal.read.RecordBounds.AFTER_CUT;
import static dev.holdall.json.internal.read.RecordBounds.BEFORE_CUT;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.internal.bytes.Holes;
import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.fusion.BuildingCursor;
import dev.holdall.internal.fusion.RecordCode;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.json.internal.bind.ScannedValues;
import dev.holdall.json.internal.mapper.BadJson;
import dev.holdall.json.internal.scan.Tokens;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.BlockCursor;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.Slice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record for each value of a file, in any layout, or for each element of a file that is one array of objects. */
public final class JsonValues<T> implements Format<T> {
    /** Of the entries that are read from an archive. */
    static final List<String> EXTENSIONS = List.of("json", "jsonl", "ndjson", "geojson");

    private static final int MIN_PROBE_BYTES = 4 << 10;
    private static final int MAX_PROBE_BYTES = 256 << 10;

    private final Mapping<T> mapping;
    private final RecordBounds bounds;
    private final JsonDocuments<T> array;
    private final Pool<RecordParser<T>> parsers = new Pool<>();

    public JsonValues(Mapping<T> mapping) {
        this.mapping = mapping;
        this.bounds = mapping.bounds();
        this.array = new JsonDocuments<>(mapping, Container.WHOLE_FILE);
    }

    @Override
    public List<String> extensions() {
        return EXTENSIONS;
    }

    @Override
    public List<String> details() {
        return mapping.details("JSON");
    }

    @Override
    public boolean splits() {
        return !bounds.comments();
    }

    @Override
    public Cursor<Chunk<T>> frame(Slice slice) {
        FileLayout layout = new FileLayout(slice, bounds, !mapping.target.takesArrays());
        // The first slice reads all of an array.
        long from = slice.start() > 0 && layout.isArray() ? slice.end() : cutFrom(slice, slice.start(), slice.end());
        if (from >= slice.end()) {
            return Cursor.over(List.of());
        }
        long to = slice.isWhole() || layout.isArray() ? slice.fileEnd() : cutFrom(slice, slice.end(), slice.fileEnd());
        Cursor<Block> blocks = slice.blocks(from, to, layout);
        return Cursor.<Block, Chunk<T>>flatten(
                from == 0 ? withAdvice(blocks) : blocks,
                block -> layout.isArray(block.bytes(), block.length())
                        ? array.chunks(slice, () -> new BlockStream(blocks))
                        : Cursor.<Chunk<T>>over(List.<Chunk<T>>of(task -> open(slice, block, task))));
    }

    @Override
    public @Nullable Framing framing(Slice slice) {
        if (new FileLayout(slice, bounds, !mapping.target.takesArrays()).isArray()) {
            return null;
        }
        // An object that has been closed is complete, so it need not wait for a line end that may never come.
        return new Framing() {
            @Override
            public int lastBoundary(byte[] bytes, int length) {
                int boundary = bounds.lastBoundary(bytes, length);
                int start = bounds.skipBlank(bytes, boundary, length);
                boolean closed =
                        start < length && bytes[start] == '{' && bounds.closingEnd(bytes, start, length) == length;
                return closed ? length : boundary;
            }

            @Override
            public int terminatorStart(byte[] bytes, int boundary) {
                return boundary;
            }

            @Override
            public boolean isSelfDelimiting() {
                return true;
            }
        };
    }

    /** The first cut at or after {@code offset}, or {@code limit} if that comes first. */
    private long cutFrom(Slice slice, long offset, long limit) {
        if (offset == 0) {
            return 0;
        }
        long at = offset;
        for (int size = MIN_PROBE_BYTES; at < limit; size = Math.min(4 * size, MAX_PROBE_BYTES)) {
            int before = (int) Math.min(at, BEFORE_CUT);
            int count = (int) Math.min(size, limit - at);
            byte[] bytes = slice.peekBytes(at - before, at + count + AFTER_CUT);
            for (int i = before; i < Math.min(before + count, bytes.length); i++) {
                if (bounds.isCut(bytes, i, bytes.length)) {
                    return at - before + i;
                }
            }
            at += count;
        }
        return limit;
    }

    /** A first record that is too large is most often a document, for which a higher limit would be the wrong cure. */
    private static Cursor<Block> withAdvice(Cursor<Block> blocks) {
        return new Cursor<Block>() {
            @Override
            public boolean advance() {
                try {
                    return blocks.advance() && emit(blocks.current());
                } catch (HoldallException e) {
                    Position at = e.position();
                    if (at == null || count() > 0) {
                        throw e;
                    }
                    String reason = String.valueOf(e.getMessage()).substring((at + ": ").length());
                    throw new HoldallException(
                            at,
                            reason
                                    + ". If it is a document that holds the records, read them with arrayAt(...) or membersAt(...)",
                            e.getCause());
                }
            }

            @Override
            public void close() {
                blocks.close();
            }
        };
    }

    private Cursor<T> open(Slice slice, Block block, Task task) {
        Records records = new Records(slice, block, task);
        RecordCode code = records.parser.code();
        return code == null ? records : new Scanned(records, code);
    }

    /** Only scans the usual line, so that a later step can build its record. */
    private final class Scanned extends BuildingCursor<T> {
        private final Records records;

        /** Whether the next line has been scanned before, and could not be built. */
        private boolean declined;

        Scanned(Records records, RecordCode code) {
            super(code);
            this.records = records;
        }

        @Override
        protected boolean find() {
            ScannedValues values = declined ? null : records.scanNext();
            if (values != null) {
                return found(values, 1);
            }
            declined = false;
            return OutOfLine.get(records::advance) && foundBuilt(records.current());
        }

        /** Jackson has the last word. */
        @Override
        protected void reject(RuntimeException cause) {
            records.stepBack();
            declined = true;
        }

        @Override
        public Place place() {
            return records.place();
        }

        @Override
        public void close() {
            dropRows();
            records.close();
        }
    }

    private final class Records extends BlockCursor<T> {
        private final RecordParser<T> parser = parsers.take(() -> new RecordParser<>(mapping));
        private int end;

        Records(Slice slice, Block block, Task task) {
            super(block, task);
            parser.enter(slice.name());
        }

        @Override
        public boolean advance() {
            while (startAt(bounds.skipBlank(bytes, end, length()))) {
                int start = start();
                Object value = parser.tryLine(bytes, start);
                if (value != RecordParser.DECLINED) {
                    moveEnd(parser.end());
                    return emit(parser.cast(value));
                }
                moveEnd(bounds.end(bytes, start, length()));
                try {
                    return emit(parse(start));
                } catch (BadJson e) {
                    moveEnd(bounds.cutOffEnd(bytes, start, end));
                    reject(e);
                }
            }
            return end();
        }

        /** Null, without having moved, at the end and before any line that is left to {@link #advance}. */
        @Nullable
        ScannedValues scanNext() {
            ScannedValues values =
                    startAt(bounds.skipBlank(bytes, end, length())) ? parser.tryScan(bytes, start()) : null;
            if (values != null) {
                moveEnd(parser.end());
            }
            return values;
        }

        /** Has the current record come again. */
        void stepBack() {
            end = start();
        }

        private T parse(int start) throws BadJson {
            if (bytes[end] == 0 && (!Tokens.isOpener(bytes[start]) || bounds.closingEnd(bytes, start, end) < 0)) {
                throw new BadJson(String.valueOf(Holes.cutOff().getMessage()));
            }
            try {
                return parser.parse(bytes, start, end);
            } catch (BadJson e) {
                // The brackets of a broken record can pair up with those of good ones that follow it.
                int ownEnd = bounds.endIfBroken(bytes, start, end);
                if (ownEnd == end || parser.isWellFormed(bytes, start, end)) {
                    throw e;
                }
                end = ownEnd;
                return parser.parse(bytes, start, end);
            }
        }

        private void moveEnd(int index) {
            endAt(index);
            end = index;
        }

        @Override
        protected void recycle() {
            parsers.give(parser);
        }
    }
}
