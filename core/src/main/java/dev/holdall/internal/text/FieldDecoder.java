package dev.holdall.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.LineEnds;
import dev.holdall.spi.format.Line;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A decoder that works on bytes alone, and gets them checked and without colour codes. */
public abstract class FieldDecoder implements Decoding.Decoder<Marks> {
    private static final int PADDING = 72;

    protected final Marks marks;

    private final FollowingLines following = new FollowingLines(this);

    protected FieldDecoder(Marks marks) {
        this.marks = marks;
    }

    /** Sets the marks, or throws. The text is valid UTF-8. A CR or LF follows it, and then at least 64 more bytes. */
    protected abstract void mark(byte[] bytes, int from, int to);

    /** Like {@link #mark}, with false for a line that is no record. */
    protected boolean tryMark(byte[] bytes, int from, int to) {
        try {
            mark(bytes, from, to);
            return true;
        } catch (IllegalArgumentException e) {
            return false; // it is reported when its turn comes
        }
    }

    /** The form that lines like the last are likely to have, for which it must set the same marks as {@link #mark}. */
    protected @Nullable UsualLine usualLine() {
        return null;
    }

    /** Whether a line that is no record belongs to the one before. */
    protected boolean hasContinuations() {
        return false;
    }

    @Override
    public Marks parse(Line line) {
        parseOne(line);
        // A line that is too long fails the job, and nothing would reset its row before this decoder is used again.
        if (line.isPrintable() && line.end() <= line.limit()) {
            line.endsAt(takeFollowing(line.bytes(), line.start(), line.end(), line.limit()));
        }
        return marks;
    }

    /** Leaves the lines after this one alone. */
    protected final Marks parseOne(Line line) {
        return Decoding.Decoder.super.parse(line);
    }

    @Override
    public final int takeFollowing(byte[] bytes, int start, int end, int limit) {
        marks.endRow(start, end);
        following.mark(LineEnds.past(bytes, end), limit);
        if (hasContinuations()) {
            marks.dropRow();
        }
        return marks.rewind();
    }

    @Override
    public final @Nullable Marks tryDecode(byte[] bytes, int from, int to, boolean printable) {
        if (!printable && Bytes.text(bytes, from, to).indexOf(Colors.ESCAPE) >= 0) {
            return null;
        }
        marks.in(bytes, printable);
        mark(bytes, from, to);
        return marks;
    }

    @Override
    public final Marks decode(String text) {
        byte[] bytes = Colors.strip(text).getBytes(UTF_8);
        byte[] padded = padded(bytes, bytes.length);
        marks.in(padded, false);
        mark(padded, 0, bytes.length);
        return marks;
    }

    /** The first bytes, followed by what follows a block's. */
    public static byte[] padded(byte[] bytes, int length) {
        byte[] padded = Arrays.copyOf(bytes, length + PADDING);
        padded[length] = '\n';
        return padded;
    }
}
