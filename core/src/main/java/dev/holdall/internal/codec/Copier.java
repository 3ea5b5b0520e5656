package dev.holdall.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import java.util.zip.CRC32C;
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

    /**
     * A checksum of the value's bytes. Two are comparable if they come from the same copier, or each from a new one.
     */
    public long fingerprint(@Nullable Object value) {
        bytes.reset();
        codec.write(bytes, value);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.getBuffer(), 0, bytes.position());
        return checksum.getValue();
    }

    /** The {@link #fingerprint}, or 0 for a value that cannot change or cannot be copied. */
    public long fingerprintOfMutable(@Nullable Object value) {
        try {
            return Immutables.needsNoCopy(value) ? 0 : fingerprint(value);
        } catch (IllegalArgumentException uncopyable) {
            return 0;
        }
    }
}
