package dev.holdall.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Does something with one value. */
@FunctionalInterface
public interface Action<T extends @Nullable Object> extends Serializable {
    void accept(T value) throws Exception;
}
