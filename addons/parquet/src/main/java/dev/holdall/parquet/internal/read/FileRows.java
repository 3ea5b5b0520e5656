package dev.holdall.parquet.internal.read;

import dev.holdall.engine.Position;
import dev.holdall.parquet.internal.format.ByteInput;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import dev.holdall.table.Batch;
import dev.holdall.table.Column;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Some columns of the row groups that start in one range of a Parquet file. Ranges that cover the file give each row
 * once. Only the leaves that the columns need are fetched, and none if there are no columns. It holds nothing open.
 */
public final class FileRows extends Cursor<Batch> {
    private static final int MAX_ROWS = 1 << 15;
    private static final int MIN_ROWS = 16;
    private static final int MAX_CELLS = 1 << 17;

    /** The most that is fetched ahead. A request to an object store costs far more than one to a disk. */
    private static final long LOCAL_FETCH_BYTES = 4 << 20;

    private static final long REMOTE_FETCH_BYTES = 64 << 20;

    /**
     * What to read. Values are converted to the schema's types without loss, or the read fails. A struct may have any of
     * the members that are stored, and a column or member that the file lacks is null.
     *
     * @param constants the one value of some columns, which are then not looked for in the file
     */
    public record Selection(Schema schema, Lookup lookup, Map<String, ?> constants) {}

    private final ParquetFile file;
    private final Footer footer;
    private final Schema schema;
    private final Task task;
    private final Iterator<Footer.Group> groups;
    private final List<LeafReader> leaves = new ArrayList<>();
    private final List<Assembler.Part> parts = new ArrayList<>();

    private long firstRow;
    private long nextRow;
    private long leftInGroup;
    /** The column at work, for an error. */
    private @Nullable String column;

    public FileRows(ParquetFile file, Footer footer, long from, long to, Selection wanted, Task task) {
        this.file = file;
        this.footer = footer;
        this.schema = wanted.schema;
        this.task = task;
        // By the sizes and not the offsets, so that each range gets one run of groups whatever their order on disk.
        List<Footer.Group> own = new ArrayList<>();
        long offset = 0;
        for (Footer.Group group : footer.groups()) {
            long start = Math.min(offset, file.stored().length() - 1);
            nextRow += start < from ? group.rows() : 0;
            if (start >= from && start < to && group.rows() > 0) {
                own.add(group);
            }
            offset += group.rows() > 0 ? group.bytes() : 0;
        }
        this.groups = own.iterator();
        Function<String, @Nullable SchemaNode> stored = wanted.lookup.in(footer.root());
        for (String name : schema.names()) {
            ColumnType type = schema.type(name);
            Object constant = wanted.constants.get(name);
            parts.add(
                    wanted.constants.containsKey(name)
                            ? constant(type, constant)
                            : new Assembler(name, footer.calendar(), task, leaves)
                                    .part(stored.apply(name), type, wanted.lookup.below(name), LeafReader.Slots.ROWS));
        }
    }

    private static Assembler.Part constant(ColumnType type, @Nullable Object value) {
        return new Assembler.Part() {
            private @Nullable Column last;

            @Override
            public Column apply(int size) {
                if (last == null || last.size() != size) {
                    last = Conversions.boxed(type, size, row -> value);
                }
                return last;
            }
        };
    }

    /** The position in the file of the current batch's first row, counted from 0. */
    public long firstRow() {
        return firstRow;
    }

    @Override
    public boolean advance() {
        task.checkCancelled();
        if (leftInGroup == 0 && !groups.hasNext()) {
            return false;
        }
        try {
            if (leftInGroup == 0) {
                start(groups.next());
            }
            return emit(next());
        } catch (IllegalArgumentException e) {
            throw file.cannotRead(column, e);
        }
    }

    private void start(Footer.Group group) {
        column = null;
        long budget = Math.min(task.memory(), file.storage().isObjectStore() ? REMOTE_FETCH_BYTES : LOCAL_FETCH_BYTES);
        int[] columns = leaves.stream().mapToInt(reader -> reader.leaf.column()).toArray();
        ByteInput[] chunks = ChunkInput.open(file, footer, group, columns, budget);
        for (int i = 0; i < columns.length; i++) {
            column = leaves.get(i).column;
            leaves.get(i).start(chunks[i], group.codecs[columns[i]], group.values[columns[i]]);
        }
        leftInGroup = group.rows();
    }

    private Batch next() {
        int fitting = MAX_CELLS / (Math.max(leaves.size(), parts.size()) + 1);
        int size = (int) Math.min(leftInGroup, Math.max(MIN_ROWS, Math.min(MAX_ROWS, fitting)));
        for (LeafReader leaf : leaves) {
            column = leaf.column;
            size = leaf.rowsAtHand(size);
        }
        leftInGroup -= size;
        for (LeafReader leaf : leaves) {
            column = leaf.column;
            leaf.read(size);
            if (leftInGroup == 0) {
                leaf.end();
            }
        }
        Column[] columns = new Column[parts.size()];
        for (int i = 0; i < columns.length; i++) {
            column = schema.names().get(i);
            columns[i] = parts.get(i).apply(size);
        }
        firstRow = nextRow;
        nextRow += size;
        long line = firstRow + 1;
        String name = file.stored().path();
        return Batch.of(schema, size, List.of(columns)).withPlaces(row -> () -> new Position(name, line + row, ""));
    }
}
