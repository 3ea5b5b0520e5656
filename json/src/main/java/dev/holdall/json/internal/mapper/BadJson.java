package dev.holdall.json.internal.mapper;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.messages.Excerpt;
import java.time.format.DateTimeParseException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.InvalidFormatException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.util.ClassUtil;

/**
 * What is wrong with one record, in Jackson's words, with the field and what might help. Of the record it quotes only
 * the start of the value at fault, or a few characters at a syntax error.
 */
public final class BadJson extends Exception {
    /** In an exception's path, the key or the folder that filled the property which comes next. */
    static final class Origin extends JacksonException.Reference {
        private final boolean isFolder;

        Origin(String name, boolean isFolder) {
            super(null, name);
            this.isFolder = isFolder;
        }
    }

    private final String problem;

    public BadJson(String reason) {
        this(reason, "", null);
    }

    public BadJson(RuntimeException cause, String record) {
        this(describe(cause) + lineWithin(cause), advice(cause, record.strip()), safeCause(cause));
    }

    private BadJson(String problem, String advice, @Nullable Throwable cause) {
        super(problem + advice, cause, false, false);
        this.problem = problem;
    }

    /** The reason, without advice on a reader's settings. */
    public String problem() {
        return problem;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    /** What the user's own code threw, or a conflict between records. Jackson's exceptions and the JDK parsers' quote too much. */
    public static @Nullable Throwable safeCause(RuntimeException failure) {
        if (!(failure instanceof JacksonException)) {
            return failure;
        } else if (failure.getCause() instanceof TextValues.Conflict conflict) {
            return conflict;
        }
        boolean ofBadValue = failure instanceof MismatchedInputException || failure instanceof StreamReadException;
        Throwable cause = ofBadValue ? null : failure.getCause();
        return cause instanceof JacksonException inner ? safeCause(inner) : cause;
    }

    /** Jackson's message, without its notes on a source that the user has never seen. */
    public static String describe(RuntimeException cause) {
        if (!(cause instanceof JacksonException jackson)) {
            return cause.toString();
        }
        String message = String.valueOf(jackson.getOriginalMessage())
                .replaceAll("(?s) \\([^()]* at \\[Source: .*", "")
                .replaceFirst(": maybe a \\(non-standard\\) comment.*", "")
                .replaceFirst("^(Unrecognized token '[^']{8})[^']+", "$1...")
                // A string in place of an object is often a whole record that has been encoded twice.
                .replaceFirst("(?s)(to deserialize from String value) \\('.*", "$1");
        if (cause instanceof InvalidFormatException invalid
                && invalid.getValue() instanceof String value
                && !Excerpt.of(value).equals(value)) {
            // Both Jackson and the parser below it would quote all of it.
            message = Excerpt.quoted(value) + " is no " + ClassUtil.nameOf(invalid.getTargetType());
        }
        // Jackson's advice would turn null into 0.
        message = message.replaceAll(" \\(set `DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES.*", "");
        if (message.startsWith("Cannot map `null`") || message.startsWith("Missing required")) {
            message += "; a boxed type such as Integer can be null or missing";
        }
        message = message.replaceFirst(
                "^(Cannot coerce Floating-point value .* value) \\(but could if.*",
                "$1; declare a double or a BigDecimal");
        if (cause instanceof StreamConstraintsException && message.contains("nesting depth")) {
            message += "; maxDepth(...) raises the limit";
        }
        if (cause.getCause() instanceof DateTimeParseException) {
            message += "; times are read as ISO 8601 unless @JsonFormat gives their pattern";
        }
        if (message.startsWith("Invalid UTF-8")) {
            message += Bytes.ENCODING_ADVICE;
        }
        return place(jackson.getPath()) + message;
    }

    private static String place(List<JacksonException.Reference> path) {
        StringBuilder pointer = new StringBuilder();
        for (Iterator<JacksonException.Reference> steps = path.iterator(); steps.hasNext(); ) {
            JacksonException.Reference step = steps.next();
            if (step instanceof Origin origin) {
                if (origin.isFolder) {
                    return "in the folder " + Excerpt.of(step.getPropertyName()) + ": ";
                }
                steps.next();
            }
            pointer.append('/')
                    .append(step.getPropertyName() == null ? step.getIndex() : Excerpt.of(step.getPropertyName()));
        }
        return pointer.isEmpty() ? "" : "at " + pointer + ": ";
    }

    private static String lineWithin(RuntimeException cause) {
        int line = cause instanceof JacksonException jackson && jackson.getLocation() != null
                ? jackson.getLocation().getLineNr()
                : 1;
        return line > 1 ? " (in line " + line + " of the record)" : "";
    }

    private static String advice(RuntimeException cause, String record) {
        if (cause instanceof MismatchedInputException mismatch
                && mismatch.getPath().isEmpty()
                && record.startsWith("[")
                && record.endsWith("]")) {
            return ". If the elements of such arrays are the records, read them with arrayAt(\"\")";
        }
        String setting = advice(cause);
        if (!setting.isEmpty() || !record.contains("{") || !isBesideJson(cause, record)) {
            return setting;
        }
        String cut = record.startsWith("{") && describe(cause).startsWith("Unexpected character (','")
                ? "Objects with commas between them need [ before the first and ] after the last. Or, if each has a line, cut off the comma"
                : "If each line has text around its JSON, cut that off";
        return ". " + cut + " with Text.read(files).map(...).parse(Json.parser(type), handler)";
    }

    /** Whether the fault is outside any value, or in a log line's {@code [INFO]}, which Jackson takes for an array. */
    private static boolean isBesideJson(RuntimeException cause, String record) {
        return record.matches("(?s)\\[\\w.*}")
                || (cause instanceof StreamReadException syntax
                        && syntax.processor() != null
                        && syntax.processor().streamReadContext().inRoot());
    }

    /** A sentence to append that names the reader's setting for this fault, or nothing. */
    public static String advice(RuntimeException cause) {
        String message = cause instanceof JacksonException jackson ? String.valueOf(jackson.getOriginalMessage()) : "";
        if (message.startsWith("Unrecognized character escape 'x'")) {
            return ". hexEscapes() reads \\xHH as a byte, which is how nginx writes it";
        } else if (message.matches("(?s)Unexpected character \\('[/#`]'.*")) {
            return ". skipComments() skips comments and Markdown fences";
        } else if (message.matches(
                "Unexpected character \\('[}\\]]'.*: (was expecting double-quote|expected a value).*")) {
            return ". If a comma comes before it, mapper(builder -> builder.enable(JsonReadFeature.ALLOW_TRAILING_COMMA)) allows that";
        } else if (message.startsWith("Unexpected character ('''")) {
            return ". mapper(builder -> builder.enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)) allows single quotes";
        } else if (message.matches("(?s)Illegal unquoted character \\(\\(CTRL-CHAR, code (?!(0|10|13)\\)).*")) {
            // A line end or a NUL ends a record whatever the mapper allows.
            return ". mapper(builder -> builder.enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)) allows it";
        } else if (cause instanceof InvalidFormatException invalid
                && invalid.getValue() instanceof String value
                && invalid.getPath().stream().noneMatch(step -> step instanceof Origin origin && origin.isFolder)
                && value.matches("[-?./A-Za-z]{0,8}")) {
            return ". If it stands for no value, set nullValues(\"" + value + "\") and declare a type that can be null";
        }
        return "";
    }
}
