package dev.holdall.parquet.internal.write;

import dev.holdall.parquet.internal.format.ByteOutput;
import dev.holdall.parquet.internal.format.RleDecoder;
import dev.holdall.parquet.internal.format.RleEncoder;
import dev.holdall.table.Column;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The entries that a batch has on the way down to a leaf. An entry is <i>live</i> while it has met neither a null nor an
 * empty list, and so has the highest definition level. Immutable, so the members of a struct share one.
 */
final class Levels {
    final int entries;
    final int live;
    /** For each live entry, its row in the column at hand. */
    final int[] rows;

    private final int defined;
    private final int repeated;
    /** Null while all entries are live. */
    private final int @Nullable [] definitions;
    /** Null outside lists. */
    private final int @Nullable [] repetitions;

    private Levels(
            int entries,
            int live,
            int[] rows,
            int defined,
            int repeated,
            int @Nullable [] definitions,
            int @Nullable [] repetitions) {
        this.entries = entries;
        this.live = live;
        this.rows = rows;
        this.defined = defined;
        this.repeated = repeated;
        this.definitions = live == entries ? null : definitions;
        this.repetitions = repetitions;
    }

    static Levels ofRows(int size) {
        int[] rows = new int[size];
        for (int row = 0; row < size; row++) {
            rows[row] = row;
        }
        return new Levels(size, size, rows, 0, 0, null, null);
    }

    private int definition(int entry) {
        return definitions == null ? defined : definitions[entry];
    }

    /** One level down, where the entries end that are null in this column. */
    Levels unlessNull(Column column) {
        if (!column.hasNulls() && definitions == null) {
            return new Levels(entries, live, rows, defined + 1, repeated, null, repetitions);
        }
        int[] deeper = new int[entries];
        int[] kept = new int[live];
        int count = 0;
        for (int i = 0, next = 0; i < entries; i++) {
            int level = definition(i);
            if (level == defined) {
                int row = rows[next++];
                int step = column.isNull(row) ? 0 : 1;
                kept[count] = row;
                count += step;
                level += step;
            }
            deeper[i] = level;
        }
        return new Levels(entries, count, kept, defined + 1, repeated, deeper, repetitions);
    }

    /** One level down, with an entry for each element. Those of a row run from its offset to the next row's. */
    Levels elements(IntUnaryOperator offset) {
        int count = 0;
        int size = entries;
        for (int i = 0; i < live; i++) {
            int length = offset.applyAsInt(rows[i] + 1) - offset.applyAsInt(rows[i]);
            count += length;
            size += Math.max(0, length - 1);
        }
        int[] deeper = new int[size];
        int[] repeats = new int[size];
        int[] elements = new int[count];
        Arrays.fill(deeper, defined + 1);
        Arrays.fill(repeats, repeated + 1);
        for (int i = 0, next = 0, entry = 0, element = 0; i < entries; i++) {
            repeats[entry] = repetitions == null ? 0 : repetitions[i];
            int from = definition(i) == defined ? offset.applyAsInt(rows[next]) : 0;
            int to = definition(i) == defined ? offset.applyAsInt(rows[next++] + 1) : 0;
            if (from == to) {
                deeper[entry++] = definition(i);
            }
            for (; from < to; from++, entry++) {
                elements[element++] = from;
            }
        }
        return new Levels(size, count, elements, defined + 1, repeated + 1, deeper, repeats);
    }

    void write(ByteOutput repetitionRuns, ByteOutput definitionRuns) {
        if (repetitions != null) {
            RleEncoder.write(repetitions, entries, RleDecoder.widthOf(repeated), repetitionRuns);
        }
        if (definitions == null) {
            RleEncoder.writeRepeated(defined, entries, RleDecoder.widthOf(defined), definitionRuns);
        } else {
            RleEncoder.write(definitions, entries, RleDecoder.widthOf(defined), definitionRuns);
        }
    }

    /** The batch's row that a live entry belongs to. */
    int batchRow(int index) {
        int row = -1;
        for (int i = 0, seen = 0; seen <= index; i++) {
            row += repetitions == null || repetitions[i] == 0 ? 1 : 0;
            seen += definition(i) == defined ? 1 : 0;
        }
        return row;
    }
}
