package dev.holdall.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one argument. Several threads may call it at once. */
@FunctionalInterface
public interface Fn<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
    R apply(T value) throws Exception;
}
