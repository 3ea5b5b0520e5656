package dev.holdall.internal.fusion;

import static java.lang.invoke.MethodType.methodType;

import dev.holdall.internal.types.FlatModel;
import dev.holdall.internal.types.Handles;
import dev.holdall.internal.types.ValueSource;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Map;

/**
 * Builds users' types from a {@link ValueSource} for each column of their {@link FlatModel}. A reader keeps one binder in
 * a static field, so that the code which the JVM compiles for a type serves later jobs too.
 */
public final class Binder<S extends ValueSource> {
    private static final Map<Class<?>, String> GETTERS =
            Map.of(String.class, "getString", int.class, "getInt", long.class, "getLong", double.class, "getDouble");

    private final MethodHandles.Lookup lookup;
    private final Class<S> source;
    private final ClassValue<RecordCode> code = new ClassValue<>() {
        @Override
        protected RecordCode computeValue(Class<?> type) {
            return new RecordCode(compose(FlatModel.of(type)));
        }
    };

    /** @param source a final class that {@code lookup} can see, so that the calls of its getters are direct */
    public Binder(MethodHandles.Lookup lookup, Class<S> source) {
        this.lookup = lookup;
        this.source = source;
    }

    /**
     * What builds a type from an array of sources. Throws {@link IllegalArgumentException} if the type, or one that is
     * nested in it, has no usable constructor.
     */
    public RecordCode codeFor(Class<?> type) {
        return code.get(type);
    }

    private MethodHandle compose(FlatModel model) {
        MethodHandle allNull = Handles.function(
                MethodHandles.lookup(), "allNull", boolean.class, ValueSource[].class, int.class, int.class);
        MethodHandle constructor = model.constructor(
                methodType(Object.class, ValueSource[].class),
                i -> getter(model.type(i).raw(), i),
                MethodHandles.dropArguments(allNull, 3, int.class));
        return MethodHandles.dropArguments(constructor, 1, int.class);
    }

    private MethodHandle getter(Class<?> type, int column) {
        String name = GETTERS.get(type);
        MethodHandle getter =
                Handles.method(lookup, source, name == null ? "get" : name, name == null ? Object.class : type);
        return MethodHandles.filterReturnValue(
                Handles.element(ValueSource[].class, column).asType(methodType(source, ValueSource[].class)), getter);
    }

    @SuppressWarnings("UnusedMethod") // called through a method handle
    private static boolean allNull(ValueSource[] sources, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!sources[i].isNull()) {
                return false;
            }
        }
        return true;
    }
}
