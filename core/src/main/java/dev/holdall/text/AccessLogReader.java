package dev.holdall.text;

import dev.holdall.Bag;
import dev.holdall.internal.accesslog.AwsLayout;
import dev.holdall.internal.accesslog.AwsLog;
import dev.holdall.internal.accesslog.LogLayout;
import dev.holdall.internal.accesslog.ServerLog;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.text.DecodedLines;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.io.TextInput;
import dev.holdall.spi.format.ReadOptions;
import org.jspecify.annotations.Nullable;

/** A reader of access logs, from {@link AccessLog#from}. Immutable. */
public final class AccessLogReader extends TextInput<AccessLogReader> {
    private final LogLayout layout;

    /** Counts instead of the layout, if it is there. */
    private final @Nullable AwsLayout aws;

    AccessLogReader(ReadOptions options) {
        this(options, LogLayout.usual(), null);
    }

    private AccessLogReader(ReadOptions options, LogLayout layout, @Nullable AwsLayout aws) {
        super(options);
        this.layout = layout;
        this.aws = aws;
    }

    /**
     * The server's own layout: the string of Apache's {@code LogFormat} or of nginx's {@code log_format}. Fields beyond
     * the usual ones go by the name of their variable or header, so {@code $request_time} is {@code requestTime} and
     * <code>%{X-Request-Id}i</code> is {@code xRequestId}. Or a named format, such as {@link AccessLog#AWS_ALB}.
     *
     * @throws IllegalArgumentException if the layout has no fields, or two fields with no text between them
     */
    public AccessLogReader format(String layout) {
        AwsLayout named = AwsLayout.named(layout);
        return new AccessLogReader(options(), named == null ? LogLayout.of(layout) : this.layout, named);
    }

    /**
     * Makes an {@code R} of each line that is not blank. The whole line is checked, but only what {@code R} declares is
     * built: any of {@code host}, {@code identity}, {@code user}, {@code time}, {@code request}, {@code method}, {@code
     * path}, {@code protocol}, {@code status}, {@code bytes}, {@code referrer}, {@code userAgent}, {@code
     * forwardedFor}, {@code virtualHost} and {@code port}.
     *
     * <p>A field that is {@code -}, or that the line's format lacks, is null; in a primitive it makes a bad record.
     * Method, path and protocol are null where the client sent something other than a request.
     *
     * @throws IllegalArgumentException if {@code type} is not a record, bean or Kotlin data class, or has a component
     *     that matches no field
     */
    public <R> Bag<R> read(Class<R> type) {
        FieldBinding<R> binding = new FieldBinding<>(type, Notation.of(options().times()));
        return bag(
                "AccessLog.read",
                binding.records(
                        aws == null ? new ServerLog(layout, binding) : new DecodedLines<>(new AwsLog(aws, binding))));
    }

    @Override
    protected AccessLogReader with(ReadOptions changed) {
        return new AccessLogReader(changed, layout, aws);
    }
}
