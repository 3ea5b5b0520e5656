package dev.holdall.duckdb;

import dev.holdall.Bag;
import dev.holdall.engine.Cursor;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Job;
import dev.holdall.table.Batch;
import dev.holdall.table.Batches;
import dev.holdall.table.Schema;
import dev.holdall.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way into DuckDB. Thread-safe.
 *
 * <p>No type there holds all times: one has microseconds, and the other only the years 1678 to 2261. Looking first would
 * cost a pass, so a column starts with microseconds. A finer value fails the statement with {@link Nanoseconds}, the
 * feed takes note, and the statement is run again.
 */
abstract class Feed {
    private final Set<String> inNanoseconds = ConcurrentHashMap.newKeySet();

    /** May run a job. Each decimal has a precision. */
    abstract Schema schema();

    /**
     * Batches with at least these columns.
     *
     * @param inTask whether one of an engine's tasks is blocked until they have been read
     */
    abstract Cursor<Batch> open(List<String> columns, boolean inTask);

    static Feed of(Table table) {
        return new Feed() {
            private volatile @Nullable Table fixed;

            private Table fixed() {
                Table known = fixed;
                if (known == null) {
                    table.schema(); // so that only a table with decimals gets a step for them
                    known = Batches.fixDecimals(table);
                    fixed = known;
                }
                return known;
            }

            @Override
            Schema schema() {
                return fixed().schema();
            }

            @Override
            Cursor<Batch> open(List<String> columns, boolean inTask) {
                Bag<Batch> batches = Batches.of(fixed().select(columns.toArray(String[]::new)));
                Job job = batches.engine().start("SQL", batches.plan());
                return new Cursor<Batch>() {
                    private @Nullable Cursor<Batch> stream;

                    @Override
                    public boolean advance() {
                        if (stream == null) {
                            stream = inTask ? job.streamAsWorker(batches.plan()) : job.stream(batches.plan());
                        }
                        return stream.advance() && emit(stream.current());
                    }

                    @Override
                    public void close() {
                        job.close();
                    }
                };
            }
        };
    }

    /** Repeats work that leaves nothing behind when it fails, until its feeds know which columns have nanoseconds. */
    static <R> R retrying(Supplier<R> work) {
        while (true) {
            try {
                return work.get();
            } catch (Nanoseconds noted) {
                // Each column does this once.
            }
        }
    }

    final void useNanoseconds(String column) {
        inNanoseconds.add(column);
    }

    final Bound bind() {
        Schema schema = schema();
        if (schema.size() == 0) {
            throw new HoldallException("DuckDB cannot take a table without columns");
        }
        Map<String, String> names = new HashMap<>();
        List<InColumn> columns = new ArrayList<>();
        for (String name : schema.names()) {
            String twin = names.put(Sql.key(name), name);
            if (twin != null) {
                throw new HoldallException("DuckDB ignores case, so it cannot tell the columns \"" + twin + "\" and \""
                        + name + "\" apart. Rename or drop one");
            }
            columns.add(new InColumn(name, schema.type(name), inNanoseconds.contains(name)));
        }
        return new Bound(this, columns);
    }

    /** A feed with the types that one statement has been told. */
    record Bound(Feed feed, List<InColumn> columns) {
        String select(String scan) {
            StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + scan);
            for (int i = 0; i < columns.size(); i++) {
                select.add(columns.get(i).expression("c" + i) + " AS "
                        + Sql.name(columns.get(i).name()));
            }
            return select.toString();
        }
    }

    /** Reaches the user only where a statement cannot be repeated: it has given rows, or is one of several. */
    static final class Nanoseconds extends HoldallException {
        final String column;

        Nanoseconds(String column, Object value) {
            super("Column \"" + column + "\": " + value + " has nanoseconds, but the statement began with microseconds"
                    + " and cannot be repeated unnoticed. The view has nanoseconds from now on, so run it again");
            this.column = column;
        }
    }
}
