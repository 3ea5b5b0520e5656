package dev.holdall.delta;

import static dev.holdall.delta.Lake.field;
import static dev.holdall.delta.Lake.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.holdall.Bag;
import dev.holdall.WriteResult;
import dev.holdall.engine.HoldallException;
import dev.holdall.parquet.Parquet;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Table;
import io.delta.kernel.Operation;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WriteTest {
    record Id(long id) {}

    record Place(String city, Integer zone) {}

    record Trip(
            long id,
            Boolean paid,
            Double miles,
            BigDecimal fare,
            LocalDate day,
            Instant at,
            LocalDateTime local,
            Place from,
            List<String> stops,
            Map<String, Long> counts) {}

    private static final List<Trip> TRIPS = List.of(
            new Trip(
                    1,
                    true,
                    0.5,
                    new BigDecimal("1.500000000000000000"),
                    LocalDate.of(1970, 1, 3),
                    Instant.ofEpochSecond(1, 1000),
                    LocalDateTime.of(1970, 1, 1, 0, 0, 2),
                    new Place("Oslo", null),
                    Arrays.asList("a", null),
                    Map.of("x", 2L)),
            new Trip(2, null, Double.NaN, null, null, null, null, null, null, null));

    @TempDir
    Path folder;

    static Table range(long from, long to) {
        return Table.from(Bag.range(from, to, 3).map(Id::new), Id.class);
    }

    /** Rows that fail the job if it starts. */
    static Table untouchable() {
        return range(0, 1).where(row -> {
            throw new IllegalStateException("the job has started");
        });
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.skip(1).sorted().toList();
        }
    }

    @Test
    void kernelAndHoldallReadEachTypeAndItsStatistics() throws IOException {
        WriteResult result = Table.from(Bag.from(TRIPS, 1), Trip.class).write(Delta.to(folder));

        assertThat(result.records()).isEqualTo(2);
        assertThat(Delta.from(folder).read().as(Trip.class).toList()).isEqualTo(TRIPS);
        assertThat(KernelReader.rows(folder, null))
                .hasToString(
                        "[[1, true, 0.5, 1.500000000000000000, 2, 1000001, 2000000, [Oslo, null], [a, null], {x=2}],"
                                + " [2, null, NaN, null, null, null, null, null, null, null]]");
        ObjectMapper json = new ObjectMapper();
        List<String> log = Files.readAllLines(new Lake(folder).commitFile(0));
        JsonNode added = json.readTree(log.get(log.size() - 1)).get("add");
        assertThat(added.get("size").asLong())
                .isEqualTo(Files.size(Path.of(result.files().get(0))));
        String bounds = "'fare':1.5,'day':'1970-01-03','at':'1970-01-01T00:00:01.000Z',"
                + "'local':'1970-01-01T00:00:02','from':{'city':'Oslo'}}";
        assertThat(json.readTree(added.get("stats").asText()))
                .isEqualTo(json.readTree(("{'numRecords':2,'minValues':{'id':1," + bounds + ",'maxValues':{'id':2,"
                                + bounds + ",'nullCount':{'id':0,'paid':1,'miles':0,'fare':1,'day':1,'at':1,'local':1,"
                                + "'from':{'city':1,'zone':2}}}")
                        .replace('\'', '"')));
    }

    @Test
    void appendsKeepTheirOrderAndKernelSkipsFilesByTheirStatistics() throws IOException {
        range(0, 0).write(Delta.to(folder).append());
        assertThat(Delta.from(folder).read().count()).isZero();
        for (int i = 0; i < 11; i++) {
            range(i * 30L, i * 30L + 30).write(Delta.to(folder).append());
        }
        assertThat(ids(Delta.from(folder).version(1).read())).hasSize(30);
        // The checkpoint of version 10 stands for these.
        for (int i = 0; i < 10; i++) {
            Files.delete(new Lake(folder).commitFile(i));
        }

        assertThat(ids(Delta.from(folder).read()))
                .isEqualTo(LongStream.range(0, 330).boxed().toList());
        assertThat(KernelReader.rows(folder, new Predicate("=", new Column("id"), Literal.ofLong(45))))
                .hasSize(10)
                .contains(List.of(45L));
    }

    /** A column's type, a value, and that value as Kernel reads it. */
    static Stream<Arguments> partitionValues() {
        Stream<Arguments> texts = Stream.of(
                        "../../x", "/a\\b:c", "%2F +#?é😀\n\"", "null", "__HIVE_DEFAULT_PARTITION__", "x".repeat(999))
                .map(text -> arguments(ColumnType.STRING, text, text));
        return Stream.concat(
                texts,
                Stream.of(
                        arguments(ColumnType.BOOLEAN, true, true),
                        arguments(ColumnType.INT, -7, -7),
                        arguments(ColumnType.DOUBLE, Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY),
                        arguments(ColumnType.decimal(9, 8), new BigDecimal("1E-8"), new BigDecimal("1E-8")),
                        arguments(ColumnType.DATE, LocalDate.of(1969, 12, 31), -1),
                        arguments(ColumnType.INSTANT, Instant.ofEpochSecond(60, 1000), 60_000_001L),
                        arguments(ColumnType.TIMESTAMP, LocalDateTime.of(1970, 1, 1, 0, 1), 60_000_000L)));
    }

    @ParameterizedTest
    @MethodSource("partitionValues")
    void aPartitionValueComesBackAndStaysInItsFolder(ColumnType type, Object value, Object inKernel)
            throws IOException {
        Path table = folder.resolve("a/t");
        WriteResult result = range(0, 6)
                .withColumn("_p", type, row -> row.getLong("id") < 5 ? value : null)
                .write(Delta.to(table).partitionBy("_P"));

        assertThat(result.files())
                .hasSize(2)
                .allMatch(file ->
                        Path.of(file).normalize().getParent().getParent().equals(table));
        assertThat(ids(Delta.from(table).partition("_p", value).read())).containsExactly(0L, 1L, 2L, 3L, 4L);
        assertThat(Delta.from(table).read().rows().first().get("_p")).isEqualTo(value);
        assertThat(KernelReader.rows(table, null)).hasSize(6).contains(List.of(0L, inKernel), Arrays.asList(5L, null));
    }

    @Test
    void manyPartitionsGetOneFileEach() {
        Table rows = range(0, 20_000)
                .withColumn("year", ColumnType.LONG, row -> row.getLong("id") % 5)
                .withColumn("month", ColumnType.LONG, row -> row.getLong("id") % 12);
        assertThat(rows.write(Delta.to(folder).partitionBy("year", "month")).files())
                .hasSize(60)
                .anyMatch(file -> file.startsWith(folder + "/year=4/month=11/part-"));
        assertThat(Lake.rows(Delta.from(folder).read().sortBy("id"))).isEqualTo(Lake.rows(rows));
    }

    @Test
    void appendedColumnsMatchByNameAndWiden() {
        Table.from(Bag.from(TRIPS, 1), Trip.class).write(Delta.to(folder));
        record Town(String city) {}
        record Part(Town from, BigDecimal fare, int ID) {}
        Table.from(Bag.of(new Part(new Town("Pune"), new BigDecimal("2.26"), 3)), Part.class)
                .write(Delta.to(folder).append());
        assertThat(Lake.rows(Delta.from(folder).read().select("id", "fare", "from.city", "from.zone", "day"))
                        .get(2))
                .hasToString("[3, 2.260000000000000000, Pune, null, null]");
    }

    @Test
    void whatDoesNotFitIsRefusedBeforeAnyWork() throws IOException {
        DeltaOutput output = Delta.to(folder);
        Table rows = untouchable().withColumn("p", ColumnType.INT, row -> 1);
        refused(rows, output.partitionBy("q"), "\"q\" is not among");
        refused(rows, output.partitionBy("p", "P"), "given twice");
        refused(rows, output.partitionBy("p", "id"), "not a partition column");
        refused(rows.withColumn("b", ColumnType.BYTES, row -> null), output.partitionBy("b"), "cannot be a partition");
        refused(rows.rename("p", "a b"), output, "a b");
        refused(rows.rename("p", "ID"), output, "duplicate");
        Path stray =
                Files.createFile(Files.createDirectory(folder.resolve("old")).resolve("a.parquet"));
        refused(rows, output, "holds other files, such as " + stray);
        Files.delete(stray);

        range(0, 1).withColumn("p", ColumnType.INT, row -> 1).write(output.partitionBy("p"));
        refused(rows, output, "it exists. To add to it, use append()");
        refused(rows, output.append().partitionBy("id"), "partitioned by [p], not by [id]");
        refused(rows.drop("p"), output.append(), "\"p\" is missing");
        refused(rows.rename("id", "key"), output.append(), "\"key\" is not in the table");
        refused(rows.cast("p", ColumnType.LONG), output.append(), "holds long, but int in the table");
        assertThatThrownBy(() -> rows.write(output, row -> "")).hasMessageContaining("partitionBy");
    }

    @Test
    void nothingIsWrittenWhereATablesVacuumWouldDeleteItOrAnotherTable() throws IOException {
        Path table = folder.resolve("lake/t=1");
        range(0, 1)
                .withColumn("p", ColumnType.INT, row -> 1)
                .write(Delta.to(table).partitionBy("p"));

        refused(untouchable(), Delta.to(table.getParent()), "holds the Delta table " + table);
        refused(untouchable(), Delta.to(table.resolve("p=1")).append(), "lies in the Delta table " + table);
        List<Path> before = files();
        for (String path : List.of("/*.parquet", "/p=2/*.parquet")) {
            assertThatThrownBy(
                            () -> untouchable().write(Parquet.to(table + path).append()))
                    .hasMessageContainingAll("lies in the Delta table " + table, "Delta.to");
        }
        assertThat(files()).isEqualTo(before);

        range(0, 1).write(Parquet.to(table + "/_exports/*.parquet"));
        assertThat(Delta.from(table).read().count()).isEqualTo(1);
    }

    static Stream<Arguments> features() {
        String id = field("id", "long");
        return Stream.of(
                arguments("somethingNew", "", id, "somethingNew"),
                arguments("allowColumnDefaults", "", id, "allowColumnDefaults"),
                arguments("checkConstraints", "'delta.constraints.c':'id > 5'", id, "feature checkConstraints"),
                arguments("invariants", "", field("id", "long", "'delta.invariants':'x'"), "feature invariants"),
                arguments(
                        "generatedColumns",
                        "",
                        field("id", "long", "'delta.generationExpression':'1'"),
                        "feature generatedColumns"),
                arguments(
                        "columnMapping",
                        "'delta.columnMapping.mode':'name','delta.columnMapping.maxColumnId':'1'",
                        Lake.mapped("id", "long", "c1", 1),
                        "feature columnMapping"),
                arguments("appendOnly", "", id + "," + field("s", "short"), "column s has the type short"),
                arguments("appendOnly", "", id + "," + field("v", "void"), "VOID"));
    }

    @ParameterizedTest
    @MethodSource("features")
    void aFeatureThatIsNotHonouredIsRefusedByName(String feature, String settings, String fields, String message)
            throws IOException {
        boolean readers = feature.equals("columnMapping");
        new Lake(folder)
                .action("{'protocol':{'minReaderVersion':" + (readers ? 2 : 1)
                        + ",'minWriterVersion':7,'writerFeatures':['" + feature + "']}}")
                .metadata("", settings, fields)
                .commit();
        refused(untouchable(), Delta.to(folder).append(), message);
    }

    @Test
    void aTableThatOnlyAllowsSuchFeaturesIsAppendedTo() throws IOException {
        Lake lake = new Lake(folder).action("{'protocol':{'minReaderVersion':2,'minWriterVersion':6}}");
        lake.metadata("", "'delta.enableChangeDataFeed':'true','delta.appendOnly':'true'", field("id", "long"));
        lake.ids(0, 2).commit();
        range(2, 4).write(Delta.to(folder).append());
        assertThat(ids(lake.reader().read())).containsExactly(0L, 1L, 2L, 3L);
    }

    @Test
    void rowsAreTrackedAndCommitsTimedWhereTheTableAsks() throws IOException {
        Engine hadoop = DefaultEngine.create(new Configuration());
        io.delta.kernel.Table.forPath(hadoop, folder.toString())
                .createTransactionBuilder(hadoop, "test", Operation.CREATE_TABLE)
                .withSchema(hadoop, new StructType().add("id", LongType.LONG))
                .withTableProperties(
                        hadoop,
                        Map.of(
                                "delta.enableRowTracking", "true",
                                "delta.enableInCommitTimestamps", "true",
                                "delta.enableDeletionVectors", "true",
                                "delta.enableTypeWidening", "true"))
                .build(hadoop)
                .commit(hadoop, CloseableIterable.emptyIterable());
        range(0, 30).write(Delta.to(folder).append());

        assertThat(new Lake(folder).commitFile(1))
                .content()
                .contains("\"inCommitTimestamp\":", "\"baseRowId\":20", "rowIdHighWaterMark\\\":29");
        assertThat(KernelReader.rows(folder, null)).hasSize(30);
    }

    @Test
    void aValueThatDeltaWouldChangeFailsTheWriteAndLeavesNothing() throws IOException {
        DeltaOutput byP = Delta.to(folder.resolve("t")).partitionBy("p");
        Table times =
                range(0, 9).withColumn("p", ColumnType.INSTANT, row -> Instant.ofEpochSecond(0, row.getLong("id") / 8));
        refused(range(0, 9).withColumn("p", ColumnType.STRING, row -> ""), byP, "\"p\" has an empty string");
        refused(times, byP, "finer than a microsecond");
        refused(times, byP.partitionBy("id"), "finer than a microsecond");
        refused(
                range(0, 9).withColumn("p", ColumnType.DECIMAL, row -> new BigDecimal("1E-19")),
                byP.partitionBy(),
                "\"p\"");

        String required = Lake.struct(field("zone", "integer").replace("true", "false"), field("city", "string"));
        new Lake(folder).protocol().schema(field("from", required)).commit();
        Table trips = Table.from(Bag.from(TRIPS, 2), Trip.class).select("from");
        refused(trips, Delta.to(folder).append(), "null where the table allows none");
        assertThat(trips.where(row -> row.isNull("from"))
                        .write(Delta.to(folder).append())
                        .records())
                .isEqualTo(1);
    }

    private void refused(Table rows, DeltaOutput output, String message) throws IOException {
        List<Path> before = files();
        assertThatThrownBy(() -> rows.write(output))
                .isInstanceOf(HoldallException.class)
                .hasMessageContaining(message);
        assertThat(files()).isEqualTo(before);
    }
}
