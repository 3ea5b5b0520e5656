package dev.holdall.internal.logs;

import static dev.holdall.internal.text.Search.find;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.Converter;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.Notation.DecimalMark;
import dev.holdall.internal.convert.NumberText;
import dev.holdall.internal.text.Escapes;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.FieldConversion;
import dev.holdall.internal.text.FieldDecoder;
import dev.holdall.internal.text.Marks;
import dev.holdall.internal.text.Search;
import dev.holdall.internal.text.Separators;
import dev.holdall.internal.types.JavaType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads rows by the {@link Directives} in force. A component's slot is its own index. */
final class W3cRows extends FieldDecoder implements Marks.LineMarker {
    /** The names that the same fields have in any other access log. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("c-ip", "host"),
            Map.entry("cs-username", "user"),
            Map.entry("cs-method", "method"),
            Map.entry("cs-uri-stem", "path"),
            Map.entry("cs-uri", "path"),
            Map.entry("cs-uri-query", "query"),
            Map.entry("cs-version", "protocol"),
            Map.entry("cs-protocol-version", "protocol"),
            Map.entry("sc-status", "status"),
            Map.entry("sc-bytes", "bytes"),
            Map.entry("cs(referer)", "referrer"),
            Map.entry("cs(user-agent)", "userAgent"),
            Map.entry("x-forwarded-for", "forwardedFor"),
            Map.entry("date-time", "time"),
            Map.entry("ts", "time"));

    private static final int NONE = -1;

    private static final List<Class<?>> ZONED = List.of(Instant.class, OffsetDateTime.class, ZonedDateTime.class);

    private final FieldBinding<?> binding;
    private final boolean hasZone;
    private final Separators separators = new Separators();
    private final NumberText number = new NumberText();
    private final FieldConversion seconds =
            FieldConversion.toDuration(1_000_000_000L, Notation.UNKNOWN.withDecimalMark(DecimalMark.POINT));

    /** The field of each component, or {@link #NONE}. */
    private final int[] columns;

    /** If not, no row of the block at hand is searched for them. */
    boolean blockHasQuotes;

    private Directives directives = Directives.NONE;
    private int fieldCount;
    private SpacedRows spaced = new SpacedRows(0);

    /** Why no row can be read under these directives. */
    private @Nullable String fault;

    private byte[] unset = {};
    private byte[] empty = {};

    /** The component that takes the fields {@code date} and {@code time} together, and the first of those. */
    private int dated = NONE;

    private int date = NONE;

    /** For {@link #split}. */
    private int[] splitBounds = {};

    W3cRows(FieldBinding<?> given) {
        super(new Marks(given.model().size()));
        // The format says that its times are in UTC.
        Notation notation = given.notation();
        this.hasZone = notation.times().zone() != null;
        this.binding = new FieldBinding<>(given.type(), hasZone ? notation : notation.withZone(ZoneOffset.UTC));
        this.columns = new int[binding.model().size()];
        binding.bind(marks, IntStream.range(0, columns.length).toArray(), this::conversion);
        this.fault = fault();
    }

    private @Nullable FieldConversion conversion(int component) {
        JavaType type = binding.model().type(component);
        if (type.isSequence() && type.raw() != byte[].class) {
            boolean ofIntervals = type.element().raw() == Duration.class;
            return (bytes, from, to) -> Converter.convert(sequence(Bytes.text(bytes, from, to), ofIntervals), type);
        } else if (type.raw() == Duration.class) {
            FieldConversion usual = FieldConversion.to(type, binding.notation());
            return (bytes, from, to) -> (isInterval(bytes, from, to) ? seconds : usual).apply(bytes, from, to);
        }
        return binding.timeConversion(component);
    }

    /** Zeek counts in seconds. Other servers do not say what a number's unit is. */
    private boolean isInterval(byte[] bytes, int from, int to) {
        return directives.zeek() && from < to && number.scan(bytes, from, to);
    }

    /** The elements between the separators, or the text itself if it is a JSON array, which Zeek never writes. */
    private Object sequence(String text, boolean ofIntervals) {
        if (text.isEmpty()) {
            return List.of();
        } else if (!directives.zeek() && text.startsWith("[") && text.endsWith("]")) {
            return text;
        }
        return Arrays.stream(text.split(Pattern.quote(directives.setSeparator()), -1))
                .map(each -> element(each, ofIntervals))
                .toList();
    }

    private @Nullable Object element(String text, boolean ofIntervals) {
        byte[] bytes = text.getBytes(UTF_8);
        if (ofIntervals && isInterval(bytes, 0, bytes.length)) {
            return seconds.apply(bytes, 0, bytes.length);
        }
        return text.equals(directives.unset()) ? null : Escapes.undo(bytes, 0, bytes.length);
    }

    Directives directives() {
        return directives;
    }

    void follow(Directives changed) {
        if (changed.equals(directives)) {
            return;
        }
        directives = changed;
        unset = changed.unset().getBytes(UTF_8);
        empty = changed.empty().getBytes(UTF_8);
        List<List<String>> names = new ArrayList<>();
        for (String field : changed.fields()) {
            names.add(List.of(field, ALIASES.getOrDefault(field.toLowerCase(Locale.ROOT), field)));
        }
        Arrays.setAll(columns, i -> FieldBinding.find(binding.model().names().get(i), names));
        fieldCount = names.size();
        spaced = spaced.fields == fieldCount ? spaced : new SpacedRows(fieldCount);
        splitBounds = new int[names.size() + 2];
        date = FieldBinding.find("date", names);
        int time = FieldBinding.find("time", names);
        dated = IntStream.range(0, columns.length)
                .filter(i -> date != NONE && time != NONE && columns[i] == time)
                .filter(i -> binding.typeOf(i) != String.class && binding.typeOf(i) != LocalTime.class)
                .findFirst()
                .orElse(NONE);
        fault = fault();
    }

    private @Nullable String fault() {
        if (fieldCount == 0) {
            return "no #Fields line comes before it";
        } else if (columns.length > 0 && Arrays.stream(columns).allMatch(column -> column == NONE)) {
            return "no component of " + binding.type().getSimpleName() + " is among its fields, which are "
                    + Names.list(directives.fields());
        } else if (directives.localTime() && !hasZone && dated != NONE && ZONED.contains(binding.typeOf(dated))) {
            return "the log says that its times are local. Name their zone with zone(...)";
        }
        return null;
    }

    /** Marks the usual rows from {@code from} on, as far as {@code limit}, and gives where the last ends. -1 if there is none. */
    int markUsual(byte[] bytes, int from, int limit) {
        if (fault != null) {
            return -1;
        }
        boolean isSpaced = (dated == NONE || columns[dated] == date + 1)
                && !directives.zeek()
                && separator(bytes, from) == ' '
                && !mayQuote(' ');
        return isSpaced ? markSpaced(bytes, from, limit) : marks.markLines(bytes, from, limit, this);
    }

    private int markSpaced(byte[] bytes, int from, int limit) {
        marks.in(bytes, true);
        int rows = spaced.split(bytes, from, limit, marks.freeRows());
        int[] bounds = spaced.bounds;
        int stride = spaced.stride;
        int[] at = marks.at;
        int width = marks.width;
        for (int slot = 0; slot < columns.length; slot++) {
            int column = columns[slot];
            int before = slot == dated ? 1 : 0; // the date is the field before the time
            for (int row = 0, bound = Math.max(0, column), mark = 2 * slot;
                    row < rows;
                    row++, bound += stride, mark += width) {
                int to = bounds[bound + 1];
                boolean absent = column == NONE || is(unset, bytes, bounds[bound] + 1, to);
                at[mark + 1] = to;
                at[mark] = absent ? Marks.ABSENT : bounds[bound - before] + 1;
            }
        }
        for (int row = 0; row < rows; row++) {
            marks.endRow(bounds[row * stride] + 1, bounds[row * stride + fieldCount]);
        }
        return rows == 0 ? -1 : marks.rewind();
    }

    Marks marks() {
        return marks;
    }

    @Override
    public int markLine(byte[] bytes, int from) {
        char separator = separator(bytes, from);
        int end = bytes[from] <= '#' || separator >= 0x80 || mayQuote(separator)
                ? -1
                : separators.splitLine(bytes, from, separator);
        if (end < 0 || separators.pieces() != fieldCount || bytes[end - 1] == ' ') {
            return -1;
        }
        markFields(bytes, separators.bounds(), false);
        return end;
    }

    private char separator(byte[] bytes, int from) {
        return directives.separator() != Directives.SPACE_OR_TAB
                ? directives.separator()
                : bytes[Search.wordEnd(bytes, from)] == '\t' ? '\t' : ' ';
    }

    private boolean mayQuote(char separator) {
        return blockHasQuotes && !directives.zeek() && !directives.iis() && separator != '\t';
    }

    @Override
    protected void mark(byte[] bytes, int from, int to) {
        if (fault != null) {
            throw new IllegalArgumentException(fault);
        }
        char separator = separator(bytes, from);
        int end = to;
        while (separator == ' ' && end > from && bytes[end - 1] == ' ') {
            end--;
        }
        boolean quoted = mayQuote(separator);
        int count = split(bytes, from, end, separator, quoted);
        if (count != fieldCount) {
            throw new IllegalArgumentException("it has " + (count > fieldCount ? "more than " + fieldCount : count)
                    + " fields, and the #Fields line before it names " + fieldCount);
        }
        markFields(bytes, splitBounds, quoted);
    }

    private void markFields(byte[] bytes, int[] bounds, boolean quoted) {
        for (int slot = 0; slot < columns.length; slot++) {
            int column = columns[slot];
            if (column == NONE) {
                marks.clear(slot);
            } else {
                mark(slot, bytes, bounds, column, quoted);
            }
        }
    }

    /** Gives the number of fields, or one that is too high. A quote opens a field only at its start, and is doubled within it. */
    private int split(byte[] bytes, int from, int to, char separator, boolean mayQuote) {
        int[] bounds = splitBounds;
        bounds[0] = from - 1;
        int count = 0;
        for (int at = from; at <= to && count < bounds.length - 1; at++) {
            while (mayQuote && at < to && bytes[at] == '"') {
                at = find(bytes, at + 1, to, '"') + 1;
                if (at > to) {
                    throw new IllegalArgumentException("a quote is not closed");
                }
            }
            at = find(bytes, at, to, separator);
            bounds[++count] = at;
        }
        return count;
    }

    private void mark(int slot, byte[] bytes, int[] bounds, int column, boolean quoted) {
        int from = bounds[column] + 1;
        int to = bounds[column + 1];
        if (is(unset, bytes, from, to)) {
            marks.clear(slot);
        } else if (slot == dated) {
            int day = bounds[date] + 1;
            if (date + 1 == column && bytes[from - 1] == ' ') {
                marks.set(slot, day, to);
            } else {
                marks.replace(slot, Bytes.text(bytes, day, bounds[date + 1]) + ' ' + Bytes.text(bytes, from, to));
            }
        } else if (quoted && to - from > 1 && bytes[from] == '"' && bytes[to - 1] == '"') {
            marks.replace(slot, Bytes.text(bytes, from + 1, to - 1).replace("\"\"", "\""));
        } else if (!directives.zeek()) {
            marks.set(slot, from, to);
        } else if (find(bytes, from, to, '\\') < to && binding.typeOf(slot) == String.class) {
            marks.replace(slot, Escapes.undo(bytes, from, to));
        } else {
            marks.set(slot, from, is(empty, bytes, from, to) ? from : to);
        }
    }

    private static boolean is(byte[] text, byte[] bytes, int from, int to) {
        return to - from == text.length
                && (from == to || bytes[from] == text[0])
                && Arrays.equals(text, 0, text.length, bytes, from, to);
    }
}
