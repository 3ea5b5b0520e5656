package dev.holdall.engine;

import java.io.Serializable;

/**
 * A record's place in a file. For writers of engines and formats.
 *
 * @param line the record's first line, counted from 1
 * @param text the record, or its start; {@link #excerpt} shortens it for a message
 */
public record Position(String file, long line, String text) implements Serializable {
    private static final int EXCERPT_CHARACTERS = 120;

    /** The start of the text, on one line and without the control characters that a terminal would obey. */
    public String excerpt() {
        StringBuilder excerpt = new StringBuilder();
        text.codePoints()
                .limit(EXCERPT_CHARACTERS)
                .forEach(c -> excerpt.appendCodePoint(Character.isISOControl(c) ? ' ' : c));
        return excerpt.length() < text.length() ? excerpt + "..." : excerpt.toString();
    }

    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
