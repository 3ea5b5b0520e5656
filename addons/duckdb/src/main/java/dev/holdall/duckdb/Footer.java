package dev.holdall.duckdb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Task;
import dev.holdall.io.FileSet;
import dev.holdall.io.InputFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What the end of a Parquet file says of it.
 *
 * @param start the footer's offset in the file
 */
record Footer(long start, Layout layout, List<Group> groups) implements Serializable {
    /** Enough for most footers, which then take one request. */
    private static final int TAIL_BYTES = 16 << 10;

    /** The footer's length, and "PAR1". */
    private static final int TRAILER_BYTES = 8;

    /** @param leaves the path of each stored column, such as "address, city" */
    record Layout(List<SqlType.Field> fields, List<String> leaves) implements Serializable {}

    /** A row group, with a chunk for each leaf. */
    record Group(long rows, List<Chunk> chunks) implements Serializable {}

    record Chunk(long from, long to) implements Serializable {}

    private record Entry(int group, long rows, String leaf, Chunk chunk) {}

    static Footer read(InputFile file, Task task) {
        if (!file.name().equals(file.stored().path())) {
            throw SparseCopy.damaged(file, "Parquet is not read from its start, so unpack the archive first");
        }
        try (SparseCopy copy = new SparseCopy(file, task)) {
            long length = file.stored().length();
            long tail = Math.max(0, length - TAIL_BYTES);
            copy.fetch(tail, length);
            long start = start(file, copy);
            if (start < tail) {
                copy.fetch(start, tail);
            }
            try (Call call = Database.forFiles().call(task)) {
                return parse(call, copy, start);
            } catch (HoldallException e) {
                throw copy.failure(e);
            }
        }
    }

    private static long start(InputFile file, SparseCopy copy) {
        try (RandomAccessFile bytes = new RandomAccessFile(copy.path().toFile(), "r")) {
            long trailer = bytes.length() - TRAILER_BYTES;
            if (trailer >= 0) {
                bytes.seek(trailer);
                long start = trailer - Integer.toUnsignedLong(Integer.reverseBytes(bytes.readInt()));
                byte[] magic = new byte[4];
                bytes.readFully(magic);
                if (start >= 0 && new String(magic, ISO_8859_1).equals("PAR1")) {
                    return start;
                }
            }
            throw SparseCopy.damaged(file, "it is not a Parquet file, or is cut short or encrypted");
        } catch (IOException e) {
            throw FileSet.cannotRead(file.name(), e);
        }
    }

    private static Footer parse(Call call, SparseCopy copy, long start) {
        List<Entry> entries = call.list(
                """
                SELECT row_group_id, row_group_num_rows, path_in_schema,
                       least(nullif(dictionary_page_offset, 0), nullif(data_page_offset, 0)), total_compressed_size
                FROM parquet_metadata(?) ORDER BY row_group_id, column_id
                """,
                Parameters.of(copy.path().toString()),
                row -> new Entry(
                        (int) row.getLong(1),
                        row.getLong(2),
                        row.getString(3),
                        new Chunk(row.getLong(4), row.getLong(4) + row.getLong(5))));
        List<Group> groups = new ArrayList<>();
        List<String> leaves = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.group == groups.size()) {
                groups.add(new Group(entry.rows, new ArrayList<>()));
            }
            groups.get(entry.group).chunks.add(entry.chunk);
            if (entry.group == 0) {
                leaves.add(entry.leaf);
            }
        }
        return new Footer(start, new Layout(call.describe("FROM " + copy.relation(), Parameters.NONE), leaves), groups);
    }

    List<OutColumn> columns(String file) {
        try {
            return OutColumn.of(layout.fields);
        } catch (HoldallException e) {
            throw new HoldallException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    /** The bytes that these columns take in these row groups, with neighbours joined. */
    List<Chunk> chunks(List<Group> of, List<OutColumn> columns) {
        List<String> all = layout.fields.stream().map(SqlType.Field::name).toList();
        List<String> wanted =
                columns.stream().map(column -> all.get(column.origin())).toList();
        // A leaf under no known name belongs to a column that DuckDB has renamed, which may be any.
        List<Boolean> needed = layout.leaves.stream()
                .map(leaf -> isUnder(leaf, wanted) || !isUnder(leaf, all))
                .toList();
        List<Chunk> chunks = new ArrayList<>();
        for (Group group : of) {
            for (int i = 0; i < needed.size() && group.rows > 0; i++) {
                Chunk chunk = group.chunks.get(i);
                int last = chunks.size() - 1;
                if (needed.get(i) && last >= 0 && chunks.get(last).to == chunk.from) {
                    chunks.set(last, new Chunk(chunks.get(last).from, chunk.to));
                } else if (needed.get(i)) {
                    chunks.add(chunk);
                }
            }
        }
        return chunks;
    }

    private static boolean isUnder(String leaf, List<String> columns) {
        return columns.stream()
                .anyMatch(name -> leaf.startsWith(name) && (leaf.equals(name) || leaf.startsWith(", ", name.length())));
    }
}
