package dev.holdall.internal.csv.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.csv.header.CsvSettings;
import dev.holdall.internal.csv.header.FileHeader;
import dev.holdall.internal.csv.header.HeaderReader;
import dev.holdall.internal.csv.header.SharedNames;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.table.PartitionFolders;
import dev.holdall.table.ColumnType;
import dev.holdall.table.RecordType;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The columns of all of a table's files, in the order in which they first appear. Immutable once made.
 *
 * <p>A file's field belongs to the column of just its name, or else to the one whose name differs only in case, spaces,
 * underscores and hyphens. Other marks count, since "price $" is not "price %".
 */
final class Columns implements Serializable {
    private static final Pattern GAPS = Pattern.compile("[\\s\\p{Z}_]+|(?<=\\p{L})-(?=\\p{L})");
    private static final int SEVERAL = -1;

    /** The part of a {@link FileHeader} that the table is made from. */
    record Header(String file, List<String> names, BitSet unnamed) implements Serializable {}

    final List<String> files = new ArrayList<>();
    final List<String> names = new ArrayList<>();

    /** Those that no file has a name for. */
    final BitSet unnamed = new BitSet();

    /** The keys of {@code key=value} folders that no file has a column for. */
    final Map<String, ColumnType> folders;

    private final Map<String, Integer> fileIndexes = new HashMap<>();
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> folded = new HashMap<>();
    private final Map<Integer, ColumnType> declared = new HashMap<>();

    Columns(List<Header> headers, CsvSettings settings, Map<String, ColumnType> folderTypes) {
        List<String> previous = List.of();
        SharedNames shared = new SharedNames(settings);
        for (Header header : headers) {
            fileIndexes.put(header.file, files.size());
            files.add(header.file);
            if (header.names.equals(previous)) {
                continue;
            }
            previous = header.names;
            add(header);
            if (names.size() > settings.maxColumns) {
                throw new HoldallException("With " + header.file + ", " + HeaderReader.tooWide(names.size(), settings));
            }
            shared.add(header.file, header.names, header.unnamed);
        }
        declare(settings.types);
        folders = new LinkedHashMap<>(folderTypes);
        folders.keySet().removeIf(key -> isStored(key, headers));
    }

    /** Fails if a file has only the folder where others have the column, as its rows would be null. */
    private boolean isStored(String key, List<Header> headers) {
        int column = match(List.of(key))[0];
        for (int i = 0; column >= 0 && i < headers.size(); i++) {
            Header header = headers.get(i);
            if (!header.names.isEmpty()
                    && PartitionFolders.of(header.file).get(key) != null
                    && Arrays.stream(match(header.names)).noneMatch(own -> own == column)) {
                throw new HoldallException(header.file + " has " + Excerpt.quoted(key) + " only in its folder's name, "
                        + "and other files have it as a column. Read the two kinds of file as separate tables");
            }
        }
        return column >= 0;
    }

    private void add(Header header) {
        int[] columns = match(header.names);
        for (int field = 0; field < columns.length; field++) {
            if (columns[field] < 0) {
                String name = header.names.get(field);
                unnamed.set(names.size(), header.unnamed.get(field));
                exact.put(name, names.size());
                folded.merge(fold(name), names.size(), (first, second) -> SEVERAL);
                names.add(name);
            } else if (!header.unnamed.get(field)) {
                unnamed.clear(columns[field]);
            }
        }
    }

    /** In files without any row the declared columns are all there is. */
    private void declare(Map<String, ColumnType> types) {
        List<String> wanted = List.copyOf(types.keySet());
        if (names.isEmpty()) {
            add(new Header("", wanted, new BitSet()));
        }
        int[] columns = RecordType.match(wanted, names);
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] < 0) {
                throw new HoldallException(Names.noColumn(wanted.get(i)) + Names.hint(wanted.get(i), names));
            }
            declared.put(columns[i], types.get(wanted.get(i)));
            unnamed.clear(columns[i]);
        }
    }

    int indexOfFile(String name) {
        return Objects.requireNonNull(fileIndexes.get(name));
    }

    /** For each of a file's fields, its column or -1. */
    int[] match(List<String> fields) {
        int[] columns =
                fields.stream().mapToInt(name -> exact.getOrDefault(name, -1)).toArray();
        BitSet taken = new BitSet();
        Arrays.stream(columns).filter(column -> column >= 0).forEach(taken::set);
        for (int field = 0; field < columns.length; field++) {
            int column = columns[field] < 0 ? folded.getOrDefault(fold(fields.get(field)), -1) : -1;
            if (column >= 0 && !taken.get(column)) {
                columns[field] = column;
                taken.set(column);
            }
        }
        return columns;
    }

    /** For each of these columns, its field in a file or -1. */
    int[] fieldsOf(int[] wanted, FileHeader header) {
        int[] fields = new int[names.size()];
        Arrays.fill(fields, -1);
        int[] columns = match(header.names());
        for (int field = 0; field < columns.length; field++) {
            if (columns[field] >= 0) {
                fields[columns[field]] = field;
            }
        }
        return Arrays.stream(wanted).map(column -> fields[column]).toArray();
    }

    /** The type that the reader has been given for a column, if any. */
    @Nullable
    ColumnType declared(int column) {
        return declared.get(column);
    }

    /** The columns that have one, ascending. */
    int[] declared() {
        return declared.keySet().stream().mapToInt(Integer::intValue).sorted().toArray();
    }

    private static String fold(String name) {
        return GAPS.matcher(Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT))
                .replaceAll("");
    }
}
