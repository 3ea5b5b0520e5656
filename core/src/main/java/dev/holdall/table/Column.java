package dev.holdall.table;

import java.lang.reflect.Array;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Batch}. Immutable. For writers of formats.
 *
 * <p>Its type decides its class, so cast it once and read without boxing. What a typed accessor gives for a null row
 * means nothing: ask {@link #isNull} first.
 *
 * <p>The factories adopt their arrays, which may be longer than the column and must not change afterwards. In each,
 * {@code present} has bit {@code row % 64} of element {@code row / 64} set for each row that is not null, or is null
 * if no row is.
 */
public abstract sealed class Column {
    /**
     * A column's arrays, which may be longer than it is.
     *
     * @param present a bit for each row that is not null, or null if none is
     * @param values an array with an element for each row, or the offsets of lists and maps; null for structs
     * @param extra the nanoseconds of times, or the dictionary of strings
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Data(
            int size,
            long @Nullable [] present,
            @Nullable Object values,
            @Nullable Object extra,
            List<Column> children) {
        private Object array() {
            return Objects.requireNonNull(values);
        }
    }

    private final ColumnType type;
    private final Data data;
    private final long @Nullable [] present;

    private Column(ColumnType type, Data data) {
        this.type = type;
        this.data = data;
        this.present = data.present();
    }

    public static Column of(ColumnType type, Data data) {
        return switch (type.kind()) {
            case BOOLEAN -> new Booleans(type, data);
            case INT -> new Ints(type, data);
            case LONG -> new Longs(type, data);
            case FLOAT -> new Floats(type, data);
            case DOUBLE -> new Doubles(type, data);
            case STRING -> new Strings(type, data);
            case DATE -> new Dates(type, data);
            case TIMESTAMP, INSTANT -> new Times(type, data);
            case DECIMAL, BYTES, JSON -> new Boxed(type, data);
            case STRUCT -> new Structs(type, data);
            case LIST -> new Lists(type, data);
            case MAP -> new Maps(type, data);
        };
    }

    /** Booleans. */
    public static Column of(ColumnType type, int size, long @Nullable [] present, boolean[] values) {
        return of(type, new Data(size, present, values, null, List.of()));
    }

    /** Ints, or the bits of floats. */
    public static Column of(ColumnType type, int size, long @Nullable [] present, int[] values) {
        return of(type, new Data(size, present, values, null, List.of()));
    }

    /** Longs, the bits of doubles, or dates as days since 1970. */
    public static Column of(ColumnType type, int size, long @Nullable [] present, long[] values) {
        return of(type, new Data(size, present, values, null, List.of()));
    }

    /** Decimals, bytes, JSON values, or strings in a {@code String[]}. */
    public static Column of(ColumnType type, int size, long @Nullable [] present, @Nullable Object[] values) {
        return of(type, new Data(size, present, values, null, List.of()));
    }

    public static Column ofTimes(ColumnType type, int size, long @Nullable [] present, long[] seconds, int[] nanos) {
        return of(type, new Data(size, present, seconds, nanos, List.of()));
    }

    /** Strings as indexes into a dictionary, which columns may share. A null row has a valid index too. */
    public static Column ofCodes(
            ColumnType type, int size, long @Nullable [] present, int[] codes, String[] dictionary) {
        return of(type, new Data(size, present, codes, dictionary, List.of()));
    }

    /** Each member is as long as the struct, and null wherever the struct is. */
    public static Column ofStructs(ColumnType type, int size, long @Nullable [] present, List<Column> members) {
        return of(type, new Data(size, present, null, null, List.copyOf(members)));
    }

    /** A row has the elements from its offset up to the next row's, so there is one offset more than rows. */
    public static Column ofLists(ColumnType type, int size, long @Nullable [] present, int[] offsets, Column elements) {
        return of(type, new Data(size, present, offsets, null, List.of(elements)));
    }

    /** Like {@link #ofLists}, with a key and a value for each entry. */
    public static Column ofMaps(
            ColumnType type, int size, long @Nullable [] present, int[] offsets, Column keys, Column values) {
        return of(type, new Data(size, present, offsets, null, List.of(keys, values)));
    }

    /** A column in which every row is null. */
    public static Column nulls(ColumnType type, int size) {
        return new ColumnBuilder(type, size, new ColumnBuilder.Weight()).build(size);
    }

    public final ColumnType type() {
        return type;
    }

    public final int size() {
        return data.size();
    }

    public final boolean hasNulls() {
        return present != null;
    }

    public final boolean isNull(int row) {
        return present != null && (present[row >>> 6] & 1L << row) == 0;
    }

    /** The value as the type's {@linkplain ColumnType#valueClass class}, or null. */
    public final @Nullable Object get(int row) {
        return isNull(row) ? null : box(row);
    }

    abstract Object box(int row);

    /** The columns of the type's {@linkplain ColumnType#children children}. */
    public final List<Column> children() {
        return data.children();
    }

    /** The arrays themselves, for reading in bulk. Do not change them. */
    public final Data data() {
        return data;
    }

    /** The same rows and nulls, with other children. */
    final Column withChildren(ColumnType other, List<Column> children) {
        return of(other, new Data(size(), present, data.values(), data.extra(), children));
    }

    /** The arrays, no longer than they need be. */
    public final Data trimmed() {
        return data.values() == null || Array.getLength(data.values()) <= size() + 1
                ? data
                : take(IntStream.range(0, size()).toArray()).data;
    }

    /** A compact copy of these rows. */
    final Column take(int[] rows) {
        long[] kept = null;
        if (present != null) {
            kept = new long[(rows.length + 63) >>> 6];
            for (int i = 0; i < rows.length; i++) {
                kept[i >>> 6] |= isNull(rows[i]) ? 0 : 1L << i;
            }
        }
        Object values;
        int[] childRows;
        if (this instanceof Repeated repeated) {
            int[] offsets = new int[rows.length + 1];
            for (int i = 0; i < rows.length; i++) {
                offsets[i + 1] = offsets[i] + repeated.offset(rows[i] + 1) - repeated.offset(rows[i]);
            }
            childRows = new int[offsets[rows.length]];
            for (int i = 0; i < rows.length; i++) {
                for (int at = offsets[i], from = repeated.offset(rows[i]); at < offsets[i + 1]; at++) {
                    childRows[at] = from++;
                }
            }
            values = offsets;
        } else {
            values = data.values() == null ? null : gather(data.values(), rows);
            childRows = rows;
        }
        Object extra = data.extra() instanceof int[] nanos ? gather(nanos, rows) : data.extra();
        List<Column> children =
                children().stream().map(child -> child.take(childRows)).toList();
        return of(type, new Data(rows.length, unlessFull(kept, rows.length), values, extra, children));
    }

    static long @Nullable [] unlessFull(long @Nullable [] present, int size) {
        int count = 0;
        for (int i = 0; present != null && i < present.length; i++) {
            count += Long.bitCount(present[i]);
        }
        return count == size ? null : present;
    }

    private static Object gather(Object array, int[] rows) {
        if (array instanceof int[] from) {
            int[] to = new int[rows.length];
            Arrays.setAll(to, i -> from[rows[i]]);
            return to;
        } else if (array instanceof long[] from) {
            long[] to = new long[rows.length];
            Arrays.setAll(to, i -> from[rows[i]]);
            return to;
        } else if (array instanceof boolean[] from) {
            boolean[] to = new boolean[rows.length];
            for (int i = 0; i < to.length; i++) {
                to[i] = from[rows[i]];
            }
            return to;
        }
        Object[] from = (Object[]) array;
        Object[] to = Arrays.copyOf(from, rows.length);
        Arrays.setAll(to, i -> from[rows[i]]);
        return to;
    }

    /** {@link ColumnType#BOOLEAN}. */
    public static final class Booleans extends Column {
        private final boolean[] values;

        private Booleans(ColumnType type, Data data) {
            super(type, data);
            this.values = (boolean[]) data.array();
        }

        public boolean getBoolean(int row) {
            return values[row];
        }

        @Override
        Object box(int row) {
            return values[row];
        }
    }

    /** {@link ColumnType#INT}. */
    public static final class Ints extends Column {
        private final int[] values;

        private Ints(ColumnType type, Data data) {
            super(type, data);
            this.values = (int[]) data.array();
        }

        public int getInt(int row) {
            return values[row];
        }

        @Override
        Object box(int row) {
            return values[row];
        }
    }

    /** {@link ColumnType#LONG}. */
    public static final class Longs extends Column {
        private final long[] values;

        private Longs(ColumnType type, Data data) {
            super(type, data);
            this.values = (long[]) data.array();
        }

        public long getLong(int row) {
            return values[row];
        }

        @Override
        Object box(int row) {
            return values[row];
        }
    }

    /** {@link ColumnType#FLOAT}. */
    public static final class Floats extends Column {
        private final int[] bits;

        private Floats(ColumnType type, Data data) {
            super(type, data);
            this.bits = (int[]) data.array();
        }

        public float getFloat(int row) {
            return Float.intBitsToFloat(bits[row]);
        }

        @Override
        Object box(int row) {
            return getFloat(row);
        }
    }

    /** {@link ColumnType#DOUBLE}. */
    public static final class Doubles extends Column {
        /** Whole numbers are common among doubles, and share their boxes as small ints do. */
        private static final int MAX_SHARED = 1024;

        private static final int SHARED_MASK = 2 * MAX_SHARED - 1;

        /** Both are indexed by a number's low bits. */
        private static final Double[] SHARED = new Double[2 * MAX_SHARED];

        private static final long[] SHARED_BITS = new long[SHARED.length];

        static {
            for (int whole = -MAX_SHARED; whole < MAX_SHARED; whole++) {
                SHARED[whole & SHARED_MASK] = (double) whole;
                SHARED_BITS[whole & SHARED_MASK] = Double.doubleToRawLongBits(whole);
            }
        }

        private final long[] bits;

        private Doubles(ColumnType type, Data data) {
            super(type, data);
            this.bits = (long[]) data.array();
        }

        public double getDouble(int row) {
            return Double.longBitsToDouble(bits[row]);
        }

        @Override
        Double box(int row) {
            double value = getDouble(row);
            int index = (int) value & SHARED_MASK;
            return SHARED_BITS[index] == bits[row] ? SHARED[index] : Double.valueOf(value);
        }
    }

    /** {@link ColumnType#DATE}. */
    public static final class Dates extends Column {
        private final long[] days;

        private Dates(ColumnType type, Data data) {
            super(type, data);
            this.days = (long[]) data.array();
        }

        public long epochDay(int row) {
            return days[row];
        }

        @Override
        Object box(int row) {
            return LocalDate.ofEpochDay(days[row]);
        }
    }

    /** {@link ColumnType#INSTANT}, and {@link ColumnType#TIMESTAMP} counted as if it were in UTC. */
    public static final class Times extends Column {
        private final long[] seconds;
        private final int[] nanos;

        private Times(ColumnType type, Data data) {
            super(type, data);
            this.seconds = (long[]) data.array();
            this.nanos = (int[]) Objects.requireNonNull(data.extra());
        }

        public long epochSecond(int row) {
            return seconds[row];
        }

        /** From 0 to 999,999,999. */
        public int nano(int row) {
            return nanos[row];
        }

        @Override
        Object box(int row) {
            return type().kind() == ColumnType.Kind.INSTANT
                    ? Instant.ofEpochSecond(seconds[row], nanos[row])
                    : LocalDateTime.ofEpochSecond(seconds[row], nanos[row], ZoneOffset.UTC);
        }
    }

    /** {@link ColumnType#STRING}: codes into a dictionary where values repeat, and plain strings where they do not. */
    public static final class Strings extends Column {
        private final int @Nullable [] codes;
        private final String[] entries;

        private Strings(ColumnType type, Data data) {
            super(type, data);
            this.codes = data.values() instanceof int[] coded ? coded : null;
            this.entries = (String[]) (data.extra() == null ? data.array() : data.extra());
        }

        public String getString(int row) {
            return entries[code(row)];
        }

        /** The row's index in the dictionary. Rows with one code have one value; in a plain column, none share one. */
        public int code(int row) {
            return codes == null ? row : codes[row];
        }

        /** One more than the highest code can be. */
        public int codes() {
            return entries.length;
        }

        @Override
        Object box(int row) {
            return getString(row);
        }
    }

    /** Decimals, bytes and JSON values, which are read with {@link #get}. */
    public static final class Boxed extends Column {
        private final Object[] values;

        private Boxed(ColumnType type, Data data) {
            super(type, data);
            this.values = (Object[]) data.array();
        }

        @Override
        Object box(int row) {
            return values[row];
        }
    }

    /** {@link ColumnType#structOf}. */
    public static final class Structs extends Column {
        private Structs(ColumnType type, Data data) {
            super(type, data);
        }

        /** It has this column's rows, and is null wherever this column is. */
        public Column member(int index) {
            return children().get(index);
        }

        @Override
        Object box(int row) {
            @Nullable Object[] values = new Object[children().size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = member(i).get(row);
            }
            return new Row(type().members(), values);
        }
    }

    /** Lists or maps: each row is a range of the children's rows. */
    public abstract static sealed class Repeated extends Column {
        private final int[] offsets;

        private Repeated(ColumnType type, Data data) {
            super(type, data);
            this.offsets = (int[]) data.array();
        }

        /** Where a row's entries begin, and those of the row before it end. {@code row} may be the column's size. */
        public final int offset(int row) {
            return offsets[row];
        }
    }

    /** {@link ColumnType#listOf}. */
    public static final class Lists extends Repeated {
        private Lists(ColumnType type, Data data) {
            super(type, data);
        }

        public Column elements() {
            return children().get(0);
        }

        @Override
        Object box(int row) {
            List<@Nullable Object> list = new ArrayList<>(offset(row + 1) - offset(row));
            for (int at = offset(row); at < offset(row + 1); at++) {
                list.add(elements().get(at));
            }
            return Collections.unmodifiableList(list);
        }
    }

    /** {@link ColumnType#mapOf}. */
    public static final class Maps extends Repeated {
        private Maps(ColumnType type, Data data) {
            super(type, data);
        }

        public Column keys() {
            return children().get(0);
        }

        public Column values() {
            return children().get(1);
        }

        @Override
        Object box(int row) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (int at = offset(row); at < offset(row + 1); at++) {
                map.put(keys().get(at), values().get(at));
            }
            return Collections.unmodifiableMap(map);
        }
    }
}
