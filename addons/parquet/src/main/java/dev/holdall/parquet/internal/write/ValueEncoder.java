package dev.holdall.parquet.internal.write;

import dev.holdall.parquet.internal.format.ByteOutput;
import dev.holdall.parquet.internal.format.RleDecoder;
import dev.holdall.parquet.internal.format.RleEncoder;
import dev.holdall.table.Column;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** The values of one chunk on their way into pages: as codes into a dictionary for as long as that pays, and then plain. */
abstract class ValueEncoder {
    private static final int MAX_DICTIONARY_BYTES = 1 << 20;

    /** Fewer values say little of how many will repeat. */
    private static final int MIN_VALUES_TO_JUDGE = 1000;

    /** Bounds on a chunk's values, as stored and as a table has them. */
    record Bounds(ByteOutput storedMin, ByteOutput storedMax, Object min, Object max, boolean exact) {}

    final Leaf leaf;
    ByteOutput plain = new ByteOutput();
    ByteOutput dictionary = new ByteOutput();
    int entries;
    boolean coded;
    /** The page's codes. */
    int[] codes = {};

    int codeCount;
    private long chunkCodes;

    ValueEncoder(Leaf leaf, boolean coded) {
        this.leaf = leaf;
        this.coded = coded;
    }

    /** Adds the values in the first {@code count} of {@code rows}, none of which is null. */
    final void write(Column column, int[] rows, int count, Workspace workspace) {
        if (coded && codeCount + count > codes.length) {
            codes = Arrays.copyOf(codes, Math.max(codeCount + count, 2 * codeCount));
        }
        add(column, rows, count, workspace);
        codeCount += coded ? count : 0;
        chunkCodes += coded ? count : 0;
    }

    /** Fills {@link #codes} from {@link #codeCount} on while {@link #coded}, and otherwise adds to {@link #plain}. */
    abstract void add(Column column, int[] rows, int count, Workspace workspace);

    /** For an encoder that puts off filling in {@link #codes} and {@link #dictionary}. */
    void completeCodes(Workspace workspace) {}

    /** Null if the values have none. */
    abstract @Nullable Bounds bounds();

    /** Frees what only a dictionary in use needs. */
    void dropIndex() {}

    /** Whether the page must end, since the dictionary has stopped paying. */
    boolean outgrewDictionary() {
        return coded
                && (dictionary.size() > MAX_DICTIONARY_BYTES
                        || (chunkCodes >= MIN_VALUES_TO_JUDGE && entries > 0.9 * chunkCodes));
    }

    /** Moves the page's values to {@code page}, and gives their encoding. */
    final Encoding endPage(ByteOutput page, Workspace workspace) {
        if (coded) {
            completeCodes(workspace);
        }
        boolean outgrew = outgrewDictionary();
        if (coded && entries == codeCount && entries == chunkCodes && entries > 0) {
            // No value has repeated, so the dictionary is the plain page.
            plain = dictionary;
            dictionary = new ByteOutput();
            entries = 0;
            codeCount = 0;
            outgrew = true;
        }
        Encoding encoding = codeCount > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        if (codeCount > 0) {
            int width = Math.max(1, RleDecoder.widthOf(entries - 1));
            page.writeNumber(width, 1);
            RleEncoder.write(codes, codeCount, width, page);
        }
        page.write(plain);
        plain.truncate(0);
        codeCount = 0;
        if (outgrew) {
            coded = false;
            codes = new int[0];
            dropIndex();
        }
        return encoding;
    }

    long memory() {
        return (long) codes.length * Integer.BYTES + plain.array().length + dictionary.array().length;
    }
}
