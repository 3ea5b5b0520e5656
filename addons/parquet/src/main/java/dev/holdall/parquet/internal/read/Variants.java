package dev.holdall.parquet.internal.read;

import static dev.holdall.parquet.internal.format.Checks.check;

import dev.holdall.internal.convert.Formatter;
import dev.holdall.parquet.internal.format.ByteInput;
import dev.holdall.table.Column;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes JSON text of a variant, whose parts are in its own binary form or "shredded" into typed columns. */
final class Variants {
    private static final int MAX_DEPTH = 500;

    private final byte[] metadata;

    /** Valid values have at least one byte each. Offsets that point to the same bytes could otherwise make a vast tree. */
    private long valuesLeft;

    private Variants(byte[] metadata) {
        this.metadata = metadata;
    }

    static Column toJson(Column stored, ColumnType type) {
        return Conversions.boxed(type, stored.size(), row -> {
            if (stored.isNull(row)) {
                return null;
            }
            Column names = member(stored, "metadata", row);
            check(names != null && names.get(row) instanceof byte[], "a variant has no metadata");
            Object value = new Variants(bytes(names, row)).shredded(stored, row);
            return value == null ? "null" : Formatter.json(value);
        });
    }

    /** A member of a struct, if it has a value in this row. */
    private static @Nullable Column member(Column struct, String name, int row) {
        check(struct instanceof Column.Structs, "a variant has an invalid structure");
        Schema members = struct.type().members();
        Column member = members.has(name) ? ((Column.Structs) struct).member(members.indexOf(name)) : null;
        return member == null || member.isNull(row) ? null : member;
    }

    private static byte[] bytes(@Nullable Column column, int row) {
        return column != null && column.get(row) instanceof byte[] bytes ? bytes : new byte[0];
    }

    private @Nullable Object shredded(Column struct, int row) {
        Column typed = member(struct, "typed_value", row);
        byte[] rest = bytes(member(struct, "value", row), row);
        valuesLeft = rest.length;
        Object value = rest.length == 0 ? null : value(new ByteInput(rest), 0);
        if (typed instanceof Column.Structs fields) {
            Map<Object, @Nullable Object> object = new TreeMap<>();
            List<String> names = typed.type().members().names();
            for (int i = 0; i < names.size(); i++) {
                Column field = fields.member(i);
                if (member(field, "value", row) != null || member(field, "typed_value", row) != null) {
                    object.put(names.get(i), shredded(field, row));
                }
            }
            if (value instanceof Map<?, ?> others) {
                object.putAll(others);
            }
            return object;
        } else if (typed instanceof Column.Lists list) {
            List<@Nullable Object> array = new ArrayList<>();
            for (int i = list.offset(row); i < list.offset(row + 1); i++) {
                array.add(shredded(list.elements(), i));
            }
            return array;
        }
        return typed == null ? value : typed.get(row);
    }

    private @Nullable Object value(ByteInput in, int depth) {
        check(depth < MAX_DEPTH && valuesLeft-- > 0, "a variant is too deep, or contains itself");
        int first = in.readByte();
        int header = first >>> 2;
        return switch (first & 3) {
            case 0 -> primitive(header, in);
            case 1 -> text(in, header);
            case 2 -> container(in, (header & 16) != 0, ((header >>> 2) & 3) + 1, (header & 3) + 1, depth);
            default -> container(in, (header & 4) != 0, 0, (header & 3) + 1, depth);
        };
    }

    /** An object, or an array if {@code idBytes} is 0. */
    private Object container(ByteInput in, boolean large, int idBytes, int offsetBytes, int depth) {
        long size = in.readUnsigned(large ? Integer.BYTES : 1);
        ByteInput ids = in.slice(size * idBytes);
        ByteInput offsets = in.slice((size + 1) * offsetBytes);
        int length = (int) in.remaining();
        int start = in.take(length);
        Map<String, @Nullable Object> object = new TreeMap<>();
        List<@Nullable Object> array = new ArrayList<>();
        for (long i = 0; i < size; i++) {
            ByteInput element = new ByteInput(in.array(), start, start + length);
            element.take(offsets.readUnsigned(offsetBytes));
            if (idBytes == 0) {
                array.add(value(element, depth + 1));
            } else {
                object.put(name(ids.readUnsigned(idBytes)), value(element, depth + 1));
            }
        }
        return idBytes == 0 ? array : object;
    }

    private String name(long id) {
        ByteInput in = new ByteInput(metadata);
        int offsetBytes = (in.readByte() >>> 6) + 1;
        ByteInput offsets = in.slice((in.readUnsigned(offsetBytes) + 1) * offsetBytes);
        offsets.take(id * offsetBytes);
        long from = offsets.readUnsigned(offsetBytes);
        in.take(from);
        return text(in, offsets.readUnsigned(offsetBytes) - from);
    }

    private static String text(ByteInput in, long length) {
        return Conversions.text(in.array(), in.take(length), (int) length);
    }

    private static @Nullable Object primitive(int type, ByteInput in) {
        return switch (type) {
            case 0 -> null;
            case 1, 2 -> type == 1;
            case 3, 4, 5, 6 -> signed(in, 1 << (type - 3));
            case 7 -> Double.longBitsToDouble(signed(in, Long.BYTES));
            case 8, 9, 10 -> decimal(in.readByte(), in, Integer.BYTES << (type - 8));
            case 11 -> LocalDate.ofEpochDay(in.readInt());
            case 12, 13 -> time(in, ChronoUnit.MICROS, type == 12);
            case 14 -> Float.intBitsToFloat(in.readInt());
            case 15 -> {
                int length = in.readInt();
                int from = in.take(length);
                yield Arrays.copyOfRange(in.array(), from, from + length);
            }
            case 16 -> text(in, in.readInt());
            case 17 -> Conversions.clock(signed(in, Long.BYTES), 1_000_000);
            case 18, 19 -> time(in, ChronoUnit.NANOS, type == 18);
            case 20 -> Conversions.uuid(in.array(), in.take(16), 16);
            default -> throw new IllegalArgumentException("a variant holds the unknown type " + type);
        };
    }

    private static long signed(ByteInput in, int length) {
        int unused = Long.SIZE - Byte.SIZE * length;
        return in.readUnsigned(length) << unused >> unused;
    }

    private static BigDecimal decimal(int scale, ByteInput in, int length) {
        byte[] bigEndian = new byte[length];
        for (int i = length - 1; i >= 0; i--) {
            bigEndian[i] = (byte) in.readByte();
        }
        return new BigDecimal(new BigInteger(bigEndian), scale);
    }

    private static Object time(ByteInput in, ChronoUnit unit, boolean isInstant) {
        Instant time = Instant.EPOCH.plus(signed(in, Long.BYTES), unit);
        return isInstant ? time : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
    }
}
