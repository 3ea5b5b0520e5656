package dev.holdall.avro;

import static dev.holdall.avro.BlockInput.damaged;

import dev.holdall.avro.ContainerInput.DataBlock;
import dev.holdall.avro.ContainerInput.Header;
import dev.holdall.avro.Decoders.Decoder;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.internal.convert.LegacyCalendar;
import dev.holdall.internal.types.TypeModel;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Skipped;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Slice;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A slice has the Avro blocks that begin in it. Each is a chunk, which any thread may decompress and decode. */
final class AvroFormat<R> implements Format<R> {
    private final Class<R> type;
    private final UUID snapshot = UUID.randomUUID();

    AvroFormat(Class<R> type) {
        this.type = type;
    }

    @Override
    public List<String> details() {
        return List.of("fields: " + String.join(", ", TypeModel.of(type).names()));
    }

    @Override
    public List<String> extensions() {
        return List.of("avro");
    }

    @Override
    public Cursor<Chunk<R>> frame(Slice slice) {
        try (ContainerInput in = BlockIndex.peek(slice, 0)) {
            return new Chunks(slice, in.readHeader());
        } catch (IOException e) {
            throw slice.failure(e);
        }
    }

    private final class Chunks extends Cursor<Chunk<R>> {
        private final Slice slice;
        private final Header header;
        private final Schema schema;
        private final Decoder decoder;
        private final BlockCodec codec;
        private final boolean guesses;
        private @Nullable ContainerInput in;
        private boolean ended;
        private long records;
        private long counted;
        private volatile long recordsBeforeSlice = -1;

        Chunks(Slice slice, Header header) throws IOException {
            this.slice = slice;
            this.header = header;
            this.counted = slice.start();
            this.codec = BlockCodec.named(header.metadata().getOrDefault("avro.codec", "null"));
            // On a remote storage, a walk from the header would fetch the file twice.
            this.guesses = !slice.isWhole() && slice.name().contains("://");
            try {
                this.schema = header.schema();
                this.decoder = new Decoders(LegacyCalendar.of(header.metadata())).root(schema, type);
            } catch (IllegalArgumentException e) {
                throw new IOException(e.getMessage(), e);
            } catch (StackOverflowError e) {
                throw new IOException("its schema is nested too deeply");
            }
        }

        @Override
        public boolean advance() {
            try {
                DataBlock block = ended ? null : next();
                if (block == null) {
                    ended = true;
                    return false;
                }
                long before = records;
                records += block.count();
                slice.awaitRoomFor(block.bytes().length);
                slice.countBytes(progress());
                return emit(task -> new Records(block, before, task));
            } catch (IOException e) {
                throw slice.failure(e);
            }
        }

        private @Nullable DataBlock next() throws IOException {
            slice.checkCancelled();
            if (in == null) {
                long start = boundary(slice.start());
                if (start >= slice.end()) {
                    return null;
                }
                in = slice.isWhole()
                        ? new ContainerInput(
                                slice.read(start, slice.end()),
                                start,
                                slice.options().maxRecordBytes())
                        : BlockIndex.peek(slice, start);
            }
            if (in.offset() < slice.end()) {
                return in.readBlock(header, true);
            } else if (guesses && in.offset() != boundary(slice.end())) {
                throw new IOException(
                        "its data holds a block with the file's own sync marker, so it cannot be split. Read it with a blockSize(...) of at least its length");
            }
            return null;
        }

        /** The bytes to report as read. A part of a split file is read past its end, so its stream does not count them. */
        private long progress() {
            long from = counted;
            counted =
                    slice.isWhole() ? from : Math.min(Objects.requireNonNull(in).offset(), slice.end());
            return counted - from;
        }

        private long boundary(long offset) throws IOException {
            return guesses
                    ? BlockIndex.guess(snapshot, slice, header, offset)
                    : BlockIndex.find(snapshot, slice, header, offset).offset();
        }

        /** The position of the slice's record with this number, counted from 1. */
        private Position position(long number) {
            try {
                if (recordsBeforeSlice < 0) {
                    recordsBeforeSlice = BlockIndex.find(snapshot, slice, header, slice.start())
                            .recordsBefore();
                }
                return new Position(slice.name(), recordsBeforeSlice + number, "");
            } catch (IOException e) {
                throw slice.failure(e);
            }
        }

        @Override
        public void close() {
            ended = true;
            try {
                if (in != null) {
                    in.close();
                }
            } catch (IOException e) {
                throw slice.failure(e);
            }
        }

        private final class Records extends Cursor<R> {
            private final Task task;
            private final BlockInput input;
            private final long last;
            private long number;

            Records(DataBlock block, long before, Task task) {
                this.task = task;
                this.number = before;
                try {
                    int limit = ContainerInput.limit(slice.options().maxRecordBytes());
                    this.input = new BlockInput(codec.decompress(block.bytes(), limit, task));
                    this.last = before + input.claim(block.count());
                } catch (IOException e) {
                    throw slice.failure(e);
                }
            }

            @Override
            public long remaining() {
                return last - number;
            }

            @Override
            public boolean advance() {
                try {
                    while (number < last) {
                        number++;
                        input.mark();
                        try {
                            Object record = decoder.read(input);
                            if (record == null) {
                                throw new IllegalArgumentException("the record is null");
                            }
                            return emit(type.cast(record));
                        } catch (HoldallException | CancellationException e) {
                            throw e;
                        } catch (RuntimeException e) {
                            reject(e);
                        }
                    }
                    if (!input.isAtEnd()) {
                        throw damaged("a block has bytes left over after its last record");
                    }
                    return false;
                } catch (IOException e) {
                    throw new HoldallException(position(number), String.valueOf(e.getMessage()), e);
                } catch (StackOverflowError e) {
                    throw new HoldallException(position(number), "the record is nested too deeply", null);
                }
            }

            private void reject(RuntimeException cause) throws IOException {
                input.reset();
                input.skip(schema);
                String reason = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
                if (!slice.options().skipsBadRecords()) {
                    throw new HoldallException(position(number), reason, cause);
                }
                task.skip(new Skipped(position(number), reason));
            }

            @Override
            public Place place() {
                long current = number;
                return () -> position(current);
            }
        }
    }
}
