package dev.holdall.internal.csv.header;

import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.csv.scan.Dialect;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@code CsvReader} has been told. Null is left to each file to show. Immutable. */
public final class CsvSettings implements Serializable, Cloneable {
    @Nullable
    public Character separator;

    public char quote = '"';
    public boolean keepsTotals;

    @Nullable
    public Character escape;

    @Nullable
    public Boolean trims;

    @Nullable
    public Boolean header;

    @Nullable
    public Integer skippedLines;

    public List<String> names = List.of();
    public List<String> nullValues = List.of();
    public Map<String, ColumnType> types = Map.of();
    public Notation notation = Notation.UNKNOWN;
    public int maxColumns = Schema.MAX_COLUMNS;

    public boolean hasHeader() {
        return header == null || header;
    }

    Dialect dialect(char chosenSeparator) {
        return new Dialect(chosenSeparator, quote, escape == null ? quote : escape);
    }

    /** A copy with one change. Fields are set nowhere else. */
    public CsvSettings with(Consumer<CsvSettings> change) {
        try {
            CsvSettings copy = (CsvSettings) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
