package dev.holdall.duckdb;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.function.Function;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/** The two functions through which DuckDB reaches tables. They have no state: their argument is an index within the current call. */
final class Functions implements DuckDBTableFunction<Functions.Target, Scan, Scan.Reader> {
    /** Gives the rows of a feed. */
    static final String SCAN = "holdall_scan";

    /** Gives the text of the query that a view stands for. */
    static final String VIEW = "holdall_view";

    record Target(Call call, Feed.Bound feed) {}

    private Functions() {}

    static void register(Connection connection) throws SQLException {
        Function<Integer, String> query = view -> {
            Call call = Call.current();
            return call.callBack(() -> call.viewQuery(view));
        };
        try (DuckDBTableFunctionBuilder scan = DuckDBFunctions.tableFunction();
                DuckDBScalarFunctionBuilder view = DuckDBFunctions.scalarFunction()) {
            scan.withName(SCAN)
                    .withParameter(Integer.class)
                    .withProjectionPushdown()
                    .withFunction(new Functions())
                    .register(connection);
            view.withName(VIEW)
                    .withParameter(Integer.class)
                    .withReturnType(String.class)
                    .withFunction(query)
                    .register(connection);
        }
    }

    @Override
    public Target bind(DuckDBTableFunctionBindInfo info) throws SQLException {
        Call call = Call.current();
        Feed.Bound feed = call.feed(info.getParameter(0).getInt());
        // DuckDB reads the first column even to count rows, so that is one which costs nothing.
        info.addResultColumn("unused", DuckDBColumnType.BOOLEAN);
        for (int i = 0; i < feed.columns().size(); i++) {
            feed.columns().get(i).declare(info, Feed.Bound.carrier(i));
        }
        return new Target(call, feed);
    }

    @Override
    public Scan init(DuckDBTableFunctionInitInfo info) {
        Target target = info.getBindData();
        int[] columns = new int[Math.toIntExact(info.getColumnCount())];
        Arrays.setAll(columns, i -> Math.toIntExact(info.getColumnIndex(i)) - 1);
        // Where the order of rows shows in the result, DuckDB takes one thread all the same.
        info.setMaxThreads(Runtime.getRuntime().availableProcessors());
        return target.call.scan(target.feed, columns);
    }

    @Override
    public Scan.Reader localInit(DuckDBTableFunctionInitInfo info) {
        return new Scan.Reader();
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
        Target target = info.getBindData();
        Scan.Reader reader = info.getLocalInitData();
        return target.call.callBack(() -> reader.fill(info.getInitData(), chunk));
    }
}
