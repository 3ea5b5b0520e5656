package dev.holdall.parquet.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.Surrogates;
import dev.holdall.internal.convert.Formatter;
import dev.holdall.parquet.internal.format.ByteInput;
import dev.holdall.parquet.internal.format.ByteOutput;
import dev.holdall.table.Column;
import dev.holdall.table.ColumnType.Kind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Text and bytes. A column that has a dictionary of its own costs one lookup for each of its entries, not of its rows.
 *
 * <p>Making the next batch pushes the dictionary out of the core's cache. So values wait as bytes, and those of several
 * batches are looked up together.
 */
final class BinaryWriter extends ValueEncoder {
    /** Bounds are cut to this length, or a long value would be in the footer once for each row group. */
    private static final int MAX_BOUND_BYTES = 64;

    /** Values wait until there are so many for each entry of the dictionary, or they take {@link #MAX_PENDING_BYTES}. */
    private static final int PENDING_PER_ENTRY = 4;

    private static final int MAX_PENDING_BYTES = 256 << 10;

    private TextIndex index = new TextIndex();

    /** The values that have not been looked up, in the plain encoding. */
    private ByteOutput pending = new ByteOutput();

    private int pendingValues;

    /** So many of the last {@link #codes} are still positions among the pending values. */
    private int pendingCodes;

    private byte @Nullable [] min;
    private byte @Nullable [] max;
    /** The first eight bytes of the bounds, which alone show most values to lie between them. */
    private long minPrefix = Long.MAX_VALUE;

    private long maxPrefix = Long.MIN_VALUE;

    BinaryWriter(Leaf leaf) {
        super(leaf, leaf.type().kind() == Kind.STRING);
    }

    @Override
    void add(Column column, int[] rows, int count, Workspace workspace) {
        int start = plain.size();
        if (!(column instanceof Column.Strings strings)) {
            addBoxed(column, rows, count);
        } else if (coded) {
            addPending(strings, rows, count, workspace);
        } else {
            addPlain(strings, rows, count);
        }
        boundFrom(start, plain);
    }

    private void addBoxed(Column column, int[] rows, int count) {
        for (int i = 0; i < count; i++) {
            Object value = column.get(rows[i]);
            if (value instanceof byte[] bytes) {
                append(bytes, plain);
            } else {
                String text = Formatter.display(value);
                requireEncodable(text, i);
                append(text.getBytes(UTF_8), plain);
            }
        }
    }

    private void addPlain(Column.Strings strings, int[] rows, int count) {
        int start = plain.size();
        for (int i = 0; i < count; i++) {
            append(strings.getString(rows[i]).getBytes(UTF_8), plain);
        }
        if (mayHaveReplaced(plain, start)) {
            for (int i = 0; i < count; i++) {
                requireEncodable(strings.getString(rows[i]), i);
            }
        }
    }

    private void addPending(Column.Strings strings, int[] rows, int count, Workspace workspace) {
        int[] firsts = workspace.ints(count);
        int distinct = position(strings, rows, count, workspace.zeros(strings.codes()), firsts);
        int start = pending.size();
        for (int i = 0; i < distinct; i++) {
            append(strings.getString(rows[firsts[i]]).getBytes(UTF_8), pending);
        }
        if (mayHaveReplaced(pending, start)) {
            for (int i = 0; i < distinct; i++) {
                requireEncodable(strings.getString(rows[firsts[i]]), firsts[i]);
            }
        }
        pendingValues += distinct;
        pendingCodes += count;
        if (pendingValues >= PENDING_PER_ENTRY * (long) entries || pending.size() >= MAX_PENDING_BYTES) {
            lookUp(codeCount + count, workspace);
        }
    }

    /**
     * Gives each of the column's own codes the next position among the pending values, and returns how many there are.
     * It takes no branch, as none could be predicted.
     *
     * @param numbers zeros, which become each code's number in this batch, counted from 1
     * @param firsts gets for each code in turn the index of its first value
     */
    private int position(Column.Strings strings, int[] rows, int count, int[] numbers, int[] firsts) {
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            int code = strings.code(rows[i]);
            int known = numbers[code];
            int isNew = (known - 1) >> 31;
            firsts[distinct] = i;
            distinct -= isNew;
            int number = known | (distinct & isNew);
            numbers[code] = number;
            codes[codeCount + i] = pendingValues + number - 1;
        }
        return distinct;
    }

    @Override
    void completeCodes(Workspace workspace) {
        lookUp(codeCount, workspace);
    }

    private void lookUp(int endOfCodes, Workspace workspace) {
        int start = dictionary.size();
        int[] found = workspace.ints(pendingValues);
        index.find(pending.array(), pendingValues, found, dictionary);
        entries = index.entries();
        boundFrom(start, dictionary);
        for (int i = endOfCodes - pendingCodes; i < endOfCodes; i++) {
            codes[i] = found[codes[i]];
        }
        pending.truncate(0);
        pendingValues = 0;
        pendingCodes = 0;
    }

    /** Encoding turns an unpaired surrogate into a question mark, so text without one needs no check. */
    private static boolean mayHaveReplaced(ByteOutput values, int start) {
        byte[] bytes = values.array();
        long found = 0;
        for (int at = start, end = values.size(); at < end; at += Long.BYTES) {
            found |= Bytes.matches(ByteInput.longAt(bytes, at), '?');
        }
        return found != 0;
    }

    private void requireEncodable(String text, int at) {
        if (Surrogates.hasUnpaired(text)) {
            throw new Misfit(
                    leaf, at, Misfit.Remedy.NONE, "holds an unpaired surrogate, which cannot be written as UTF-8");
        }
    }

    private static void append(byte[] value, ByteOutput out) {
        int at = out.extend(Integer.BYTES + value.length);
        out.setInt(at, value.length);
        System.arraycopy(value, 0, out.array(), at + Integer.BYTES, value.length);
    }

    /** A pass of its own, since reading a word that has just been stored in parts stalls the processor. */
    private void boundFrom(int start, ByteOutput values) {
        byte[] bytes = values.array();
        for (int at = start, end = values.size(); at < end; ) {
            int size = TextIndex.sizeAt(bytes, at);
            bound(bytes, at + Integer.BYTES, size - Integer.BYTES);
            at += size;
        }
    }

    private void bound(byte[] bytes, int from, int length) {
        long head = ByteInput.longAt(bytes, from) & (length < Long.BYTES ? (1L << (Byte.SIZE * length)) - 1 : -1);
        long prefix = Long.reverseBytes(head) + Long.MIN_VALUE;
        if (prefix > minPrefix && prefix < maxPrefix) {
            return;
        }
        // One byte more than is kept tells that a bound has been cut.
        int to = from + Math.min(length, MAX_BOUND_BYTES + 1);
        if (min == null || (prefix <= minPrefix && Arrays.compareUnsigned(bytes, from, to, min, 0, min.length) < 0)) {
            min = Arrays.copyOfRange(bytes, from, to);
            minPrefix = prefix;
        }
        if (max == null || (prefix >= maxPrefix && Arrays.compareUnsigned(bytes, from, to, max, 0, max.length) > 0)) {
            max = Arrays.copyOfRange(bytes, from, to);
            maxPrefix = prefix;
        }
    }

    @Override
    @Nullable
    Bounds bounds() {
        if (min == null || max == null) {
            return null;
        }
        ByteOutput low = cut(min);
        ByteOutput high = cut(max);
        if (high.size() < max.length) {
            // Raising an ASCII character keeps the text valid, and puts it above all that starts as it did.
            int last = high.size() - 1;
            while (last >= 0 && (max[last] < 0 || max[last] == Byte.MAX_VALUE)) {
                last--;
            }
            if (last < 0) {
                return null;
            }
            high.truncate(last);
            high.writeNumber(max[last] + 1, 1);
        }
        return new Bounds(low, high, box(low), box(high), Math.max(min.length, max.length) <= MAX_BOUND_BYTES);
    }

    /** At most the length of a bound, and ending between two characters. */
    private static ByteOutput cut(byte[] value) {
        int length = Math.min(value.length, MAX_BOUND_BYTES);
        while (length > 0 && length < value.length && (value[length] & 0xC0) == 0x80) {
            length--;
        }
        ByteOutput bytes = new ByteOutput();
        bytes.write(value, 0, length);
        return bytes;
    }

    private Object box(ByteOutput bytes) {
        return leaf.type().kind() == Kind.BYTES ? bytes.toArray() : new String(bytes.toArray(), UTF_8);
    }

    @Override
    boolean outgrewDictionary() {
        return (coded && index.isCrowded()) || super.outgrewDictionary();
    }

    @Override
    long memory() {
        return super.memory() + index.memory() + pending.array().length;
    }

    @Override
    void dropIndex() {
        index = new TextIndex();
        pending = new ByteOutput();
    }
}
