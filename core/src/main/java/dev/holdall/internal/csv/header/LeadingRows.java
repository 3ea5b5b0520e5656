package dev.holdall.internal.csv.header;

import dev.holdall.internal.csv.scan.Dialect;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The first rows of a file that are not blank, as one dialect splits them, and the width of the table in them. */
final class LeadingRows {
    private static final int MAX_ROWS_COMPARED = 30;

    final Dialect dialect;
    final List<LeadingRow> rows;

    /** The commonest number of fields other than one, if there is any. */
    final int width;

    /** The columns in which any row of that width has something. */
    final BitSet used = new BitSet();

    /** The blank rows between any two others, as where lines end in CR CR LF. Only more than these separate a title from its table. */
    private final int spacing;

    private final Map<Integer, RowEvidence> evidence = new HashMap<>();

    LeadingRows(Dialect dialect, List<LeadingRow> rows) {
        this.dialect = dialect;
        this.rows = rows;
        this.width = usualWidth(rows);
        this.spacing = rows.size() < 3
                ? 0
                : rows.stream().skip(1).mapToInt(row -> row.blanksAbove).min().orElse(0);
        IntStream.range(0, width)
                .filter(field -> rows.stream()
                        .anyMatch(row -> row.width == width && !row.cell(field).isEmpty()))
                .forEach(used::set);
    }

    private static int usualWidth(List<LeadingRow> rows) {
        Map<Integer, Integer> counts = new HashMap<>();
        int usual = 1;
        int most = 0;
        // Where every row starts with #, as order numbers and colours do, the mark tells nothing.
        boolean hasComments = !rows.stream().allMatch(LeadingRow::isComment);
        for (LeadingRow row : rows) {
            int count = row.width == 1 || row.fault != null || (hasComments && row.isComment())
                    ? 0
                    : counts.merge(row.width, 1, Integer::sum);
            if (count > 0 && count >= most) {
                usual = row.width;
                most = count;
            }
        }
        return usual;
    }

    LeadingRow get(int index) {
        return rows.get(index);
    }

    int size() {
        return rows.size();
    }

    List<LeadingRow> from(int index) {
        return rows.subList(index, rows.size());
    }

    /** Whether a row has the table's width, but for separators at the end of it or of the others. */
    boolean fits(LeadingRow row) {
        return row.fault == null
                && (row.width == width
                        || (row.width > width && row.span() == width)
                        || (row.width == width - 1 && !used.get(width - 1)));
    }

    /** Whether there is a blank row above it. */
    boolean isSetOff(int index) {
        return get(index).blanksAbove > spacing;
    }

    /** How a row compares with those below it. Where files have been joined, its own repeats do not count. */
    RowEvidence evidence(int index) {
        return evidence.computeIfAbsent(
                index,
                unused -> new RowEvidence(
                        get(index),
                        from(index + 1).stream()
                                .filter(row -> fits(row) && !row.repeats(get(index)))
                                .limit(MAX_ROWS_COMPARED)
                                .toList()));
    }
}
