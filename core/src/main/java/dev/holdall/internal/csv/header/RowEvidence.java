package dev.holdall.internal.csv.header;

import static java.lang.Character.LOWERCASE_LETTER;
import static java.lang.Character.UPPERCASE_LETTER;

import dev.holdall.internal.csv.header.ValueShape.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What the rows below one row show of it: which of its cells are like their columns, and which stand out as names. */
final class RowEvidence {
    private static final int MAX_ROWS_COMPARED = 30;

    private final LeadingRow row;
    private final List<LeadingRow> below = new ArrayList<>();
    private final List<Integer> numbers = new ArrayList<>();

    /** The fields that stand out from a column of values, as {@code price} above numbers does. */
    final List<Integer> names = new ArrayList<>();

    /** The cells that are numbers, times or the like, as are those below them. */
    private int values;

    /** The cells that could be values or names: {@code A1} above {@code A2}, or one of a few words that recur. */
    private int likelyValues;

    private boolean recurs;

    RowEvidence(LeadingRows rows, int index) {
        this.row = rows.get(index);
        Set<String> own = row.distinct();
        for (LeadingRow each : rows.below(index)) {
            if (below.size() < MAX_ROWS_COMPARED && rows.fits(each) && !own.equals(each.distinct())) {
                below.add(each);
            }
        }
        for (int field = 0; field < row.span; field++) {
            Kind kind = row.shape(field).kind();
            if (kind == Kind.NUMBER) {
                numbers.add(field);
            } else if (kind != Kind.EMPTY) {
                compare(field);
            }
        }
        if (!numbers.isEmpty() && !numbersAreNames()) {
            numbers.forEach(this::compare);
        }
        // No header gives all its columns the same name.
        likelyValues += row.count > 1 && own.size() == 1 && names.isEmpty() ? 1 : 0;
    }

    private void compare(int field) {
        List<ValueShape> column = new ArrayList<>();
        int repeats = 0;
        // Programs quote a name that could be taken for a value.
        boolean isQuotedAlone = row.quoted.get(field);
        for (LeadingRow each : below) {
            if (each.filled.get(field)) {
                column.add(each.shape(field));
                repeats += each.cell(field).equals(row.cell(field)) ? 1 : 0;
                isQuotedAlone &= !each.quoted.get(field);
            }
        }
        ValueShape own = row.shape(field);
        ValueShape usual = ValueShape.usual(column);
        boolean isUsual = own.kind() != Kind.WORDS && own.equals(usual);
        boolean isAboveValues = usual.kind() != Kind.WORDS && (usual.kind() != Kind.CODE || below.size() > 1);
        if (own.isValue() && (isUsual || (column.isEmpty() && own.kind() != Kind.CODE))) {
            values += isQuotedAlone ? 0 : 1;
        } else if (isUsual || (repeats > 1 && repeats < column.size())) {
            likelyValues++;
        } else if (repeats > 0) {
            recurs = true;
        } else if (usual.kind() == Kind.NUMBER || (own.kind() == Kind.WORDS && isAboveValues)) {
            names.add(field);
        }
    }

    /** Whether its numbers are years, or count up, and those below them do not. */
    private boolean numbersAreNames() {
        return (hasYears(row) && (below.isEmpty() || !below.stream().allMatch(this::hasYears)))
                || (countsUp(row) && (below.isEmpty() || !row.filled.get(0) || !countsUp(below.get(0))));
    }

    private boolean hasYears(LeadingRow each) {
        return numbers.stream()
                .filter(field -> each.shape(field).kind() == Kind.NUMBER)
                .allMatch(field -> each.cell(field).matches("(1[6-9]|2[01])\\d\\d"));
    }

    /** In equal steps, from 0 or after a label, as in {@code 0,1,2}, {@code size,10,20,30} and {@code ,0} above labels. */
    private boolean countsUp(LeadingRow each) {
        double[] steps = steps(each, "\\d{1,4}");
        boolean isSeries = each.text.matches("[,;\t|]0") && below.stream().allMatch(next -> next.filled.get(0));
        return (steps.length > 0 || isSeries)
                && (each.shape(0).kind() != Kind.NUMBER || each.cell(0).equals("0"))
                && Arrays.stream(steps).allMatch(step -> step == (steps.length > 1 ? Math.max(1, steps[0]) : 1));
    }

    private static boolean ascends(LeadingRow each) {
        double[] steps = steps(each, "-?\\d+(\\.\\d+)?");
        return steps.length > 1 && Arrays.stream(steps).allMatch(step -> step > 0);
    }

    /** The differences from each of a row's numbers to the next, which are NaN beside one of another form. */
    private static double[] steps(LeadingRow each, String form) {
        double[] parsed = each.cells.stream()
                .filter(cell -> ValueShape.of(cell).kind() == Kind.NUMBER)
                .mapToDouble(cell -> cell.matches(form) ? Double.parseDouble(cell) : Double.NaN)
                .toArray();
        return IntStream.range(1, parsed.length)
                .mapToDouble(i -> parsed[i] - parsed[i - 1])
                .toArray();
    }

    /** Whether any cell is like those below it. */
    boolean resemblesRows() {
        return values + likelyValues > 0 || recurs;
    }

    /** Whether more cells are like values than like names. A name in the corner may head a row of numbers. */
    boolean mayBeData() {
        return values + likelyValues > names.size() && !names.contains(0);
    }

    /** Whether it holds values, and no name. Numbers that ascend in this row alone may be names, as wavelengths are. */
    boolean isData() {
        return values > 0
                && names.isEmpty()
                && !(ascends(row) && !below.isEmpty() && below.stream().noneMatch(RowEvidence::ascends));
    }

    /** Its different names, if no cell is like the rows. Small letters above rows with capitals count as one more. */
    int nameCount() {
        boolean smallOverCapitals = !below.isEmpty()
                && row.hasInitial(LOWERCASE_LETTER)
                && !row.hasInitial(UPPERCASE_LETTER)
                && below.stream().allMatch(each -> each.hasInitial(UPPERCASE_LETTER));
        int different = (int) names.stream().map(row::cell).distinct().count();
        return resemblesRows() ? 0 : different + (smallOverCapitals ? 1 : 0);
    }

    /** Whether it is a row of names, as {@code name,price} above numbers is and {@code Bob,absent} is not. */
    boolean isNames() {
        return !names.isEmpty() && nameCount() > (row.hasOneCase() ? 0 : 1);
    }
}
