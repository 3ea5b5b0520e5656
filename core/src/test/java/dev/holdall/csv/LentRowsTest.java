package dev.holdall.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.Fold;
import dev.holdall.Pair;
import dev.holdall.Pass;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.table.Batch;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code rows()} infers, and that the rows which leave a job are whole. */
class LentRowsTest {
    private static final int ROWS = 6000;
    private static final List<String> NUMBERS =
            IntStream.range(0, 60).mapToObj(i -> "n" + i).toList();
    private static final List<UnaryOperator<Table>> STEPS = List.of(
            table -> table,
            table -> table.where(row -> !"Bern".equals(row.get("city"))),
            table -> table.withColumn("one", ColumnType.INT, row -> 1));

    @TempDir
    Path folder;

    private Path file;
    private String text;

    /** The last row makes each number a double. The separator at the end of each line makes a column without a name. */
    @BeforeEach
    void write() throws IOException {
        StringBuilder lines = new StringBuilder("city," + String.join(",", NUMBERS) + ",\n");
        for (int i = 0; i < ROWS - 1; i++) {
            lines.append(i % 3 == 0 ? "Oslo," : "Rome,").append((i + ",").repeat(60) + "\n");
        }
        text = lines + "Oslo," + "0.5,".repeat(60) + "\n";
        file = Files.writeString(folder.resolve("a.csv"), text);
    }

    private Table table() {
        return Csv.from(file).blockSize(50_000).read();
    }

    private static List<String> inferred(Table table) {
        return NUMBERS.stream()
                .filter(name -> !table.select(name).explain().contains("first pass"))
                .toList();
    }

    private record Reading(String city, Object value) {}

    @Test
    void rowsThatCannotLeaveInferOnlyWhatIsRead() {
        List<Function<Bag<Row>, Object>> jobs = List.of(
                rows -> rows.filter(row -> row.get("n1") instanceof Double).count(),
                rows -> rows.map(row -> row.get("n1")).toList(),
                rows -> rows.map(row -> new Pair<>(1, new Reading(row.getString("city"), row.get("n1"))))
                        .toList(),
                rows -> rows.flatMap(row -> new ArrayList<>(List.of(row.get("n1"), "x")))
                        .toList(),
                rows -> rows.flatMapStream(row -> Stream.of(row.get("n1"))).toList(),
                rows -> rows.anyMatch(row -> row.get("n1").equals(0.5)),
                rows -> rows.allMatch(row -> row.get("n1") instanceof Double),
                rows -> rows.fold(Fold.sumLong(row -> (long) row.getDouble("n1"))),
                rows -> rows.foldBy(row -> row.get("city"), Fold.sumLong(row -> (long) row.getDouble("n1")))
                        .toList());
        for (UnaryOperator<Table> step : STEPS) {
            Bag<Row> eager = step.apply(table().persist()).rows().filter(row -> "Oslo".equals(row.get("city")));
            for (Function<Bag<Row>, Object> job : jobs) {
                Table table = table();
                assertThat(job.apply(step.apply(table).rows().filter(row -> "Oslo".equals(row.get("city")))))
                        .isEqualTo(job.apply(eager));
                assertThat(inferred(table)).containsExactly("n1");
            }
        }
    }

    @Test
    void aCompressedFileInfersAllTypesInOnePass() throws IOException {
        Path compressed = folder.resolve("a.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(compressed))) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        Table table = Csv.from(compressed).read();

        assertThat(table.rows().map(row -> row.get("n1")).take(2)).containsExactly(0.0, 1.0);
        assertThat(inferred(table)).isEqualTo(NUMBERS);
    }

    @Test
    void afterAFewWholePassesOneInfersTheRest() throws IOException {
        assertThat(inferredByReading(3)).hasSize(3);
        assertThat(inferredByReading(4)).hasSize(60);

        // Text that begins late takes a whole pass to find too.
        Files.writeString(file, text.replace("0.5", "late"));
        assertThat(inferredByReading(4)).hasSize(60);
    }

    private List<String> inferredByReading(int columns) {
        Table table = Csv.from(file).read();
        assertThat(table.rows()
                        .filter(row -> NUMBERS.stream().limit(columns).noneMatch(row::isNull))
                        .count())
                .isEqualTo(ROWS);
        return inferred(table);
    }

    private static final class Holder {
        private final Row row;

        Holder(Row row) {
            this.row = row;
        }
    }

    @Test
    void aRowInAResultOutlivesItsFileAndLetsGoOfItsBatch() throws Exception {
        for (UnaryOperator<Table> step : STEPS) {
            List<Row> expected = step.apply(table().persist()).rows().toList();
            Supplier<Bag<Row>> rows = () -> step.apply(table()).rows();
            List<List<Row>> kept = List.of(
                    through(rows.get(), row -> row, row -> row),
                    through(rows.get(), row -> new Pair<>(row.get("city"), row), Pair::value),
                    through(rows.get(), Holder::new, holder -> holder.row),
                    through(
                            rows.get(),
                            row -> Optional.of(List.of(row)),
                            all -> all.get().get(0)),
                    LentRowsTest.<Supplier<Row>>through(rows.get(), row -> () -> row, Supplier::get),
                    rows.get().flatMap(List::of).toList(),
                    rows.get().fold(Fold.from(Collectors::toList)));
            Files.delete(file);

            for (List<Row> each : kept) {
                assertThat(batchOf(each.get(0))).isNull();
                assertThat(each).isEqualTo(expected);
            }
            Files.writeString(file, text);
        }
    }

    private static <R> List<Row> through(Bag<Row> rows, Fn<Row, R> wrap, Function<R, Row> unwrap) {
        return rows.map(wrap).toList().stream().map(unwrap).toList();
    }

    private static Batch batchOf(Row row) throws ReflectiveOperationException {
        Field actual = Row.class.getDeclaredField("actual");
        Field batch = Row.class.getDeclaredField("batch");
        actual.setAccessible(true);
        batch.setAccessible(true);
        return (Batch) batch.get(actual.get(row) == null ? row : actual.get(row));
    }

    @Test
    void onlyTheLastResultHoldsARow() throws IOException {
        List<Row> expected = table().persist().rows().toList();
        List<Object> results = table().rows()
                .<Object>map(row -> row.getDouble("n0") == 0.5 ? row : "plain")
                .toList();
        Files.delete(file);

        assertThat(results.get(ROWS - 1)).isEqualTo(expected.get(ROWS - 1));
    }

    @Test
    void aBagThatHasLentItsRowsStillGivesWholeOnes() throws IOException {
        List<Row> expected = table().persist().rows().toList();
        Bag<Row> rows = table().rows().filter(row -> true);
        assertThat(rows.count()).isEqualTo(ROWS);
        List<Row> kept = rows.toList();
        List<Pair<Row, Long>> keys =
                table().rows().foldBy(row -> row, Fold.count()).toList();
        Files.delete(file);

        assertThat(kept).isEqualTo(expected);
        assertThat(keys.stream().map(Pair::key).collect(Collectors.toSet())).isEqualTo(Set.copyOf(expected));
    }

    @Test
    void aBranchOfAPassKeepsWholeRowsBesideOneThatKeepsNone() throws IOException {
        List<Row> expected = table().persist().rows().toList();
        Bag<Row> rows = table().rows().filter(row -> true);
        Pass pass = new Pass();
        Supplier<Long> count = pass.fold(rows, Fold.count());
        Supplier<List<Object>> cities = pass.toList(rows.map(row -> row.get("city")));
        Supplier<List<Row>> kept = pass.toList(rows);
        pass.run();
        Files.delete(file);

        assertThat(count.get()).isEqualTo(ROWS);
        assertThat(cities.get()).hasSize(ROWS).endsWith("Oslo");
        assertThat(kept.get()).isEqualTo(expected);
    }

    private static Row smuggled(Table table) {
        Map<Double, Row> rows = new ConcurrentHashMap<>();
        assertThat(table.rows()
                        .filter(row -> rows.put(row.getDouble("n0"), row) == null)
                        .count())
                .isEqualTo(ROWS);
        return rows.get(7.0);
    }

    @Test
    void aRowThatAFunctionStoresInfersFromItsFile() {
        Row row = smuggled(table());

        assertThat(row.get("n9")).isEqualTo(7.0);
        assertThat(row).isEqualTo(table().persist().rows().take(8).get(7));
    }

    @Test
    void aRowThatAFunctionStoresNamesAFileThatHasChangedOrGone() throws IOException {
        Row row = smuggled(table());
        Table known = table();
        assertThat(known.schema().size()).isEqualTo(61);
        Row safe = smuggled(known);

        Files.writeString(file, text.replace("0.5", "5"));
        assertThatThrownBy(() -> row.get("n9"))
                .isInstanceOf(HoldallException.class)
                .hasMessageContainingAll("a.csv", "has shrunk", "schema()");
        Files.delete(file);
        assertThatThrownBy(() -> row.get("n9"))
                .isInstanceOf(HoldallException.class)
                .hasMessageContainingAll("a.csv", "schema()");
        assertThat(row.get("n0")).isEqualTo(7.0);
        assertThat(safe.get("n9")).isEqualTo(7.0);
    }
}
