package dev.holdall.internal.csv.header;

import dev.holdall.internal.convert.Names;
import java.util.List;

/**
 * Skips the rows above a table. Each rule on titles in the manual is one method here. They look at widths, gaps and the
 * shapes of cells, and never at what a word means.
 */
final class Titles {
    private static final int MAX_WORDS_IN_A_NAME = 4;

    private final LeadingRows rows;
    private final int columns;

    /** The index of the lowest row that may be the header. */
    private final int last;

    Titles(LeadingRows rows, boolean mayHaveTitles) {
        this.rows = rows;
        this.columns = rows.columns.cardinality();
        this.last = mayHaveTitles ? rows.all.size() - 1 : 0;
    }

    /** Skipping a row loses it, so titles other than comments are skipped only if a table follows them. */
    HeaderCandidate findTable(List<String> expected) {
        int named = expected.isEmpty() ? -1 : rowWithAll(expected);
        if (named >= 0) {
            return new HeaderCandidate(rows, named, true, -1);
        }
        int first = 0;
        while (first < last && isComment(first)) {
            first++;
        }
        int pairs = first;
        while (pairs < last && isTitle(pairs)) {
            pairs++;
        }
        int top = afterPairs(pairs);
        if (top == first || !isTable(first, top)) {
            return new HeaderCandidate(rows, first, false, -1);
        } else if (holdsValues(top)) {
            return new HeaderCandidate(rows, fullest(first, top), false, -1);
        } else if (top > pairs) {
            return new HeaderCandidate(rows, top, false, pairsMayBeTable(pairs, top) ? pairs : -1);
        }
        boolean mayBeHeader = !rows.isSetOff(top) && (mayNameOnlyColumn(top - 1) || mayNameFirstColumn(top - 1));
        return new HeaderCandidate(rows, top, false, mayBeHeader ? top - 1 : -1);
    }

    /** The first row that has these names and cannot be a row of a table above it, or else -1. */
    private int rowWithAll(List<String> expected) {
        boolean belowTitles = true;
        for (int i = 0; i <= last && (i == 0 || !startsWithValue(i - 1)); i++) {
            LeadingRow row = rows.get(i);
            List<String> names = row.cells.stream().map(Names::loose).toList();
            if (expected.stream().map(Names::loose).allMatch(names::contains)
                    && (rows.fits(row) || (i == 0 && !row.startsWithHash))
                    && (belowTitles
                            || rows.isSetOff(i)
                            || (i == 1 && evidence(i).nameCount() > 0))) {
                return i;
            }
            belowTitles &= i < last && (row.startsWithHash || row.isPadded || hasGaps(row) || isTitle(i));
        }
        return -1;
    }

    private boolean isTitle(int index) {
        return isComment(index)
                || rows.get(index).isLabel()
                || (!startsWithValue(index) && (isHeading(index) || isSparse(index) || isCaption(index)));
    }

    /** A line that starts with #, unless it may be the header, as "#,name" and "# of rooms,price" may. */
    private boolean isComment(int index) {
        LeadingRow row = rows.get(index);
        return row.startsWithHash
                && (!rows.fits(row)
                        || (row.count == 1 && (rows.width > 1 || row.text.startsWith("# ")))
                        || rows.get(index + 1).text.startsWith("# ")
                        || (isSentence(index) && !evidence(index + 1).resemblesRows()));
    }

    /** A row of another width than the table's, unless it may be a header with one name too few or some too many. */
    private boolean isHeading(int index) {
        LeadingRow row = rows.get(index);
        boolean mayBeHeader = row.count >= Math.max(2, rows.fits(rows.get(index + 1)) ? rows.width - 1 : rows.width);
        return !rows.fits(row)
                && (!mayBeHeader || row.text.contains(", ") || row.shape(1).isQuantity() || rows.isSetOff(index + 1));
    }

    /** A row that fills one column, or less than half of them. Not the last ones, as a data frame's names do. */
    private boolean isSparse(int index) {
        LeadingRow row = rows.get(index);
        boolean fillsLast = row.filled.nextSetBit(0) == rows.columns.length() - row.count;
        return !fillsLast && (row.count == 1 || (2 * row.count < columns && (row.count == 2 || isAboveFuller(index))));
    }

    /** A sentence, a # line or a row with gaps, right above a row of names in one case. */
    private boolean isCaption(int index) {
        LeadingRow row = rows.get(index);
        LeadingRow next = rows.get(index + 1);
        boolean isMarked =
                row.startsWithHash && !next.startsWithHash && !row.cell(0).equals("#");
        return (isMarked || isSentence(index) || (hasGaps(row) && isAboveFuller(index)))
                && next.hasOneCase()
                && evidence(index + 1).isNames();
    }

    /** Skips pairs such as "Source,ONS" if a blank row and a row of names follow them. */
    private int afterPairs(int first) {
        for (int i = first + 1; i <= last && rows.get(i - 1).count <= 2 && !startsWithValue(i - 1); i++) {
            if (rows.isSetOff(i)
                    && !rows.get(i).repeats(rows.get(first))
                    && evidence(i).isNames()) {
                return i;
            }
        }
        return first;
    }

    /** Whether the rows from {@code top} on are a table, and not those values of a single column that hold a separator. */
    private boolean isTable(int first, int top) {
        int size = rows.all.size() - top;
        boolean isLate = top - first > (rows.isSetOff(top) ? 2 * size : size);
        return (rows.fits(rows.get(top)) && evidence(top).nameCount() > 0)
                || (rows.get(top).width > 1 && 3 * rows.misfits(top + 1) < size && !isLate);
    }

    private boolean holdsValues(int index) {
        RowEvidence row = evidence(index);
        return row.mayBeData() || ((startsWithValue(index) || row.resemblesRows()) && row.names.size() < 2);
    }

    /** Where values follow the titles, the fullest of those is the header, unless it is one cell above a blank row. */
    private int fullest(int first, int values) {
        int fullest = first;
        for (int i = first; i < values; i++) {
            fullest = rows.get(i).count > rows.get(fullest).count ? i : fullest;
        }
        return rows.get(fullest).count == 1 && rows.isSetOff(values) ? values : fullest;
    }

    /** Three pairs above two columns may be a table, and so may any at the top of a file if only one name follows. */
    private boolean pairsMayBeTable(int first, int top) {
        return (top - first > 2 && columns <= 2) || (first == 0 && evidence(top).nameCount() < Math.min(2, columns));
    }

    /** Whether a line without separators may name a single column of values such as "Smith, John". */
    private boolean mayNameOnlyColumn(int index) {
        LeadingRow row = rows.get(index);
        return row.width == 1
                && evidence(index + 1).nameCount() == 0
                && (rows.get(index + 1).isPadded || (columns == 2 && words(row) <= MAX_WORDS_IN_A_NAME));
    }

    /** Whether one word and empty fields may be a header that names only one of its columns. */
    private boolean mayNameFirstColumn(int index) {
        LeadingRow row = rows.get(index);
        RowEvidence next = evidence(index + 1);
        return row.width > 1
                && words(row) == 1
                && !next.isNames()
                && (!next.names.isEmpty() || (columns == 2 && next.nameCount() == 0));
    }

    private RowEvidence evidence(int index) {
        return new RowEvidence(rows, index);
    }

    private static int words(LeadingRow row) {
        return String.join(" ", row.distinct()).split(" ").length;
    }

    private boolean isSentence(int index) {
        return rows.get(index).isPadded && !rows.get(index + 1).isPadded;
    }

    /** Whether it leaves a column other than the first without a name. */
    private boolean hasGaps(LeadingRow row) {
        return row.filled.get(1, rows.width).cardinality()
                < rows.columns.get(1, rows.width).cardinality();
    }

    private boolean isAboveFuller(int index) {
        return rows.get(index + 1).count > rows.get(index).count;
    }

    /** A number alone may be a title, unless the table has only one column. */
    private boolean startsWithValue(int index) {
        return rows.get(index).shape(0).isQuantity() && (rows.get(index).count > 1 || (index > 0 && columns == 1));
    }
}
