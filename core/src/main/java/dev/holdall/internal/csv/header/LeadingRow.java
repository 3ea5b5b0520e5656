package dev.holdall.internal.csv.header;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.csv.scan.RowScanner;
import dev.holdall.internal.csv.scan.RowScanner.Fault;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One of the first rows of a file, kept while its separator and header are looked for. */
final class LeadingRow {
    final int start;
    final int end;
    final int following;
    final int width;
    final int blanksAbove;
    final String text;
    final boolean startsWithHash;
    final @Nullable Fault fault;

    /** Without quotes and padding. Those far beyond the limit on columns are left out. */
    final List<String> cells = new ArrayList<>();

    final BitSet filled = new BitSet();
    final BitSet quoted = new BitSet();

    /** The number of cells that are not empty, and the number up to the last of those. */
    final int count;

    final int span;

    /** Whether each separator has a space beside it, as in a sentence, or in a file that is laid out for the eye. */
    final boolean isPadded;

    LeadingRow(RowScanner row, int blanksAbove) {
        this.start = row.start;
        this.end = row.end;
        this.following = row.following();
        this.width = row.fields;
        this.blanksAbove = blanksAbove;
        this.text = new String(row.bytes, start, end - start, UTF_8);
        this.startsWithHash = text.startsWith("#");
        this.fault = row.fault;
        char quote = row.dialect.quote();
        BitSet padded = new BitSet();
        for (int field = 0; field < Math.min(width, row.bounds.length - 1); field++) {
            int from = row.bounds[field] + 1;
            String raw = stripped(new String(row.bytes, from, row.bounds[field + 1] - from, UTF_8));
            int last = raw.length() - 1;
            quoted.set(field, last > 0 && raw.charAt(0) == quote && raw.charAt(last) == quote);
            cells.add(quoted.get(field) ? stripped(row.dialect.unescape(raw.substring(1, last))) : raw);
            filled.set(field, !cell(field).isEmpty());
            padded.set(field, row.bytes[from] == ' ' || (from > start + 1 && row.bytes[from - 2] == ' '));
        }
        this.count = filled.cardinality();
        this.span = filled.length();
        this.isPadded = span > 1 && padded.nextClearBit(1) >= span;
    }

    /** Also of the no-break spaces that come with text from a web page. */
    private static String stripped(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (from < to && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
    }

    String cell(int field) {
        return field < cells.size() ? cells.get(field) : "";
    }

    ValueShape shape(int field) {
        return ValueShape.of(cell(field));
    }

    /** Whether it has the same cells as another row, in any order and case. */
    boolean repeats(LeadingRow other) {
        return distinct().equals(other.distinct());
    }

    Set<String> distinct() {
        Set<String> distinct = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        distinct.addAll(cells);
        distinct.remove("");
        return distinct;
    }

    /** Whether it is a label and its value, as "Source:,World Bank" is. */
    boolean isLabel() {
        return count == 2 && cell(0).endsWith(":") && !cell(1).endsWith(":");
    }

    boolean has(Predicate<ValueShape> kind) {
        return cells.stream().map(ValueShape::of).anyMatch(kind);
    }

    /** Whether its cells all start with a capital letter, or none does, as the names in one header mostly do. */
    boolean hasOneCase() {
        return !hasInitial(Character.UPPERCASE_LETTER) || !hasInitial(Character.LOWERCASE_LETTER);
    }

    /** Whether any cell starts with a character of this {@link Character#getType(int) type}. */
    boolean hasInitial(int type) {
        return cells.stream().anyMatch(cell -> !cell.isEmpty() && Character.getType(cell.codePointAt(0)) == type);
    }
}
