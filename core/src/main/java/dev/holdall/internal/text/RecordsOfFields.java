package dev.holdall.internal.text;

import dev.holdall.internal.fusion.BuildingCursor;
import dev.holdall.internal.fusion.RecordCode;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.BlockCursor;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.Slice;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a record of each row of the marks that a format gives. Those must come from a {@link BlockCursor}. */
record RecordsOfFields<R>(Format<Marks> fields, FieldBinding<R> binding) implements Format<R> {
    @Override
    public List<String> details() {
        return fields.details();
    }

    @Override
    public boolean spansFiles() {
        return fields.spansFiles();
    }

    @Override
    public boolean splits() {
        return fields.splits();
    }

    @Override
    public @Nullable Framing framing(Slice slice) {
        return fields.framing(slice);
    }

    @Override
    public Cursor<Chunk<R>> frame(Slice slice) {
        RecordCode code = binding.code();
        Cursor<Chunk<Marks>> chunks = fields.frame(slice);
        return new Cursor<Chunk<R>>() {
            @Override
            public boolean advance() {
                return chunks.advance() && emit(new Built<R>(chunks.current(), code));
            }

            @Override
            public void close() {
                chunks.close();
            }
        };
    }

    private record Built<R>(Chunk<Marks> chunk, RecordCode code) implements Chunk<R> {
        @Override
        public Cursor<R> open(Task task) {
            return new Records<R>(chunk.open(task), code);
        }
    }

    private static final class Records<R> extends BuildingCursor<R> implements Supplier<Object> {
        private final Cursor<Marks> fields;
        private @Nullable Marks marks;

        Records(Cursor<Marks> fields, RecordCode code) {
            super(code);
            this.fields = fields;
        }

        @Override
        protected boolean find() {
            return (Boolean) OutOfLine.get(this);
        }

        /** Does the work of {@link #find}, which the JIT would otherwise compile again into each cursor above. */
        @Override
        public Object get() {
            release();
            if (!fields.advance()) {
                return false;
            }
            Marks next = fields.current();
            marks = next;
            next.load();
            return found(next.values, next.rows());
        }

        /** Before the scanner goes on, or is handed to another thread. */
        private void release() {
            if (marks != null) {
                dropRows();
                marks.reset();
                marks = null;
            }
        }

        @Override
        protected void reject(RuntimeException cause) {
            select();
            ((BlockCursor<?>) fields).reject(cause);
        }

        @Override
        public @Nullable Place place() {
            select();
            return fields.place();
        }

        private void select() {
            if (marks != null && marks.hasBounds() && row() >= 0) {
                ((BlockCursor<?>) fields).select(marks.recordStart(row()), marks.recordEnd(row()));
            }
        }

        @Override
        public void close() {
            release();
            fields.close();
        }
    }
}
