package dev.holdall.engine;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Takes the records of one class apart, and puts them together. For writers of engines and formats. */
public final class RecordClass {
    private static final ClassValue<RecordClass> CLASSES = new ClassValue<>() {
        @Override
        protected RecordClass computeValue(Class<?> type) {
            try {
                return new RecordClass(type);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException(
                        "The record " + type.getName() + " is closed to Holdall. Add \"opens " + type.getPackageName()
                                + ";\" to its module.",
                        e);
            }
        }
    };

    private final Class<?> type;
    private final RecordComponent[] components;
    private final MethodHandle[] typedGetters;
    private final MethodHandle[] getters;
    private final MethodHandle typedConstructor;
    private final MethodHandle constructor;
    private final @Nullable RecordCode code;

    private RecordClass(Class<?> type) throws ReflectiveOperationException {
        this.type = type;
        this.components = type.getRecordComponents();
        this.typedGetters = new MethodHandle[components.length];
        this.getters = new MethodHandle[components.length];
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?>[] parameters = new Class<?>[components.length];
        for (int i = 0; i < components.length; i++) {
            parameters[i] = components[i].getType();
            // The field where possible, since an accessor may return something else.
            Field field = type.getDeclaredField(components[i].getName());
            typedGetters[i] = field.trySetAccessible()
                    ? lookup.unreflectGetter(field)
                    : lookup.unreflect(components[i].getAccessor());
            getters[i] = typedGetters[i].asType(MethodType.genericMethodType(1));
        }
        Constructor<?> canonical = type.getDeclaredConstructor(parameters);
        canonical.trySetAccessible();
        this.typedConstructor = lookup.unreflectConstructor(canonical).asFixedArity();
        this.constructor = typedConstructor
                .asType(MethodType.genericMethodType(parameters.length))
                .asSpreader(Object[].class, parameters.length);
        this.code = RecordCode.read(type);
    }

    /**
     * The one instance for a record class.
     *
     * @throws IllegalArgumentException if the record's module hides it
     */
    public static RecordClass of(Class<?> type) {
        return CLASSES.get(type);
    }

    public Class<?> type() {
        return type;
    }

    /** The number of components. */
    public int size() {
        return getters.length;
    }

    public RecordComponent component(int index) {
        return components[index];
    }

    /** What a record holds in one component. */
    public @Nullable Object get(Object record, int index) {
        try {
            return (Object) getters[index].invokeExact(record);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Calls the canonical constructor. */
    public Object create(@Nullable Object[] arguments) {
        try {
            return (Object) constructor.invokeExact(arguments);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /**
     * A handle of the given type that makes a record without boxing. It passes all its arguments to the handle for each
     * component, in order, and their results to the canonical constructor.
     */
    public MethodHandle maker(MethodType type, IntFunction<MethodHandle> component) {
        MethodHandle maker = MethodHandles.dropArguments(typedConstructor, components.length, type.parameterList());
        for (int i = components.length - 1; i >= 0; i--) {
            maker = MethodHandles.foldArguments(
                    maker, i, component.apply(i).asType(type.changeReturnType(components[i].getType())));
        }
        return maker.asType(type);
    }

    /** Whether the canonical constructor is known to store its arguments and do nothing else. */
    public boolean hasPlainConstructor() {
        return code != null && code.hasPlainConstructor();
    }

    MethodHandle getter(int index) {
        return typedGetters[index];
    }

    boolean hasGeneratedEquals() {
        return isGenerated("equals", Object.class);
    }

    boolean hasGeneratedHashCode() {
        return isGenerated("hashCode");
    }

    /** Generated methods are final. A written one can be final too, and then only its code tells them apart. */
    private boolean isGenerated(String name, Class<?>... parameters) {
        try {
            Method method = type.getMethod(name, parameters);
            return Modifier.isFinal(method.getModifiers()) && (code == null || code.isGenerated(method));
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    static RuntimeException unchecked(Throwable e) {
        if (e instanceof Error error) {
            throw error;
        }
        return e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
    }
}
