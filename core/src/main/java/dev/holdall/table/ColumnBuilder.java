package dev.holdall.table;

import dev.holdall.internal.types.OutOfLine;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arrays of one column while they fill. Those that its type does not use stay empty. Rows are set in ascending
 * order, and one that is not set is null.
 */
final class ColumnBuilder {
    /** The heap that a batch takes beyond a fixed amount for each row. */
    static final class Weight {
        long bytes;
    }

    private static final int FIRST_ENTRIES = 16;

    /** Strings stay coded while there are no more distinct ones than this, plus one for every two rows. */
    private static final int FREE_ENTRIES = 256;

    /** With {@link #MANY_DISTINCT} values in so many first rows, a batch repeats too few to pay for the lookups. */
    private static final int FIRST_ROWS = 128;

    private static final int MANY_DISTINCT = 96;

    private static final int STRING_OVERHEAD = 40;
    private static final boolean[] NO_BOOLEANS = {};
    private static final int[] NO_INTS = {};
    private static final int[] NO_SLOTS = new int[2];
    private static final long[] NO_LONGS = {};
    private static final Object[] NO_OBJECTS = {};
    private static final String[] NO_STRINGS = {};

    final ColumnType type;
    final ColumnType.Kind kind;
    private final Weight weight;
    private final ColumnBuilder[] children;
    /** What one row of the children takes in their arrays. */
    private final int entryBytes;

    private boolean[] booleans = NO_BOOLEANS;
    /** Ints, the bits of floats, the nanoseconds of times, the codes of strings, or offsets. */
    private int[] ints = NO_INTS;
    /** Longs, the bits of doubles, days or seconds. */
    private long[] longs = NO_LONGS;

    private Object[] objects = NO_OBJECTS;
    private long[] present = NO_LONGS;

    private boolean coded = true;
    /** The dictionary while {@link #coded}, and after that each row's string. */
    private String[] strings = NO_STRINGS;

    private int entries;
    /** Open addressing: a code plus one, or 0. */
    private int[] slots = NO_SLOTS;

    // Of lists and maps: the rows that have an offset, the children's rows, and how many of those there is room for.
    private int started;
    private int childRows;
    private int childCapacity = FIRST_ENTRIES;

    ColumnBuilder(ColumnType type, int capacity, Weight weight) {
        this.type = type;
        this.kind = type.kind();
        this.weight = weight;
        List<ColumnType> parts = type.children();
        this.children = new ColumnBuilder[parts.size()];
        for (int i = 0; i < children.length; i++) {
            children[i] = new ColumnBuilder(parts.get(i), kind == ColumnType.Kind.STRUCT ? 0 : FIRST_ENTRIES, weight);
        }
        this.entryBytes = Long.BYTES * width(parts);
        resize(capacity);
    }

    /** How many arrays have an element for each row of these columns. */
    static int width(List<ColumnType> types) {
        int width = types.size();
        for (ColumnType type : types) {
            width += type.kind() == ColumnType.Kind.STRUCT ? width(type.children()) : 0;
        }
        return width;
    }

    void resize(int capacity) {
        present = Arrays.copyOf(present, (capacity + 63) >>> 6);
        switch (kind) {
            case BOOLEAN -> booleans = Arrays.copyOf(booleans, capacity);
            case INT, FLOAT -> ints = Arrays.copyOf(ints, capacity);
            case LONG, DOUBLE, DATE -> longs = Arrays.copyOf(longs, capacity);
            case TIMESTAMP, INSTANT -> {
                longs = Arrays.copyOf(longs, capacity);
                ints = Arrays.copyOf(ints, capacity);
            }
            case STRING -> {
                if (coded) {
                    ints = Arrays.copyOf(ints, capacity);
                } else {
                    strings = Arrays.copyOf(strings, capacity);
                }
            }
            case DECIMAL, BYTES, JSON -> objects = Arrays.copyOf(objects, capacity);
            case LIST, MAP -> ints = Arrays.copyOf(ints, capacity + 1);
            case STRUCT -> {
                for (ColumnBuilder member : children) {
                    member.resize(capacity);
                }
            }
        }
    }

    ColumnBuilder child(int index) {
        return children[index];
    }

    /** Makes a row not null. For a struct, its members are then set at the same row. */
    void mark(int row) {
        present[row >>> 6] |= 1L << row;
    }

    /** Makes the last rows null again. */
    void clear(int from, int to) {
        for (int row = from; row < to; row++) {
            present[row >>> 6] &= ~(1L << row);
        }
        if (kind == ColumnType.Kind.STRUCT) {
            for (ColumnBuilder member : children) {
                member.clear(from, to);
            }
        } else if (started > from) {
            for (ColumnBuilder child : children) {
                child.clear(ints[from], childRows);
            }
            childRows = ints[from];
            started = from;
        }
    }

    /** Makes a row an empty list or map. */
    void start(int row) {
        mark(row);
        while (started <= row) {
            ints[started++] = childRows;
        }
    }

    /** Adds an entry to the list or map that was started last, and returns its row in the children. */
    int addEntry() {
        if (childRows == childCapacity) {
            OutOfLine.run(this::growChildren);
        }
        weight.bytes += entryBytes;
        return childRows++;
    }

    private void growChildren() {
        childCapacity *= 2;
        for (ColumnBuilder child : children) {
            child.resize(childCapacity);
        }
    }

    void setBoolean(int row, boolean value) {
        mark(row);
        booleans[row] = value;
    }

    void setInt(int row, int value) {
        mark(row);
        ints[row] = value;
    }

    void setLong(int row, long value) {
        mark(row);
        longs[row] = value;
    }

    void setFloat(int row, float value) {
        setInt(row, Float.floatToIntBits(value));
    }

    void setDouble(int row, double value) {
        setLong(row, Double.doubleToLongBits(value));
    }

    void setTime(int row, long epochSecond, int nano) {
        setLong(row, epochSecond);
        ints[row] = nano;
    }

    /** For a decimal, bytes or a JSON value, in the form that the column holds. */
    void setObject(int row, Object value) {
        mark(row);
        objects[row] = value;
        if (value instanceof String || value instanceof JsonText) {
            weight.bytes += sizeOf(value.toString());
        } else {
            weight.bytes += 32 + (value instanceof byte[] array ? array.length : 0);
            weight.bytes += value instanceof BigDecimal number ? 32 + number.precision() / 2 : 0;
        }
    }

    void setString(int row, String value) {
        mark(row);
        if (coded) {
            int slot = find(value);
            if (slots[slot] != 0) {
                ints[row] = slots[slot] - 1;
                return;
            }
            addToDictionary(row, slot, value);
        } else {
            strings[row] = value;
        }
        weight.bytes += sizeOf(value);
    }

    /** Or else stops coding the column. */
    private void addToDictionary(int row, int slot, String value) {
        if (entries >= FREE_ENTRIES + row / 2 || (entries == MANY_DISTINCT && row <= FIRST_ROWS)) {
            OutOfLine.run(() -> decode(row));
            strings[row] = value;
            return;
        }
        ints[row] = entries;
        if (entries == strings.length) {
            OutOfLine.run(this::growDictionary);
            slot = find(value);
        }
        strings[entries++] = value;
        slots[slot] = entries;
    }

    private static long sizeOf(String value) {
        return STRING_OVERHEAD + 2L * value.length();
    }

    private int find(String value) {
        int hash = value.hashCode();
        int mask = slots.length - 1;
        int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
        while (slots[slot] != 0 && !value.equals(strings[slots[slot] - 1])) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void growDictionary() {
        strings = Arrays.copyOf(strings, Math.max(8, 4 * entries));
        slots = new int[4 * strings.length];
        for (int code = 0; code < entries; code++) {
            slots[find(strings[code])] = code + 1;
        }
    }

    private void decode(int rows) {
        String[] plain = new String[ints.length];
        for (int row = 0; row < rows; row++) {
            plain[row] = strings[ints[row]];
        }
        strings = plain;
        coded = false;
    }

    /** Hands the arrays over, so this builder is of no use afterwards. */
    Column build(int size) {
        Object values = switch (kind) {
            case BOOLEAN -> booleans;
            case INT, FLOAT -> ints;
            case LONG, DOUBLE, DATE, TIMESTAMP, INSTANT -> longs;
            case STRING -> coded ? ints : strings;
            case DECIMAL, BYTES, JSON -> objects;
            case STRUCT -> null;
            case LIST, MAP -> {
                Arrays.fill(ints, started, size + 1, childRows);
                yield ints;
            }
        };
        Column[] built = new Column[children.length];
        for (int i = 0; i < built.length; i++) {
            built[i] = children[i].build(kind == ColumnType.Kind.STRUCT ? size : childRows);
        }
        return Column.of(
                type, new Column.Data(size, Column.unlessFull(present, size), values, extra(), List.of(built)));
    }

    private @Nullable Object extra() {
        if (kind == ColumnType.Kind.STRING) {
            // A null row has code 0, which is to be readable even where all rows are null.
            return !coded ? null : entries == 0 ? new String[] {""} : Arrays.copyOf(strings, entries);
        }
        return kind == ColumnType.Kind.TIMESTAMP || kind == ColumnType.Kind.INSTANT ? ints : null;
    }
}
