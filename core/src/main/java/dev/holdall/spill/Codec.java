package dev.holdall.spill;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import com.esotericsoftware.kryo.kryo5.objenesis.strategy.StdInstantiatorStrategy;
import com.esotericsoftware.kryo.kryo5.util.DefaultInstantiatorStrategy;
import org.jspecify.annotations.Nullable;

/** Writes values as bytes and reads them back. For one thread at a time. */
public final class Codec {
    private final ClassTable classes;
    private final Kryo kryo = new Kryo();

    public Codec(ClassTable classes) {
        this.classes = classes;
        kryo.setRegistrationRequired(false);
        kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    }

    public void write(Output out, @Nullable Object value) {
        out.writeVarInt(value == null ? 0 : classes.id(value.getClass()) + 1, true);
        if (value != null) {
            kryo.writeObject(out, value);
        }
    }

    public @Nullable Object read(Input in) {
        int tag = in.readVarInt(true);
        return tag == 0 ? null : kryo.readObject(in, classes.type(tag - 1));
    }
}
