package dev.holdall.internal.text;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.LineEnds;
import dev.holdall.internal.bytes.StringTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields of a record are, each in a numbered <i>slot</i>. A scanner sets them, on one thread.
 *
 * <p>It may go on to mark further records of the same array, each in a <i>row</i>, before any is built. A processor
 * overlaps the turns of such a short loop, while from a line's first byte to its record each step waits for the last.
 */
public final class Marks {
    /** Where a field begins that has no value. */
    public static final int ABSENT = -1;

    /** Where a field begins whose end is the index of its replacement. */
    public static final int REPLACED = -2;

    /** So that the rows and their text stay in the first-level cache. */
    private static final int MAX_ROWS = 128;

    private static final int MAX_MARKS = 4096;

    /** With more turns for each call, the JIT compiles a loop twice: first only for the call that is running. */
    private static final int MAX_LINES = 56;

    /** In each row: where each slot's field begins and ends, and then the same for the record. */
    public int[] at;

    /** Where the row begins that is being marked. */
    int row;

    /** Where the first row begins that is to be built. */
    int first;

    /** The length of a row. */
    public final int width;

    final StringTable strings;

    final @Nullable String[] replacements;
    FieldValue[] values = {};
    byte[] bytes = {};

    /** Whether the records are known to be ASCII that the decoder would leave as it is. */
    public boolean plain;

    private final int[] own;

    /** Where the rows end, or 0 for a single record whose own bounds are not marked. */
    private int limit;

    public Marks(int slots) {
        this(slots, Bytes::text);
    }

    /** @param decoder for the strings of records that are not known to be plain */
    public Marks(int slots, StringTable.Decoder decoder) {
        this.width = width(slots);
        this.own = new int[width * Math.max(2, Math.min(MAX_ROWS, MAX_MARKS / width))];
        this.at = own;
        this.strings = new StringTable(decoder);
        this.replacements = new String[own.length / 2];
        Arrays.fill(own, ABSENT);
    }

    /** The length of a row. */
    public static int width(int slots) {
        return 2 * slots + 2;
    }

    /**
     * Names the array that holds the record, and tells whether that is {@link #plain}. It must have 32 bytes after each
     * field, as a block's does.
     */
    public void in(byte[] record, boolean isPlain) {
        if (bytes != record) { // storing a reference costs more than comparing one
            bytes = record;
        }
        plain = isPlain;
    }

    public void set(int slot, int from, int to) {
        at[row + 2 * slot + 1] = to;
        at[row + 2 * slot] = from;
    }

    /** Gives each slot the field that a scanner has put in one of its own, where a dash stands for no value. */
    public void copy(int[] scanned, int[] theirSlots) {
        for (int slot = 0; slot < theirSlots.length; slot++) {
            int to = scanned[2 * theirSlots[slot] + 1];
            int from = scanned[2 * theirSlots[slot]];
            set(slot, from >= 0 && to == from + 1 && bytes[from] == '-' ? ABSENT : from, to);
        }
    }

    public int from(int slot) {
        return at[row + 2 * slot];
    }

    /** Gives a slot a value that is not in the record as it is, such as one with its escapes undone. */
    public void replace(int slot, @Nullable String text) {
        set(slot, text == null ? ABSENT : REPLACED, row / 2 + slot);
        replacements[row / 2 + slot] = text;
    }

    public void clear(int slot) {
        at[row + 2 * slot] = ABSENT;
    }

    // Several rows

    /** Ends the current row with its record's bounds, and begins the next. False if there is no room for that. */
    public boolean endRow(int start, int end) {
        row += width;
        at[row - 1] = end;
        at[row - 2] = start;
        return row < at.length;
    }

    /** Sets the marks of a line, if it is of the form that it knows. */
    @FunctionalInterface
    public interface LineMarker {
        /** Gives the line's end, or else a negative number. */
        int markLine(byte[] bytes, int from);
    }

    /**
     * Marks plain lines from {@code from} on, each in a row, and has those built. Gives where the last ends, or -1 if there
     * is none.
     *
     * @param limit the last place where one may end
     */
    public int markLines(byte[] text, int from, int limit, LineMarker marker) {
        in(text, true);
        int start = from;
        for (int left = Math.min(MAX_LINES, freeRows()); left > 0 && start < limit; left--) {
            int end = marker.markLine(text, start);
            if (end < 0 || end > limit) {
                break;
            }
            endRow(start, end);
            start = LineEnds.past(text, end);
        }
        return start == from ? -1 : rewind();
    }

    public int freeRows() {
        return (at.length - row) / width;
    }

    /** Takes back the last row that was ended, unless it is the first. */
    void dropRow() {
        row = Math.max(width, row - width);
    }

    /** Has the rows built that have been ended, and gives where the last one's record ends. */
    public int rewind() {
        limit = row;
        row = 0;
        return at[limit - 1];
    }

    /** Has rows built that have been marked in another array, with these replacements. */
    public void view(int[] rows, int from, int to, String[] texts) {
        System.arraycopy(texts, 0, replacements, 0, texts.length);
        at = rows;
        first = from;
        limit = to;
    }

    /** How many are to be built. */
    int rows() {
        return limit == 0 ? 1 : (limit - first) / width;
    }

    /** Makes ready for marking again. */
    void reset() {
        if (at != own) {
            at = own;
        }
        row = 0;
        first = 0;
        limit = 0;
    }

    /** Makes the strings and whole numbers of all rows, one field at a time. */
    void load() {
        for (FieldValue value : values) {
            value.load();
        }
    }

    boolean hasBounds() {
        return limit > 0;
    }

    int recordStart(int index) {
        return at[first + (index + 1) * width - 2];
    }

    int recordEnd(int index) {
        return at[first + (index + 1) * width - 1];
    }
}
