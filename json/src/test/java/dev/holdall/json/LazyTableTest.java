package dev.holdall.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Pair;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Functions over a table whose types are not known yet, against the same table with all its columns built. */
class LazyTableTest {
    private static final int ROWS = 600;

    /** The last record widens two numbers, and has a key of its own. */
    private static final String EVENTS = IntStream.range(0, ROWS - 1)
                    .mapToObj(i -> "{\"id\":" + i + ",\"type\":\"" + (i % 3 == 0 ? "push" : "fork")
                            + "\",\"repo\":{\"name\":\"r" + i % 7 + "\",\"stars\":" + i % 5 + "}"
                            + (i % 2 == 0 ? ",\"ok\":true" : "") + ",\"tags\":[1],\"size\":" + i + "}\n")
                    .collect(Collectors.joining())
            + "{\"id\":-1,\"type\":\"push\",\"repo\":{\"name\":\"z\",\"stars\":0.5},\"size\":2.5,\"late\":1}\n";

    @TempDir
    Path folder;

    private Path file;

    private void write(String text) throws IOException {
        file = Files.writeString(folder.resolve("a.json"), text);
    }

    private Table table() {
        return Json.toTable(Json.from(file).blockSize(4000).read());
    }

    private static List<String> inferred(Table table) {
        return List.of("id", "type", "repo.name", "repo.stars", "ok", "tags", "size").stream()
                .filter(name -> !table.select(name).explain().contains("first pass"))
                .toList();
    }

    /** The result, or that there is none. */
    private static String attempt(Fn<Row, Object> getter, Row row) throws Exception {
        try {
            Object value = getter.apply(row);
            return value == null ? "null" : value.getClass().getSimpleName() + " " + value;
        } catch (HoldallException e) {
            return "refused";
        }
    }

    @Test
    void eachGetterGivesWhatItWouldOnceALaterValueHasDecidedTheType() throws IOException {
        List<String> values = List.of(
                "null",
                "true",
                "7",
                "-0",
                "-0.0",
                "0.0",
                "2.50",
                "1e3",
                "0.1",
                "1e-320",
                "1e400",
                "3000000000",
                "1234567890123456",
                "9007199254740991",
                "9007199254740992",
                "9007199254740993",
                "100000000000000000",
                "123456789012345678901234",
                "0.1234567890123456789",
                "0.30000000000000004",
                "NaN",
                "\"7\"",
                "\"2024-01-31\"",
                "\"a\\n\\ud800\"",
                "\"\"",
                "[1]",
                "{}",
                "{\"k\":1}");
        List<Fn<Row, Object>> getters = new ArrayList<>(List.of(
                row -> row.get("o.v"),
                row -> row.isNull("o.v"),
                row -> row.getString("o.v"),
                row -> row.getBoolean("o.v"),
                row -> row.getInt("o.v"),
                row -> row.getLong("o.v"),
                row -> row.getDouble("o.v")));
        for (Class<?> type : List.of(Integer.class, Long.class, Double.class, BigDecimal.class, LocalDate.class)) {
            getters.add(row -> row.get("o.v", type));
        }
        for (String first : values) {
            for (String last : List.of(first, "0.5", "0.1234567890123456789", "\"text\"")) {
                write("{\"o\":{\"v\":" + first + "}}\n{\"o\":null}\n{}\n{\"o\":{\"v\":" + last + "}}\n");
                Table eager = table().persist();
                for (Fn<Row, Object> getter : getters) {
                    assertThat(table().rows().map(row -> attempt(getter, row)).toList())
                            .as("%s and then %s, getter %d", first, last, getters.indexOf(getter))
                            .isEqualTo(eager.rows()
                                    .map(row -> attempt(getter, row))
                                    .toList());
                }
            }
        }
    }

    @Test
    void onlyTheColumnsThatAJobNamesAreInferred() throws IOException {
        write(EVENTS);
        Fn<Row, String> several = row -> row.get("type") + " " + row.getInt("id") + " " + row.getDouble("size") + " "
                + row.get("repo.name") + " " + row.isNull("repo");
        Map<Function<Table, Object>, List<String>> jobs = Map.of(
                table ->
                        table.where(row -> "push".equals(row.getString("type"))).count(),
                List.of(),
                table -> table.rows()
                        .filter(row -> row.getLong("id") > 9)
                        .map(several)
                        .toList(),
                List.of(),
                table -> table.withColumn("all", ColumnType.STRING, several)
                        .where(row -> row.getString("all").contains("r3") && row.getInt("id") > 50)
                        .count(),
                List.of(),
                table -> table.where(row -> row.getDouble("size") > 2)
                        .valueCounts("repo.stars")
                        .rows()
                        .toList(),
                List.of("repo.stars"));

        jobs.forEach((job, columns) -> {
            Table table = table();
            assertThat(job.apply(table)).isEqualTo(job.apply(table().persist()));
            assertThat(inferred(table)).isEqualTo(columns);
        });
    }

    @Test
    void aFunctionSeesWhatEarlierStepsHaveMadeOfTheColumns() throws IOException {
        write(EVENTS);
        List<UnaryOperator<Table>> steps = List.of(
                table -> table,
                table -> table.where(row -> row.getInt("id") % 2 != 0).head(200),
                table -> table.drop("type"),
                table -> table.drop("repo"),
                table -> table.drop("repo.name"),
                table -> table.rename("type", "kind"),
                table -> table.rename("repo", "place").rename("type", "repo"),
                table -> table.where(row -> true).select("id", "repo.name"),
                table -> table.flatten(),
                table -> table.cast("size", ColumnType.STRING),
                table -> table.cast("repo", ColumnType.STRING),
                table -> table.withColumn(
                        "type", ColumnType.INT, row -> row.getString("type").length()),
                table -> table.withColumn("repo", ColumnType.INT, row -> 1),
                table -> table.withColumn("repo.name", ColumnType.INT, row -> 1),
                table -> table.withColumn("repo.name", ColumnType.INT, row -> 1).drop("repo"));
        List<Fn<Row, Object>> getters = new ArrayList<>(List.of(Row::toString, row -> row.get(1)));
        for (String name : List.of("type", "kind", "size", "repo", "repo.name", "repo.stars", "ok", "late", "none")) {
            getters.add(row -> row.get(name));
            getters.add(row -> row.isNull(name));
        }
        for (UnaryOperator<Table> step : steps) {
            Table eager = step.apply(table().persist());
            for (Fn<Row, Object> getter : getters) {
                assertThat(step.apply(table())
                                .rows()
                                .map(row -> attempt(getter, row))
                                .toList())
                        .as("step %d, getter %d", steps.indexOf(step), getters.indexOf(getter))
                        .isEqualTo(eager.rows().map(row -> attempt(getter, row)).toList());
            }
        }
    }

    @Test
    void aStructIsWholeAndAReplacedColumnKeepsItsPlaceWhenFewColumnsAreWanted() throws IOException {
        write(EVENTS);
        List<UnaryOperator<Table>> jobs = List.of(
                table -> table.withColumn("seen", ColumnType.STRING, row -> "" + row.get("repo"))
                        .select("repo.name", "seen"),
                table -> table.withColumn("repo.name", ColumnType.INT, row -> row.getInt("id"))
                        .select("repo"),
                table -> table.withColumn("id", ColumnType.STRING, row -> "#" + row.getInt("id"))
                        .sortBy("size")
                        .select("size", "id"),
                table -> table.where(row -> row.get("size").equals(4.0)).select("size", "type"));

        for (UnaryOperator<Table> job : jobs) {
            assertThat(job.apply(table()).rows().toList())
                    .isNotEmpty()
                    .isEqualTo(job.apply(table().persist()).rows().toList());
        }
    }

    @Test
    void mistakesAreNamedAsOnAKnownTable() throws IOException {
        write(EVENTS);
        assertThatThrownBy(() -> table().where(row -> row.isNull("repo.nam")).count())
                .hasMessageContainingAll("no column \"repo.nam\"", "id, type, repo.name, repo.stars", "late");

        write(EVENTS + "{\"repo\":\"flat\"}\n");
        assertThatThrownBy(() -> table().where(row -> row.isNull("repo.name")).count())
                .hasMessageContaining("no column \"repo.name\"");

        write(EVENTS + "[1]\n");
        assertThatThrownBy(() -> table().where(row -> row.isNull("id")).count())
                .hasMessageContainingAll("line " + (ROWS + 1), "must be a JSON object");
    }

    @Test
    void aDottedKeyNeverTakesTheNameOfANestedOneThoughTheirParentIsNoStruct() throws IOException {
        write("{\"a\":{\"b\":\"nested\"}}\n{\"a.b\":\"dotted\"}\n{\"a\":5}\n");

        for (Table table : List.of(table(), table().persist())) {
            assertThatThrownBy(() -> table.rows().map(row -> row.get("a.b")).toList())
                    .hasMessageContaining("no column \"a.b\"");
        }
        assertThat(table().rows().map(row -> row.get("a\\.b")).toList()).containsExactly(null, "dotted", null);
        assertThat(table().schema().names()).containsExactly("a", "a\\.b");
    }

    @Test
    void recordsOfSeveralLinesNullsAndStreamsGiveTheSameRows() throws IOException {
        String text = EVENTS + "{\n\"id\": 5,\n\"type\": 1\n}\nnull\n{\"id\":1,\"id\":2}\n" + EVENTS;
        write(text);
        Fn<Row, String> view = row -> row.get("type") + " " + row.get("id", Long.class);
        List<String> expected = table().persist().rows().map(view).toList();
        Table streamed = Json.toTable(Json.from(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))
                .blockSize(4000)
                .read());

        assertThat(table().rows().map(view).toList()).isEqualTo(expected);
        assertThat(streamed.rows().map(view).toList()).isEqualTo(expected);
    }

    @Test
    void aBadRecordIsReportedOnceThoughAFunctionNeedsTheTypes() throws IOException {
        write(EVENTS + "{broken}\n" + EVENTS);
        List<Long> lines = new ArrayList<>();
        Table table = Json.toTable(
                Json.from(file).skipBadRecords(bad -> lines.add(bad.line())).read());

        assertThat(table.where(row -> row.get("size") instanceof Double).count())
                .isEqualTo(2 * ROWS);
        assertThat(lines).containsExactly(ROWS + 1L);
    }

    @Test
    void rowsThatLeaveOutliveTheirFileAndAStoredOneNamesIt() throws IOException {
        write(EVENTS);
        List<Row> expected = table().persist().rows().toList();
        List<Row> listed = table().rows().toList();
        List<Pair<Object, Row>> paired =
                table().rows().map(row -> new Pair<>(row.get("type"), row)).toList();
        Row stored = stored();
        assertThat(stored()).isEqualTo(expected.get(7));
        Files.delete(file);

        assertThat(listed).isEqualTo(expected);
        assertThat(paired.stream().map(Pair::value).toList()).isEqualTo(expected);
        assertThat(stored.get("type")).isEqualTo("fork");
        assertThatThrownBy(() -> stored.get("size"))
                .isInstanceOf(HoldallException.class)
                .hasMessageContainingAll("a.json", "schema()");
    }

    private Row stored() {
        Map<Integer, Row> rows = new ConcurrentHashMap<>();
        assertThat(table().rows()
                        .filter(row -> rows.put(row.getInt("id"), row) == null)
                        .count())
                .isEqualTo(ROWS);
        return rows.get(7);
    }
}
