package dev.holdall.internal.types;

import static dev.holdall.internal.types.Handles.sequence;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A record, a bean or a Kotlin data class as named, typed properties.
 *
 * <p>{@link #constructor} and {@link #deconstructor} each compose one method handle, which the JVM compiles as if it
 * had been written out: no array of arguments and no boxing. It compiles each handle anew, so keep it in a
 * {@link ClassValue} of the user's class. That also lets the class be unloaded.
 */
public final class TypeModel {
    private static final ClassValue<TypeModel> MODELS = new ClassValue<>() {
        @Override
        protected TypeModel computeValue(Class<?> type) {
            return type.isRecord() ? Records.describe(type) : new BeanIntrospector(type).describe();
        }
    };

    /**
     * The constructor that builds an instance.
     *
     * @param properties the index of the property for each parameter
     * @param guessed whether only their types and order say so, and each call must prove it
     */
    public record Creator(Constructor<?> constructor, List<Integer> properties, boolean guessed) {}

    private final Class<?> type;
    private final List<Property> properties;
    private final List<String> names;
    private final @Nullable Creator creator;
    private @Nullable MethodHandle fromArray;
    private @Nullable TypeModel visible;

    TypeModel(Class<?> type, List<Property> properties, @Nullable Creator creator) {
        this.type = type;
        this.properties = List.copyOf(properties);
        this.creator = creator;
        List<String> all = new ArrayList<>();
        for (Property property : properties) {
            all.add(property.name());
        }
        this.names = List.copyOf(all);
    }

    /** Throws {@link IllegalArgumentException} if {@link #find} finds none. */
    public static TypeModel of(Class<?> type) {
        TypeModel model = find(type);
        if (model == null) {
            throw new IllegalArgumentException(type.getName()
                    + " is not a record, nor a class with getters or public fields. Declare a record with a component"
                    + " for each column");
        }
        return model;
    }

    /**
     * The model of a record, or of a concrete class of the user's that has properties and is no collection; else null.
     *
     * @throws IllegalArgumentException if the class's module hides it
     */
    public static @Nullable TypeModel find(Class<?> type) {
        if (type.isRecord()) {
            return MODELS.get(type);
        } else if (type.isArray()
                || Modifier.isAbstract(type.getModifiers())
                || Iterable.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)) {
            return null;
        }
        for (Class<?> level = type; level != Object.class; level = level.getSuperclass()) {
            if (JavaType.isJdk(level)) {
                return null;
            }
        }
        TypeModel model = type == Object.class ? null : MODELS.get(type);
        return model == null || model.size() == 0 ? null : model;
    }

    public Class<?> type() {
        return type;
    }

    /** In the order of declaration, a superclass's first. */
    public List<Property> properties() {
        return properties;
    }

    public Property property(int index) {
        return properties.get(index);
    }

    public List<String> names() {
        return names;
    }

    public int size() {
        return names.size();
    }

    /**
     * This model without the properties that are marked to stay out of JSON, as by {@code @JsonIgnore}. It is for taking
     * an object apart into something that has no class, such as a row, where no later step could know of them.
     *
     * @param holder the property in which the object lies, if any
     */
    public TypeModel visibleIn(@Nullable Property holder) {
        TypeModel own = visible;
        if (own == null) {
            own = without(Ignorals.of(type));
            visible = own;
        }
        return holder != null && holder.ignorals().namesAny() ? own.without(holder.ignorals()) : own;
    }

    private TypeModel without(Ignorals ignorals) {
        List<Property> kept = new ArrayList<>(properties);
        return kept.removeIf(ignorals::hides) ? new TypeModel(type, kept, null) : this;
    }

    /** Null for a class that can only be taken apart. */
    public @Nullable Creator creator() {
        return creator;
    }

    /** For code that calls the {@link #creator} itself: throws if a guessed argument went to another property. */
    public void checkArguments(Object instance, @Nullable Object[] arguments) {
        for (int i = 0; creator != null && creator.guessed() && i < arguments.length; i++) {
            Property property = property(creator.properties().get(i));
            requireStored(property, property.get(instance), arguments[i]);
        }
    }

    /**
     * A handle of type {@code signature} that builds an instance. It passes all its arguments to the handle for each
     * property, which returns that property's value. A record's are called in order.
     *
     * @throws IllegalArgumentException if there is no {@link #creator}
     */
    public MethodHandle constructor(MethodType signature, IntFunction<MethodHandle> value) {
        MethodHandle target = creatorHandle();
        List<Class<?>> sources = signature.parameterList();
        List<MethodHandle> arguments = new ArrayList<>();
        for (int property : Objects.requireNonNull(creator).properties()) {
            arguments.add(value.apply(property));
        }
        MethodHandle built = Handles.withArguments(target, signature.changeReturnType(Object.class), arguments);
        List<MethodHandle> setters = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            Member member = property(i).target();
            if (member != null) {
                Class<?> erasure = property(i).erasure();
                MethodHandle setter = Handles.writer(member).asType(methodType(void.class, Object.class, erasure));
                setters.add(MethodHandles.collectArguments(
                        setter, 1, value.apply(i).asType(signature.changeReturnType(erasure))));
            }
        }
        if (!setters.isEmpty()) {
            MethodHandle result = dropArguments(MethodHandles.identity(Object.class), 1, sources);
            built = foldArguments(foldArguments(result, sequence(setters.get(0).type(), setters)), built);
        }
        return built.asType(signature);
    }

    /**
     * A handle of type {@code (Object, targets...)void} that takes an instance apart. For each property in order, it
     * calls that property's handle with the value and then the targets. A property whose handle is null is not read.
     */
    public MethodHandle deconstructor(List<Class<?>> targets, IntFunction<@Nullable MethodHandle> consumer) {
        List<MethodHandle> steps = new ArrayList<>();
        for (int i = 0; i < size(); i++) {
            MethodHandle step = consumer.apply(i);
            if (step != null) {
                MethodType exact = methodType(void.class, property(i).erasure()).appendParameterTypes(targets);
                steps.add(MethodHandles.filterArguments(
                        step.asType(exact), 0, property(i).getter()));
            }
        }
        return sequence(methodType(void.class, Object.class).appendParameterTypes(targets), steps);
    }

    /** Builds an instance from a value for each property, and lets through what the user's code throws. */
    public Object create(@Nullable Object[] values) {
        MethodHandle handle = fromArray;
        if (handle == null) {
            handle = constructor(methodType(Object.class, Object[].class), i -> Handles.element(Object[].class, i));
            fromArray = handle;
        }
        try {
            return (Object) handle.invokeExact(values);
        } catch (Throwable e) {
            throw Handles.unchecked(e);
        }
    }

    /**
     * The {@link #creator}, and a check that each guessed parameter has reached the property that it was meant for.
     *
     * @throws IllegalArgumentException if there is none
     */
    public MethodHandle creatorHandle() {
        if (creator == null) {
            throw new IllegalArgumentException(type.getName() + " has no constructor that Holdall can call. Give it one"
                    + " without parameters, or one that takes its fields in order"
                    + (type.getEnclosingClass() != null && !Modifier.isStatic(type.getModifiers())
                            ? ", and make it static"
                            : ""));
        }
        MethodHandle constructor = Handles.reader(creator.constructor());
        constructor = constructor.asType(constructor.type().changeReturnType(Object.class));
        if (!creator.guessed()) {
            return constructor;
        }
        MethodHandle result = dropArguments(
                MethodHandles.identity(Object.class), 1, constructor.type().parameterList());
        List<MethodHandle> checks = new ArrayList<>();
        for (int index : creator.properties()) {
            Property property = property(index);
            Class<?> erasure = property.erasure();
            Class<?> wide = Handles.widened(erasure);
            MethodHandle check = MethodHandles.explicitCastArguments(
                    Handles.function(MethodHandles.lookup(), "requireStored", void.class, Property.class, wide, wide)
                            .bindTo(property),
                    methodType(void.class, erasure, erasure));
            checks.add(MethodHandles.permuteArguments(
                    MethodHandles.filterArguments(check, 0, property.getter()),
                    result.type().changeReturnType(void.class),
                    0,
                    1 + checks.size()));
        }
        return foldArguments(
                foldArguments(result, sequence(result.type().changeReturnType(void.class), checks)), constructor);
    }

    static void requireStored(Property property, long stored, long given) {
        if (stored != given) {
            throw notStored(property);
        }
    }

    static void requireStored(Property property, double stored, double given) {
        requireStored(property, Double.doubleToLongBits(stored), Double.doubleToLongBits(given));
    }

    static void requireStored(Property property, @Nullable Object stored, @Nullable Object given) {
        if (!Objects.deepEquals(stored, given)) {
            throw notStored(property);
        }
    }

    private static IllegalStateException notStored(Property property) {
        return new IllegalStateException("Holdall cannot tell which of the constructor's parameters is " + property
                + ". Compile the class with -parameters, or make it a record");
    }
}
