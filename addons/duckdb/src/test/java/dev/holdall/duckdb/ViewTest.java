package dev.holdall.duckdb;

import static dev.holdall.duckdb.Tables.items;
import static dev.holdall.duckdb.Tables.list;
import static dev.holdall.duckdb.Tables.rows;
import static dev.holdall.duckdb.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.local.LocalEngine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Source;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Bags;
import dev.holdall.table.Batches;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Table;
import dev.holdall.text.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ViewTest {
    @AutoClose
    final DuckDb db = DuckDb.inMemory();

    /** Numbers without end, which knows how many of its partitions are open. */
    private record Endless(int partitions, AtomicInteger open) implements Source<Long> {
        Endless() {
            this(4, new AtomicInteger());
        }

        Bag<Long> bag() {
            return Bags.of(new Plan.Read<>("endless", this));
        }

        @Override
        public Cursor<Long> open(Task task) {
            open.incrementAndGet();
            return new Cursor<>() {
                private boolean closed;

                @Override
                public boolean advance() {
                    return emit(count());
                }

                @Override
                public void close() {
                    open.addAndGet(closed ? 0 : -1);
                    closed = true;
                }
            };
        }
    }

    @Test
    void givesTheSerialAnswerInOrder() {
        db.view("items", items(300_000, 7));

        assertThat(rows(db.query("SELECT count(*), sum(id), sum(price), count(DISTINCT name) FROM items")))
                .containsExactly(list(300_000L, BigDecimal.valueOf(44_999_850_000L), 44_999_850_000L / 4.0, 100L));
        assertThat(values(db.query("SELECT id FROM items")))
                .isEqualTo(LongStream.range(0, 300_000).boxed().toList());
    }

    @Test
    void runsNothingUntilAStatementUsesIt(@TempDir Path folder) throws IOException {
        db.view(
                "broken",
                Csv.read(Files.writeString(folder.resolve("a.csv"), "a,b\n1,2\n3,\"")
                        .toString()));

        assertThat(values(db.query("SELECT 'broken'"))).containsExactly("broken");
        assertThat(values(db.query("SHOW TABLES"))).containsExactly("broken");
        assertThatThrownBy(() -> db.query("FROM broken").count()).hasMessageContaining("a.csv, line 3");
    }

    @Test
    void computesOnlyTheColumnsThatAreUsed() {
        Table all = items(100, 3);
        List<List<String>> read = new CopyOnWriteArrayList<>();
        db.view("t", Batches.table(Batches.declared(all.schema(), (schema, wanted) -> {
            read.add(wanted.names());
            return Bags.plan(Batches.of(all));
        })));

        assertThat(values(db.query("SELECT count(*) FROM t"))).containsExactly(100L);
        assertThat(values(db.query("SELECT max(price) FROM t WHERE name = ?", "item 8")))
                .containsExactly(2.0);
        assertThat(values(db.query("FROM t").select("name"))).hasSize(100);
        assertThat(read).containsExactly(List.of(), List.of("price", "name"), List.of("name"));
    }

    @Test
    void allOfTheEnginesThreadsFeedAQueryThatHoldsOneOfThem() {
        List<CountDownLatch> begun =
                Stream.generate(() -> new CountDownLatch(1)).limit(4).toList();
        try (LocalEngine engine = LocalEngine.builder().threads(2).build()) {
            // Each partition waits for the next to begin. The first is read alone, in case it is all that a LIMIT
            // needs.
            db.view("t", items(Bag.range(0, 4, 4).on(engine).filter(id -> {
                begun.get(id.intValue()).countDown();
                return id == 0 || id == 3 || begun.get(id.intValue() + 1).await(20, TimeUnit.SECONDS);
            })));

            assertThat(values(db.query("SELECT count(id) FROM t").on(engine))).containsExactly(4L);
        }
    }

    @Test
    void aLimitEndsTheScan() {
        Endless source = new Endless();
        db.view("t", items(source.bag()));

        assertThat(values(db.query("SELECT id FROM t LIMIT 3"))).containsExactly(0L, 1L, 2L);
        assertThat(source.open).hasValue(0);
        assertThat(values(db.query("SELECT id FROM t").head(2))).containsExactly(0L, 1L);
        assertThat(source.open).hasValue(0);
    }

    @Test
    void anErrorInSqlEndsTheScan() {
        Endless source = new Endless();
        db.view("t", items(source.bag()));

        assertThatThrownBy(() -> values(db.query("SELECT sum(if(id < 50000, id, error('enough'))) FROM t")))
                .hasMessageContaining("enough");
        assertThat(source.open).hasValue(0);
    }

    @Test
    void anInterruptEndsAScanThatGivesNothing() throws InterruptedException {
        for (boolean asQuery : List.of(true, false)) {
            Endless source = new Endless();
            CountDownLatch started = new CountDownLatch(1);
            db.view("t", items(source.bag().filter(id -> {
                started.countDown();
                return false;
            })));

            Interrupts.stop(started, () -> {
                if (asQuery) {
                    values(db.query("SELECT sum(id) FROM t"));
                } else {
                    db.execute("CREATE TABLE copy AS FROM t");
                }
            });
            assertThat(source.open).hasValue(0);
        }
    }

    @Test
    void aBagsErrorArrivesWithItsFileLineAndCause(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("ids.txt"), "1\n".repeat(200_000) + "oops\n2\n");
        Table table = items(Text.read(file.toString()).map(Long::valueOf));
        db.view("t", table);
        db.view("again", db.query("FROM t"));

        for (Runnable use : List.<Runnable>of(
                () -> values(db.query("SELECT sum(id) FROM t")),
                () -> db.query("FROM t").rows().count(),
                () -> values(db.query("SELECT max(id) FROM again")),
                () -> db.execute("CREATE TABLE copy AS FROM t"),
                () -> db.replaceTable("copy", table))) {
            assertThatThrownBy(use::run)
                    .isInstanceOfSatisfying(HoldallException.class, e -> {
                        assertThat(e.position().line()).isEqualTo(200_001);
                        assertThat(e.getMessage()).startsWith(file + ", line 200001: map at ViewTest.java:");
                    })
                    .hasCauseInstanceOf(NumberFormatException.class);
        }
    }

    @Test
    void isScannedTwiceInOneQuery() {
        db.view("t", items(Bag.range(0, 20_000, 5).sortByDescending(id -> id)));

        assertThat(values(db.query("SELECT count(*) FROM t a JOIN t b ON a.id = b.price")))
                .containsExactly(5000L);
        assertThat(db.query("FROM t UNION ALL FROM t").count()).isEqualTo(40_000);
        assertThat(values(db.query("""
                WITH RECURSIVE chain(n) AS (SELECT 0::BIGINT UNION ALL SELECT id FROM chain JOIN t ON id = n + 1 AND n < 3)
                SELECT max(n) FROM chain"""))).containsExactly(3L);
    }

    @Test
    void aQueryKeepsTheViewsThatItWasWrittenOn() {
        db.view("t", items(10_000, 4));
        Table all = db.query("FROM t");
        for (int i = 2; i <= 5; i++) {
            db.view("T", db.query("FROM t WHERE id % ? = 0", i));
        }

        assertThat(db.query("FROM t").count()).isEqualTo(167);
        assertThat(all.count()).isEqualTo(10_000);
    }

    @Test
    void aFunctionUnderAViewMayQueryTheSameDatabase() {
        try (LocalEngine engine = LocalEngine.builder().threads(1).build()) {
            db.view(
                    "t",
                    items(Bag.range(0, 4, 2)
                            .on(engine)
                            .map(n ->
                                    db.query("FROM range(?)", 2 * n).on(engine).count())));

            assertThat(values(db.query("SELECT id FROM t").on(engine))).containsExactly(0L, 2L, 4L, 6L);
        }
    }

    @Test
    void functionsSeeTheCallersClassLoader() throws IOException {
        Set<String> loaders = ConcurrentHashMap.newKeySet();
        db.view("t", items(Bag.range(0, 200_000, 50).filter(id -> {
            ClassLoader loader = Thread.currentThread().getContextClassLoader();
            loaders.add(loader == null ? "none" : loader.getName());
            return true;
        })));
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader own = new URLClassLoader("own", new URL[0], before)) {
            Thread.currentThread().setContextClassLoader(own);
            assertThat(values(db.query("SELECT count(id) FROM t"))).containsExactly(200_000L);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
        assertThat(loaders).containsExactly("own");
    }

    @Test
    void namesStayNames() {
        String odd = "a\"; DROP TABLE x; --.b 'c'";
        Table table = items(2, 1).select("id").rename("id", odd);
        db.view(odd, table);
        db.replaceTable(odd + 2, table);
        db.append(odd + 2, table);

        assertThat(db.query("FROM " + Sql.name(odd)).schema().names()).containsExactly(odd);
        assertThat(db.query("FROM " + Sql.name(odd + 2)).count()).isEqualTo(4);
        assertThatThrownBy(() -> db.view("a\0b", table)).hasMessageContaining("cannot be a name");
        assertThatThrownBy(() -> db.replaceTable("t", items(1, 1).rename("name", "ID")))
                .hasMessageContaining("\"id\" and \"ID\"");
    }

    @Test
    void isNotStoredAndCanBeDropped(@TempDir Path folder) {
        try (DuckDb stored = DuckDb.open(folder.resolve("a.db"))) {
            stored.view("kept", items(2, 1));
            stored.view("dropped", items(2, 1));
            stored.execute("DROP VIEW Dropped");
            assertThat(values(stored.query("SHOW TABLES"))).containsExactly("kept");
        }
        try (DuckDb stored = DuckDb.open(folder.resolve("a.db"))) {
            assertThat(values(stored.query("SHOW TABLES"))).isEmpty();
        }
    }

    private static final int LAST = 40_000;

    /** Whole seconds, but for the last row's nanosecond. */
    private static Instant late(long id) {
        return Instant.ofEpochSecond(id, id / LAST);
    }

    private static Table times(Bag<Long> ids, Fn<Long, Instant> time) {
        return items(ids).withColumn("t", ColumnType.INSTANT, row -> time.apply(row.getLong("id")));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void nanosecondsThatComeLateAreKeptAtTheFirstTry(int threads) {
        // So that the first rows come long before the scan ends.
        db.execute("SET streaming_buffer_size = '10KB'");
        List<Instant> all =
                LongStream.rangeClosed(0, LAST).mapToObj(ViewTest::late).toList();
        try (LocalEngine engine = LocalEngine.builder().threads(threads).build()) {
            Table times = times(Bag.range(0, LAST + 1, 3).on(engine), ViewTest::late);

            db.view("v", times);
            assertThat(values(db.query("SELECT t FROM v WHERE id >= ?", 0).on(engine)))
                    .isEqualTo(all);

            db.view("v", times);
            assertThat(values(db.query("SELECT max(t) FROM v").on(engine))).containsExactly(late(LAST));

            // It does not even bind to microseconds.
            db.view("v", times);
            assertThat(values(db.query("SELECT t FROM v WHERE t > ?::TIMESTAMPTZ_NS", Instant.ofEpochSecond(LAST))
                            .on(engine)))
                    .containsExactly(late(LAST));

            // The second scan starts after the first has given rows.
            db.view("v", times.withColumn("l", ColumnType.listOf(ColumnType.INSTANT), row -> list(null, row.get("t"))));
            assertThat(values(db.query("SELECT NULL FROM v UNION ALL SELECT l[2] FROM v")
                            .on(engine)))
                    .hasSize(2 * all.size())
                    .endsWith(late(LAST));

            db.view("v", times);
            db.execute("CREATE TABLE copy(n INT); INSERT INTO copy VALUES (1); CREATE TABLE rest AS FROM v");
            assertThat(values(db.query("SELECT max(t) FROM rest, copy"))).containsExactly(late(LAST));

            db.view("v", times);
            assertThat(rows(db.query("PIVOT v ON id % 2 USING max(t) GROUP BY name")))
                    .hasSize(100);
        }
        assertThatThrownBy(() -> values(db.query("SELECT hour(t) FROM rest"))).hasMessageContaining("AS TIMESTAMPTZ");
        assertThatThrownBy(() -> values(db.query("FROM rest WHERE t > ?", Instant.EPOCH)))
                .hasMessageContaining("to TIMESTAMPTZ_NS");
        assertThat(values(db.query("SELECT t FROM rest WHERE t > ?::TIMESTAMPTZ_NS", Instant.ofEpochSecond(LAST))))
                .containsExactly(late(LAST));
        assertThat(values(db.query("SELECT max(hour(t::TIMESTAMPTZ)) FROM rest")))
                .containsExactly(11L);
    }

    @Test
    void timesAreReadAheadOnlyForALongStreamThatUsesThem() {
        Table all = times(Bag.range(0, 50_000, 3), Instant::ofEpochSecond);
        AtomicInteger scans = new AtomicInteger();
        Table times = Batches.table(Batches.declared(all.schema(), (schema, wanted) -> {
            return Bags.plan(Batches.of(all).mapPartitionsWithIndex((partition, batches) -> {
                scans.addAndGet(partition == 0 && wanted.has("t") ? 1 : 0);
                return batches;
            }));
        }));
        // The last needs no second pass if DuckDB has buffered all of its result by then.
        Map<String, Integer> mostPasses =
                Map.of("SELECT id FROM v", 0, "SELECT max(t) FROM v", 1, "FROM v ORDER BY t", 1, "SELECT t FROM v", 2);

        mostPasses.forEach((sql, most) -> {
            db.view("v", times);
            values(db.query(sql));
            assertThat(scans.getAndSet(0)).as(sql).isBetween(Math.min(most, 1), most);
            values(db.query(sql));
            assertThat(scans.getAndSet(0)).as(sql).isEqualTo(Math.min(most, 1));
        });
    }

    @Test
    void aLimitOrAnInterruptEndsAScanOfTimes() throws InterruptedException {
        Endless source = new Endless();
        db.view("v", times(source.bag(), Instant::ofEpochMilli));

        assertThat(values(db.query("SELECT t FROM v LIMIT 1"))).containsExactly(Instant.EPOCH);
        Interrupts.stop(() -> db.query("FROM v").rows().count());
        Interrupts.stop(() -> db.execute("CREATE TABLE copy AS FROM v"));
        assertThat(source.open).hasValue(0);
    }

    @Test
    void nanosecondsThatWereNotThereBeforeAreRefused() {
        AtomicInteger nano = new AtomicInteger();
        db.view("v", times(Bag.range(0, 3, 1), id -> Instant.ofEpochSecond(id, nano.get())));
        db.execute("CREATE TABLE copy AS FROM v");
        nano.set(1);

        assertThatThrownBy(() -> db.execute("INSERT INTO copy FROM v")).hasMessageContaining("\"t\" has nanoseconds");
    }
}
