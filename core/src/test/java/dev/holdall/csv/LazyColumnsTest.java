package dev.holdall.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.WriteResult;
import dev.holdall.function.Fn;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LazyColumnsTest {
    private static final int ROWS = 25_000;

    @TempDir
    Path folder;

    private Path file;

    /** The last row widens three columns, and a short row and a blank one lie in the middle. */
    @BeforeEach
    void write() throws IOException {
        StringBuilder text = new StringBuilder("id,city,amount,day,code,flag,\n");
        for (int i = 0; i < ROWS; i++) {
            text.append(i + (i % 5 == 0 ? ",\"a, \"\"b\"\"\nc\"," : ",Oslo,") + i % 7 + ",2024-01-31," + i % 3
                    + ",true,\n");
            text.append(i == 1000 ? "short\n\n" : "");
        }
        file = Files.writeString(folder.resolve("a.csv"), text + "-1,Rome,3.75,2024-01-31T10:15:30,007,NA,");
    }

    private CsvReader reader() {
        return Csv.from(file).blockSize(100_000).skipBadRecords();
    }

    /** All columns, built at once. */
    private List<Row> expected() {
        return reader().read().persist().rows().toList();
    }

    @Test
    void aJobThatReadsOtherColumnsOfOneFileTwiceCountsItsBadRecordsOnce() throws IOException {
        Path file = Files.writeString(folder.resolve("short.csv"), "a,b\n1,x\n2,y\n3\n4,z\n");
        List<Long> lines = new ArrayList<>();
        Table table =
                Csv.from(file).skipBadRecords(bad -> lines.add(bad.line())).read();
        Table thrice = table.select("a").concat(table.select("b")).concat(table.where(row -> row.getInt("a") > 1));

        WriteResult result = thrice.write(Csv.to(folder + "/thrice.csv"));

        assertThat(result.records()).isEqualTo(8);
        assertThat(result.badRecords()).isEqualTo(1);
        assertThat(lines).containsExactly(4L);
    }

    @Test
    void aFunctionSeesTheTypesOfAllRows() {
        Table first = reader().read().where(row -> row.getInt("id") == 1);
        Table seen = first.withColumn(
                "seen",
                ColumnType.STRING,
                row -> List.of(row.get("amount"), row.get("day"), row.get("code"), row.get("flag"))
                        .toString());
        assertThat(seen.select("seen").rows().map(row -> row.get(0)).toList())
                .containsExactly(List.of(1.0, LocalDateTime.of(2024, 1, 31, 0, 0), "1", true)
                        .toString());
    }

    @Test
    void onlyWhatIsReadIsInferred() {
        Table table = reader().read();
        assertThat(table.where(row -> "Rome".equals(row.get("city"))).count()).isEqualTo(1);
        assertThat(table.select("city").explain()).doesNotContain("first pass");
        assertThat(table.select("amount").explain()).contains("first pass");
    }

    @Test
    void aColumnWithoutANameIsLookedForOnlyWhenAFunctionCouldSeeIt() throws IOException {
        Path file = Files.writeString(folder.resolve("b.csv"), "a,b,\nx,1,\ny,2,late\n");
        Table table = Csv.from(file).read();

        assertThat(table.where(row -> "x".equals(row.get("a"))).count()).isEqualTo(1);
        assertThat(table.drop("a", "b").explain()).contains("first pass");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "late"})
    void aFunctionSeesAColumnWithoutANameIfAnyRowFillsIt(String last) throws IOException {
        Path file = Files.writeString(folder.resolve("b.csv"), "a,,b\n" + "x,,1\n".repeat(9000) + "y," + last + ",2\n");
        List<UnaryOperator<Table>> steps = List.of(
                table -> table,
                table -> table.where(row -> row.getInt("b") == 2).rename("a", "c"),
                table -> table.withColumn("c", ColumnType.INT, row -> row.getInt("b") + 1),
                table -> table.cast("b", ColumnType.STRING).head(9001));
        List<Fn<Row, String>> views = List.of(
                Row::toString,
                row -> "" + row.toMap(),
                row -> "" + row.get(1),
                row -> "" + row.hashCode(),
                row -> "" + row.schema().names(),
                row -> last.isEmpty() ? "" : row.get("column2") + " " + row.getString("column2"));

        for (UnaryOperator<Table> step : steps) {
            Table eager = step.apply(Csv.from(file).read().persist());
            for (Fn<Row, String> view : views) {
                Table lazy = step.apply(Csv.from(file).read());
                assertThat(lazy.withColumn("seen", ColumnType.STRING, view)
                                .select("seen")
                                .rows()
                                .map(row -> row.get(0))
                                .toList())
                        .isEqualTo(eager.rows().map(view).toList());
            }
        }
    }

    @Test
    void rowsAndBadRecordsDoNotDependOnWhatIsRead() {
        for (String column : List.of("id", "city", "amount", "day", "code", "flag")) {
            AtomicInteger bad = new AtomicInteger();
            Queue<Object> seen = new ConcurrentLinkedQueue<>();
            Table table = Csv.from(file)
                    .blockSize(100_000)
                    .skipBadRecords(record -> bad.incrementAndGet())
                    .read();

            assertThat(table.where(row -> seen.add(String.valueOf(row.get(column))))
                            .count())
                    .isEqualTo(ROWS + 1);
            assertThat(bad).hasValue(1);
            assertThat(seen.stream().sorted().toList())
                    .isEqualTo(
                            reader()
                                    .read()
                                    .select(column)
                                    .persist()
                                    .rows()
                                    .map(row -> String.valueOf(row.get(0)))
                                    .toList()
                                    .stream()
                                    .sorted()
                                    .toList());
        }
    }

    @Test
    void aDeclaredColumnTakesItsRowAwayUnread() {
        assertThat(reader().column("amount", ColumnType.INT)
                        .read()
                        .where(row -> true)
                        .count())
                .isEqualTo(ROWS);
    }

    @Test
    void keptRowsOutliveTheirBlocksAndTheirFile() throws IOException {
        List<Row> expected = expected();
        List<Row> kept = reader().column("id", ColumnType.INT).read().rows().toList();
        List<Row> filtered =
                reader().read().where(row -> row.getInt("id") % 2 == 0).rows().toList();
        Files.delete(file);
        System.gc(); // so that they read their own text

        assertThat(kept).isEqualTo(expected);
        assertThat(filtered)
                .isEqualTo(expected.stream()
                        .filter(row -> row.getInt("id") % 2 == 0)
                        .toList());
    }

    @Test
    void renamedColumnsStayLazyAndMistakesAreNamed() {
        Table table = reader().read();
        Table renamed = table.rename("city", "town").drop("day");
        assertThat(renamed.where(row -> "Rome".equals(row.get("town"))).count()).isEqualTo(1);
        assertThat(table.select("amount").explain()).contains("first pass");
        assertThatThrownBy(() -> renamed.where(row -> row.isNull("day")).count())
                .hasMessageContainingAll("line 2", "id, town, amount, code, flag");
    }
}
