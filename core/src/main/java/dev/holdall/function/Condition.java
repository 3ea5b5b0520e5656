package dev.holdall.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A test of one value. Several threads may call it at once. */
@FunctionalInterface
public interface Condition<T extends @Nullable Object> extends Serializable {
    boolean test(T value) throws Exception;
}
