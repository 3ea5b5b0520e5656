package dev.holdall.internal.spill;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.codec.ClassTable;
import dev.holdall.internal.codec.Codec;
import dev.holdall.internal.keys.Keys;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Spool;
import dev.holdall.spi.Task;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Task} that is the same on every engine: its name, its memory, and bytes in a spill space. */
public abstract class AbstractTask implements Task, Cloneable {
    private String step;
    private int sinkPart;
    private final int partition;
    private final long memory;
    private final SpillSpace space;
    private @Nullable Codec codec;
    private @Nullable Map<ClassTable, Codec> foreignCodecs;
    private @Nullable Output buffer;
    private @Nullable Output counter;

    protected AbstractTask(String step, int partition, long memory, SpillSpace space) {
        this.step = step;
        this.partition = partition;
        this.memory = memory;
        this.space = space;
    }

    @Override
    public final String step() {
        return step;
    }

    /** This task under another name, for a step that runs inside this one's node. */
    public final AbstractTask forStep(String name, int itsSinkPart) {
        try {
            AbstractTask named = (AbstractTask) clone();
            named.step = name;
            named.sinkPart = itsSinkPart;
            return named;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** Opens the step that this task is {@linkplain #forStep named for}. An engine may meter it. */
    public <A extends @Nullable Object, T extends @Nullable Object> Cursor<T> openInner(
            Plan.Transform<A, T> transform, Cursor<A> input) {
        return transform.apply(input, this);
    }

    /** Which {@linkplain dev.holdall.spi.BadRecordSink#part part} of its node's sink gets what it skips. */
    protected final int sinkPart() {
        return sinkPart;
    }

    @Override
    public final int partition() {
        return partition;
    }

    @Override
    public final long memory() {
        return memory;
    }

    @Override
    public final long sizeOf(@Nullable Object value) {
        // Callers weigh only now and then, and the JIT would compile the whole codec into each.
        return OutOfLine.get(() -> count(value));
    }

    private long count(@Nullable Object value) {
        if (counter == null) {
            counter = new Output(OutputStream.nullOutputStream(), 1024);
        }
        counter.reset();
        return write(counter, value).total();
    }

    @Override
    public final <T extends @Nullable Object> Spool<T> spool() {
        return new BufferedSpool<>(this);
    }

    public final SpillSpace space() {
        return space;
    }

    public final Codec codec() {
        if (codec == null) {
            codec = space.codec();
        }
        return codec;
    }

    /** A codec for values that were written with {@code classes}, perhaps in another JVM. */
    public final Codec codec(ClassTable classes) {
        if (classes.equals(space.classes())) {
            return codec();
        }
        if (foreignCodecs == null) {
            foreignCodecs = new HashMap<>();
        }
        return foreignCodecs.computeIfAbsent(classes, Codec::new);
    }

    /** Whether other tasks of this job may run in other JVMs. */
    public boolean spansJvms() {
        return false;
    }

    /** The hash of each key in the JVM that started the job. */
    public long[] hashAtDriver(List<@Nullable Object> keys) {
        return keys.stream().mapToLong(Keys::hash).toArray();
    }

    /** A step's transform that takes messages from its tasks, on any thread. */
    public interface Recipient {
        void receive(Serializable message);
    }

    /** Hands a message to this step's transform in the JVM that started the job. What that throws, this throws. */
    public void tellDriver(Recipient transform, Serializable message) {
        transform.receive(message);
    }

    /** The value's bytes, in a buffer that the next call reuses. */
    public final Output serialize(@Nullable Object value) {
        if (buffer == null) {
            buffer = new Output(256, -1);
        }
        buffer.reset();
        return write(buffer, value);
    }

    private Output write(Output out, @Nullable Object value) {
        try {
            codec().write(out, value);
        } catch (RuntimeException e) {
            throw failure(null, e);
        }
        return out;
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    public final <T extends @Nullable Object> T deserialize(Input in) {
        return this.<T>deserialize(codec(), in);
    }

    // Callers read back what they wrote, so they know the type, and whether it may be null.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public final <T extends @Nullable Object> T deserialize(Codec reader, Input in) {
        try {
            return (T) reader.read(in);
        } catch (HoldallException e) {
            throw e;
        } catch (RuntimeException e) {
            throw failure(null, e);
        }
    }
}
