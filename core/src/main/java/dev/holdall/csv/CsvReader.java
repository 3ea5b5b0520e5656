package dev.holdall.csv;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.Bag;
import dev.holdall.internal.convert.Notation.DecimalMark;
import dev.holdall.internal.csv.header.CsvSettings;
import dev.holdall.internal.csv.header.HeaderReader;
import dev.holdall.internal.csv.rows.CsvFiles;
import dev.holdall.internal.csv.rows.RecordFormat;
import dev.holdall.internal.csv.scan.Dialect;
import dev.holdall.internal.csv.table.BatchFormat;
import dev.holdall.internal.csv.table.BatchFormat.Wanted;
import dev.holdall.internal.csv.table.CsvTable;
import dev.holdall.io.TextInput;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import dev.holdall.spi.format.ReadOptions;
import dev.holdall.table.Batches;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import dev.holdall.table.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A reader of CSV, from {@link Csv#from}. Immutable.
 *
 * <p>Each file's separator, title rows and header are found from its first rows, and columns match by name. Empty rows
 * are skipped. An empty field is null, and {@code ""} is the empty string. Outside text columns, NA and similar markers
 * are null too. An ambiguous value, such as 01/02/2024, is resolved by the file's other values, and never guessed.
 */
public final class CsvReader extends TextInput<CsvReader> {
    private final CsvSettings settings;

    CsvReader(ReadOptions options, CsvSettings settings) {
        super(options);
        this.settings = settings;
    }

    /**
     * The ASCII character between fields. By default it is detected in each file, as a comma, semicolon, tab or pipe.
     */
    public CsvReader separator(char separator) {
        requireMark("separator", separator, settings.quote);
        return set(copy -> copy.separator = separator);
    }

    /** The ASCII character around fields that hold separators or line ends, {@code "} by default. */
    public CsvReader quote(char quote) {
        requireMark("quote", quote, settings.separator == null ? ',' : settings.separator);
        if (quote <= ' ' || (settings.separator == null && HeaderReader.SEPARATORS.indexOf(quote) >= 0)) {
            throw new IllegalArgumentException("The quote cannot be white space or a separator");
        }
        return set(copy -> copy.quote = quote);
    }

    static void requireMark(String kind, char mark, char other) {
        if (mark == 0 || mark > '~' || mark == '\n' || mark == '\r' || mark == other) {
            throw new IllegalArgumentException("The " + kind
                    + " must be an ASCII character other than a line end, and the separator and the quote must differ");
        }
    }

    /**
     * The ASCII character that comes before a quote, or before itself, inside a quoted field. By default a quote is
     * written twice, and a backslash escapes it only in a file whose first rows are malformed otherwise. Giving the
     * quote itself rules that out.
     */
    public CsvReader escape(char escape) {
        if (escape <= ' '
                || escape > '~'
                || HeaderReader.SEPARATORS.indexOf(escape) >= 0
                || Objects.equals(settings.separator, escape)) {
            throw new IllegalArgumentException(
                    "The escape must be an ASCII character other than white space or a separator");
        }
        return set(copy -> copy.escape = escape);
    }

    /** Reads quotes as text, for files that never quote a field. */
    public CsvReader noQuotes() {
        return set(copy -> copy.quote = Dialect.NO_QUOTE);
    }

    /**
     * Whether the spaces around text that is not in quotes are removed. By default they are kept, unless the header has
     * a space beside each separator. Around names and all other values they are always removed.
     */
    public CsvReader trimSpaces(boolean trims) {
        return set(copy -> copy.trims = trims);
    }

    /** Reads a last row that is called Total and adds up the rows above it. By default it is a bad record. */
    public CsvReader keepTotals() {
        return set(copy -> copy.keepsTotals = true);
    }

    /**
     * Whether the files have a header. By default this is detected from each file's first rows, and it is an error if
     * they are ambiguous. Without one, the columns are column1, column2 and so on. With {@code header(false)}, a record
     * takes the fields in the order of its components.
     */
    public CsvReader header(boolean present) {
        return set(copy -> copy.header = present);
    }

    /** Names for files without a header. With {@code header(true)}, they replace the header's. */
    public CsvReader columnNames(String... names) {
        List<String> given = List.of(names);
        return set(copy -> {
            copy.names = given;
            copy.header = copy.header != null && copy.header;
        });
    }

    /** Skips this many lines of each file, and looks for no title rows: the next row that is not empty is the first. */
    public CsvReader skipLines(int lines) {
        atLeast(0, lines, "skipLines");
        return set(copy -> copy.skippedLines = lines);
    }

    /** More spellings of null, for columns of every type. With {@code ""} among them, there are no empty strings. */
    public CsvReader nullValues(String... spellings) {
        List<String> given = List.of(spellings);
        return set(copy -> copy.nullValues = given);
    }

    /**
     * The type of a table's column, whose name is matched like a record component's. A value that is not of the type
     * makes a bad record. When all types are given, the schema needs no pass over the rows. A struct stands for
     * its members, as columns with dotted names.
     */
    public CsvReader column(String name, ColumnType type) {
        Map<String, ColumnType> types = new LinkedHashMap<>(settings.types);
        Schema flat = Schema.of(List.of(name), List.of(type)).flattened();
        flat.names().forEach(each -> types.put(each, flat.type(each)));
        return set(copy -> copy.types = Collections.unmodifiableMap(types));
    }

    /** The mark before a fraction: {@code '.'} or {@code ','}. It settles whether 1.234 is over a thousand. */
    public CsvReader decimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new IllegalArgumentException("The decimal mark must be '.' or ',', not '" + mark + "'");
        }
        return set(copy ->
                copy.notation = copy.notation.withDecimalMark(mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA));
    }

    /** The maximum number of columns that the files may have together, 20,000 by default. */
    public CsvReader maxColumns(int columns) {
        if (columns < 1 || columns == Integer.MAX_VALUE) {
            throw new IllegalArgumentException("maxColumns must be from 1 to 2^31 - 2, not " + columns);
        }
        return set(copy -> copy.maxColumns = columns);
    }

    /**
     * The rows as a table, with the columns of all files; a file's rows are null in those that it lacks. A type that is
     * not given is inferred from all rows when a job first needs the column, and loses nothing: 007 stays text, as does
     * a column whose values are ambiguous.
     */
    public Table read() {
        return table(List.of());
    }

    /** Like {@link #read()}, with two more columns at the end: each row's file, and its first line. */
    public Table readLocated(String fileColumn, String lineColumn) {
        if (fileColumn.equals(lineColumn)) {
            throw new IllegalArgumentException("The columns for the file and the line need two names");
        }
        return table(List.of(
                new Wanted(BatchFormat.FILE, fileColumn, ColumnType.STRING, null),
                new Wanted(BatchFormat.LINE, lineColumn, ColumnType.LONG, null)));
    }

    private Table table(List<Wanted> located) {
        if (options().times().epoch() != null && settings.types.isEmpty()) {
            throw new IllegalArgumentException("A column of numbers is inferred as numbers, so epoch(...) would do "
                    + "nothing. Say which column holds times with column(name, ColumnType.INSTANT)");
        }
        CsvFiles files = new CsvFiles(options(), settings, List.copyOf(settings.types.keySet()));
        return Batches.table(new CsvTable(files, located));
    }

    /**
     * The rows as records, in one pass that converts only the record's columns, to its components' types. Names match
     * without regard to case, spaces and punctuation, and a nested record takes dotted ones. A missing value is null,
     * or for a primitive a bad record. A component that no file has a column for fails the job.
     *
     * @throws IllegalArgumentException if the type is not a record, bean or Kotlin data class, or has a component that
     *     text does not convert to
     */
    public <R> Bag<R> read(Class<R> type) {
        CsvFiles files = new CsvFiles(options(), settings, RecordFormat.columnsOf(type));
        return Bags.of(new Plan.Read<R>("Csv.read", files.set.source(new RecordFormat<R>(files, type))));
    }

    @Override
    protected CsvReader with(ReadOptions changed) {
        return new CsvReader(changed, settings.with(copy -> copy.notation = copy.notation.withTimes(changed.times())));
    }

    private CsvReader set(Consumer<CsvSettings> change) {
        return new CsvReader(options(), settings.with(change));
    }
}
