package dev.holdall.benchmarks;

import dev.holdall.Bag;
import dev.holdall.duckdb.DuckDb;
import dev.holdall.table.Table;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Fifty million records reach a SQL aggregate in a small heap: from a bag through a view, and from a bare table function
 * on all of DuckDB's threads, which sets its strings a chunk at a time.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(value = 1, jvmArgsAppend = "-Xmx256m")
@Warmup(iterations = 1)
@Measurement(iterations = 6)
public class ViewBenchmark {
    private static final long ROWS = 50_000_000;
    private static final String QUERY = "SELECT sum(id) + sum(price) + sum(strlen(product)) AS total FROM sales";
    private static final String[] PRODUCTS =
            IntStream.range(100, 300).mapToObj(i -> "product " + i).toArray(String[]::new);

    private record Sale(long id, double price, String product) {
        static Sale of(long id, boolean unique) {
            return new Sale(id, id % 8, unique ? "#" + (1_000_000_000 + id) : PRODUCTS[(int) (id % PRODUCTS.length)]);
        }
    }

    /** Whether each record has a string of its own, or one of 200. */
    @Param({"false", "true"})
    public boolean unique;

    private final DuckDb db = DuckDb.inMemory();
    private final Connection bare = connect();

    private static Connection connect() {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        try {
            return DriverManager.getConnection("jdbc:duckdb:", offline);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Setup
    public void register() throws SQLException {
        boolean own = unique;
        db.view("sales", Table.from(Bag.range(0, ROWS, 100).map(id -> Sale.of(id, own)), Sale.class));
        try (DuckDBTableFunctionBuilder function = DuckDBFunctions.tableFunction()) {
            function.withName("sales").withFunction(new Sales(own)).register(bare);
        }
    }

    @TearDown
    public void close() throws SQLException {
        db.close();
        bare.close();
    }

    @Benchmark
    public double view() {
        return checked(db.query(QUERY).rows().toList().get(0).getDouble("total"));
    }

    @Benchmark
    public double tableFunction() throws SQLException {
        try (Statement statement = bare.createStatement();
                ResultSet result = statement.executeQuery(QUERY + "()")) {
            result.next();
            return checked(result.getDouble(1));
        }
    }

    /** Prices average 3.5, and every string has 11 characters. */
    private static double checked(double total) {
        if (total != ROWS * (ROWS - 1.0) / 2 + ROWS * 3.5 + ROWS * 11.0) {
            throw new IllegalStateException("Wrong total: " + total);
        }
        return total;
    }

    private record Sales(boolean unique) implements DuckDBTableFunction<Boolean, AtomicLong, Void> {
        @Override
        public Boolean bind(DuckDBTableFunctionBindInfo info) {
            info.addResultColumn("id", Long.class)
                    .addResultColumn("price", Double.class)
                    .addResultColumn("product", String.class);
            return true;
        }

        @Override
        public AtomicLong init(DuckDBTableFunctionInitInfo info) {
            info.setMaxThreads(Runtime.getRuntime().availableProcessors());
            return new AtomicLong();
        }

        @Override
        public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) {
            AtomicLong next = info.getInitData();
            long first = next.getAndAdd(chunk.capacity());
            int rows = (int) Math.max(0, Math.min(chunk.capacity(), ROWS - first));
            DuckDBWritableVector ids = chunk.vector(0);
            DuckDBWritableVector prices = chunk.vector(1);
            String[] products = new String[rows];
            for (int i = 0; i < rows; i++) {
                Sale sale = Sale.of(first + i, unique);
                ids.setLong(i, sale.id());
                prices.setDouble(i, sale.price());
                products[i] = sale.product();
            }
            chunk.vector(2).setStrings(0, products);
            return rows;
        }
    }
}
