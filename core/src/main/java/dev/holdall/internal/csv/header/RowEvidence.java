package dev.holdall.internal.csv.header;

import dev.holdall.internal.csv.header.ValueShape.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What the rows below one row show of it: which of its cells are like their columns, and which stand out as names. */
final class RowEvidence {
    private final LeadingRow row;
    private final List<LeadingRow> below;
    private final int[] numberFields;

    /** The fields that stand out from a column of values, as {@code price} above numbers does. */
    final List<Integer> names = new ArrayList<>();

    /** The cells that are numbers, times or the like, as are those below them. */
    private int values;

    /** The cells that could be values or names: {@code A1} above {@code A2}, or one of a few words that recur. */
    private int likelyValues;

    private boolean recurs;

    /** @param onlyForNames whether it may stop at the first cell that is like its column, after which no name counts */
    RowEvidence(LeadingRow row, List<LeadingRow> below, boolean onlyForNames) {
        this.row = row;
        this.below = below;
        this.numberFields = row.filled.stream().filter(row::hasNumber).toArray();
        boolean numbersAreNames =
                namesYears() || (countsUp(row) && (below.isEmpty() || !row.filled.get(0) || !countsUp(below.get(0))));
        // A dash is a missing value, but a row of nothing else underlines the header, or says "no unit".
        boolean isDashes = row.isDashes();
        for (int field = row.filled.nextSetBit(0);
                field >= 0 && !(onlyForNames && hasCellLikeRows());
                field = row.filled.nextSetBit(field + 1)) {
            ValueShape own = isDashes ? ValueShape.WORDS : row.shape(field);
            if (own.kind() != Kind.EMPTY && !(own.kind() == Kind.NUMBER && numbersAreNames)) {
                compare(field, own);
            }
        }
        // No header gives all its columns the same name.
        likelyValues += row.count > 1 && row.distinct().size() == 1 && names.isEmpty() ? 1 : 0;
    }

    private void compare(int field, ValueShape own) {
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

    /** Whether its numbers are years, and those below them are not. */
    private boolean namesYears() {
        return numberFields.length > 0
                && hasYears(row)
                && (below.isEmpty() || !below.stream().allMatch(this::hasYears));
    }

    private boolean hasYears(LeadingRow each) {
        return Arrays.stream(numberFields)
                .allMatch(field -> !each.hasNumber(field) || each.cell(field).matches("(1[6-9]|2[01])\\d\\d"));
    }

    /** In equal steps, from 0 or after a label, as in {@code 0,1,2}, {@code size,10,20,30} and {@code ,0} above labels. */
    private boolean countsUp(LeadingRow each) {
        if (each.hasNumber(0) && !each.cell(0).equals("0")) {
            return false;
        }
        double[] steps = steps(each, "\\d{1,4}");
        boolean isSeries = each.text.matches("[,;\t|]0") && below.stream().allMatch(next -> next.filled.get(0));
        return (steps.length > 0 || isSeries)
                && Arrays.stream(steps).allMatch(step -> step == (steps.length > 1 ? Math.max(1, steps[0]) : 1));
    }

    private boolean ascends(LeadingRow each) {
        return numberFields.length > 2
                && Arrays.stream(steps(each, "-?\\d+(\\.\\d+)?")).allMatch(step -> step > 0);
    }

    /** The differences from each of a row's numbers to the next, which are NaN beside a cell of another form. */
    private double[] steps(LeadingRow each, String form) {
        double[] parsed = Arrays.stream(numberFields)
                .mapToDouble(
                        field -> each.cell(field).matches(form) ? Double.parseDouble(each.cell(field)) : Double.NaN)
                .toArray();
        return IntStream.range(1, parsed.length)
                .mapToDouble(i -> parsed[i] - parsed[i - 1])
                .toArray();
    }

    /** Whether more cells are like values than like names. A name in the corner may head a row of numbers. */
    boolean mayBeData() {
        return values + likelyValues > names.size() && !names.contains(0);
    }

    /** Whether it holds values, and no name. Numbers that ascend in this row alone may be names, as wavelengths are. */
    boolean isData() {
        return values > 0
                && names.isEmpty()
                && (!ascends(row) || below.isEmpty() || below.stream().anyMatch(this::ascends));
    }

    /** Whether it is like the table's rows, and so is no header below a title. */
    boolean resemblesRows() {
        return mayBeData() || (hasCellLikeRows() && names.size() < 2);
    }

    private boolean hasCellLikeRows() {
        return values + likelyValues > 0 || recurs;
    }

    /** Its different names, if no cell is like the rows. Years count as one more, and so do small letters above capitals. */
    int nameCount() {
        boolean hasMore = isSmallOverCapitals() || (row.count > 1 && !below.isEmpty() && namesYears());
        int different = (int) names.stream().map(row::cell).distinct().count();
        return hasCellLikeRows() ? 0 : different + (hasMore ? 1 : 0);
    }

    boolean hasOnlyNames() {
        return row.filled.stream()
                .allMatch(field -> names.contains(field) || row.shape(field).equals(ValueShape.EMPTY));
    }

    boolean isSmallOverCapitals() {
        return row.hasInitial(Character::isLowerCase)
                && !row.hasInitial(Character::isUpperCase)
                && !below.isEmpty()
                && below.stream().allMatch(each -> each.hasInitial(Character::isUpperCase));
    }
}
