package dev.holdall.json.internal.bind;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.holdall.internal.types.Handles;
import dev.holdall.json.internal.scan.Declined;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decoders of a user's classes, given one for each of their inputs. */
final class Instances {
    private static final MethodHandle DECODE =
            Handles.method(MethodHandles.lookup(), Decoder.class, "decode", Object.class, ScannedValues.class);

    private Instances() {}

    /**
     * Takes the {@link ScannedValues} of an object, and a row that it ignores. The JIT inlines a handle whatever its size,
     * but not a decoder, so this leaves out those around the creator.
     */
    static MethodHandle constructor(Decoder decoder) {
        Decoder present = decoder instanceof Decoder.OrNull orNull ? orNull.present() : decoder;
        MethodHandle build = present instanceof Create create ? create.creator : DECODE.bindTo(present);
        // A factory method or a deserializer may give null, which is no record.
        MethodHandle requireValue =
                Handles.function(MethodHandles.lookup(), "requireValue", Object.class, Object.class);
        return MethodHandles.dropArguments(MethodHandles.filterReturnValue(build, requireValue), 1, int.class);
    }

    @SuppressWarnings("UnusedMethod") // called through a method handle
    private static Object requireValue(@Nullable Object value) {
        return requireNonNull(value);
    }

    static Decoder create(int slot, MethodHandle creator, List<Decoder> arguments) {
        List<MethodHandle> handles = new ArrayList<>();
        for (Decoder argument : arguments) {
            handles.add(DECODE.bindTo(argument));
        }
        return new Create(slot, Handles.withArguments(creator, methodType(Object.class, ScannedValues.class), handles));
    }

    private record Create(int slot, MethodHandle creator) implements Decoder {
        @Override
        public Object decode(ScannedValues values) throws Throwable {
            values.start(slot, '{');
            return requireNonNull((Object) creator.invokeExact(values));
        }
    }

    static Assignment assignment(Shape.Setter setter, int slot, Decoder value) {
        MethodHandle write = Handles.writer(setter.target()).asType(methodType(void.class, Object.class, Object.class));
        Class<?> type = setter.input().type().raw();
        Member initial = type.isPrimitive() ? setter.initial() : null;
        return new Assignment(
                slot,
                MethodHandles.filterArguments(write, 1, DECODE.bindTo(value)),
                type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null,
                initial == null ? null : Handles.reader(initial).asType(methodType(Object.class, Object.class)));
    }

    /**
     * @param write takes the instance and the {@link ScannedValues}
     * @param zero for a primitive, what it is without a default
     */
    record Assignment(
            int slot,
            MethodHandle write,
            @Nullable Object zero,
            @Nullable MethodHandle initial) {
        boolean mayBeAbsent(Object instance) throws Throwable {
            return zero == null || (initial != null && !zero.equals((Object) initial.invokeExact(instance)));
        }
    }

    /**
     * Calls the setters in Jackson's order, as one may undo another: that of the keys, or its reverse after a creator
     * that takes arguments.
     */
    static Decoder fill(Decoder created, List<Assignment> assignments, boolean reversed) {
        Assignment[] all = assignments.toArray(new Assignment[0]);
        return values -> {
            Object instance = requireNonNull(created.decode(values));
            long[] order = new long[all.length];
            int present = 0;
            for (int i = 0; i < all.length; i++) {
                if (!values.isAbsent(all[i].slot())) {
                    order[present++] = (long) values.start(all[i].slot()) << Integer.SIZE | i;
                }
            }
            Arrays.sort(order, 0, present);
            for (int i = 0; i < present; i++) {
                all[(int) order[reversed ? present - 1 - i : i]].write().invokeExact(instance, values);
            }
            for (int i = 0; present < all.length && i < all.length; i++) {
                if (values.isAbsent(all[i].slot()) && !all[i].mayBeAbsent(instance)) {
                    throw Declined.LINE;
                }
            }
            return instance;
        };
    }
}
