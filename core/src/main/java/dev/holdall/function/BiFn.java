package dev.holdall.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of two arguments. Several threads may call it at once. */
@FunctionalInterface
public interface BiFn<A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
        extends Serializable {
    R apply(A first, B second) throws Exception;
}
