package dev.holdall.internal.codec;

import dev.holdall.internal.types.TypeModel;
import dev.holdall.spi.ChunkedSource;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes snapshots of values, since a user's function may change an object that it has returned, and return it again.
 * Only mutable values are copied. For one thread at a time.
 */
public final class Snapshots {
    /** A cursor that can take the snapshots of its own elements, if it is asked before the first. */
    public interface Taker {
        void takeSnapshots();
    }

    private static final Class<?> FIXED_LIST = Arrays.asList().getClass();

    private @Nullable Copier copier;

    // The last class of each kind, which saves most values a look-up or a failed attempt to copy.
    private @Nullable Class<?> immutable;
    private @Nullable Class<?> uncopyable;

    /** The last value that could change but not be copied. */
    private @Nullable Object uncopied;

    /** The value itself if it cannot change or cannot be copied, and otherwise a deep copy. */
    @SuppressWarnings("unchecked") // a copy has the type of its original
    public <T extends @Nullable Object> T of(T value) {
        return value == null || value.getClass() == immutable ? value : (T) take(value);
    }

    private Object take(Object value) {
        Class<?> type = value.getClass();
        if (Immutables.needsNoCopy(value)) {
            immutable = Immutables.neverNeedsCopy(type) ? type : immutable;
            return value;
        } else if (value instanceof Object[] array && Immutables.needNoCopy(Arrays.asList(array))) {
            return array.clone();
        } else if (type == ArrayList.class && Immutables.needNoCopy((Collection<?>) value)) {
            return new ArrayList<>((Collection<?>) value);
        } else if (type == FIXED_LIST && Immutables.needNoCopy((Collection<?>) value)) {
            return Arrays.asList(((Collection<?>) value).toArray());
        } else if (type.isArray() && type.getComponentType().isPrimitive()) {
            int length = Array.getLength(value);
            Object copy = Array.newInstance(type.getComponentType(), length);
            System.arraycopy(value, 0, copy, 0, length);
            return copy;
        }
        Object copy = type.isRecord() ? ofRecord(value) : whole(value);
        if (copy == null) {
            uncopied = value;
        }
        return copy == null ? value : copy;
    }

    /** Null if the codec refuses it. */
    private @Nullable Object whole(Object value) {
        Class<?> type = value.getClass();
        if (type == uncopyable) {
            return null;
        }
        copier = copier == null ? new Copier() : copier;
        try {
            return copier.copy(value);
        } catch (IllegalArgumentException refused) {
            // The next container may hold something else.
            boolean container = type.isArray() || value instanceof Collection || value instanceof Map;
            uncopyable = container ? uncopyable : type;
            return null;
        }
    }

    /**
     * Copies each component, so the record may hold a handle. Several mutable ones may share objects, and go together.
     */
    private @Nullable Object ofRecord(Object record) {
        try {
            TypeModel model = TypeModel.of(record.getClass());
            @Nullable Object[] parts = new Object[model.size()];
            int mutable = 0;
            for (int i = 0; i < parts.length; i++) {
                parts[i] = model.property(i).get(record);
                mutable += Immutables.needsNoCopy(parts[i]) ? 0 : 1;
            }
            Object copy = mutable > 1 ? whole(record) : null;
            if (copy != null) {
                return copy;
            }
            for (int i = 0; i < parts.length; i++) {
                parts[i] = this.<@Nullable Object>of(parts[i]);
            }
            copy = model.create(parts);
            for (int i = 0; i < parts.length; i++) {
                if (!Objects.deepEquals(model.property(i).get(copy), parts[i])) {
                    return whole(record);
                }
            }
            return copy;
        } catch (RuntimeException closedOrRejectedByItsConstructor) {
            return whole(record);
        }
    }

    /** Like {@link #of}, but throws if an uncopyable object comes twice in a row, since it may have changed. */
    @SuppressWarnings("ReferenceEquality")
    public <T extends @Nullable Object> T ofNext(T value) {
        if (value != null && value == uncopied) {
            throw new IllegalArgumentException(
                    "it returned the same " + value.getClass().getTypeName()
                            + " twice, which is mutable and cannot be copied. Return the values that you need from it, for example in a record");
        }
        return of(value);
    }

    /** The plan's elements as they were when it gave them, so that they can be held. */
    public static <T extends @Nullable Object> Plan<T> step(Plan<T> plan) {
        return new Plan.Step<T, T>(
                plan.name(), plan, (input, task) -> Snapshots.<T>of(input, task), true, plan.partitions(), plan.site());
    }

    private static <T extends @Nullable Object> Cursor<T> of(Cursor<T> input, Task task) {
        if (input instanceof Taker taker) {
            taker.takeSnapshots();
            return input;
        }
        return new StepCursor<T>(input) {
            private final Snapshots snapshots = new Snapshots();

            @Override
            public boolean advance() {
                if (!input.advance()) {
                    return false;
                }
                try {
                    return emit(snapshots.ofNext(input.current()));
                } catch (RuntimeException e) {
                    throw task.failure(input, e);
                }
            }
        };
    }

    /**
     * Whether an engine may compute the plan's elements ahead and hold them, before a step that is not elementwise takes
     * them. It does so for the chunks of a file.
     */
    public static boolean areReadAhead(Plan<?> plan) {
        Plan<?> node = plan;
        while (node instanceof Plan.Step<?, ?> step && step.elementwise()) {
            node = step.input();
        }
        return node instanceof Plan.Deferred
                || (node instanceof Plan.Read<?> read && read.source() instanceof ChunkedSource);
    }
}
