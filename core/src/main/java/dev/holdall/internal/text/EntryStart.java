package dev.holdall.internal.text;

import java.io.Serializable;
import java.util.List;

/** Recognizes the lines that begin an entry. {@code toString} ends the phrase "entries that start with". */
public interface EntryStart extends Serializable {
    /** For one thread. */
    @FunctionalInterface
    interface LineTest {
        /** The line may not be UTF-8. A line end or a NUL follows it, and then at least 64 more bytes. */
        boolean test(byte[] bytes, int from, int to);
    }

    LineTest newTest();

    /** More lines for {@code explain()}. */
    default List<String> details() {
        return List.of();
    }
}
