package dev.holdall.duckdb;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.Task;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work for DuckDB, on a connection of its own: a query inside a scan would block on a shared one.
 *
 * <p>DuckDB binds a statement on the calling thread, which is how {@link Functions} find the call, and then scans on
 * any thread. The driver reduces what a scan throws to text, so the call keeps the first failure and throws that
 * instead. Native code does not see an interrupt, so a watcher looks for one and passes it on.
 */
final class Call implements AutoCloseable {
    private static final long WATCH_MILLIS = 20;
    private static final ThreadLocal<@Nullable Call> CURRENT = new ThreadLocal<>();
    private static final ScheduledThreadPoolExecutor WATCHER = watcher();

    /** Work with the driver. */
    interface Work<R extends @Nullable Object> {
        R run() throws SQLException;
    }

    /** Converts a result's current row. */
    interface RowReader<R> {
        R read(ResultSet row) throws SQLException;
    }

    private final DuckDBConnection connection;
    private final @Nullable Task task;
    private final Consumer<Call> onClose;
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final List<Supplier<String>> views = new ArrayList<>();
    private final List<Feed.Bound> feeds = new ArrayList<>();
    private final Set<Scan> scans = ConcurrentHashMap.newKeySet();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    /** Held to interrupt the connection, which must not be closed meanwhile. */
    private final Object callerLock = new Object();

    private @Nullable Thread caller;
    private volatile boolean callerInterrupted;

    Call(DuckDBConnection connection, @Nullable Task task, Consumer<Call> onClose) {
        this.connection = connection;
        this.task = task;
        this.onClose = onClose;
    }

    private static ScheduledThreadPoolExecutor watcher() {
        ScheduledThreadPoolExecutor watcher = new ScheduledThreadPoolExecutor(1, work -> {
            Thread thread = new Thread(work, "holdall-duckdb-watcher");
            thread.setDaemon(true);
            return thread;
        });
        watcher.setRemoveOnCancelPolicy(true);
        watcher.setKeepAliveTime(5, TimeUnit.SECONDS);
        watcher.allowCoreThreadTimeOut(true);
        return watcher;
    }

    // For the caller

    /** Does {@code work} so that it can be interrupted, and throws its failure as the user should see it. */
    synchronized <R extends @Nullable Object> R run(Work<R> work) {
        Call outer = CURRENT.get();
        CURRENT.set(this);
        setCaller(Thread.currentThread());
        Future<?> watch =
                WATCHER.scheduleWithFixedDelay(this::watch, WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
        try {
            watch();
            throwIfFailed();
            return work.run();
        } catch (SQLException e) {
            throwIfFailed();
            SQLException shown = Redaction.of(e);
            throw new HoldallException(shown.getMessage() + hint(String.valueOf(shown.getMessage())), shown);
        } finally {
            watch.cancel(false);
            setCaller(null);
            CURRENT.set(outer);
            // A scan that is stopped on this thread clears the interrupt flag, which the user may have set too.
            if (callerInterrupted) {
                callerInterrupted = false;
                Thread.currentThread().interrupt();
            }
        }
    }

    private static String hint(String message) {
        if (failsOnNanoseconds(message)) {
            return "\nFew of DuckDB's functions accept instants with nanoseconds. Round them with CAST(... AS TIMESTAMPTZ), or cast what they are compared with to TIMESTAMPTZ_NS";
        }
        boolean installing = message.contains("Failed to create directory") && message.contains("modules");
        return installing || message.contains("INSTALL ")
                ? "\nHoldall installs no extensions. Read Delta tables and s3:// with its own readers, and use view"
                : "";
    }

    private static boolean failsOnNanoseconds(String message) {
        return message.contains("Binder Error") && message.contains("TIMESTAMPTZ_NS");
    }

    /** Runs statements to their end, and returns the number of rows that the last one changed. */
    long execute(String sql, Parameters parameters) {
        return run(() -> {
            try (PreparedStatement statement = parameters.prepare(connection, sql)) {
                return statement.execute() ? 0 : statement.getLargeUpdateCount();
            }
        });
    }

    long execute(String sql) {
        return execute(sql, Parameters.NONE);
    }

    /** Starts a query within the call's transaction. Read its result inside {@link #run}. */
    ResultSet stream(String sql, Parameters parameters) {
        execute("SET SESSION jdbc_stream_results = true");
        return run(() -> {
            try {
                return parameters.prepare(connection, sql).executeQuery();
            } catch (SQLException e) {
                // The driver loses the message of an error that comes before a stream's first rows, so run the query
                // again to get it.
                if (String.valueOf(e.getMessage()).endsWith("Invalid result set")) {
                    execute("ROLLBACK; SET SESSION jdbc_stream_results = false");
                    execute("EXPLAIN ANALYZE " + sql, parameters);
                }
                throw e;
            }
        });
    }

    <R> List<R> list(String sql, Parameters parameters, RowReader<R> reader) {
        return run(() -> {
            try (PreparedStatement statement = parameters.prepare(connection, sql);
                    ResultSet rows = statement.executeQuery()) {
                List<R> all = new ArrayList<>();
                while (rows.next()) {
                    all.add(reader.read(rows));
                }
                return all;
            }
        });
    }

    List<String> strings(String sql) {
        return list(sql, Parameters.NONE, row -> row.getString(1));
    }

    /** A query's columns, without running it. */
    List<SqlType.Field> describe(String query, Parameters parameters) {
        try {
            return list(
                    "DESCRIBE (" + query + "\n)",
                    parameters,
                    row -> new SqlType.Field(row.getString(1), new SqlType(row.getString(2))));
        } catch (HoldallException e) {
            // The query may be valid only with nanoseconds, which no scan has found yet.
            if (failsOnNanoseconds(String.valueOf(e.getMessage()))) {
                checkPrecision(column -> true);
            }
            throw e;
        }
    }

    /**
     * Makes a view that lasts for this call. The table is not looked at unless a statement uses the view.
     *
     * @param settled whether to settle its columns before that statement, which then need not be repeatable
     * @param statement the user's text, as for {@link Feed.Bound#select}
     */
    void view(String name, Feed feed, boolean settled, String statement) {
        views.add(() -> {
            if (settled) {
                Feed.Bound unsettled = feed.bind();
                settle(unsettled, unsettled.doubtful());
            }
            Feed.Bound bound = feed.bind();
            return bound.select(relation(bound), statement);
        });
        execute("CREATE TEMP VIEW " + Sql.name(name) + " WITH (defer_binding) AS FROM query(" + Functions.VIEW + "("
                + (views.size() - 1) + "))");
    }

    /**
     * For a query that has been described and not yet started, a check to make before its rows are shown. It settles the
     * columns that the query uses, and throws {@link Precision.TooCoarse} if the query must start again.
     */
    Runnable precisionCheck(String query, Parameters parameters) {
        if (feeds.stream().allMatch(feed -> feed.doubtful().findAny().isEmpty())) {
            return () -> {};
        }
        // The plan names the columns that are read, also those of scans that start only after the first rows.
        String plan = list("EXPLAIN (FORMAT json) " + query, parameters, row -> row.getString(2))
                .toString();
        return () -> checkPrecision(column -> plan.contains('"' + Feed.Bound.carrier(column) + '"'));
    }

    private void checkPrecision(IntPredicate isUsed) {
        run(() -> {
            for (Feed.Bound feed : feeds) {
                settle(feed, feed.doubtful().filter(isUsed));
                feed.doubtful().filter(isUsed).findFirst().ifPresent(column -> {
                    throw new Precision.TooCoarse(feed.columns().get(column).name());
                });
            }
            return null;
        });
    }

    /** Scans these columns until none of them is {@linkplain Precision open}. */
    private void settle(Feed.Bound feed, IntStream columns) {
        int[] open = columns.filter(feed::isOpen).toArray();
        try (Scan scan = scan(feed, open)) {
            while (Arrays.stream(open).anyMatch(feed::isOpen)) {
                scan.next();
            }
        } catch (RuntimeException e) {
            throwIfFailed();
            throw e;
        }
    }

    /** A query that gives the feed's rows within this call. */
    String select(Feed.Bound feed) {
        return feed.select(relation(feed), "");
    }

    /** The table function that scans the feed within this call. */
    String relation(Feed.Bound feed) {
        feeds.add(feed);
        return Functions.SCAN + "(" + (feeds.size() - 1) + ")";
    }

    void throwIfFailed() {
        Throwable first = failure.get();
        if (first == null) {
            return;
        } else if (task != null) {
            task.checkCancelled();
        }
        if (first instanceof Error error) {
            throw error;
        }
        throw first instanceof RuntimeException unchecked ? unchecked : new HoldallException(first.toString(), first);
    }

    /** Ends its statements and scans, and rolls back what has not been committed. */
    @Override
    public synchronized void close() {
        fail(new HoldallException("The query has been closed"));
        try {
            connection.close();
        } catch (SQLException e) {
            throw new HoldallException("Cannot close a connection to DuckDB: " + e.getMessage(), e);
        } finally {
            onClose.accept(this);
            scans.forEach(Scan::close);
        }
    }

    // For the functions

    static Call current() {
        return Objects.requireNonNull(CURRENT.get(), "Only Holdall can call this function");
    }

    String viewQuery(int view) {
        return views.get(view).get();
    }

    Feed.Bound feed(int feed) {
        return feeds.get(feed);
    }

    Scan scan(Feed.Bound feed, int[] columns) {
        Scan scan = new Scan(feed, columns, task != null, scans::remove);
        scans.add(scan);
        if (failure.get() != null) {
            scan.stop();
        }
        return scan;
    }

    /** Does work that DuckDB has asked for, with the caller's class loader, which DuckDB's threads lack. */
    <R> R callBack(Supplier<R> work) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            fail(e);
            throw e;
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    // For any thread

    /** Stops the work, which then throws the first reason that was given. */
    void fail(Throwable reason) {
        failure.compareAndSet(null, reason);
        scans.forEach(Scan::stop);
    }

    private void setCaller(@Nullable Thread thread) {
        synchronized (callerLock) {
            caller = thread;
        }
    }

    private void watch() {
        synchronized (callerLock) {
            if (caller == null) {
                return;
            }
            if (caller.isInterrupted()) {
                callerInterrupted = true;
            }
            if (callerInterrupted || isCancelled()) {
                fail(new HoldallException("The statement was interrupted", new InterruptedException()));
            }
            if (failure.get() != null) {
                interruptConnection();
            }
        }
    }

    private boolean isCancelled() {
        try {
            if (task != null) {
                task.checkCancelled();
            }
            return false;
        } catch (CancellationException e) {
            return true;
        }
    }

    /** The driver's public {@code Statement.cancel} does nothing while a streamed result waits for its next rows. */
    private void interruptConnection() {
        try {
            Field field = DuckDBConnection.class.getDeclaredField("connRef");
            field.setAccessible(true);
            Method interrupt = Class.forName("org.duckdb.DuckDBNative")
                    .getDeclaredMethod("duckdb_jdbc_interrupt", ByteBuffer.class);
            interrupt.setAccessible(true);
            Object handle = field.get(connection);
            if (handle != null) {
                interrupt.invoke(null, handle);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of DuckDB's driver cannot be interrupted", e);
        }
    }
}
