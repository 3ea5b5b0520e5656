package dev.holdall.avro;

import dev.holdall.internal.bytes.Bytes;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.Schema;

/**
 * Decodes a block's values. Unlike Avro's own decoder, it checks each length and count against the bytes that are
 * there, refuses text that is not UTF-8, and can go back to skip a bad record. Damage is an {@link IOException}.
 */
final class BlockInput {
    static final int MAX_DEPTH = 200;

    /** Nulls and empty records take no bytes, so the block's size does not limit their number. */
    private static final int MAX_EMPTY_VALUES = 1 << 20;

    private final byte[] bytes;
    private int at;
    private int depth;
    private long valuesLeft;
    private int marked;
    private long valuesAtMark;

    BlockInput(byte[] bytes) {
        this.bytes = bytes;
        this.valuesLeft = (long) bytes.length + MAX_EMPTY_VALUES;
    }

    static IOException damaged(String how) {
        return new IOException("it is damaged: " + how);
    }

    boolean isAtEnd() {
        return at == bytes.length;
    }

    void mark() {
        marked = at;
        valuesAtMark = valuesLeft;
    }

    void reset() {
        at = marked;
        valuesLeft = valuesAtMark;
        depth = 0;
    }

    long readLong() throws IOException {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = bytes[take(1)];
            bits |= (next & 0x7FL) << shift;
            if (next >= 0 && (shift < 63 || next <= 1)) {
                return (bits >>> 1) ^ -(bits & 1);
            }
        }
        throw damaged("a number has more than 64 bits");
    }

    int readInt() throws IOException {
        long number = readLong();
        if (number != (int) number) {
            throw damaged("an int has more than 32 bits");
        }
        return (int) number;
    }

    /** The index of a union's branch or an enum's symbol. */
    int readIndex(int choices) throws IOException {
        long index = readLong();
        if (index < 0 || index >= choices) {
            throw damaged("the index of a union branch or an enum symbol is outside its schema");
        }
        return (int) index;
    }

    boolean readBoolean() throws IOException {
        int value = bytes[take(1)];
        if (value != 0 && value != 1) {
            throw damaged("a boolean is neither 0 nor 1");
        }
        return value == 1;
    }

    long readLittleEndian(int length) throws IOException {
        int from = take(length);
        long bits = 0;
        for (int i = at - 1; i >= from; i--) {
            bits = bits << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return bits;
    }

    byte[] readBytes(long length) throws IOException {
        int from = take(length);
        return Arrays.copyOfRange(bytes, from, at);
    }

    String readString() throws IOException {
        int from = take(readLong());
        try {
            return Bytes.text(bytes, from, at);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the text is not UTF-8");
        }
    }

    /** The number of items in the next run of an array or a map, or 0 at its end. */
    long readCount() throws IOException {
        long count = readLong();
        if (count < 0) {
            readLong(); // the run's size in bytes
        }
        return claim(Math.abs(count));
    }

    /** Checks that the block can hold this many more values. */
    long claim(long count) throws IOException {
        if (count < 0 || count > valuesLeft) {
            throw damaged("a block claims more values than it can hold");
        }
        valuesLeft -= count;
        return count;
    }

    /** Begins a record, and returns its offset for {@link #leave}. */
    int enter() throws IOException {
        if (++depth > MAX_DEPTH) {
            throw new IOException("its records are nested more than " + MAX_DEPTH + " deep");
        }
        return at;
    }

    void leave(int start) throws IOException {
        depth--;
        claim(at == start && depth > 0 ? 1 : 0);
    }

    void skip(Schema schema) throws IOException {
        switch (schema.getType()) {
            case NULL -> {}
            case BOOLEAN -> take(1);
            case INT, LONG, ENUM -> readLong();
            case FLOAT -> take(Float.BYTES);
            case DOUBLE -> take(Double.BYTES);
            case STRING, BYTES -> take(readLong());
            case FIXED -> take(schema.getFixedSize());
            case UNION -> skip(schema.getTypes().get(readIndex(schema.getTypes().size())));
            case RECORD -> {
                int start = enter();
                for (Schema.Field field : schema.getFields()) {
                    skip(field.schema());
                }
                leave(start);
            }
            case ARRAY, MAP -> {
                boolean keyed = schema.getType() == Schema.Type.MAP;
                for (long left = readCount(); left > 0; left = left > 1 ? left - 1 : readCount()) {
                    take(keyed ? readLong() : 0);
                    skip(keyed ? schema.getValueType() : schema.getElementType());
                }
            }
        }
    }

    private int take(long length) throws IOException {
        if (length < 0 || length > bytes.length - at) {
            throw damaged("a value runs past the end of its block");
        }
        at += (int) length;
        return at - (int) length;
    }
}
