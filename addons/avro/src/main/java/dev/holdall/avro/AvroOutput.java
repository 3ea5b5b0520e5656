package dev.holdall.avro;

import dev.holdall.Bag;
import dev.holdall.WriteResult;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.internal.bytes.ByteSink;
import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.types.TypeModel;
import dev.holdall.io.Encoding;
import dev.holdall.io.FileOutput;
import dev.holdall.io.WriteOptions;
import dev.holdall.spi.Cursor;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Writes Avro container files with the deflate codec, from {@link Avro#to}. If a time or a decimal does not fit its
 * logical type, the write restarts with that property as text, so the input may be read more than once.
 */
public final class AvroOutput<R> extends FileOutput<R, AvroOutput<R>> {
    private final Class<R> type;
    private final List<String> asText;

    AvroOutput(WriteOptions options, Class<R> type, List<String> asText) {
        super("Avro.to", options);
        this.type = type;
        this.asText = asText;
    }

    static void check(String path, Class<?> type) {
        TypeModel.of(type);
        if (Compression.of(path) != Compression.NONE) {
            throw new IllegalArgumentException("Avro compresses its own blocks. End the name in .avro: " + path);
        }
    }

    @Override
    protected AvroOutput<R> with(WriteOptions changed) {
        return new AvroOutput<R>(changed, type, asText);
    }

    @Override
    protected Encoding.WholeFile<R> encoding(Bag<? extends R> bag) {
        return new Container<R>(type, asText);
    }

    @Override
    public <E extends R> WriteResult write(Bag<E> bag, List<Fn<? super E, ? extends @Nullable String>> keys) {
        try {
            return super.write(bag, keys);
        } catch (HoldallException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof Encoders.Misfit misfit && !asText.contains(misfit.property)) {
                    List<String> more = Stream.concat(asText.stream(), Stream.of(misfit.property))
                            .toList();
                    return new AvroOutput<R>(options(), type, more).write(bag, keys);
                }
            }
            throw e;
        }
    }

    private record Container<R>(Class<R> type, List<String> asText) implements Encoding.WholeFile<R> {
        @Override
        public long write(Cursor<R> elements, OutputStream out) throws IOException {
            return write(elements, out, Long.MAX_VALUE);
        }

        @Override
        public long write(Cursor<R> elements, OutputStream out, long maxBytes) throws IOException {
            Encoders.Typed root = new Encoders(asText).root(type);
            ByteSink bytes = new ByteSink();
            BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(bytes, null);
            long records = 0;
            try (DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
                file.setFlushOnEveryBlock(false);
                file.setCodec(CodecFactory.deflateCodec(Deflater.BEST_SPEED)).create(root.schema(), out);
                // An upper bound, which counts the open block uncompressed. Ending that block gives the true size.
                long size = file.sync();
                for (boolean full = false; !full && elements.advance(); records++) {
                    if (elements.current() == null) {
                        throw new IllegalArgumentException("null cannot be written as a record; filter it out");
                    }
                    root.writer().write(elements.current(), encoder);
                    file.appendEncoded(ByteBuffer.wrap(bytes.reserve(0), 0, bytes.size()));
                    size += bytes.size();
                    bytes.resize(0);
                    if (size >= maxBytes / 16 * 13) {
                        size = file.sync();
                        full = size >= maxBytes / 4 * 3;
                    }
                }
            }
            return records;
        }
    }
}
