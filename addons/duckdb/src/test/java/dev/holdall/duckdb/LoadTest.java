package dev.holdall.duckdb;

import static dev.holdall.duckdb.Tables.items;
import static dev.holdall.duckdb.Tables.list;
import static dev.holdall.duckdb.Tables.rows;
import static dev.holdall.duckdb.Tables.values;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LoadTest {
    /** More than the row groups that DuckDB writes to the file ahead of a commit. */
    private static final int MANY = 700_000;

    @AutoClose
    static final DuckDb DB = DuckDb.inMemory();

    @Test
    void keepsTheOrderOfRows() {
        assertThat(DB.replaceTable("t", items(300_000, 7))).isEqualTo(300_000);
        assertThat(DB.append("t", items(Bag.range(300_000, 600_000, 7)))).isEqualTo(300_000);

        assertThat(values(DB.query("SELECT count(*) FROM t WHERE id = rowid"))).containsExactly(600_000L);
        assertThat(DB.replaceTable("t", items(0, 1))).isZero();
        assertThat(DB.append("t", items(0, 1))).isZero();
    }

    @Test
    void aFailureLeavesTheTableAsItWas() {
        DB.replaceTable("t", items(3, 1));
        Table failing = items(Bag.range(0, MANY, 4).map(id -> id / (MANY - 1 - id)));

        assertThatThrownBy(() -> DB.replaceTable("t", failing)).hasCauseInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> DB.append("t", failing)).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(rows(DB.query("FROM t"))).isEqualTo(rows(items(3, 1)));
    }

    /** Makes a table, and stalls far into a second load. */
    static final class Stalling {
        public static void main(String[] args) {
            DuckDb db = DuckDb.open(args[0]);
            db.replaceTable("t", items(3, 1));
            Table stalling = items(Bag.range(0, Long.MAX_VALUE, 1).filter(id -> {
                if (id == 2 * MANY) {
                    System.out.println("stalled");
                    Thread.sleep(120_000);
                }
                return true;
            }));
            System.out.println(args[1].equals("append") ? db.append("t", stalling) : db.replaceTable("t", stalling));
        }

        private Stalling() {}
    }

    @ParameterizedTest
    @ValueSource(strings = {"append", "replaceTable"})
    void aKillLeavesTheTableAsItWas(String load, @TempDir Path folder) throws IOException, InterruptedException {
        Path file = folder.resolve("a.db");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Stalling.class.getName(),
                        file.toString(),
                        load)
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(child.inputReader(UTF_8)
                            .lines()
                            .filter("stalled"::equals)
                            .findFirst())
                    .isPresent();
            assertThatThrownBy(() -> DuckDb.open(file)).hasMessageContaining("lock");
        } finally {
            child.destroyForcibly().waitFor();
        }
        try (DuckDb db = DuckDb.open(file)) {
            assertThat(rows(db.query("FROM t"))).isEqualTo(rows(items(3, 1)));
        }
    }

    @Test
    void loadsWhatItReadsFromTheSameTable(@TempDir Path folder) {
        try (DuckDb db = DuckDb.open(folder.resolve("a.db"))) {
            db.replaceTable("t", items(MANY, 4));

            assertThat(db.append("t", db.query("FROM t"))).isEqualTo(MANY);
            assertThat(db.replaceTable("t", db.query("FROM t WHERE id % 2 = 0")))
                    .isEqualTo(MANY);
            db.checkpoint();
            assertThat(folder.resolve("a.db.wal")).doesNotExist();
            assertThat(values(db.query("SELECT count(DISTINCT id) FROM t"))).containsExactly(MANY / 2L);
        }
    }

    @Test
    void aTableTakesThePlaceOfAView() {
        DB.view("v", items(10, 1));
        assertThatThrownBy(() -> DB.append("V", items(1, 1))).hasMessageContaining("is a view");

        DB.replaceTable("v", DB.query("FROM v LIMIT 4"));
        assertThat(DB.query("FROM v").count()).isEqualTo(4);
    }

    @Test
    void appendMatchesColumnsByName() {
        DB.execute("CREATE OR REPLACE TABLE t(NAME VARCHAR, kind VARCHAR DEFAULT 'plain', id INT)");

        DB.append("t", items(1, 1).drop("price"));
        assertThatThrownBy(() -> DB.append("t", items(1, 1))).hasMessageContaining("no column for [price]");
        assertThatThrownBy(() -> DB.append("missing", items(1, 1))).hasMessageContaining("missing");
        assertThat(rows(DB.query("FROM t"))).containsExactly(list("item 0", "plain", 0));
    }

    @Test
    void whatAQueryGivesCanBeAppendedAgain() {
        DB.execute("""
                CREATE OR REPLACE TABLE t AS SELECT 7::UTINYINT a, 8::HUGEINT b, uuid() c, 'x'::ENUM('x', 'y') d,
                    TIME '12:00' e, INTERVAL 36 HOURS f, {n: 1, s: {m: MAP {1: [2.50]}}} g, [{n: 1}] h, [1, 2]::INT[2] i,
                    '{"a": 1}'::JSON j, now() k, TIMESTAMP_NS '2024-01-01' l;
                INSERT INTO t DEFAULT VALUES""");

        DB.append("t", DB.query("FROM t"));
        assertThat(values(DB.query("SELECT count(*) FROM t GROUP BY t"))).isEqualTo(List.of(2L, 2L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3::BIGINT                          | TINYINT       | 3
            3.0::DOUBLE                        | INTEGER       | 3
            0.1::DOUBLE                        | DECIMAL(9,2)  | 0.10
            0.1::DECIMAL(38,20)                | DOUBLE        | 0.1
            [0.1::DECIMAL(38,20), NULL]        | DOUBLE[]      | [0.1, NULL]
            'nan'::DOUBLE                      | FLOAT         | nan
            7                                  | VARCHAR       | 7
            '7'                                | BIGINT        | 7
            '12:00'                            | TIME          | 12:00:00
            DATE '2024-01-31'                  | TIMESTAMP     | 2024-01-31 00:00:00
            TIMESTAMP '2024-01-31'             | DATE          | 2024-01-31
            TIMESTAMPTZ '2024-01-31'           | TIMESTAMPTZ_NS | 2024-01-31 00:00:00+00
            NULL::VARCHAR                      | BLOB[]        |
            """)
    void appendConvertsWhereNoValueChanges(String value, String type, String stored) {
        DB.execute("CREATE OR REPLACE TABLE t(v " + type + ")");

        DB.append("t", DB.query("SELECT " + value + " AS v"));
        assertThat(values(DB.query("SELECT v::VARCHAR FROM t"))).containsExactly(stored);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3000000000                                     | INTEGER       | 3000000000
            -1                                             | UINTEGER      | -1
            3.7::DOUBLE                                    | BIGINT        | 3.7
            'nan'::DOUBLE                                  | BIGINT        | nan
            0.1::DOUBLE                                    | FLOAT         | 0.1
            9007199254740993                               | DOUBLE        | 9007199254740993
            12345678901234567.89                           | DOUBLE        | 12345678901234567.89
            1.005                                          | DECIMAL(9,2)  | 1.005
            [1, 2.5]                                       | INTEGER[]     | 2.5
            [1, 2, 3]                                      | INTEGER[2]    | [1, 2, 3]
            [1]                                            | VARCHAR       | [1]
            '007'                                          | INTEGER       | 007
            'z'                                            | ENUM('x')     | z
            'abc'                                          | BLOB          | abc
            '[{"n":1.5}]'                                  | STRUCT(n INT)[] | 1.5
            1                                              | BOOLEAN       | 1
            TIMESTAMP '2024-01-31 12:00'                   | DATE          | 2024-01-31 12:00
            TIMESTAMP '2024-01-31 12:00'                   | TIMESTAMPTZ   | 2024-01-31 12:00
            TIMESTAMP_NS '2024-01-31 00:00:00.000000001'   | TIMESTAMP     | .000000001
            TIMESTAMPTZ_NS '2024-01-31 00:00:00.000000001' | TIMESTAMPTZ   | .000000001
            """)
    void appendNamesTheColumnAndTheValueThatWouldChange(String value, String type, String shown) {
        DB.execute("CREATE OR REPLACE TABLE t(v " + type + ")");

        assertThatThrownBy(() -> DB.append("t", DB.query("SELECT NULL AS v UNION ALL SELECT " + value)))
                .isInstanceOf(HoldallException.class)
                .hasMessageContaining("Column \"v\": the value")
                .hasMessageContaining(shown);
        assertThat(DB.query("FROM t").count()).isZero();
    }
}
