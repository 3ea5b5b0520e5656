package dev.holdall;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key's elements from both sides of {@link Keyed#cogroup}, each in input order. One list may be empty. */
public record CoGroup<K extends @Nullable Object, T extends @Nullable Object, U extends @Nullable Object>(
        K key, List<T> left, List<U> right) {}
