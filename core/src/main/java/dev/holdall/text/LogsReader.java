package dev.holdall.text;

import static java.util.Objects.requireNonNull;

import dev.holdall.Bag;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.logs.Containers;
import dev.holdall.internal.logs.Logfmt;
import dev.holdall.internal.logs.PatternLayout;
import dev.holdall.internal.logs.Syslog;
import dev.holdall.internal.logs.W3c;
import dev.holdall.internal.text.DecodedLines;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.Marks;
import dev.holdall.io.TextInput;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.ReadOptions;
import java.util.function.Function;

/**
 * A reader of logs, from {@link Logs#from}. Immutable.
 *
 * <p>Each format takes a record or bean whose components name the fields that are wanted, ignoring case and punctuation.
 * Only those are built. A field without a value is null, and in a primitive it makes a bad record. Each method throws
 * {@link IllegalArgumentException} if the type cannot be built from text, or has a component that its format cannot have.
 */
public final class LogsReader extends TextInput<LogsReader> {
    LogsReader(ReadOptions options) {
        super(options);
    }

    /**
     * Reads what Logback, Log4j or WildFly has written with this pattern, such as {@code %d %-5p [%t] %c - %m%n}. The fields
     * include {@code time}, {@code level}, {@code thread}, {@code logger} and {@code message}, and <code>%X{key}</code>
     * is {@code key}. An entry extends to the start of the next one, so its message includes its stack trace, unless
     * the type has a component {@code stackTrace}.
     *
     * @throws IllegalArgumentException if the pattern has no fields, or two fields with no text between them
     * @see Logs#SPRING_BOOT
     */
    public <R> Bag<R> layout(String pattern, Class<R> type) {
        return read("Logs.layout", type, binding -> PatternLayout.format(requireNonNull(pattern, "pattern"), binding));
    }

    /**
     * Reads lines of RFC 3164 and RFC 5424, with or without a priority. The fields are {@code time}, {@code host}, {@code
     * app}, {@code pid}, {@code messageId}, {@code structuredData}, {@code message}, {@code priority}, {@code facility} and
     * {@code severity}. The last two are keywords in a string or an enum, and otherwise numbers.
     */
    public <R> Bag<R> syslog(Class<R> type) {
        return read("Logs.syslog", type, binding -> new DecodedLines<>(new Syslog(binding)));
    }

    /**
     * Reads lines of {@code key=value} pairs. Each component takes the key of its name, and is null without one. Go's
     * default {@code slog} logger writes no keys for {@code time}, {@code level} and {@code message}, which are read too.
     */
    public <R> Bag<R> logfmt(Class<R> type) {
        return read("Logs.logfmt", type, binding -> new DecodedLines<>(new Logfmt(binding)));
    }

    /**
     * Reads the logs of Kubernetes (CRI) and of Docker's json-file driver. The fields are {@code time}, {@code stream}
     * and {@code message}. A line that the runtime has split is one record, with the time of its first part and the
     * line number of its last. That holds across a rotation too, if both files are read.
     */
    public <R> Bag<R> containers(Class<R> type) {
        return read("Logs.containers", type, Containers::new);
    }

    /**
     * Reads logs that name their fields in a {@code #Fields} line, as IIS, CloudFront and Zeek do. A component is null
     * where the latest such line lacks it. Times are in UTC unless {@link #zone} says otherwise.
     */
    public <R> Bag<R> w3c(Class<R> type) {
        return read("Logs.w3c", type, W3c::new);
    }

    private <R> Bag<R> read(String name, Class<R> type, Function<FieldBinding<R>, Format<Marks>> fields) {
        FieldBinding<R> binding = new FieldBinding<>(type, Notation.of(options().times()));
        return bag(name, binding.records(fields.apply(binding)));
    }

    @Override
    protected LogsReader with(ReadOptions changed) {
        return new LogsReader(changed);
    }
}
