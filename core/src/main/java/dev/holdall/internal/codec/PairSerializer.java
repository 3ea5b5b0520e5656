package dev.holdall.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.Pair;
import org.jspecify.annotations.Nullable;

/** Most groupings end in pairs. Building a {@link RecordSerializer} for them would take a short job 30 ms. */
final class PairSerializer extends TypeSerializer {
    PairSerializer() {
        super(true);
    }

    @Override
    void write(Codec codec, Output out, Object value) {
        Pair<?, ?> pair = (Pair<?, ?>) value;
        RecordSerializer.put("key", pair.key(), codec, out);
        RecordSerializer.put("value", pair.value(), codec, out);
    }

    @Override
    Object read(Codec codec, Input in) {
        return new Pair<@Nullable Object, @Nullable Object>(codec.read(in), codec.read(in));
    }
}
