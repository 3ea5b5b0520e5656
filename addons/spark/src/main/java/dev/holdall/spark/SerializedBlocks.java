package dev.holdall.spark;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.codec.ClassTable;
import dev.holdall.internal.codec.Codec;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Elements as byte arrays, for Spark's cache and for results. A block holds values, then their class table, and last
 * the length of the values.
 */
final class SerializedBlocks {
    /** Blocks start small, so that a stream's first elements come soon, and double. */
    private static final int FIRST_BYTES = 16 << 10;

    private static final int MAX_DOUBLINGS = 5;

    private SerializedBlocks() {}

    static <T extends @Nullable Object> Plan<byte[]> pack(String name, Plan<T> plan) {
        return new Plan.Step<T, byte[]>(name, plan, (input, task) -> new Packer<T>(input, (SparkTask) task), false);
    }

    static <T extends @Nullable Object> Plan<T> unpack(Plan<byte[]> blocks) {
        return new Plan.Step<byte[], T>(
                blocks.name(),
                blocks,
                (input, task) -> Cursor.<byte[], T>flatten(input, SerializedBlocks::<T>read),
                false);
    }

    /** @throws IllegalArgumentException if an element cannot be serialized */
    static byte[] of(Iterable<?> elements) {
        Writer writer = new Writer();
        elements.forEach(writer::add);
        return writer.take();
    }

    static <T extends @Nullable Object> Cursor<T> read(byte[] block) {
        int length = length(block);
        Codec codec = new Codec(ClassTable.fromBytes(Arrays.copyOfRange(block, length, block.length - Integer.BYTES)));
        Input in = new Input(block, 0, length);
        return new Cursor<T>() {
            @Override
            @SuppressWarnings({"unchecked", "NullAway"}) // it reads what was packed
            public boolean advance() {
                try {
                    return in.position() < length && emit((T) codec.read(in));
                } catch (RuntimeException e) {
                    throw new HoldallException("Cannot read back a serialized element: " + e, e);
                }
            }
        };
    }

    /** Covers the values alone, as class tables differ between JVMs. */
    static long checksum(byte[] block) {
        CRC32C crc = new CRC32C();
        crc.update(block, 0, length(block));
        return crc.getValue();
    }

    private static int length(byte[] block) {
        return ByteBuffer.wrap(block).getInt(block.length - Integer.BYTES);
    }

    private static final class Writer {
        private final ClassTable classes = ClassTable.forOtherJvms();
        private final Codec codec = new Codec(classes);
        private final Output out = new Output(1024, -1);

        /** Where the last complete value ends. A value that cannot be serialized leaves partial bytes after that. */
        private int length;

        void add(@Nullable Object element) {
            codec.write(out, element);
            length = out.position();
        }

        byte[] take() {
            byte[] table = classes.toBytes();
            ByteBuffer block = ByteBuffer.allocate(length + table.length + Integer.BYTES)
                    .put(out.getBuffer(), 0, length)
                    .put(table)
                    .putInt(length);
            out.reset();
            length = 0;
            return block.array();
        }
    }

    /** The elements before a failure come out before it does, since the reader may want no more than those. */
    private static final class Packer<T extends @Nullable Object> extends Cursor<byte[]> {
        private final Cursor<T> input;
        private final SparkTask task;
        private final Writer writer = new Writer();
        private @Nullable RuntimeException failure;

        Packer(Cursor<T> input, SparkTask task) {
            this.input = input;
            this.task = task;
        }

        @Override
        public boolean advance() {
            if (failure == null) {
                try {
                    fill(FIRST_BYTES << Math.min(count(), MAX_DOUBLINGS));
                } catch (HoldallException e) {
                    failure = e;
                }
            }
            if (writer.length > 0) {
                task.chain().outbox().flush();
                return emit(writer.take());
            }
            if (failure != null) {
                throw failure;
            }
            return false;
        }

        private void fill(int bytes) {
            while (writer.length < bytes && input.advance()) {
                try {
                    writer.add(input.current());
                } catch (RuntimeException e) {
                    throw task.failure(input, e);
                }
            }
        }
    }
}
