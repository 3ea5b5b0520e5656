package dev.holdall.internal.csv.header;

import dev.holdall.internal.convert.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Skips the rows above a table. Each kind of title in the manual's table is one method here. They look at widths, gaps
 * and the shapes of cells, and never at what a word means.
 *
 * <p>Skipping a row loses it. So where no table with a header follows the titles, one of them is the header, and the
 * rows that do not fit it are errors.
 */
final class Titles {
    private static final int MAX_WORDS_IN_A_NAME = 4;

    private final LeadingRows rows;
    private final int columns;

    private Titles(LeadingRows rows) {
        this.rows = rows;
        this.columns = rows.used.cardinality();
    }

    /** The table in these rows, whose header is known to have the {@code expected} names. */
    static HeaderCandidate findTable(LeadingRows rows, boolean mayHaveTitles, List<String> expected) {
        Titles titles = new Titles(rows);
        int named = expected.isEmpty() ? -1 : titles.rowWithAll(expected, mayHaveTitles ? rows.size() : 1);
        return named < 0 && mayHaveTitles
                ? titles.findTable()
                : new HeaderCandidate(rows, Math.max(0, named), named >= 0, null);
    }

    /** The first row with these names that cannot be a row of a table above it, or else -1. */
    private int rowWithAll(List<String> expected, int limit) {
        boolean belowTitles = true;
        for (int i = 0; i < limit && (i == 0 || !startsWithValue(i - 1)); i++) {
            LeadingRow row = rows.get(i);
            Set<String> names = row.cells().stream().map(Names::loose).collect(Collectors.toSet());
            if (expected.stream().map(Names::loose).allMatch(names::contains)
                    && (rows.fits(row) || (i == 0 && !row.isComment()))
                    && (belowTitles
                            || rows.isSetOff(i)
                            || (i == 1 && rows.evidence(i).nameCount() > 0))) {
                return i;
            }
            belowTitles &= i + 1 < limit && (row.isComment() || row.isPadded() || hasGaps(row) || isTitle(i));
        }
        return -1;
    }

    private HeaderCandidate findTable() {
        int first = 0;
        while (first + 1 < rows.size() && isComment(first)) {
            first++;
        }
        int below = first;
        while (below + 1 < rows.size() && isTitle(below)) {
            below++;
        }
        int top = afterProperties(below, below > first);
        if (top == first || !isTable(first, top)) {
            return new HeaderCandidate(rows, first, false, null);
        } else if (holdsValues(top)) {
            return new HeaderCandidate(rows, headerAbove(first, top), false, null);
        }
        // Three properties above two columns may be a table of their own.
        int ambiguousTitle = top - below > 2 && columns <= 2 ? below : mayNameOneColumn(top - 1) ? top - 1 : -1;
        return new HeaderCandidate(rows, top, false, ambiguousTitle < 0 ? null : rows.get(ambiguousTitle));
    }

    private boolean isTitle(int index) {
        LeadingRow row = rows.get(index);
        return isComment(index)
                || row.isLabelled()
                || (!startsWithValue(index)
                        && (isCaption(index) || (rows.fits(row) ? isSparse(index) : isHeading(index))));
    }

    /** A line that starts with #, unless it may be the header, as "#,name" and "# of rooms,price" may. */
    private boolean isComment(int index) {
        LeadingRow row = rows.get(index);
        LeadingRow next = rows.get(index + 1);
        return row.isComment()
                && (!rows.fits(row)
                        || (row.filled() == 1 && (rows.width > 1 || row.text().startsWith("# ")))
                        || next.text().startsWith("# ")
                        || (isSentence(index) && rows.evidence(index + 1).mayBeNames())
                        || (!row.cell(0).equals("#")
                                && !next.isComment()
                                && rows.evidence(index + 1).isNames()));
    }

    /** A row of another width than the table's. With more cells than that, or one fewer, it may be a header that does not fit. */
    private boolean isHeading(int index) {
        LeadingRow row = rows.get(index);
        boolean mayNameNext =
                rows.fits(rows.get(index + 1)) && !rows.evidence(index + 1).isNames();
        return row.filled() < Math.max(2, mayNameNext ? rows.width - 1 : rows.width)
                || row.text().contains(", ")
                || row.shape(1).isQuantity()
                || IntStream.range(index + 1, Math.min(rows.size(), index + 4)).anyMatch(rows::isSetOff);
    }

    /** A row that fills one column, or less than half above a fuller row. Not the last ones, as a data frame's names do. */
    private boolean isSparse(int index) {
        LeadingRow row = rows.get(index);
        int filled = row.filled();
        boolean fillsLast = row.fields().findFirst().orElse(0) == rows.used.length() - filled;
        return !fillsLast
                && (filled == 1
                        || (2 * filled < columns
                                && (filled == 2 || rows.get(index + 1).filled() > filled)));
    }

    /** A sentence, or a row with gaps, right above a row of names. */
    private boolean isCaption(int index) {
        LeadingRow row = rows.get(index);
        return (isSentence(index) || (hasGaps(row) && rows.get(index + 1).filled() > row.filled()))
                && rows.evidence(index + 1).isNames();
    }

    /** Skips pairs such as "Source,ONS" if a blank row and names follow. One name is enough only below other titles. */
    private int afterProperties(int index, boolean belowTitles) {
        for (int i = index + 1; i < rows.size() && rows.get(i - 1).filled() <= 2 && !startsWithValue(i - 1); i++) {
            if (rows.isSetOff(i) && !rows.get(i).repeats(rows.get(index))) {
                RowEvidence row = rows.evidence(i);
                if (!row.names().isEmpty()
                        && (row.nameCount() >= Math.min(2, columns) || (belowTitles && row.isNames()))) {
                    return i;
                }
            }
        }
        return index;
    }

    /** Whether it leaves a column other than the first without a name. */
    private boolean hasGaps(LeadingRow row) {
        return rows.used.stream().skip(1).anyMatch(field -> row.cell(field).isEmpty());
    }

    private boolean isSentence(int index) {
        return rows.get(index).isPadded() && !rows.get(index + 1).isPadded();
    }

    /** A number alone may be a title, unless the table has only one column. */
    private boolean startsWithValue(int index) {
        return rows.get(index).shape(0).isQuantity() && (rows.get(index).filled() > 1 || (index > 0 && columns == 1));
    }

    private boolean holdsValues(int index) {
        RowEvidence row = rows.evidence(index);
        return (startsWithValue(index) || !row.mayBeNames()) && (row.names().size() < 2 || row.mayBeData());
    }

    /** Whether the rows from here on are a table, and not those values of a single column that hold a separator. */
    private boolean isTable(int first, int top) {
        int size = rows.size() - top;
        long fitting = 1 + rows.from(top + 1).stream().filter(rows::fits).count();
        boolean isLate = top - first > (rows.isSetOff(top) ? 2 * size : size);
        return (rows.fits(rows.get(top)) && rows.evidence(top).nameCount() > 0)
                || (rows.get(top).width > 1 && 3 * fitting > 2L * size && !isLate);
    }

    /** Where values follow the titles, the fullest of those is the header, unless it is one cell above a blank row. */
    private int headerAbove(int first, int values) {
        int fullest = IntStream.range(first, values)
                .boxed()
                .max(Comparator.comparingInt(i -> rows.get(i).filled()))
                .orElseThrow();
        return rows.get(fullest).filled() == 1 && rows.isSetOff(values) ? values : fullest;
    }

    /** Whether one cell may name the first of its columns, or a single column of values such as "Smith, John". */
    private boolean mayNameOneColumn(int index) {
        LeadingRow row = rows.get(index);
        RowEvidence next = rows.evidence(index + 1);
        if (row.filled() != 1 || rows.isSetOff(index + 1) || next.isNames() || next.nameCount() > 1) {
            return false;
        }
        long words = 1 + row.cells().get(0).chars().filter(c -> c == ' ').count();
        return row.width == 1
                ? next.nameCount() == 0
                        && (rows.get(index + 1).isPadded() || (columns == 2 && words <= MAX_WORDS_IN_A_NAME))
                : words == 1 && (!next.names().isEmpty() || (columns == 2 && next.nameCount() == 0));
    }
}
