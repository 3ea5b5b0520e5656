package dev.holdall.internal.accesslog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.accesslog.LogField.Kind;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.Notation.DecimalMark;
import dev.holdall.internal.text.Escapes;
import dev.holdall.internal.text.FieldBinding;
import dev.holdall.internal.text.FieldConversion;
import dev.holdall.internal.text.Marks;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.format.Line;
import dev.holdall.spi.format.LineParser;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Makes a record of the fields that a {@link LogScanner} has marked, and of no others. */
final class AccessParser implements LineParser<Marks>, Marks.LineMarker {
    private final LogScanner scanner;
    private final Marks marks;
    private final LogLayout layout;
    private final FieldBinding<?> binding;
    private final int[] slots;
    private final int firstPart;

    /** Whether records can be built after the scanner has gone on, which a time in several pieces prevents. */
    private boolean inRows = true;

    /** The request's field, or -1 if none of its parts is wanted. */
    private final int request;

    AccessParser(LogLayout layout, FieldBinding<?> binding, int[] slots) {
        this.layout = layout;
        this.binding = binding;
        this.scanner = new LogScanner(layout, binding.notation());
        this.marks = new Marks(slots.length, this::decode);
        this.slots = slots;
        this.firstPart = layout.fields().size();
        int[] own = new int[slots.length];
        boolean wantsPart = false;
        for (int i = 0; i < slots.length; i++) {
            own[i] = i;
            wantsPart |= slots[i] >= firstPart;
        }
        this.request = wantsPart ? layout.request() : -1;
        binding.bind(marks, own, i -> slots[i] < firstPart ? conversion(i, slots[i]) : null);
    }

    @Override
    public Marks parse(Line line) {
        int end = inRows ? marks.markLines(line.bytes(), line.start(), line.limit(), this) : -1;
        if (end >= 0) {
            line.endsAt(end);
            return marks;
        }
        return OutOfLine.get(() -> markOne(line));
    }

    private Marks markOne(Line line) {
        scanner.scan(line);
        marks.in(line.bytes(), false);
        copyMarks(line.bytes());
        return marks;
    }

    @Override
    public int markLine(byte[] bytes, int from) {
        int end = scanner.scanUsual(bytes, from);
        if (end >= 0) {
            copyMarks(bytes);
        }
        return end;
    }

    /** Gives each component its field of the line that has been scanned. */
    private void copyMarks(byte[] bytes) {
        int[] at = scanner.marks;
        if (request >= 0) {
            RequestLine.split(bytes, at[2 * request], at[2 * request + 1], at, 2 * firstPart);
        }
        marks.copy(at, slots);
    }

    @SuppressWarnings("deprecation") // right for ASCII, and the one constructor small enough to be inlined
    private String decode(byte[] bytes, int from, int to) {
        String text =
                scanner.isAscii() ? new String(bytes, 0, from, to - from) : new String(bytes, from, to - from, UTF_8);
        return text.indexOf('\\') < 0 ? text : Escapes.undo(bytes, from, to);
    }

    /** Null for the usual one. */
    private @Nullable FieldConversion conversion(int component, int slot) {
        LogField field = layout.fields().get(slot);
        Class<?> wanted = binding.typeOf(component);
        if (field.name().equals("time")) {
            return time(slot, wanted);
        } else if (wanted == Duration.class && field.unitNanos() > 0) {
            return FieldConversion.toDuration(field.unitNanos(), binding.notation());
        }
        boolean rescaled = field.isRequestTime()
                && field.unitNanos() != LogField.SECOND
                && LogLayout.isInSeconds(binding.model().names().get(component));
        return rescaled ? inSeconds(field.unitNanos(), wanted) : null;
    }

    private FieldConversion time(int slot, Class<?> wanted) {
        FieldConversion whole;
        if (wanted == String.class) {
            whole = this::decode;
        } else if (wanted == Instant.class && layout.fields().get(slot).kind() == Kind.TIME) {
            whole = scanner.clock::instant;
        } else {
            whole = FieldConversion.toLogTime(wanted, binding.notation());
        }
        TimePieces pieces = new TimePieces(layout, slot, scanner.marks);
        inRows &= !pieces.areSeveral();
        return pieces.areSeveral() ? pieces.conversion(wanted, binding.notation(), whole) : whole;
    }

    /** Reads a count of a smaller unit as seconds. */
    private static FieldConversion inSeconds(long unitNanos, Class<?> wanted) {
        FieldConversion seconds = wanted == String.class
                ? Bytes::text
                : FieldConversion.to(wanted, Notation.UNKNOWN.withDecimalMark(DecimalMark.POINT));
        int places = Long.toString(LogField.SECOND / unitNanos).length() - 1;
        return (bytes, from, to) -> {
            String digits = "0".repeat(Math.max(0, places + 1 - (to - from))) + Bytes.text(bytes, from, to);
            byte[] text = new StringBuilder(digits)
                    .insert(digits.length() - places, '.')
                    .toString()
                    .getBytes(UTF_8);
            return seconds.apply(text, 0, text.length);
        };
    }
}
