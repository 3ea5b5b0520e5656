package dev.holdall.internal.accesslog;

import static dev.holdall.internal.bytes.Bytes.ONES;
import static dev.holdall.internal.bytes.Bytes.word;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.accesslog.LogField.Kind;
import java.util.Arrays;

/** A field and the text after it, prepared for comparing by words. */
final class LogStep {
    final int index;
    final LogField field;
    final Kind kind;
    final byte[] after;
    final int length;
    final byte stop;
    final long stops;
    final int mayEndAfter;

    /** How many stops a time holds itself. */
    final int innerStops;

    /** For an address that a colon ends: that colon, and those between the numbers after it. Otherwise 0. */
    final int colonsAfter;

    final boolean mayHavePort;

    /** Whether a path follows with nothing between. */
    final boolean touchesPath;

    /** Whether the first stop ends the text, as it mostly does. */
    final boolean simple;

    /** The text after the field where it fits a word and the line goes on, and otherwise what nothing matches. */
    final long word;

    final long mask;

    /** Likewise for the text that a line may end with here, and an LF. */
    final long endWord;

    final long endMask;

    LogStep(LogLayout layout, int index) {
        String text = layout.literals().get(index + 1);
        this.index = index;
        this.field = layout.fields().get(index);
        this.kind = field.kind();
        this.after = text.getBytes(UTF_8);
        this.length = after.length;
        this.stop = length == 0 ? (byte) '\n' : after[0];
        this.stops = (stop < 0 ? '\n' : stop) * ONES;
        this.innerStops = field.countInTime(stop);
        this.colonsAfter = stop == ':' && field.isAddress() ? colonsAfter(layout, index) : 0;
        this.mayHavePort = field.names().contains("http_host") || field.name().equals("upstream_addr");
        this.touchesPath = length == 0 && index < layout.fields().size() - 1;
        boolean spaced = stop == ' ' && (kind == Kind.USER || kind == Kind.LIST || kind == Kind.REQUEST);
        this.simple = !spaced && innerStops == 0 && colonsAfter == 0 && !touchesPath;
        int end = layout.endAfter(index);
        this.mayEndAfter = end < 0 ? end : text.substring(0, end).getBytes(UTF_8).length;
        boolean quick = length < Long.BYTES && index < layout.fields().size() - 1;
        this.mask = quick ? (1L << (8 * length)) - 1 : 0;
        this.word = quick ? word(Arrays.copyOf(after, Long.BYTES), 0) : 1;
        boolean ends = mayEndAfter >= 0 && mayEndAfter < Long.BYTES - 1;
        this.endMask = ends ? (1L << (8 * mayEndAfter + 8)) - 1 : 0;
        this.endWord = ends ? word(Arrays.copyOf((text.substring(0, end) + '\n').getBytes(UTF_8), Long.BYTES), 0) : 1;
    }

    private static int colonsAfter(LogLayout layout, int index) {
        int next = index + 1;
        while (next < layout.fields().size()
                && layout.literals().get(next).equals(":")
                && layout.fields().get(next).isNumber()
                && layout.literals().get(next + 1).startsWith(":")) {
            next++;
        }
        return next - index;
    }

    boolean mayBeEmpty() {
        return switch (kind) {
            case QUERY -> true;
            case TEXT, DECODED_PATH, USER, LIST, REQUEST -> stop != ' ' && length > 0;
            case TIME, STATUS, WHOLE, DECIMAL -> false;
        };
    }
}
