package dev.holdall.duckdb;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.spill.SpillFolder;
import dev.holdall.spi.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** An open DuckDB, which gives each {@link Call} a connection of its own. Thread-safe. */
final class Database implements AutoCloseable {
    private final DuckDBConnection root;
    private final @Nullable SpillFolder spill;
    private final Set<Call> calls = new HashSet<>();
    private boolean closed;
    private boolean spillingStopped;

    private Database(String file, @Nullable SpillFolder spill, String settings) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("autoinstall_known_extensions", "false");
        properties.setProperty("autoload_known_extensions", "false");
        this.root = DuckDBConnection.newConnection("jdbc:duckdb:" + file, false, null, properties);
        this.spill = spill;
        // INSTALL makes its folder before it downloads, and below a file no folder can be made.
        Path nowhere = Path.of(System.getProperty("java.home"), "lib", "modules", "holdall-installs-no-extensions");
        try (Statement setup = root.createStatement()) {
            setup.execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian';"
                    + " SET extension_directories = [" + Sql.literal(nowhere.toString()) + "];" + settings);
            Functions.register(root);
        } catch (SQLException e) {
            root.close();
            throw e;
        }
    }

    static Database open(Path file) {
        // Absolute, so that no name is taken for a service such as "md:".
        String path = file.toAbsolutePath().toString();
        if (path.contains(";")) {
            throw new HoldallException("Cannot open " + path + ": DuckDB's driver cuts a path off at a semicolon");
        }
        Database database;
        try {
            database = new Database(path, null, "");
        } catch (SQLException e) {
            throw new HoldallException("Cannot open " + path + ": " + e.getMessage(), e);
        }
        // Given a CSV or Parquet file, DuckDB opens a database in memory, and all that is loaded would be lost.
        boolean stored;
        try (Call call = database.call(null)) {
            stored = !call.strings("SELECT path FROM duckdb_databases() WHERE database_name = current_database()"
                            + " AND path IS NOT NULL")
                    .isEmpty();
        }
        if (!stored) {
            database.close();
            throw new HoldallException("Cannot open " + path + ": it is a data file, not a DuckDB database");
        }
        return database;
    }

    /** It spills to the temporary folder. By default DuckDB would use the working folder. */
    static Database inMemory() {
        try {
            SpillFolder spill = SpillFolder.create(Path.of(System.getProperty("java.io.tmpdir")));
            try {
                return new Database(
                        "",
                        spill,
                        "SET temp_directory = " + Sql.literal(spill.resolve("").toString()));
            } catch (SQLException e) {
                spill.delete();
                throw e;
            }
        } catch (IOException | SQLException e) {
            throw new HoldallException("Cannot start DuckDB: " + e, e);
        }
    }

    /** DuckDB can encrypt its spill files only with an extension. This acts only once, so a user can turn spilling on again. */
    synchronized void stopSpilling() {
        if (closed || spillingStopped) {
            return;
        }
        try (Statement statement = root.createStatement()) {
            statement.execute("SET temp_directory = ''");
            spillingStopped = true;
        } catch (SQLException e) {
            throw new HoldallException(
                    "The table's engine encrypts temporary files, but this database has already spilled to disk without encryption. Give it the table before other work, or use another database",
                    e);
        }
    }

    /** A new call, which stops when {@code task} is cancelled. Close it. */
    synchronized Call call(@Nullable Task task) {
        if (closed) {
            throw closed();
        }
        try {
            Call call = new Call(root.duplicate(), task, this::forget);
            calls.add(call);
            return call;
        } catch (SQLException e) {
            throw new HoldallException("Cannot connect to DuckDB: " + e.getMessage(), e);
        }
    }

    private synchronized void forget(Call call) {
        calls.remove(call);
    }

    private static HoldallException closed() {
        return new HoldallException("The database has been closed. A query is lazy, so use its table before that");
    }

    @Override
    public void close() {
        List<Call> running;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            running = new ArrayList<>(calls);
        }
        running.forEach(call -> call.fail(closed()));
        try {
            try (root) {
                running.forEach(Call::close);
            } finally {
                if (spill != null) {
                    spill.delete();
                }
            }
        } catch (IOException | SQLException e) {
            throw new HoldallException("Cannot close the database: " + e, e);
        }
    }
}
