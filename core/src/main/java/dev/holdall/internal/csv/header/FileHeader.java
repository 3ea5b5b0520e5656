package dev.holdall.internal.csv.header;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.csv.scan.Dialect;
import dev.holdall.table.RecordType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What the start of a file says about the rest.
 *
 * @param trims whether the spaces around text without quotes are padding
 * @param skippedLines the number of lines up to the last title
 * @param line that of the header, or of the first row if there is no header
 * @param names one for each field of the header, all different; none in a file without any row
 * @param unnamed the fields whose names are made up, and which are no columns unless they hold something
 * @param paddedWidth how many fields a row may have instead, where only the header or only the rows end in separators
 * @param firstRow the offset after the header
 * @param text the header's bytes, which recur where files have been joined; none if there is no header
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record FileHeader(
        Dialect dialect,
        boolean trims,
        long skippedLines,
        long line,
        List<String> names,
        BitSet unnamed,
        int paddedWidth,
        long firstRow,
        byte[] text) {
    static FileHeader withoutRows(Dialect dialect, long length) {
        return new FileHeader(dialect, false, 0, 0, List.of(), new BitSet(), 0, length, new byte[0]);
    }

    public int width() {
        return names.size();
    }

    /** For each wanted name, its field or -1. */
    public int[] match(String file, List<String> wanted) {
        try {
            return RecordType.match(wanted, names);
        } catch (HoldallException e) {
            throw new HoldallException(file + ": " + e.getMessage(), e);
        }
    }

    /**
     * The exception for a name that has no field, with the names that come close.
     *
     * @param isHeader whether another name was found. If none was, the line may be a record, which no message quotes
     */
    public HoldallException lacks(String file, String component, String name, boolean isHeader) {
        String hint = isHeader || names.isEmpty()
                ? Names.hint(name, names)
                : Names.suggestion(name, names) + "A table's schema() lists the columns. "
                        + "For a file without a header, use header(false) or columnNames(...)";
        return new HoldallException(
                file + ", line " + line + ", read as " + component + ": " + Names.noColumn(name) + hint);
    }

    /** Lines for {@code explain()}. */
    public List<String> details() {
        List<String> lines = new ArrayList<>();
        lines.add(
                dialect + (width() == 0 ? ", no rows" : text.length > 0 ? ", header on line " + line : ", no header"));
        if (trims) {
            lines.add("trims the spaces around text");
        }
        if (!unnamed.isEmpty()) {
            lines.add(width() + " fields a row, " + unnamed.cardinality()
                    + " without a name and left out if empty in all rows");
        }
        if (skippedLines > 0) {
            lines.add(skippedLines == 1 ? "skips line 1" : "skips lines 1 to " + skippedLines);
        }
        return lines;
    }
}
