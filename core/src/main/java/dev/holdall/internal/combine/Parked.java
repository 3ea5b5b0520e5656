package dev.holdall.internal.combine;

import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.internal.spill.SpillBuffer;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/** Takes the place, in a combiner's table, of a large accumulator that has been moved to a spill buffer. */
final class Parked {
    /** A smaller accumulator is not worth parking. */
    static final int MIN_BYTES = 64 << 10;

    private final AbstractTask task;
    private final SpillBuffer buffer;

    Parked(@Nullable Object accumulator, Task task) {
        this.task = (AbstractTask) task;
        Output bytes = this.task.serialize(accumulator);
        buffer = this.task.space().newBuffer();
        buffer.append(bytes.getBuffer(), 0, bytes.position());
        buffer.finish();
    }

    /** Returns a copy of the accumulator, and frees the buffer. Call it once. */
    @Nullable
    Object restore() {
        try (buffer) {
            return task.<@Nullable Object>deserialize(buffer.read(0, buffer.size(), MIN_BYTES));
        }
    }
}
