package dev.holdall.internal.logs;

import static dev.holdall.internal.logs.ContainerLines.MESSAGE;
import static dev.holdall.internal.logs.ContainerLines.STREAM;
import static dev.holdall.internal.logs.ContainerLines.TIME;

import dev.holdall.internal.bytes.Bytes;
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

/** The logs that a container runtime keeps of standard output and standard error. */
public final class Containers implements Format<Marks> {
    private static final List<List<String>> FIELDS =
            List.of(List.of("time", "timestamp"), List.of("stream"), List.of("message", "log"));
    private static final String[] STREAMS = {"stdout", "stderr"};

    private final FieldBinding<?> binding;
    private final int[] slots;
    private final boolean wantsMessage;
    private final Pool<Marks> spareMarks = new Pool<>();
    private final Pool<ContainerLines> spare = new Pool<>();

    public Containers(FieldBinding<?> binding) {
        this.binding = binding;
        this.slots = binding.slotsAmong(FIELDS);
        this.wantsMessage = Arrays.stream(slots).anyMatch(slot -> slot == MESSAGE);
    }

    @Override
    public List<String> details() {
        return List.of("container log, partial lines joined", binding.toString());
    }

    @Override
    public Cursor<Chunk<Marks>> frame(Slice slice) {
        return new ContainerChunks(this, slice);
    }

    @Override
    public boolean spansFiles() {
        return true;
    }

    @Override
    public Framing framing(Slice slice) {
        return ContainerChunks::beforePartialLines;
    }

    ContainerLines spareLines() {
        return spare.take(ContainerLines::new);
    }

    void recycle(ContainerLines lines) {
        lines.clear();
        spare.give(lines);
    }

    /** The records of a block's lines, none of which is partial. */
    Cursor<Marks> records(Block block, ContainerLines lines, Task task) {
        return new Messages(block, lines, task);
    }

    private Marks newMarks() {
        Marks marks = new Marks(FIELDS.size());
        binding.bind(marks, slots, i -> slots[i] == TIME ? binding.timeConversion(i) : null);
        return marks;
    }

    private final class Messages extends BlockCursor<Marks> {
        private final Marks marks = spareMarks.take(Containers.this::newMarks);
        private final ContainerLines lines;
        private int next;
        private int nextOther;

        Messages(Block block, ContainerLines lines, Task task) {
            super(block, task);
            this.lines = lines;
        }

        @Override
        public boolean advance() {
            while (length() > 0) {
                ContainerLines.Other other = nextOther < lines.others.size() ? lines.others.get(nextOther) : null;
                int usualEnd = other == null ? lines.size : other.row();
                if (next < usualEnd) {
                    int end = Math.min(usualEnd, next + 256 * ContainerLines.ROW);
                    marks.in(bytes, true);
                    marks.view(lines.rows, next, end, STREAMS);
                    next = end;
                    return emit(marks);
                } else if (other == null) {
                    break;
                }
                nextOther++;
                select(other.line().start, other.line().end);
                try {
                    mark(other.line());
                    return emit(marks);
                } catch (IllegalArgumentException e) {
                    reject(e);
                }
            }
            return end();
        }

        private void mark(ContainerLine line) {
            if (line.fault != null) {
                throw line.fault;
            }
            marks.in(line.bytes, true); // other text is given as a replacement
            marks.set(TIME, line.timeFrom, line.timeTo);
            marks.replace(STREAM, STREAMS[line.stream]);
            if (line.escaped && wantsMessage) {
                byte[] message = line.message();
                marks.replace(MESSAGE, Bytes.text(message, 0, message.length));
            } else if (line.ascii) {
                marks.set(MESSAGE, line.messageFrom, line.messageTo);
            } else {
                marks.replace(MESSAGE, Bytes.text(line.bytes, line.messageFrom, line.messageTo));
            }
        }

        @Override
        protected void recycle() {
            spareMarks.give(marks);
            Containers.this.recycle(lines);
        }
    }
}
