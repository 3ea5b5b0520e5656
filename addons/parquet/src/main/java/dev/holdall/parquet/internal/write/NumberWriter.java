package dev.holdall.parquet.internal.write;

import dev.holdall.parquet.internal.format.ByteOutput;
import dev.holdall.table.Column;
import dev.holdall.table.ColumnType.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Values that are stored as numbers of up to 64 bits, booleans included. */
final class NumberWriter extends ValueEncoder {
    private final Kind kind;
    private final int width;
    private CodeTable index = new CodeTable();
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    private int bitsInPage;

    NumberWriter(Leaf leaf) {
        super(leaf, leaf.physical() != Type.BOOLEAN);
        this.kind = leaf.type().kind();
        this.width = switch (leaf.physical()) {
            case BOOLEAN -> 1;
            case INT32, FLOAT -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }

    @Override
    void add(Column column, int[] rows, int count, Workspace workspace) {
        long[] numbers = workspace.numbers(count);
        gather(column, rows, count, numbers);
        if (coded) {
            for (int i = 0; i < count; i++) {
                codes[codeCount + i] = code(numbers[i]);
            }
        } else if (kind == Kind.BOOLEAN) {
            addBits(numbers, count);
        } else {
            for (int i = 0; i < count; i++) {
                append(numbers[i], plain);
            }
        }
    }

    private void gather(Column column, int[] rows, int count, long[] into) {
        if (column instanceof Column.Ints ints) {
            for (int i = 0; i < count; i++) {
                into[i] = ints.getInt(rows[i]);
            }
        } else if (column instanceof Column.Longs longs) {
            for (int i = 0; i < count; i++) {
                into[i] = longs.getLong(rows[i]);
            }
        } else if (column instanceof Column.Doubles doubles) {
            for (int i = 0; i < count; i++) {
                into[i] = Double.doubleToRawLongBits(doubles.getDouble(rows[i]));
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[i] = convert(column, rows[i], i);
            }
        }
    }

    private long convert(Column column, int row, int index) {
        if (column instanceof Column.Times times) {
            return ticks(times.epochSecond(row), times.nano(row), index);
        } else if (column instanceof Column.Dates dates) {
            if (Math.abs(dates.epochDay(row)) >= Integer.MAX_VALUE) {
                throw new Misfit(
                        leaf, index, Misfit.Remedy.NONE, "holds a date beyond Parquet's range: " + dates.get(row));
            }
            return dates.epochDay(row);
        } else if (column instanceof Column.Floats floats) {
            return Float.floatToRawIntBits(floats.getFloat(row));
        } else if (column instanceof Column.Booleans booleans) {
            return booleans.getBoolean(row) ? 1 : 0;
        }
        return ((BigDecimal) Objects.requireNonNull(column.get(row)))
                .scaleByPowerOfTen(leaf.type().scale())
                .longValueExact();
    }

    private long ticks(long second, int nano, int index) {
        boolean fine = leaf.inNanoseconds();
        if (!fine && nano % 1000 != 0) {
            throw new Misfit(leaf, index, Misfit.Remedy.NANOSECONDS, "has nanoseconds, and is stored in microseconds");
        }
        long perSecond = fine ? 1_000_000_000 : 1_000_000;
        if (Math.abs(second) >= (fine ? Long.MAX_VALUE / 1_000_000_000 : Long.MAX_VALUE / 1_000_000)) {
            throw new Misfit(
                    leaf,
                    index,
                    Misfit.Remedy.NONE,
                    "holds " + Instant.ofEpochSecond(second, nano)
                            + (fine
                                    ? ", but also nanoseconds, with which Parquet spans only the years 1678 to 2261"
                                    : ", which is beyond Parquet's range"));
        }
        return second * perSecond + (fine ? nano : nano / 1000);
    }

    private int code(long value) {
        int code = index.get(value);
        if (code != CodeTable.ABSENT) {
            return code;
        }
        append(value, dictionary);
        index.put(value, entries);
        return entries++;
    }

    private void addBits(long[] bits, int count) {
        bitsInPage = plain.size() == 0 ? 0 : bitsInPage;
        for (int i = 0; i < count; i++, bitsInPage++) {
            if (bitsInPage % Byte.SIZE == 0) {
                plain.writeNumber(0, 1);
            }
            plain.array()[plain.size() - 1] |= (byte) (bits[i] << (bitsInPage % Byte.SIZE));
            min = Math.min(min, bits[i]);
            max = Math.max(max, bits[i]);
        }
    }

    private void append(long value, ByteOutput out) {
        out.writeNumber(value, width);
        long rank = rank(value);
        min = Math.min(min, rank);
        max = Math.max(max, rank);
    }

    /** Makes the bits of floating-point numbers sort as their values do, with NaN at the ends. It is its own inverse. */
    private long rank(long value) {
        return switch (kind) {
            case DOUBLE -> value ^ ((value >> 63) >>> 1);
            case FLOAT -> value ^ ((value >> 63) & Integer.MAX_VALUE);
            default -> value;
        };
    }

    @Override
    @Nullable
    Bounds bounds() {
        long low = rank(min);
        long high = rank(max);
        if (kind == Kind.DOUBLE || kind == Kind.FLOAT) {
            if (Double.isNaN(((Number) box(low)).doubleValue()) || Double.isNaN(((Number) box(high)).doubleValue())) {
                return null;
            }
            // The format asks for bounds that hold both zeros.
            low = min == 0 ? rank(-1) : low;
            high = max == -1 ? 0 : high;
        }
        return new Bounds(stored(low), stored(high), box(low), box(high), true);
    }

    @Override
    boolean outgrewDictionary() {
        return (coded && index.isCrowded()) || super.outgrewDictionary();
    }

    @Override
    long memory() {
        return super.memory() + index.memory();
    }

    @Override
    void dropIndex() {
        index = new CodeTable();
    }

    private ByteOutput stored(long value) {
        ByteOutput bytes = new ByteOutput();
        bytes.writeNumber(value, width);
        return bytes;
    }

    private Object box(long value) {
        return switch (kind) {
            case BOOLEAN -> value != 0;
            case INT -> (int) value;
            case FLOAT -> Float.intBitsToFloat((int) value);
            case DOUBLE -> Double.longBitsToDouble(value);
            case DECIMAL -> BigDecimal.valueOf(value, leaf.type().scale());
            case DATE -> LocalDate.ofEpochDay(value);
            case INSTANT -> instant(value);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC);
            default -> value;
        };
    }

    private Instant instant(long ticks) {
        return Instant.EPOCH.plus(ticks, leaf.inNanoseconds() ? ChronoUnit.NANOS : ChronoUnit.MICROS);
    }
}
