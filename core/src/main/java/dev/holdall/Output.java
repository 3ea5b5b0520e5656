package dev.holdall;

import dev.holdall.function.Fn;
import org.jspecify.annotations.Nullable;

/** Where and how a bag is written, such as {@code Json.to("out/*.json")}. Immutable. Pass it to {@link Bag#write}. */
public interface Output<T extends @Nullable Object> {
    /**
     * Runs the bag and writes it, whole or not at all. For writers of formats.
     *
     * @param folder each element's name for the {@code {}} in the path, or null to write without keys
     */
    <E extends T> WriteResult write(Bag<E> bag, @Nullable Fn<? super E, ? extends @Nullable String> folder);
}
