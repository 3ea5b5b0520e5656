package dev.holdall.json.internal.bind;

import static dev.holdall.json.internal.scan.FieldScanner.ABSENT;

import dev.holdall.internal.bytes.ByteSink;
import dev.holdall.internal.convert.Literals;
import dev.holdall.json.internal.scan.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that a file's {@code key=value} folders give to the fields that a record lacks, as JSON strings. */
final class FolderValues {
    private static final int PADDING = 64;

    private record Span(int slot, int start, int end) {}

    private final Span[] values;
    private final byte[] text;
    private final int slots;

    private FolderValues(List<Span> values, byte[] text, int slots) {
        this.values = values.toArray(Span[]::new);
        this.text = text;
        this.slots = slots;
    }

    /** Null if no folder names a field. */
    static @Nullable FolderValues of(Map<String, String> folders, Field fields) {
        List<Span> values = new ArrayList<>();
        ByteSink text = new ByteSink();
        folders.forEach((key, value) -> {
            for (Field field : fields.childrenNamed(key)) {
                int start = text.size();
                Literals.string(text, value);
                values.add(new Span(field.slot, start, text.size()));
            }
        });
        return values.isEmpty() ? null : new FolderValues(values, text.take(), fields.slots());
    }

    boolean areNeededBy(int[] spans) {
        for (Span value : values) {
            if (spans[2 * value.slot] == ABSENT) {
                return true;
            }
        }
        return false;
    }

    /** Returns a copy of the scanned record with the values after it, and makes {@code spans} point into that. */
    byte[] addTo(byte[] line, int start, int end, int[] spans) {
        int length = end - start;
        byte[] copy = Arrays.copyOfRange(line, start, end + text.length + PADDING);
        System.arraycopy(text, 0, copy, length, text.length);
        for (int i = 0; i < 2 * slots; i++) {
            spans[i] -= spans[i] == ABSENT ? 0 : start;
        }
        for (Span value : values) {
            if (spans[2 * value.slot] == ABSENT) {
                spans[2 * value.slot] = length + value.start;
                spans[2 * value.slot + 1] = length + value.end;
            }
        }
        return copy;
    }
}
