package dev.holdall.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a new value on each call. Several threads may call it at once. */
@FunctionalInterface
public interface Factory<T extends @Nullable Object> extends Serializable {
    T create() throws Exception;
}
