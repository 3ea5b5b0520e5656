package dev.holdall.internal.csv.rows;

import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.bytes.StringTable;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Slice;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A format that makes something of the rows of CSV files, a block at a time. */
public abstract class RowFormat<T> implements Format<T> {
    /** Reads blocks of one slice, on one thread at a time. */
    @FunctionalInterface
    public interface BlockParser<T> {
        /** The cursor must run {@code done} when it is closed. */
        Cursor<T> parse(Block block, Task task, Runnable done);
    }

    /** What a thread parses with. It is handed on, so that what the table of strings has learned is not lost. */
    private static final class Kit<T> {
        private @Nullable StringTable strings;
        private @Nullable Object binding;
        private @Nullable BlockParser<T> parser;

        StringTable strings() {
            if (strings == null) {
                strings = new StringTable(Cell::decode);
            }
            return strings;
        }
    }

    public final CsvFiles files;
    private final Pool<Kit<T>> kits = new Pool<>();

    public RowFormat(CsvFiles files) {
        this.files = files;
    }

    /** Matches what is wanted to a file's columns, or throws. The result makes a parser for each thread that helps. */
    protected abstract Function<Supplier<StringTable>, BlockParser<T>> bind(CsvFile file, Slice slice);

    /** The blocks of a slice that are to be parsed. */
    protected Cursor<Block> blocks(CsvFile file, Slice slice) {
        return file.blocks(slice);
    }

    @Override
    public final Cursor<Chunk<T>> frame(Slice slice) {
        CsvFile file = files.open(slice);
        if (file.header.width() == 0) {
            return Cursor.over(List.of());
        }
        Function<Supplier<StringTable>, BlockParser<T>> binding = bind(file, slice);
        return Cursor.<Block, Chunk<T>>flatten(
                blocks(file, slice),
                block -> Cursor.<Chunk<T>>over(List.<Chunk<T>>of(task -> parse(binding, block, task))));
    }

    private Cursor<T> parse(Function<Supplier<StringTable>, BlockParser<T>> binding, Block block, Task task) {
        Kit<T> kit = kits.take(Kit::new);
        if (kit.parser == null || !binding.equals(kit.binding)) {
            kit.parser = binding.apply(kit::strings);
            kit.binding = binding;
        }
        return kit.parser.parse(block, task, () -> {
            block.release();
            kits.give(kit);
        });
    }

    /** The cursor over one block, which gives back what it holds once. */
    public abstract static class BlockCursor<T> extends Cursor<T> {
        private final Runnable done;
        protected boolean closed;

        protected BlockCursor(Runnable done) {
            this.done = done;
        }

        @Override
        public final void close() {
            if (!closed) {
                closed = true;
                done.run();
            }
        }
    }
}
