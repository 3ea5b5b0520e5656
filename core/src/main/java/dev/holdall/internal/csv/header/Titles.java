package dev.holdall.internal.csv.header;

import java.util.List;

/** Finds the header below the titles, by the manual's table. It looks at widths, gaps and shapes, never at meanings. */
final class Titles {
    private static final int MAX_WORDS_IN_A_NAME = 4;

    // The kinds of row, each as the number of names that the header needs for such a row to be its title.
    private static final int CAPTION = 0;
    private static final int BRIEF = 1;
    private static final int PARTIAL = 2;
    private static final int FULL = 3;

    private final LeadingRows rows;
    private final int columns;

    /** The index of the lowest row that may be the header. */
    private final int last;

    Titles(LeadingRows rows, boolean mayHaveTitles) {
        this.rows = rows;
        this.columns = rows.columns.cardinality();
        this.last = mayHaveTitles ? rows.all.size() - 1 : 0;
    }

    HeaderCandidate findTable(List<String> expected) {
        int named = expected.isEmpty() ? -1 : rowWithAll(expected);
        if (named >= 0) {
            return new HeaderCandidate(rows, named, -1);
        }
        int first = 0;
        while (first < last && isComment(first)) {
            first++;
        }
        int top = first;
        while (top < last && form(top, top + 1) != FULL && !startsWithValue(top)) {
            top++;
        }
        // Skipping a row loses it, so each of those rows must now prove to be a title, from the bottom up.
        int header = afterPairs(top);
        int doubt = -1;
        for (int i = header - 1; i >= first; i--) {
            int lacking = namesLacking(i, header);
            if (lacking == 1 || (lacking > 1 && doubt >= 0)) {
                doubt = i;
            } else if (lacking > 1) {
                header = i;
            }
        }
        return isTable(first, header) ? new HeaderCandidate(rows, header, doubt) : new HeaderCandidate(rows, first, -1);
    }

    /** How many more names a header would need for a row above it to be its title. */
    private int namesLacking(int index, int header) {
        LeadingRow row = rows.get(index);
        RowEvidence evidence = rows.evidence(header);
        boolean isSetOff = rows.hasBlankBetween(index, header);
        if (evidence.resemblesRows()) {
            return row.count == 1 && (isSetOff || row.words() > MAX_WORDS_IN_A_NAME) ? 0 : Integer.MAX_VALUE;
        }
        int form = form(index, header);
        // "Bob,absent" above numbers has a name, but the names in one header mostly start in the same case.
        int names = Math.max(0, evidence.nameCount() - (rows.get(header).mixesCases() ? 1 : 0));
        boolean spansTable = form == PARTIAL && row.span == rows.columns.length();
        boolean mayBeMarkedHeader = row.startsWithHash && rows.evidence(index).isSmallOverCapitals();
        int needed = form - (isSetOff && !spansTable && !mayBeMarkedHeader ? 1 : 0);
        int lacking = columns == 1 && evidence.hasOnlyNames() && isSetOff ? 0 : needed - names;
        // Never sure: three pairs may be a table of their own, and words in columns that a row names may be its values.
        boolean mayBeTable = form == FULL
                ? columns <= 2 && header - index > 2
                : needed == 2
                        && !evidence.isSmallOverCapitals()
                        && names > 1
                        && evidence.names.stream().allMatch(row.filled::get);
        return mayBeTable ? Math.max(1, lacking) : lacking;
    }

    private int form(int index, int header) {
        LeadingRow row = rows.get(index);
        boolean isAboveFuller = rows.get(header).count > row.count || rows.hasBlankBetween(index, header);
        if (isComment(index) || isHeading(index) || (row.isLabel() && columns > 2)) {
            return mayNameOnlyColumn(index) ? BRIEF : CAPTION;
        } else if (row.count == 1 && row.span < rows.columns.length()) {
            return row.words() > 1 ? CAPTION : BRIEF;
        }
        boolean isSparse = 2 * row.count < columns && (row.count == 2 || isAboveFuller);
        if (isSparse || row.isLabel() || rows.isSentence(row)) {
            return !row.startsWithHash && rows.evidence(index).isSmallOverCapitals() ? PARTIAL : BRIEF;
        }
        boolean isMarked = row.startsWithHash && !rows.get(index + 1).startsWithHash;
        return isMarked || (isAboveFuller && (!rows.fits(row) || rows.hasGaps(row))) ? PARTIAL : FULL;
    }

    /** A line that starts with #, unless it may be the header, as "#,name" and "# of rooms,price" may. */
    private boolean isComment(int index) {
        LeadingRow row = rows.get(index);
        return row.startsWithHash
                && (!rows.fits(row)
                        || (row.count == 1 && (rows.width > 1 || row.text.startsWith("# ")))
                        || rows.get(index + 1).text.startsWith("# "));
    }

    /** A row of another width than the table's, unless it may be a header with one name too few or some too many. */
    private boolean isHeading(int index) {
        LeadingRow row = rows.get(index);
        boolean mayBeHeader = row.count >= Math.max(2, rows.fits(rows.get(index + 1)) ? rows.width - 1 : rows.width);
        return !rows.fits(row)
                && (!mayBeHeader || row.text.contains(", ") || row.shape(1).isQuantity());
    }

    /** Whether a line without separators may name a single column of values such as "Smith, John". */
    private boolean mayNameOnlyColumn(int index) {
        LeadingRow row = rows.get(index);
        LeadingRow next = rows.get(index + 1);
        return row.width == 1
                && rows.fits(next)
                && (next.isPadded || (columns == 2 && row.words() <= MAX_WORDS_IN_A_NAME))
                && rows.evidence(index + 1).nameCount() == 0;
    }

    /** Passes pairs such as "Source,ONS" if an empty row follows them, and then names or a fuller row. */
    private int afterPairs(int first) {
        for (int i = first + 1; i <= last && rows.get(i - 1).count <= 2 && !startsWithValue(i - 1); i++) {
            if (rows.get(i).isSetOff
                    && !rows.get(i).repeats(rows.get(first))
                    && (rows.get(i).count > 2 || rows.evidence(i).nameCount() > 0)) {
                return i;
            }
        }
        return first;
    }

    /** Whether the rows from {@code top} on are a table, and not those values of a single column that hold a separator. */
    private boolean isTable(int first, int top) {
        int size = rows.all.size() - top;
        boolean isLate = top - first > (rows.get(top).isSetOff ? 2 * size : size);
        return (rows.get(top).width > 1 && 3 * rows.misfits(top + 1) < size && !isLate)
                || (top > first
                        && rows.fits(rows.get(top))
                        && rows.evidence(top).nameCount() > 0);
    }

    /** The first row that has these names and cannot be a row of a table above it, or else -1. */
    private int rowWithAll(List<String> expected) {
        boolean belowTitles = true;
        for (int i = 0; i <= last && (i == 0 || !startsWithValue(i - 1)); i++) {
            LeadingRow row = rows.get(i);
            if (row.hasNames(expected)
                    && (rows.fits(row) || (i == 0 && !row.startsWithHash))
                    && (belowTitles
                            || row.isSetOff
                            || (i == 1 && rows.evidence(i).nameCount() > 0))) {
                return i;
            }
            belowTitles &= i < last && (row.startsWithHash || rows.hasGaps(row) || form(i, i + 1) != FULL);
        }
        return -1;
    }

    /** A number alone may be a title, unless the table has only one column. */
    private boolean startsWithValue(int index) {
        return rows.get(index).shape(0).isQuantity() && (rows.get(index).count > 1 || (index > 0 && columns == 1));
    }
}
