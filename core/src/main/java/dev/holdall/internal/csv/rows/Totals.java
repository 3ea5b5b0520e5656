package dev.holdall.internal.csv.rows;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.csv.header.FileHeader;
import dev.holdall.internal.csv.header.ValueShape;
import dev.holdall.internal.csv.scan.RowScanner;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Slice;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes the row of totals that ends many a spreadsheet, and which as data would double every sum. The word alone
 * proves nothing, so a file that ends with it is read once more, to see whether its columns add up to that row.
 */
public final class Totals {
    static final String REASON =
            "this row is the total of those above it, so reading it as data would count them twice. Leave it out with skipBadRecords(), or read it with keepTotals()";

    private static final Pattern LABEL = Pattern.compile("(?i)(grand )?totals?:?|totale|totaal|sum:?|summe|gesamt");

    /** Around text that has no separator, quote or line end, no space at either end, and is not the word for null. */
    private static final Pattern NEEDLESS_QUOTES =
            Pattern.compile("(.)(?![ \\x00]|\\\\N.$)([^,;|\"\\t\\r\\n]+)(?<! )\\1");

    /** Each of the figures may have been rounded. */
    private static final double TOLERANCE = 1e-3;

    private Totals() {}

    public static boolean isLabel(String text) {
        return !text.isEmpty()
                && "TtSsGg".indexOf(text.charAt(0)) >= 0
                && LABEL.matcher(text).matches();
    }

    /** Whether a row starts with such a word, in quotes or not. */
    static boolean hasLabel(RowScanner row) {
        return isLabel(
                label(row).replace(String.valueOf(row.dialect.quote()), "").strip());
    }

    /** The first field that is not empty, as it is written, up to any separator. */
    private static String label(RowScanner row) {
        int at = row.start;
        while (at < row.end && (row.bytes[at] == row.dialect.separator() || row.bytes[at] == ' ')) {
            at++;
        }
        int end = at;
        while (end < row.end && row.bytes[end] != row.dialect.separator()) {
            end++;
        }
        return Cell.decode(row.bytes, at, end).strip();
    }

    /** Whether any of a row's fields has quotes that Holdall's writer would not have given it. */
    private static boolean quotesField(RowScanner row, FileHeader header) {
        return IntStream.range(0, Math.min(row.fields, header.width()))
                .mapToObj(field -> Cell.decode(row.bytes, row.bounds[field] + 1, row.bounds[field + 1]))
                .map(field -> needlesslyQuoted(field.strip(), header))
                .anyMatch(text -> text != null
                        && !isLabel(text)
                        && header.names().stream().noneMatch(text::equalsIgnoreCase));
    }

    /** The same for the first name of a header. */
    private static boolean quotesName(FileHeader header) {
        String line = Cell.decode(header.text(), 0, header.text().length);
        String text = needlesslyQuoted(
                line.substring(0, Math.max(0, line.indexOf(header.dialect().separator()))), header);
        return text != null
                && Character.isLetter(text.charAt(0))
                && !text.contains("=")
                && ValueShape.of(text).kind() == ValueShape.Kind.WORDS;
    }

    private static @Nullable String needlesslyQuoted(String field, FileHeader header) {
        if (field.indexOf(header.dialect().quote()) != 0
                || field.indexOf(header.dialect().separator()) >= 0) {
            return null;
        }
        Matcher quoted = NEEDLESS_QUOTES.matcher(field);
        return quoted.matches() ? quoted.group(2) : null;
    }

    /**
     * The offset of a file's last row above any notes, if at least half of its other values are their columns' sums, and
     * else -1. Quotes around its label make it data, which is how Holdall writes it, unless the file quotes other fields
     * without need too.
     */
    static long find(CsvFile file, Slice slice) {
        int[] fields = IntStream.range(0, file.header.width()).toArray();
        Rows rows = new Rows(file, slice, fields, null);
        StringTable strings = new StringTable(Cell::decode);
        TypedCell[] cells = new TypedCell[fields.length];
        Arrays.setAll(cells, field -> file.cell(rows, field, slice, strings));
        Sum[] sums = new Sum[fields.length];
        Arrays.setAll(sums, field -> new Sum());
        long offset = -1;
        boolean quotesAll = quotesName(file.header);
        boolean quoted = false;
        try (Cursor<Block> blocks = file.peekBlocks(slice)) {
            while (blocks.advance()) {
                rows.open(blocks.current(), null);
                while (rows.next()) {
                    if (isNote(cells)) {
                        continue;
                    }
                    offset = rows.offset();
                    quotesAll = quotesAll || quotesField(rows.scanner, file.header);
                    quoted = label(rows.scanner).indexOf(rows.scanner.dialect.quote()) == 0;
                    for (int field : fields) {
                        sums[field].add(cells[field]);
                    }
                }
                blocks.current().release();
            }
        }
        long values = Arrays.stream(sums).filter(sum -> sum.last != 0).skip(1).count();
        long totals = Arrays.stream(sums).filter(Sum::endsInTotal).count();
        return totals > 0 && 2 * totals >= values && (quotesAll || !quoted) ? offset : -1;
    }

    private static boolean isNote(TypedCell[] row) {
        for (int field = 1; field < row.length; field++) {
            if (!row[field].cell.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** A column's last value, and the sum of those above it. Text is NaN. */
    private static final class Sum {
        private double above;
        private double last;
        private long rows;
        private long terms;
        private boolean countsUp = true;

        void add(TypedCell cell) {
            above += last;
            terms += last == 0 ? 0 : 1;
            double value = cell.hasValue() ? number(cell) : 0;
            countsUp &= rows++ == 0 || value == last + 1;
            last = value;
        }

        /** One term is no sum, and the ranks 1, 2, 3 add up by chance. */
        boolean endsInTotal() {
            return terms > 1 && !countsUp && Math.abs(above - last) < TOLERANCE * Math.abs(last);
        }

        private double number(TypedCell cell) {
            try {
                return Double.isNaN(above) ? Double.NaN : cell.getDouble();
            } catch (IllegalArgumentException noNumber) {
                return Double.NaN;
            }
        }
    }
}
