package dev.holdall.internal.csv.header;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that one dialect finds in a file's first rows.
 *
 * @param top the index of its header, or of its first row if it has none
 * @param isExpected whether that row has the names that were asked for
 * @param ambiguousTitle the title that could as well be the header, if there is one
 */
record HeaderCandidate(
        LeadingRows rows,
        int top,
        boolean isExpected,
        @Nullable LeadingRow ambiguousTitle) {
    LeadingRow header() {
        return rows.get(top);
    }

    List<LeadingRow> body() {
        return rows.from(top + 1);
    }

    char separator() {
        return rows.dialect.separator();
    }

    /** Whether the header has no field for the labels that begin the rows, as R writes it. */
    boolean lacksLabelName() {
        LeadingRow header = header();
        // Between commas, a field too many is more often a comma in a value.
        boolean isPlain = separator() != ',' && header.width > 1;
        return header.width == rows.width - 1
                && !rows.fits(header)
                && !body().isEmpty()
                && body().stream()
                        .allMatch(row -> rows.fits(row) && (isPlain || (header.isQuoted(0) && row.isQuoted(0))))
                && body().stream().map(row -> row.cell(0)).distinct().count() == body().size()
                && rows.get(top + 1)
                        .fields()
                        .anyMatch(field -> rows.get(top + 1).shape(field).isValue());
    }

    /** Whether the table's first row is more like the rows below it than like their names. */
    boolean mayBeData() {
        return !isExpected && !lacksLabelName() && rows.evidence(top).mayBeData();
    }

    /** The fields in which the row below the header holds units or more names, if it does. */
    List<Integer> secondHeader() {
        if (rows.used.cardinality() < 2 || body().size() < 2 || !rows.fits(rows.get(top + 1))) {
            return List.of();
        }
        LeadingRow row = rows.get(top + 1);
        if (row.fields().anyMatch(field -> row.shape(field).isQuantity()) || row.repeats(header())) {
            return List.of();
        }
        RowEvidence evidence = rows.evidence(top + 1);
        List<Integer> aboveQuantities = evidence.names().stream()
                .filter(field -> rows.from(top + 2).stream()
                        .anyMatch(below -> below.shape(field).isQuantity()))
                .toList();
        boolean belowGroups = header().folded().size() < header().filled();
        boolean isSecond = (aboveQuantities.size() == row.filled() && body().size() > 2)
                || evidence.nameCount() > 1
                || (belowGroups && evidence.isNames());
        return isSecond ? aboveQuantities : List.of();
    }

    /** The width of the rows if it differs from the header's only by separators at the end, and else the header's. */
    int paddedWidth() {
        LeadingRow names = header();
        boolean padded = rows.width != names.width
                && rows.width > 1
                && names.span() <= rows.width
                && body().stream().allMatch(row -> row.width != rows.width || row.span() <= names.width);
        return padded ? rows.width : Math.max(1, names.width);
    }

    /** The table's rows that fit the header, less those that do not. */
    int fitting() {
        int other = lacksLabelName() ? rows.width : paddedWidth();
        return rows.from(top).stream()
                .mapToInt(row -> row.fault == null && (row.width == header().width || row.width == other) ? 1 : -1)
                .sum();
    }
}
