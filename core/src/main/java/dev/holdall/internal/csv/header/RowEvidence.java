package dev.holdall.internal.csv.header;

import dev.holdall.internal.csv.header.ValueShape.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the rows below one row show of it: which of its cells are like their columns, and which stand out as names. */
final class RowEvidence {
    private static final Pattern YEAR = Pattern.compile("(1[6-9]|2[01])\\d\\d");
    private static final Pattern PLAIN_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private final LeadingRow row;
    private final List<LeadingRow> below;

    /** The fields that are like no cell below them. */
    private final List<Integer> unlike = new ArrayList<>();

    private @Nullable List<Integer> names;

    /** The cells that are numbers, times or the like, as are those below them. */
    private int values;

    /** The cells that could be names too: {@code A1} above {@code A2}, or one of a few words that recur. */
    private int likelyValues;

    private boolean recurs;
    private final boolean mayBeSeries;

    RowEvidence(LeadingRow row, List<LeadingRow> below) {
        this.row = row;
        this.below = below;
        boolean numbersAreNames = hasYearsForNames() || (countsUp(row) && (below.isEmpty() || !countsUp(below.get(0))));
        row.fields()
                .filter(field -> row.shape(field).kind() != Kind.EMPTY && !(numbersAreNames && isNumber(row, field)))
                .forEach(this::compare);
        // No header gives all its columns the same name.
        boolean isOneWord = row.filled() > 1 && Set.copyOf(row.cells()).size() == 1 && names().isEmpty();
        // Ascending numbers may name the columns, as wavelengths do, or may be data.
        mayBeSeries = ascends(row) && !below.isEmpty() && below.stream().noneMatch(RowEvidence::ascends);
        likelyValues += isOneWord ? 1 : 0;
    }

    private void compare(int field) {
        ValueShape own = row.shape(field);
        List<LeadingRow> filled =
                below.stream().filter(each -> !each.cell(field).isEmpty()).toList();
        long repeats = filled.stream()
                .filter(each -> each.cell(field).equals(row.cell(field)))
                .count();
        boolean isUsual = own.kind() != Kind.WORDS && own.equals(usualShape(field));
        if (own.isValue() && (isUsual || (filled.isEmpty() && own.kind() != Kind.CODE))) {
            // Programs quote a name that could be taken for a value.
            values += row.isQuoted(field) && filled.stream().noneMatch(each -> each.isQuoted(field)) ? 0 : 1;
        } else if (isUsual || (repeats > 1 && repeats < filled.size())) {
            likelyValues++;
        } else if (repeats > 0) {
            recurs = true;
        } else {
            unlike.add(field);
        }
    }

    /** The fields that differ from their column of values, as {@code price} above numbers does. */
    List<Integer> names() {
        if (names == null) {
            names = unlike.stream()
                    .filter(field -> row.shape(field).kind() == Kind.WORDS
                            ? usualShape(field).kind() != Kind.WORDS
                                    && (usualShape(field).kind() != Kind.CODE || below.size() > 1)
                            : usualShape(field).kind() == Kind.NUMBER)
                    .toList();
        }
        return names;
    }

    /** That of more than half of the cells below a field, or else {@link ValueShape#WORDS}. */
    private ValueShape usualShape(int field) {
        List<ValueShape> shapes = below.stream()
                .map(each -> each.shape(field))
                .filter(shape -> shape.kind() != Kind.EMPTY)
                .toList();
        return shapes.stream()
                .filter(shape -> 2 * Collections.frequency(shapes, shape) > shapes.size())
                .findFirst()
                .orElse(ValueShape.WORDS);
    }

    private static boolean ascends(LeadingRow row) {
        double[] numbers = numbers(row)
                .mapToObj(row::cell)
                .filter(PLAIN_NUMBER.asMatchPredicate())
                .mapToDouble(Double::parseDouble)
                .toArray();
        return numbers.length > 2 && IntStream.range(1, numbers.length).allMatch(i -> numbers[i] > numbers[i - 1]);
    }

    /** A year names a column of other numbers, but above more years it is one of them. */
    private boolean hasYearsForNames() {
        return numbers(row).allMatch(field -> isYear(row, field))
                && (below.isEmpty()
                        || numbers(row)
                                .anyMatch(field -> below.stream()
                                        .anyMatch(each -> isNumber(each, field) && !isYear(each, field))));
    }

    /** Whether the numbers rise in equal steps, from 0 or after a label, as in {@code 0,1,2} and {@code size,10,20,30}. */
    private static boolean countsUp(LeadingRow row) {
        int[] fields = numbers(row).toArray();
        if (fields.length < 2 || !numbers(row).allMatch(field -> row.cell(field).matches("\\d{1,4}"))) {
            return false;
        }
        int[] numbers =
                numbers(row).map(field -> Integer.parseInt(row.cell(field))).toArray();
        int step = numbers.length == 2 ? 1 : Math.max(1, numbers[1] - numbers[0]);
        return (fields[0] > 0 || numbers[0] == 0)
                && IntStream.range(1, numbers.length).allMatch(i -> numbers[i] == numbers[i - 1] + step);
    }

    private static IntStream numbers(LeadingRow row) {
        return row.fields().filter(field -> isNumber(row, field));
    }

    private static boolean isNumber(LeadingRow row, int field) {
        return row.shape(field).kind() == Kind.NUMBER;
    }

    private static boolean isYear(LeadingRow row, int field) {
        return YEAR.matcher(row.cell(field)).matches();
    }

    /** Whether it holds values, and no name. */
    boolean isData() {
        return values > 0 && !mayBeSeries && names().isEmpty();
    }

    /** Whether more cells are like values than like names. A name in the corner may head a row of numbers. */
    boolean mayBeData() {
        return values + likelyValues > 0 && values + likelyValues > names().size() && !names().contains(0);
    }

    /** Whether no cell is like a value. */
    boolean mayBeNames() {
        return values + likelyValues == 0 && !recurs;
    }

    /** How many different cells stand out as names. Small letters above rows with capitals count as one more. */
    int nameCount() {
        boolean smallOverCapitals = !below.isEmpty()
                && row.hasInitial(Character.LOWERCASE_LETTER)
                && !row.hasInitial(Character.UPPERCASE_LETTER)
                && below.stream().allMatch(each -> each.hasInitial(Character.UPPERCASE_LETTER));
        return !mayBeNames()
                ? 0
                : (int) names().stream().map(row::cell).distinct().count() + (smallOverCapitals ? 1 : 0);
    }

    /** Whether it reads as a header, as {@code name,price} above numbers does and {@code Bob,absent} does not. */
    boolean isNames() {
        return !names().isEmpty() && mayBeNames() && row.hasOneCase();
    }
}
