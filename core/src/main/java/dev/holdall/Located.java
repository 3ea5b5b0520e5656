package dev.holdall;

import org.jspecify.annotations.Nullable;

/**
 * An element and where its record was read, from {@link Bag#located}.
 *
 * @param line the record's first line, counted from 1
 */
public record Located<T extends @Nullable Object>(T value, String file, long line) {}
