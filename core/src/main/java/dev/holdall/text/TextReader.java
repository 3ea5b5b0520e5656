package dev.holdall.text;

import static java.util.Objects.requireNonNull;

import dev.holdall.Bag;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.Notation.DecimalMark;
import dev.holdall.internal.text.DecodedLines;
import dev.holdall.internal.text.Decoding;
import dev.holdall.internal.text.Delimiter;
import dev.holdall.internal.text.Entries;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.NamedGroups;
import dev.holdall.internal.text.SplitFormat;
import dev.holdall.internal.text.Splitter;
import dev.holdall.internal.text.TunedPattern;
import dev.holdall.io.TextInput;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.ReadOptions;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A reader of text, from {@link Text#from}. Its records are lines, unless it is told otherwise. Immutable. */
public final class TextReader extends TextInput<TextReader> {
    private final @Nullable Splitter splitter;
    private final Notation notation;

    TextReader(ReadOptions options) {
        this(options, null, Notation.UNKNOWN);
    }

    private TextReader(ReadOptions options, @Nullable Splitter splitter, Notation notation) {
        super(options);
        this.splitter = splitter;
        this.notation = notation;
    }

    /**
     * Makes a record of each line that begins with a match of {@code start}, together with the lines up to the next
     * such line. This keeps a log entry together with its stack trace. The lines are joined by LF. Text before a file's
     * first entry is one bad record, unless it is blank. The pattern sees a line without its colour codes.
     *
     * @throws IllegalStateException if a delimiter has been set
     */
    public TextReader recordsStartingWith(Pattern start) {
        return splitBy(new Entries(new TunedPattern(requireNonNull(start, "start"), false)), options());
    }

    /**
     * Ends each record at {@code delimiter}, which is plain text of up to 1,024 bytes and is found from left to right.
     * An LF in it matches any line end, unless it holds a CR itself; but {@code "\n"} alone leaves a bare CR in the
     * record. What follows a file's last delimiter, without a final line end, is a record if it is not empty.
     *
     * @throws IllegalStateException if {@link #recordsStartingWith} has been set
     */
    public TextReader delimiter(String delimiter) {
        return splitBy(
                new Delimiter(delimiter), delimiter.contains("\0") ? options().withNuls() : options());
    }

    private TextReader splitBy(Splitter changed, ReadOptions options) {
        if (splitter != null && splitter.getClass() != changed.getClass()) {
            throw new IllegalStateException("Choose either recordsStartingWith or delimiter");
        }
        return new TextReader(options, changed, notation);
    }

    /**
     * The decimal mark of the numbers in a pattern's groups: a point or a comma. The other one may separate thousands.
     */
    public TextReader decimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new IllegalArgumentException("A decimal mark is '.' or ',', not '" + mark + "'");
        }
        return new TextReader(
                options(), splitter, notation.withDecimalMark(mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA));
    }

    /** The records, empty ones included, without the LF, CR LF, CR or delimiter that ends them. */
    public Bag<String> read() {
        return bag("Text.read", format(Decoding.Plain.TEXT));
    }

    /**
     * Makes an {@code R} of each record that is not blank. Each component takes the group of its name, ignoring case and
     * underscores, converted to its type: a string, number, boolean, enum, time or UUID.
     *
     * <p>A group that took no part in the match is null. So is one that is empty or says {@code -} or {@code NA}, unless
     * the component is a string. A record is bad if the pattern does not match all of it, if a value cannot be converted
     * without loss, or if a primitive would be null.
     *
     * @throws IllegalArgumentException if {@code type} is not a record class, or has a component without a group
     */
    public <R> Bag<R> read(Pattern namedGroups, Class<R> type) {
        FieldBinding<R> binding =
                new FieldBinding<>(type, notation.withTimes(options().times()));
        return bag("Text.read", binding.records(format(new NamedGroups(namedGroups, binding))));
    }

    private <T> Format<T> format(Decoding<T> decoding) {
        return splitter == null ? new DecodedLines<T>(decoding) : new SplitFormat<T>(splitter, decoding);
    }

    @Override
    protected TextReader with(ReadOptions changed) {
        return new TextReader(changed, splitter, notation);
    }
}
