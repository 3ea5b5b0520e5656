package dev.holdall.internal.csv.rows;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.convert.FieldParser;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.csv.header.CsvSettings;
import dev.holdall.internal.csv.header.FileHeader;
import dev.holdall.internal.csv.header.SharedNames;
import dev.holdall.internal.fusion.Binder;
import dev.holdall.internal.fusion.BuildingCursor;
import dev.holdall.internal.fusion.RecordCode;
import dev.holdall.internal.table.PartitionFolders;
import dev.holdall.internal.types.FlatModel;
import dev.holdall.spi.Place;
import dev.holdall.spi.format.Slice;
import dev.holdall.table.RecordType;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows as records, in one pass. Only the fields that the record declares are converted. */
public final class RecordFormat<R> extends RowFormat<R> {
    private static final Binder<TypedCell> BINDER = new Binder<>(MethodHandles.lookup(), TypedCell.class, false);

    private final Class<R> type;
    private final FlatModel model;

    /** The components that some files lack, and another is known to have. */
    private final Set<String> elsewhere = ConcurrentHashMap.newKeySet();

    private volatile boolean headersCompared;

    public RecordFormat(CsvFiles files, Class<R> type) {
        super(files);
        this.type = type;
        this.model = FlatModel.of(type);
    }

    /** The names of the type's columns. Throws {@link IllegalArgumentException} if rows cannot be read as that type. */
    public static List<String> columnsOf(Class<?> type) {
        FlatModel model = FlatModel.of(type);
        FieldParser.requireSupported(model);
        var unused = BINDER.codeFor(type);
        return model.names();
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>(files.details());
        lines.add("columns: " + String.join(", ", model.names()));
        return lines;
    }

    @Override
    protected Function<Supplier<StringTable>, BlockParser<R>> bind(CsvFile file, Slice slice) {
        Map<String, @Nullable String> folders = PartitionFolders.of(slice.name());
        List<String> keys = List.copyOf(folders.keySet());
        int[] inFolders = RecordType.match(model.names(), keys);
        int[] fields = fields(file, slice, inFolders);
        return strings -> {
            Rows rows = file.rows(slice, fields);
            TypedCell[] cells = new TypedCell[fields.length];
            for (int i = 0; i < cells.length; i++) {
                String key = fields[i] < 0 && inFolders[i] >= 0 ? keys.get(inFolders[i]) : null;
                TypedCell cell = key == null
                        ? file.cell(rows, fields[i], slice, strings.get())
                        : new TypedCell(
                                Cell.constant(key, folders.get(key)),
                                new TextValues(files.settings.notation),
                                strings.get());
                cells[i] = cell.as(model.type(i));
            }
            RecordCode code = BINDER.codeFor(type);
            return (block, task, done) -> {
                rows.open(block, task);
                return new Records<R>(rows, cells, code, done);
            };
        };
    }

    /** For each component, its field, or -1 if it is to come from a folder or be null. */
    private int[] fields(CsvFile file, Slice slice, int[] inFolders) {
        FileHeader header = file.header;
        List<String> wanted = model.names();
        int[] fields = file.match(slice.name(), wanted);
        CsvSettings settings = files.settings;
        boolean byPosition = !settings.hasHeader()
                && settings.names.isEmpty()
                && Arrays.stream(fields).anyMatch(field -> field < 0);
        long ownFields = Arrays.stream(inFolders).filter(folder -> folder < 0).count();
        for (int i = 0, position = 0; i < fields.length; i++) {
            if (byPosition && header.width() >= fields.length) {
                fields[i] = i;
            } else if (byPosition && header.width() >= ownFields && inFolders[i] < 0) {
                fields[i] = position++;
            } else if (fields[i] < 0
                    && inFolders[i] < 0
                    && (model.type(i).raw().isPrimitive() || !isElsewhere(wanted.get(i)))) {
                boolean isHeader =
                        !settings.hasHeader() || Arrays.stream(fields).anyMatch(field -> field >= 0);
                throw header.lacks(slice.name(), model.describe(i), wanted.get(i), isHeader);
            }
        }
        if (!headersCompared && Arrays.stream(fields).allMatch(field -> field < 0)) {
            compareHeaders();
        }
        return fields;
    }

    /** A file with none of the columns may be older than they are, or have a row in place of its header. */
    private void compareHeaders() {
        SharedNames shared = new SharedNames(files.settings);
        files.visitHeaders(file -> {
            shared.add(file.getKey(), file.getValue().names(), file.getValue().unnamed());
            return true;
        });
        headersCompared = true;
    }

    /** A column that a newer file has added is null in the older ones. One that no file has is a misspelled name. */
    private boolean isElsewhere(String name) {
        if (!elsewhere.contains(name)) {
            files.visitHeaders(file -> {
                if (has(file.getValue().names(), name)
                        || has(PartitionFolders.of(file.getKey()).keySet(), name)) {
                    elsewhere.add(name);
                }
                return !elsewhere.contains(name);
            });
        }
        return elsewhere.contains(name);
    }

    private static boolean has(Collection<String> columns, String name) {
        return columns.stream().anyMatch(column -> Names.loose(column).equals(Names.loose(name)));
    }

    private static final class Records<R> extends BuildingCursor<R> {
        private final Rows rows;
        private final TypedCell[] cells;
        private @Nullable Runnable done;

        Records(Rows rows, TypedCell[] cells, RecordCode code, Runnable done) {
            super(code);
            this.rows = rows;
            this.cells = cells;
            this.done = done;
        }

        @Override
        protected boolean find() {
            return done != null && rows.next() && found(cells, 1);
        }

        @Override
        protected void reject(RuntimeException cause) {
            rows.reject(cause);
        }

        @Override
        public void close() {
            Runnable once = done;
            done = null;
            if (once != null) {
                once.run();
            }
        }

        @Override
        public Place place() {
            return rows.place();
        }
    }
}
