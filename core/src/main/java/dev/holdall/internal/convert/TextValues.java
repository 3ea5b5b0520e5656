package dev.holdall.internal.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.Notation.DateOrder;
import dev.holdall.internal.convert.Notation.DecimalMark;
import dev.holdall.internal.messages.Excerpt;
import java.time.DateTimeException;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns the text of one field, as UTF-8 without padding, into values. {@link #numbers} and {@link #times} do so for their
 * types, and remember what the field has shown of its notation.
 *
 * <p>Nothing is lost or guessed: 3.7 is no int, and 01/02/2024 is no date until its order is known. Only a float or a
 * double is rounded. What cannot be converted throws an {@link IllegalArgumentException}, worded as a bad record's
 * reason. An instance is for one thread.
 */
public final class TextValues {
    /** What the field's other values prove. It is asked only when the answer matters, and once. */
    public interface Evidence {
        /** Whether 1.234 is a fraction without further proof. */
        boolean presumesPoint();

        @Nullable
        DecimalMark decimalMark();

        @Nullable
        DateOrder dateOrder();

        /** The first currency sign that any reader of the field has met, which may be this one. */
        String currency(String own);
    }

    /** Text that can be read in two ways. The message names the option that settles it. */
    public static class Ambiguous extends IllegalArgumentException {
        Ambiguous(String message) {
            super(message);
        }
    }

    /** A value that contradicts another record's. Either may be met first, so neither can be skipped as the bad one. */
    public static final class Conflict extends Ambiguous {
        Conflict(String message) {
            super(message);
        }

        public static boolean caused(@Nullable Throwable failure) {
            Throwable cause = failure;
            for (int i = 0; i < MAX_CAUSES && cause != null && !(cause instanceof Conflict); i++) {
                cause = cause.getCause();
            }
            return cause instanceof Conflict;
        }
    }

    private static final Set<String> MISSING = Set.of(
            "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "null", "(null)", "none", "nil", "?", "\u2013", "\u2014");
    private static final int MAX_MISSING_LENGTH = 8;
    private static final int MAX_CAUSES = 16;

    /** More than a message shows. */
    private static final int MAX_QUOTED_BYTES = 400;

    public final NumberValues numbers;

    private final Notation given;
    private final @Nullable Evidence evidence;
    private @Nullable TimeValues times;

    /** For text that is judged value by value. Unless the notation says otherwise, 1.234 is a fraction. */
    public TextValues(Notation notation) {
        this(notation, null);
    }

    /** For text whose other values can settle what the notation leaves open. */
    public TextValues(Notation notation, @Nullable Evidence evidence) {
        this.given = notation;
        this.evidence = evidence;
        this.numbers = new NumberValues(notation, evidence);
    }

    /** Made on demand, since most fields hold no times. */
    public TimeValues times() {
        if (times == null) {
            times = new TimeValues(given, evidence, numbers);
        }
        return times;
    }

    /** Whether the text is empty or says that there is no value, as NA, null, a dash and a row of stars do. */
    public static boolean isMissing(byte[] bytes, int from, int to) {
        if (from == to) {
            return true;
        }
        if ((bytes[to - 1] >= '0' && bytes[to - 1] <= '9') || to - from > MAX_MISSING_LENGTH) {
            return false;
        }
        int at = from;
        while (at < to && bytes[at] == bytes[from] && (bytes[at] == '-' || bytes[at] == '*' || bytes[at] == '.')) {
            at++;
        }
        return at == to || MISSING.contains(new String(bytes, from, to - from, UTF_8).toLowerCase(Locale.ROOT));
    }

    /** Whether the text is NaN, which says that there is no value where a float or a double is not asked for. */
    public static boolean isNaN(byte[] bytes, int from, int to) {
        return to - from == 3 && (bytes[from] | 0x20) == 'n' && Double.isNaN(NumberText.special(bytes, from, to));
    }

    /** True, yes, t, y, on or 1, or their opposites, in any case. */
    public boolean toBoolean(byte[] bytes, int from, int to) {
        return switch (new String(bytes, from, Math.min(to - from, 6), ISO_8859_1).toLowerCase(Locale.ROOT)) {
            case "true", "yes", "t", "y", "on", "1", "1.0", "1.00" -> true;
            case "false", "no", "f", "n", "off", "0", "0.0", "0.00" -> false;
            default -> throw not("true or false", bytes, from, to);
        };
    }

    public char toChar(byte[] bytes, int from, int to) {
        String text = Bytes.text(bytes, from, to);
        if (text.length() != 1) {
            throw not("one character", bytes, from, to);
        }
        return text.charAt(0);
    }

    static <T> T parsed(String kind, byte[] bytes, int from, int to, Function<String, T> parser) {
        String text = Bytes.text(bytes, from, to);
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw not(kind, bytes, from, to);
        }
    }

    static IllegalArgumentException not(String kind, byte[] bytes, int from, int to) {
        return new IllegalArgumentException(quoted(bytes, from, to) + " is not " + kind);
    }

    static IllegalArgumentException outOfRange(String kind, byte[] bytes, int from, int to) {
        return new IllegalArgumentException(quoted(bytes, from, to) + " is out of the range of " + kind);
    }

    static String quoted(byte[] bytes, int from, int to) {
        return Excerpt.quoted(new String(bytes, from, Math.min(to - from, MAX_QUOTED_BYTES), UTF_8));
    }
}
