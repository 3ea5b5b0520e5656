package dev.holdall.internal.logs;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.Holes;
import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.Marks;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.BlockCursor;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.Slice;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The logs that a container runtime keeps of standard output and standard error. */
public final class Containers<R> implements Format<R> {
    private static final List<List<String>> FIELDS =
            List.of(List.of("time", "timestamp"), List.of("stream"), List.of("message", "log"));
    private static final int TIME = 0;
    private static final int STREAM = 1;
    private static final int MESSAGE = 2;

    private final FieldBinding<R> binding;
    private final int[] slots;
    private final Pool<LineBinder> binders = new Pool<>();
    private final Pool<ContainerLines> spare = new Pool<>();

    public Containers(FieldBinding<R> binding) {
        this.binding = binding;
        this.slots = binding.slotsAmong(FIELDS);
    }

    @Override
    public List<String> details() {
        return List.of("container log, partial lines joined", binding.toString());
    }

    @Override
    public Cursor<Chunk<R>> frame(Slice slice) {
        return new ContainerChunks<>(this, slice);
    }

    @Override
    public Framing framing(Slice slice) {
        return ContainerChunks::beforePartialLines;
    }

    ContainerLines spareLines() {
        return spare.take(ContainerLines::new);
    }

    /** The records of a block's lines, none of which is partial. */
    Cursor<R> records(Block block, ContainerLines lines, Task task) {
        return new Messages(block, lines, task);
    }

    private final class Messages extends BlockCursor<R> {
        private final LineBinder binder = binders.take(LineBinder::new);
        private final ContainerLines lines;
        private final int[] rows;
        private final int size;
        private int next;
        private int nextOther;

        Messages(Block block, ContainerLines lines, Task task) {
            super(block, task);
            this.lines = lines;
            this.rows = lines.rows;
            this.size = lines.size;
        }

        @Override
        public boolean advance() {
            while (next < size && startAt(rows[next + ContainerLines.START])) {
                int row = next;
                next += ContainerLines.ROW;
                ContainerLine other = rows[row + ContainerLines.STREAM] == ContainerLines.OTHER
                        ? lines.others.get(nextOther++)
                        : null;
                try {
                    return emit(other == null ? binder.build(bytes, rows, row) : binder.build(other));
                } catch (Exception e) {
                    reject(other == null ? Holes.lineEnd(bytes, start()) : other.end, e);
                }
            }
            return end();
        }

        @Override
        protected void recycle() {
            binders.give(binder);
            lines.clear();
            spare.give(lines);
        }
    }

    private final class LineBinder {
        private final Marks marks = new Marks(FIELDS.size());
        private final Supplier<R> constructor =
                binding.bind(marks, slots, i -> slots[i] == TIME ? binding.timeConversion(i) : null);
        private final boolean wantsMessage = Arrays.stream(slots).anyMatch(slot -> slot == MESSAGE);

        R build(byte[] bytes, int[] rows, int row) {
            marks.in(bytes, true);
            marks.set(MESSAGE, rows[row + ContainerLines.MESSAGE_FROM], rows[row + ContainerLines.MESSAGE_TO]);
            marks.set(TIME, rows[row + ContainerLines.TIME_FROM], rows[row + ContainerLines.TIME_TO]);
            return build(rows[row + ContainerLines.STREAM]);
        }

        R build(ContainerLine line) {
            if (line.fault != null) {
                throw line.fault;
            }
            marks.in(line.bytes, true); // other text is given as a replacement
            marks.set(TIME, line.timeFrom, line.timeTo);
            if (line.escaped && wantsMessage) {
                byte[] message = line.message();
                marks.replace(MESSAGE, Bytes.text(message, 0, message.length));
            } else if (line.ascii) {
                marks.set(MESSAGE, line.messageFrom, line.messageTo);
            } else {
                marks.replace(MESSAGE, Bytes.text(line.bytes, line.messageFrom, line.messageTo));
            }
            return build(line.stream);
        }

        private R build(int stream) {
            marks.replace(STREAM, stream == ContainerLine.STDOUT ? "stdout" : "stderr");
            return constructor.get();
        }
    }
}
