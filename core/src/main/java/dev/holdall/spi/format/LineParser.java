package dev.holdall.spi.format;

import org.jspecify.annotations.Nullable;

/** Makes a record of a line. One thread uses it at a time, so it may keep state. */
@FunctionalInterface
public interface LineParser<T extends @Nullable Object> {
    /** An exception makes the line a bad record, as {@link Block#reject} describes. */
    T parse(Line line) throws Exception;
}
