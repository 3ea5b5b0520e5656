package dev.holdall.internal.csv.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.csv.header.FileHeader;
import dev.holdall.internal.csv.header.ValueShape;
import dev.holdall.internal.csv.scan.Dialect;
import dev.holdall.internal.csv.scan.RowScanner;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Recognizes the header where it recurs in files that have been joined: in any letter case and order, with or without a
 * byte order mark, and with all names in quotes or none. Quotes around only some make it data, which is how the writer
 * keeps a row that holds the names.
 */
final class RepeatedHeader {
    enum Match {
        NONE,
        SAME,
        REORDERED
    }

    private static final int MARK_LENGTH = 3;

    private final FileHeader header;
    private final Spelling written;
    private final Spelling requoted;

    private record Spelling(String text, int length, int checksum) {
        static Spelling of(byte[] bytes) {
            return new Spelling(
                    Cell.decode(bytes, 0, bytes.length), bytes.length, RepeatedHeader.checksum(bytes, 0, bytes.length));
        }
    }

    RepeatedHeader(FileHeader header) {
        this.header = header;
        this.written = Spelling.of(header.text());
        this.requoted = Spelling.of(requoted(written.text, header).getBytes(UTF_8));
    }

    /**
     * The header with quotes around all names if it has none, and the reverse, or else "". Names that look like values
     * need their quotes, so at least one must be a word.
     */
    private static String requoted(String line, FileHeader header) {
        String quote = String.valueOf(header.dialect().quote());
        String separator = String.valueOf(header.dialect().separator());
        if (header.width() < 2 || line.isEmpty() || header.dialect().quote() == Dialect.NO_QUOTE) {
            return "";
        }
        String bare = line.replace(quote, "");
        String quoted = quote + bare.replace(separator, quote + separator + quote) + quote;
        if (line.equals(bare)) {
            return quoted;
        }
        boolean hasWord = header.names().stream()
                .anyMatch(name -> name.chars().allMatch(Character::isLetter)
                        && ValueShape.of(name).kind() == ValueShape.Kind.WORDS);
        return line.equals(quoted) && hasWord ? bare : "";
    }

    int requotedLength() {
        return requoted.length;
    }

    Match match(RowScanner row) {
        Match match = match(row, written);
        return match == Match.NONE ? match(row, requoted) : match;
    }

    private Match match(RowScanner row, Spelling spelling) {
        int from = row.end - spelling.length;
        boolean marked = from == row.start + MARK_LENGTH && row.bytes[row.start] == (byte) 0xEF;
        if (spelling.length == 0
                || (from != row.start && !marked)
                || checksum(row.bytes, from, row.end) != spelling.checksum) {
            return Match.NONE;
        }
        String text = Cell.decode(row.bytes, row.start, row.end).replaceFirst("^\\x{FEFF}", "");
        if (header.width() == 1) {
            return text.equals(spelling.text) ? Match.SAME : Match.NONE;
        }
        return text.equalsIgnoreCase(spelling.text)
                ? Match.SAME
                : sortedCells(text).equals(sortedCells(spelling.text)) ? Match.REORDERED : Match.NONE;
    }

    /** The same for the same ASCII characters in any order and case. It spares most rows the comparison. */
    private static int checksum(byte[] bytes, int from, int to) {
        int sum = 0;
        for (int at = from; at < to; at++) {
            sum += Math.max(0, bytes[at] | 0x20);
        }
        return sum;
    }

    private List<String> sortedCells(String row) {
        return Pattern.compile(String.valueOf(header.dialect().separator()), Pattern.LITERAL)
                .splitAsStream(row.toLowerCase(Locale.ROOT))
                .sorted()
                .toList();
    }
}
