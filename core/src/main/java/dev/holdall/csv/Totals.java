package dev.holdall.csv;

import dev.holdall.engine.Cursor;
import dev.holdall.io.Block;
import dev.holdall.io.Slice;
import dev.holdall.io.StringTable;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Recognizes the row of totals that ends many a spreadsheet, and which as data would double every sum. The word alone
 * proves nothing, so a file that ends with it is read once more, to see whether a column adds up to that row.
 */
final class Totals {
    static final String REASON = "this row is the total of those above it, and as data would count them twice. "
            + "Leave it out with skipBadRecords(), or read it with keepTotals()";

    private static final Pattern LABEL = Pattern.compile("(?i)(grand )?totals?:?|totale|totaal|sum:?|summe|gesamt");

    /** Each of the figures may have been rounded. */
    private static final double TOLERANCE = 1e-3;

    private Totals() {}

    static boolean isLabel(String text) {
        return !text.isEmpty()
                && "TtSsGg".indexOf(text.charAt(0)) >= 0
                && LABEL.matcher(text).matches();
    }

    /** Whether a row starts with such a word. In quotes it is only text, which is how it is written back. */
    static boolean hasLabel(RowScanner row) {
        int at = row.start;
        while (at < row.end && (row.bytes[at] == row.dialect.separator() || row.bytes[at] == ' ')) {
            at++;
        }
        int end = at;
        while (end < row.end && row.bytes[end] != row.dialect.separator()) {
            end++;
        }
        return isLabel(Cell.decode(row.bytes, at, end).strip());
    }

    /** The offset of a file's last row if some column of at least two rows adds up to it, and else -1. */
    static long find(CsvFile file, Slice slice) {
        int[] fields = IntStream.range(0, file.head.width()).toArray();
        Rows rows = new Rows(file.head, slice, fields, null);
        StringTable strings = new StringTable(Cell::decode);
        TypedCell[] cells = new TypedCell[fields.length];
        Arrays.setAll(cells, field -> file.cell(rows, field, slice, strings));
        double[] sums = new double[fields.length];
        double[] last = new double[fields.length];
        long count = 0;
        long offset = -1;
        try (Cursor<Block> blocks = file.peekBlocks(slice)) {
            while (blocks.advance()) {
                rows.open(blocks.current(), null);
                for (; rows.next(); count++) {
                    offset = rows.offset();
                    for (int field : fields) {
                        sums[field] += last[field];
                        last[field] = Double.isNaN(sums[field]) ? 0 : value(cells[field]);
                    }
                }
                blocks.current().release();
            }
        }
        boolean addsUp = Arrays.stream(fields)
                .anyMatch(field -> Math.abs(sums[field] - last[field]) < TOLERANCE * Math.abs(last[field]));
        return count > 2 && addsUp ? offset : -1;
    }

    private static double value(TypedCell cell) {
        try {
            return cell.hasValue() ? cell.toDouble() : 0;
        } catch (IllegalArgumentException noNumber) {
            return Double.NaN;
        }
    }
}
