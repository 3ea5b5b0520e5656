package dev.holdall;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A key and its value. Either may be null. */
public record Pair<K extends @Nullable Object, V extends @Nullable Object>(K key, V value) implements Serializable {}
