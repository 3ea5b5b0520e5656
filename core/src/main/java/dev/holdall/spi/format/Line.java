package dev.holdall.spi.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.LineEnds;

/**
 * The line that a {@link LineParser} is to read. It is valid only until the parser returns.
 *
 * <p>The line is UTF-8 that has not been validated. A CR or LF follows it in the array, and then at least 64 more
 * bytes.
 */
public final class Line {
    private static final int UNKNOWN = -1;

    private final byte[] bytes;
    private final LineEnds ends;
    private final int length;
    private final int maxBytes;
    private int start;
    private int end = UNKNOWN;

    /** Whether the scan for the end has met only printable ASCII. */
    private boolean printable;

    Line(byte[] bytes, int length, int maxBytes) {
        this.maxBytes = maxBytes;
        this.length = length;
        this.bytes = bytes;
        this.ends = new LineEnds(bytes, length);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    /** The index of the CR or LF that ends the line, or of the NULs that cut it off. The first call scans for it. */
    public int end() {
        if (end == UNKNOWN) {
            end = ends.find(start);
            printable = ends.isPrintable();
        }
        return end;
    }

    /** Whether the line is known to hold nothing but printable ASCII and tabs. */
    public boolean isPrintable() {
        end();
        return printable;
    }

    /** Sets the end, which saves the scan if the parser has already found the first CR or LF. */
    public void endsAt(int index) {
        end = index;
    }

    /** How far a parser may go that makes one element of this line and some after it, and then calls {@link #endsAt}. */
    public int limit() {
        return start + Math.min(maxBytes, length - start);
    }

    /** See {@link Bytes#text}. */
    public String text() {
        int to = end();
        return printable ? new String(bytes, start, to - start, ISO_8859_1) : Bytes.text(bytes, start, to);
    }

    void moveTo(int index) {
        start = index;
        printable = false;
        end = UNKNOWN;
    }

    boolean isBlank() {
        int at = start;
        while (bytes[at] == ' ' || bytes[at] == '\t') {
            at++;
        }
        return bytes[at] == '\n' || bytes[at] == '\r';
    }
}
