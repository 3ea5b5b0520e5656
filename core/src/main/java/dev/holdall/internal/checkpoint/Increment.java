package dev.holdall.internal.checkpoint;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * What is new in one file. A record begins at {@code from}, and one ends at {@code to}.
 *
 * @param rest before {@code from} if the text between them continues a record that has been read, and otherwise equal to it
 * @param lines the line ends before {@code from}, or {@link Content#UNKNOWN}
 * @param seekable whether the offsets are those in the stored file, but for a byte order mark
 * @param finished whether the file is not expected to grow any more
 */
public record Increment(long rest, long from, long to, long lines, boolean seekable, boolean finished)
        implements Serializable {
    /** Of a file that is not there any more, and only stands in for an empty listing. */
    public static final Increment GONE = new Increment(0, 0, 0, Content.UNKNOWN, false, true);

    public boolean isEmpty() {
        return from == to;
    }

    /** The file's text, which stands at {@code offset}, cut off where this ends. */
    public InputStream upToEnd(InputStream text, long offset) throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(text)
                .setMaxCount(Math.max(0, to - offset))
                .get();
    }
}
