package dev.holdall.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A decoder that works on bytes alone, and gets them checked and without colour codes. */
public abstract class FieldDecoder<R> implements Decoding.Decoder<R> {
    private static final int PADDING = 72;

    protected final Marks marks;

    protected FieldDecoder(Marks marks) {
        this.marks = marks;
    }

    /** Sets the marks and builds the record. The text is valid UTF-8. A CR or LF follows it, and then at least 64 more bytes. */
    protected abstract R build(byte[] bytes, int from, int to);

    @Override
    public final @Nullable R tryDecode(byte[] bytes, int from, int to, boolean printable) {
        if (!printable && Bytes.text(bytes, from, to).indexOf(Colors.ESCAPE) >= 0) {
            return null;
        }
        marks.in(bytes, printable);
        return build(bytes, from, to);
    }

    @Override
    public final R decode(String text) {
        byte[] bytes = Colors.strip(text).getBytes(UTF_8);
        byte[] padded = padded(bytes, bytes.length);
        marks.in(padded, false);
        return build(padded, 0, bytes.length);
    }

    /** The first bytes, followed by what follows a block's. */
    public static byte[] padded(byte[] bytes, int length) {
        byte[] padded = Arrays.copyOf(bytes, length + PADDING);
        padded[length] = '\n';
        return padded;
    }
}
