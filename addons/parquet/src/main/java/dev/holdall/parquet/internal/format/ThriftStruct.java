package dev.holdall.parquet.internal.format;

import static dev.holdall.parquet.internal.format.Checks.check;
import static dev.holdall.parquet.internal.format.Checks.damaged;

import dev.holdall.internal.types.OutOfLine;

/**
 * Skims one struct in Thrift's compact protocol: it keeps the integers, and passes over whatever else is not asked for.
 *
 * <p>A footer describes every chunk of every column. Parquet's generated readers build a dozen objects for each, and
 * take the JIT longer to compile than a short job runs.
 */
public final class ThriftStruct {
    public static final int BINARY = 8;
    public static final int LIST = 9;
    public static final int STRUCT = 12;

    private static final int STOP = 0;
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int UUID = 13;

    /** Integers are kept for the ids up to this one. */
    private static final int MAX_ID = 15;

    /** A list's header holds a size below this. */
    private static final int LONG_LIST = 15;

    private final ByteInput in;
    private final int depth;
    private final long[] integers = new long[MAX_ID + 1];
    /** A bit for each id that has an integer. */
    private int found;

    private int id;
    /** The type of the current field, until its value has been read. */
    private int unread = STOP;

    ThriftStruct(ByteInput in, int depth) {
        this.in = in;
        this.depth = depth;
    }

    /** Moves to the next field that is no integer or boolean. After false, it must not be called again. */
    public boolean next() {
        if (unread != STOP) {
            // Or the JIT inlines the two methods into each other, and takes ten times as long.
            OutOfLine.run(() -> skip(unread, depth));
        }
        while (true) {
            int header = in.readByte();
            unread = header & 0xF;
            if (unread == STOP) {
                return false;
            }
            id = header >>> 4 == 0 ? (short) in.readZigzag() : id + (header >>> 4);
            if (unread >= I16 && unread <= I64) {
                long value = in.readZigzag();
                if ((id & ~MAX_ID) == 0) {
                    integers[id] = value;
                    found |= 1 << id;
                }
            } else if (unread > FALSE) {
                return true;
            }
        }
    }

    public boolean isAt(int field, int type) {
        return id == field && unread == type;
    }

    /** Reads the remaining fields. */
    public ThriftStruct finish() {
        while (next()) {
            // Each call passes over the field before.
        }
        return this;
    }

    /** The integer of a field that has been passed, or 0 if there was none. */
    public long optional(int field) {
        return integers[field];
    }

    public long required(int field) {
        check((found & 1 << field) != 0, Thrift.INVALID);
        return integers[field];
    }

    /** The current field, or the next element of the {@link #list}. It must be read to its end before this goes on. */
    public ThriftStruct struct() {
        unread = STOP;
        return new ThriftStruct(in, depth + 1);
    }

    /** Enters the current field, a list of structs, and gives their number. */
    public int list() {
        unread = STOP;
        return size(in.readByte());
    }

    /** Passes over the current field, a binary, and gives its length. */
    public long binaryLength() {
        unread = STOP;
        long length = in.readVarint();
        in.take(length);
        return length;
    }

    private int size(int header) {
        long size = header >>> 4 == LONG_LIST ? in.readVarint() : header >>> 4;
        check(size >= 0 && size <= in.remaining(), Thrift.INVALID);
        return (int) size;
    }

    private void skip(int type, int level) {
        check(level < Thrift.MAX_DEPTH, Thrift.INVALID);
        switch (type) {
            case TRUE, FALSE, BYTE, DOUBLE, UUID -> in.take(type == UUID ? 16 : type == DOUBLE ? Double.BYTES : 1);
            case I16, I32, I64 -> in.readVarint();
            case BINARY -> in.take(in.readVarint());
            case STRUCT -> new ThriftStruct(in, level + 1).finish();
            case LIST, SET -> {
                int header = in.readByte();
                for (int left = size(header); left > 0; left--) {
                    skip(header & 0xF, level + 1);
                }
            }
            case MAP -> {
                int size = size(LONG_LIST << 4);
                int types = size == 0 ? 0 : in.readByte();
                for (int left = size; left > 0; left--) {
                    skip(types >>> 4, level + 1);
                    skip(types & 0xF, level + 1);
                }
            }
            default -> throw damaged(Thrift.INVALID);
        }
    }
}
