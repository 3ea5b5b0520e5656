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
    private final boolean takesRow;
    private final ClassValue<RecordCode> code = new ClassValue<>() {
        @Override
        protected RecordCode computeValue(Class<?> type) {
            return new RecordCode(compose(FlatModel.of(type)));
        }
    };

    /**
     * @param source a final class that {@code lookup} can see, so that the calls of its getters are direct
     * @param takesRow whether the getters take the row
     */
    public Binder(MethodHandles.Lookup lookup, Class<S> source, boolean takesRow) {
        this.takesRow = takesRow;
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
                MethodHandles.lookup(),
                "allNull",
                boolean.class,
                ValueSource[].class,
                int.class,
                int.class,
                int.class,
                int.class);
        return model.constructor(
                methodType(Object.class, ValueSource[].class, int.class),
                i -> getter(model.type(i).raw(), i),
                allNull);
    }

    private MethodHandle getter(Class<?> type, int column) {
        String name = GETTERS.getOrDefault(type, "get");
        Class<?> result = GETTERS.containsKey(type) ? type : Object.class;
        MethodHandle getter = takesRow
                ? Handles.method(lookup, source, name, result, int.class)
                : MethodHandles.dropArguments(Handles.method(lookup, source, name, result), 1, int.class);
        return MethodHandles.filterArguments(
                getter,
                0,
                Handles.element(ValueSource[].class, column).asType(methodType(source, ValueSource[].class)));
    }

    @SuppressWarnings({"UnusedMethod", "UnusedVariable"}) // called through a method handle
    private static boolean allNull(ValueSource[] sources, int row, int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            if (!sources[i].isNull(row)) {
                return false;
            }
        }
        return true;
    }
}
