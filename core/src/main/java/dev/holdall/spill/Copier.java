package dev.holdall.spill;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import org.jspecify.annotations.Nullable;

/** Makes deep copies through the {@link Codec}. For one thread at a time. */
public final class Copier {
    private final Codec codec = new Codec(new ClassTable());
    private final Output bytes = new Output(256, -1);

    @SuppressWarnings({"unchecked", "NullAway"}) // a copy has the type of its original
    public <T extends @Nullable Object> T copy(T value) {
        bytes.reset();
        codec.write(bytes, value);
        return (T) codec.read(new Input(bytes.getBuffer(), 0, bytes.position()));
    }
}
