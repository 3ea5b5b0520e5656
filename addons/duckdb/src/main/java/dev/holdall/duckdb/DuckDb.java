package dev.holdall.duckdb;

import static java.util.Objects.requireNonNull;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.Engines;
import dev.holdall.table.Batches;
import dev.holdall.table.Table;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * SQL over tables, on a DuckDB inside this JVM. Thread-safe, and a table's functions may use it too.
 *
 * <p>A name that is passed to a method is taken literally, dots and quotes included. As everywhere in DuckDB, its case
 * is ignored. Failures are thrown as {@link HoldallException}. If a table fails while a statement reads it, its own
 * exception is thrown, with its file, line and cause. Interrupting the calling thread stops a statement. The time zone
 * is UTC until it is {@code SET}, and no extension is ever downloaded.
 */
public final class DuckDb implements AutoCloseable {
    private final AtomicReference<Session> session;

    private DuckDb(Database database) {
        this.session = new AtomicReference<>(new Session(database, Map.of(), Map.of()));
    }

    /** Opens a database file, and makes it if there is none. One process at a time can have it open. */
    public static DuckDb open(String file) {
        return open(Path.of(file));
    }

    /** Like {@link #open(String)}. */
    public static DuckDb open(Path file) {
        return new DuckDb(Database.open(file));
    }

    /**
     * An empty database that lasts until it is closed. Data that does not fit in memory spills to the temporary folder.
     */
    public static DuckDb inMemory() {
        return new DuckDb(Database.inMemory());
    }

    /**
     * Makes a table available to later statements. It replaces an earlier view of that name, and hides a stored table.
     * Runs and stores nothing: each scan computes the columns that it uses, on the table's engine.
     */
    public void view(String name, Table table) {
        Sql.name(name); // refuses a bad one now
        Feed feed = feed(table);
        session.updateAndGet(now -> now.with(name, feed));
    }

    /**
     * The result of a query, which runs for each action on the table, and streams. It sees the views and settings that
     * are in effect now, and stored tables as they are when it runs. Use the table before the database is closed.
     *
     * @param parameters a value for each {@code ?}: null, a boolean, number, string, enum, {@code byte[]}, UUID, a date
     *     or time of {@code java.time}, or a collection of one of these
     * @throws HoldallException at once, if the text is anything but a single query
     */
    public Table query(String sql, @Nullable Object... parameters) {
        return new Query(session(), requireNonNull(sql, "sql"), Parameters.of(parameters)).table();
    }

    /**
     * Runs one or more statements now. What they {@code SET} holds for later calls. A temporary table ends with the call,
     * and a transaction must be committed within it.
     *
     * @param parameters as for {@link #query}; they belong to the last statement
     */
    public void execute(String sql, @Nullable Object... parameters) {
        Session.Change change = session().execute(sql, Parameters.of(parameters));
        session.updateAndGet(now -> now.with(change));
    }

    /**
     * Stores the rows under a name, in place of any table or {@link #view} that has it, and returns their number. One
     * transaction: after a failure or a kill, the database is unchanged. The rows may come from the table that they
     * replace.
     */
    public long replaceTable(String name, Table table) {
        Feed feed = feed(table);
        long rows = Precision.retrying(() -> {
            try (Call call = session().load()) {
                call.execute("BEGIN");
                call.execute("CREATE OR REPLACE TABLE " + Sql.name(name) + " AS " + call.select(feed.bind()));
                String count =
                        call.strings("SELECT count(*) FROM " + Sql.name(name)).get(0);
                call.execute("COMMIT");
                return Long.parseLong(count);
            }
        });
        session.updateAndGet(now -> now.with(name, null));
        return rows;
    }

    /**
     * Adds the rows to a stored table in one transaction, and returns their number. Columns match by name; one that the
     * rows lack gets its default.
     *
     * @throws HoldallException if the stored table lacks a column, or its type would change a value
     */
    public long append(String name, Table table) {
        if (session().views().containsKey(Sql.key(name))) {
            throw new HoldallException(Sql.name(name) + " is a view. Only a stored table can be appended to");
        }
        Feed feed = feed(table);
        return Precision.retrying(() -> {
            try (Call call = session().load()) {
                call.execute("BEGIN");
                long rows = call.execute(TableAppend.statement(call, name, feed.bind()));
                call.execute("COMMIT");
                return rows;
            }
        });
    }

    /** Moves what has been committed from the write-ahead log into the database file, as closing does. */
    public void checkpoint() {
        execute("CHECKPOINT");
    }

    /** Stops the statements that are still running, and frees the file. */
    @Override
    public void close() {
        session().database().close();
    }

    private Feed feed(Table table) {
        if (Engines.encryptsSpills(Batches.engine(requireNonNull(table, "table")))) {
            session().database().stopSpilling();
        }
        return new Feed(table);
    }

    private Session session() {
        return requireNonNull(session.get());
    }
}
