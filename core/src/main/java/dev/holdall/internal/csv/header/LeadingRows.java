package dev.holdall.internal.csv.header;

import dev.holdall.internal.csv.scan.Dialect;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The first rows of a file that are not blank, as one dialect splits them, and the width of the table in them. */
final class LeadingRows {
    final Dialect dialect;
    final List<LeadingRow> all;

    /** The number of rows that do not start with #. */
    final int unmarked;

    /** The commonest number of fields other than one, if there is any. */
    final int width;

    /** The fields in which any row of that width has something. */
    final BitSet columns = new BitSet();

    /** The blank rows between any two others, as where lines end in CR CR LF. Only more than these set a row off. */
    private final int spacing;

    LeadingRows(Dialect dialect, List<LeadingRow> all) {
        this.dialect = dialect;
        this.all = all;
        // Where every row starts with #, as order numbers and colours do, the mark tells nothing.
        List<LeadingRow> plain = new ArrayList<>(all);
        plain.removeIf(row -> row.startsWithHash);
        this.unmarked = plain.size();
        this.width = usualWidth(plain.isEmpty() ? all : plain);
        int least = all.size() < 3 ? 0 : Integer.MAX_VALUE;
        for (LeadingRow row : all) {
            least = row == all.get(0) ? least : Math.min(least, row.blanksAbove);
            if (row.width == width) {
                columns.or(row.filled);
            }
        }
        this.spacing = least;
    }

    private static int usualWidth(List<LeadingRow> rows) {
        Map<Integer, Integer> counts = new HashMap<>();
        int usual = 1;
        for (LeadingRow row : rows) {
            if (row.width > 1 && row.fault == null) {
                int count = counts.merge(row.width, 1, Integer::sum);
                usual = count >= counts.getOrDefault(usual, 0) ? row.width : usual;
            }
        }
        return usual;
    }

    LeadingRow get(int index) {
        return all.get(index);
    }

    List<LeadingRow> below(int index) {
        return all.subList(index + 1, all.size());
    }

    /** Whether a row has the table's width, but for separators at the end of it or of the others. */
    boolean fits(LeadingRow row) {
        return row.fault == null
                && (row.width == width
                        || (row.width > width && row.span == width)
                        || (row.width == width - 1 && !columns.get(width - 1)));
    }

    /** The number of rows from this one on that do not fit. */
    int misfits(int from) {
        return (int) below(from - 1).stream().filter(row -> !fits(row)).count();
    }

    /** Whether there is a blank row above it. */
    boolean isSetOff(int index) {
        return get(index).blanksAbove > spacing;
    }
}
