package dev.holdall.local;

import dev.holdall.engine.Bundle;
import dev.holdall.engine.Cursor;
import dev.holdall.engine.StepCursor;
import java.lang.reflect.ParameterizedType;
import org.jspecify.annotations.Nullable;

/** {@link LocalTask#watch} for a job with listeners: it also counts the records inside {@link Bundle}s. */
final class RecordCounter<T extends @Nullable Object> extends StepCursor<T> {
    private static final ClassValue<Boolean> GIVES_BUNDLES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.getGenericSuperclass() instanceof ParameterizedType cursor
                    && cursor.getActualTypeArguments()[0] instanceof Class<?> element
                    && Bundle.class.isAssignableFrom(element);
        }
    };

    private final Cursor<T> input;
    private final Scope scope;
    private long beyondCount;

    RecordCounter(Cursor<T> input, Scope scope) {
        super(input);
        this.input = input;
        this.scope = scope;
    }

    /** Goes by the declared type, so that steps on single records are never wrapped. */
    static boolean isNeededFor(Cursor<?> cursor) {
        return GIVES_BUNDLES.get(cursor.getClass());
    }

    static long recordsOf(Cursor<?> cursor) {
        return cursor.count() + (cursor instanceof RecordCounter<?> counter ? counter.beyondCount : 0);
    }

    @Override
    public boolean advance() {
        scope.check();
        if (!input.advance()) {
            return false;
        }
        T element = input.current();
        if (element instanceof Bundle bundle) {
            beyondCount += bundle.size() - 1;
        }
        return emit(element);
    }
}
