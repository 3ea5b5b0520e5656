package dev.holdall.parquet;

import static dev.holdall.parquet.Tables.column;
import static dev.holdall.parquet.Tables.items;
import static dev.holdall.parquet.Tables.list;
import static dev.holdall.parquet.Tables.rows;
import static dev.holdall.parquet.Tables.values;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.WriteResult;
import dev.holdall.csv.Csv;
import dev.holdall.duckdb.DuckDb;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.Storages;
import dev.holdall.io.Storage;
import dev.holdall.s3.fixture.LocalS3;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ParquetTest {
    @RegisterExtension
    static final LocalS3 S3 = new LocalS3();

    @AutoClose
    static final DuckDb DB = DuckDb.inMemory();

    @TempDir
    Path folder;

    /** Has DuckDB write a file, in row groups of 2,048. */
    private Path file(String name, String query) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        DB.execute("COPY (" + query + ") TO ? (FORMAT parquet, ROW_GROUP_SIZE 2048)", file.toString());
        return file;
    }

    @Test
    void aWriteThatStartsAgainReportsEachBadRecordOnce() throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.csv"), "t,v\n2024-01-01T00:00:00Z,1\nshort\n2024-01-01T00:00:00.123456789Z,2\n");
        AtomicLong bad = new AtomicLong();
        Table table =
                Csv.from(file).skipBadRecords(record -> bad.incrementAndGet()).read();

        assertThat(table.write(Parquet.to(folder + "/a.parquet")).badRecords()).isEqualTo(1);
        assertThat(bad).hasValue(1);
    }

    @Test
    void givesEachRowOnceInOrderAtAnyBlockSize() throws IOException {
        Path file = file("a.parquet", "SELECT i, -i AS file_row_number FROM range(11000) AS r(i)");
        List<List<Object>> expected =
                LongStream.range(0, 11_000).mapToObj(i -> list(i, -i)).toList();

        for (long blockSize : List.of(100L, 16_000L, 40_000L, Files.size(file) - 1, Files.size(file))) {
            Table table = Parquet.from(file).blockSize(blockSize).read();
            assertThat(rows(table)).isEqualTo(expected);
            assertThat(table.count()).isEqualTo(11_000);
        }
        assertThat(Parquet.from(file)
                        .blockSize(1000)
                        .read()
                        .rows()
                        .mapPartitions(rows -> List.of(rows.hasNext()).iterator())
                        .filter(any -> any)
                        .count())
                .isEqualTo(6);
    }

    @Test
    void fetchesOnlyWhatIsUsed() throws IOException {
        Path file = file("a.parquet", "SELECT md5(i::VARCHAR) a, i % 3 AS \"b, c\", {x: i} b FROM range(40000) r(i)");
        AtomicLong fetched = new AtomicLong();
        Storage counting = (Storage) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, args) -> {
                    if (method.getName().equals("read")) {
                        fetched.addAndGet((Long) args[2] - (Long) args[1]);
                    }
                    return method.invoke(Storages.local(), args);
                });
        long size = Files.size(file);

        Table table = Parquet.from(file).storage(counting).blockSize(size / 3).read();
        assertThat(fetched).hasValue(0);
        assertThat(table.count()).isEqualTo(40_000);
        assertThat(values(table.select("b, c"))).hasSize(40_000).startsWith(0L, 1L, 2L, 0L);
        assertThat(fetched).hasValueLessThan(size / 20);
        assertThat(values(table.select("b.x"))).endsWith(39_999L);
        assertThat(fetched).hasValueLessThan(size / 4);
    }

    @Test
    void matchesColumnsByNameAndWidensThem() throws IOException {
        file("part-9.parquet", "SELECT 1 AS n, 'a' AS s, NULL AS late");
        file("part-10.parquet", "SELECT true AS extra, 3000000000 AS n, 7 AS late");
        file("part-11.parquet", "SELECT 1 AS n WHERE false");
        Files.writeString(folder.resolve("_SUCCESS"), "");

        Table table = Parquet.read(folder.toString());
        assertThat(table.schema().names()).containsExactly("n", "s", "late", "extra");
        assertThat(rows(table)).containsExactly(list(1L, "a", null, null), list(3_000_000_000L, null, 7, true));

        file("part-12.parquet", "SELECT 'x' AS n");
        assertThatThrownBy(() -> Parquet.read(folder + "/*.parquet").schema())
                .hasMessageContainingAll("\"n\"", "part-9.parquet", "string in", "part-12.parquet");
    }

    @Test
    void namesThatDifferInCaseAreOneColumnUnlessAFileHasBoth() throws IOException {
        file("1.parquet", "SELECT 1.5::DOUBLE AS airport_fee, {city: 'Oslo'} AS place");
        file("2.parquet", "SELECT 2.5::DOUBLE AS Airport_fee, {City: 'Pune'} AS Place");

        Table table = Parquet.read(folder.toString());
        assertThat(table.schema().names()).containsExactly("airport_fee", "place");
        assertThat(rows(table.select("airport_fee", "place.city")))
                .containsExactly(list(1.5, "Oslo"), list(2.5, "Pune"));
    }

    @Test
    void aColumnThatIsNullThroughoutAFileTakesItsTypeFromTheOthers() throws IOException {
        column(ColumnType.STRING, null, null).write(Parquet.to(folder + "/1.parquet"));
        file("2.parquet", "SELECT NULL::DOUBLE AS v, NULL::VARCHAR AS s");
        file("3.parquet", "SELECT 7::BIGINT AS v, {a: [1]} AS s");

        Table table = Parquet.read(folder.toString());
        assertThat(table.schema().type("v")).isEqualTo(ColumnType.LONG);
        assertThat(values(table)).containsExactly(null, null, null, 7L);
        assertThat(values(table.select("s.a"))).containsExactly(null, null, null, list(1));
    }

    record Place(String city, Integer zip) {}

    record Visit(int id, Place place) {}

    @Test
    void flatFilesAndNestedOnesAreOneTable() throws IOException {
        file("1.parquet", "FROM (VALUES (1, 'Oslo', 150), (2, NULL, NULL)) AS t(id, \"place.city\", \"place.zip\")");
        file("2.parquet", "SELECT 3 AS id, {city: 'Pune'} AS place");

        Table table = Parquet.read(folder.toString());
        assertThat(table.schema().names()).containsExactly("id", "place");
        assertThat(table.as(Visit.class).toList())
                .containsExactly(
                        new Visit(1, new Place("Oslo", 150)),
                        new Visit(2, null),
                        new Visit(3, new Place("Pune", null)));
    }

    @Test
    void partitionsAreChosenWithoutOpeningTheOthers() throws IOException {
        file("day=2024-01-31/month=01/a.parquet", "SELECT 1 AS n");
        file("day=2024-02-01/month=02/a.parquet", "SELECT 2 AS n");
        file("day=__HIVE_DEFAULT_PARTITION__/month=03/a.parquet", "SELECT 3 AS n");
        Files.writeString(file("day=2025-01-01/month=12/a.parquet", "SELECT 4 AS n"), "damaged");
        ParquetReader all = Parquet.from(folder.toString());
        LocalDate last = LocalDate.of(2024, 2, 1);

        assertThat(rows(all.partition("month", 1).read())).containsExactly(list(1, last.minusDays(1), "01"));
        assertThat(values(all.partition("day", last, "2024-01-31").read())).containsExactly(1, 2);
        assertThat(values(all.partition("day", null).read())).containsExactly(3);
        assertThat(values(all.partitionWhere("day", LocalDate.class, day -> !day.isAfter(last))
                        .partitionWhere("month", Integer.class, month -> month > 1)
                        .read()))
                .containsExactly(2);
        assertThatThrownBy(all.partitionWhere("month", Integer.class, month -> 1 / (month - 1) > 0)::read)
                .hasMessageContaining("partitionWhere at ParquetTest.java:");
        Table none = all.partition("month", 7).read();
        assertThat(none.count()).isZero();
        assertThat(none.schema().names()).containsExactly("n", "day", "month");
        assertThatThrownBy(all.partition("n", 1)::read)
                .hasMessageContainingAll("not in a folder named n=", "day, month");
        assertThatThrownBy(all.partition("day", "today")::read).hasMessageContainingAll("date", "today");
    }

    @Test
    void aColumnThatRepeatsItsFolderIsLeftToItAndComesBackAsItWas() throws IOException {
        Table table = items(6, 2)
                .withColumn("code", ColumnType.STRING, row -> row.getInt("id") < 5 ? "" + row.getInt("id") / 3 : null)
                .withColumn("month", ColumnType.INT, row -> row.getInt("id") / 2)
                .select("id", "code", "month", "name");

        table.write(Parquet.to(folder + "/a/code={}/*.parquet"), row -> row.getString("code"));
        table.write(Parquet.to(folder + "/b/month={}/*.parquet"), row -> "0" + row.getInt("month"));

        for (String part : List.of("/a", "/b")) {
            Table read = Parquet.read(folder + part).sortBy("id");
            assertThat(read.schema()).isEqualTo(table.schema());
            assertThat(rows(read)).isEqualTo(rows(table));
        }
        assertThat(storedNames("/a/code=1/*")).containsExactly("id", "month", "name");
        assertThat(storedNames("/b/month=02/*")).containsExactly("id", "code", "name");
        Path moved =
                Files.move(folder.resolve("b/month=02").toFile().listFiles()[0].toPath(), folder.resolve("moved"));
        assertThat(values(Parquet.from(moved).read().select("month"))).containsExactly(2, 2);
    }

    @Test
    void aColumnStaysInTheFilesIfAFolderCannotShowAllOfIt() {
        Table table = items(2, 1).withColumn("name", ColumnType.STRING, row -> "x".repeat(300 * row.getInt("id")));

        table.write(Parquet.to(folder + "/name={}/*.parquet"), row -> row.getString("name"));

        assertThat(storedNames("/name=/*")).containsExactly("id", "price", "name");
        assertThat(rows(Parquet.read(folder.toString()).sortBy("id"))).isEqualTo(rows(table));
    }

    private List<Object> storedNames(String files) {
        return values(DB.query("SELECT name FROM parquet_schema(?) WHERE type IS NOT NULL", folder + files));
    }

    @Test
    void decimalsOfSeveralRunsHaveOneType() {
        column(ColumnType.DECIMAL, new BigDecimal("1.5")).write(Parquet.to(folder + "/1.parquet"));
        column(ColumnType.DECIMAL, new BigDecimal("2.26"), new BigDecimal("-0.50"))
                .write(Parquet.to(folder + "/2.parquet"));

        assertThat(values(DB.query("SELECT v::DOUBLE FROM read_parquet(?)", folder + "/*")))
                .containsExactly(1.5, 2.26, -0.5);
        assertThat(values(Parquet.read(folder + "/1.parquet"))).hasToString("[1.5]");
        assertThat(values(Parquet.read(folder.toString()))).hasToString("[1.50, 2.26, -0.50]");
    }

    @Test
    void decimalsThatNeedAnotherScaleGetItInAllParts() {
        BigDecimal fine = new BigDecimal("1e-25");
        BigDecimal large = new BigDecimal("1" + "0".repeat(30));
        column(ColumnType.DECIMAL, BigDecimal.ONE, fine)
                .withColumn("large", ColumnType.DECIMAL, row -> large)
                .withColumn("usual", ColumnType.DECIMAL, row -> BigDecimal.TEN)
                .write(Parquet.to(folder + "/*.parquet"));

        assertThat(values(DB.query("SELECT scale FROM parquet_schema(?) WHERE type IS NOT NULL", folder + "/*")))
                .hasToString("[25, 7, 18, 25, 7, 18]");
        assertThat(rows(Parquet.read(folder.toString())).get(1)).containsExactly(fine, large, BigDecimal.TEN);
        assertThatThrownBy(() -> column(ColumnType.DECIMAL, fine, large).write(Parquet.to(folder + "/no/*.parquet")))
                .hasMessageContainingAll("\"v\"", "38 digits");
    }

    @Test
    void aQuestionMarkIsToldFromAnUnpairedSurrogateInTextThatNeverRepeats() {
        Object[] texts = IntStream.range(0, 20_000).mapToObj(i -> "n" + i).toArray();
        texts[19_999] = "why?";
        column(ColumnType.STRING, texts).write(Parquet.to(folder + "/ok/*.parquet"));
        assertThat(values(Parquet.read(folder + "/ok"))).isEqualTo(List.of(texts));

        texts[19_999] = "why\uD83D";
        assertThatThrownBy(() -> column(ColumnType.STRING, texts).write(Parquet.to(folder + "/no/*.parquet")))
                .hasMessageContainingAll("\"v\"", "surrogate");
    }

    @Test
    void whatParquetCannotHoldIsRefusedWithItsAddress() throws IOException {
        Table lines = Parquet.from(file("in.parquet", "FROM range(9) AS r(i)")).read();
        Table text = lines.withColumn(
                "s",
                ColumnType.listOf(ColumnType.STRING),
                row -> list("ok", null, row.getInt("i") == 6 ? "\uD83D" : "😀"));
        Table times = column(ColumnType.INSTANT, Instant.ofEpochSecond(0, 1), Instant.parse("2300-01-01T00:00:00Z"));
        ParquetOutput output = Parquet.to(folder + "/out/*.parquet");

        assertThatThrownBy(() -> text.write(output)).hasMessageContainingAll("in.parquet, line 7", "surrogate");
        assertThatThrownBy(() -> times.write(output)).hasMessageContainingAll("\"v\"", "2300", "1678 to 2261");
        assertThatThrownBy(() -> column(ColumnType.DATE, LocalDate.MAX).write(output))
                .hasMessageContainingAll("\"v\"", "range");
        assertThatThrownBy(() -> lines.drop("i").write(output)).hasMessageContaining("without columns");
    }

    @Test
    void extremeValuesSurviveAloneAndInLists() {
        LocalDateTime first = LocalDateTime.parse("0001-01-01T00:00:00.000001");
        survive(ColumnType.INT, Integer.MIN_VALUE, null, Integer.MAX_VALUE);
        survive(ColumnType.LONG, Long.MIN_VALUE, null, Long.MAX_VALUE);
        survive(ColumnType.FLOAT, -0.0f, Float.NaN, Float.MIN_VALUE, Float.MAX_VALUE);
        survive(ColumnType.decimal(38, 3), new BigDecimal("-" + "9".repeat(35) + ".999"), new BigDecimal("0.000"));
        survive(ColumnType.STRING, "", "null", "a\0b\n", "é😀\u2028", "x".repeat(5000));
        survive(ColumnType.BYTES, new byte[0], new byte[] {0, -1, -128}, null);
        survive(ColumnType.DATE, LocalDate.of(1582, 10, 10), LocalDate.of(-44, 3, 15), LocalDate.of(999_999, 1, 1));
        survive(ColumnType.TIMESTAMP, first, first.plusYears(9999));
        survive(ColumnType.TIMESTAMP, null, LocalDateTime.parse("1969-12-31T23:59:59.999999999"));
        survive(ColumnType.INSTANT, Instant.EPOCH, Instant.parse("1960-02-03T04:05:06.123456789Z"));
    }

    private void survive(ColumnType type, Object... values) {
        ColumnType lists = ColumnType.listOf(ColumnType.listOf(type));
        for (Table table :
                List.of(column(type, values), column(lists, list(list(values), null, list()), null, list()))) {
            table.write(Parquet.to(folder + "/*.parquet").overwrite());
            Table read = Parquet.read(folder.toString());
            assertThat(values(read)).isEqualTo(values(table));
            assertThat(read.schema()).isEqualTo(table.schema());
        }
    }

    @Test
    void textsWithOneHashStayApart() {
        Object[] texts = IntStream.range(0, 9000)
                .mapToObj(i -> Integer.toBinaryString(64 + i % (i < 4500 ? 8 : 64))
                        .replace("0", "Aa")
                        .replace("1", "BB"))
                .toArray();

        survive(ColumnType.STRING, texts);
    }

    @Test
    void jsonValuesArePlainText() {
        column(ColumnType.JSON, "ok", 500, null, list("a", true)).write(Parquet.to(folder + "/*.parquet"));

        assertThat(values(Parquet.read(folder.toString()))).containsExactly("ok", "500", null, "[\"a\",true]");
    }

    @Test
    void duckDbsOtherTypesAreText() throws IOException {
        String query = """
                SELECT uuid '00112233-4455-6677-8899-aabbccddeeff' a, TIME '01:02:03.5' b, TIMETZ '01:02:03+00' c,
                       INTERVAL '14 months 1 day 2 hours 0.25 seconds' d, INTERVAL 0 DAY e, 'x'::ENUM('x') f, '[1]'::JSON g""";

        assertThat(rows(Parquet.from(file("a.parquet", query)).read())).isEqualTo(rows(DB.query(query)));
    }

    @Test
    void variantsAreJson() throws IOException {
        List<String> documents = List.of(
                "{\"a\":1,\"b\":[true,\"x\",null]}",
                "{\"a\":2,\"b\":[],\"c\":{\"d\":-1.5}}",
                "{\"a\":\"" + "é".repeat(70) + "\"}",
                "[1,300,70000,5000000000,{\"e\":false}]",
                "\"text\"");
        DB.view("documents", column(ColumnType.STRING, documents.toArray()));

        assertThat(values(Parquet.from(file("a.parquet", "SELECT v::JSON::VARIANT AS v FROM documents"))
                        .read()))
                .isEqualTo(documents);
    }

    @Test
    void foldersBecomeColumns() throws IOException {
        file("year=2024/code=007/day=2024-01-31/a.parquet", "SELECT 1 AS n");
        file("year=2025/code=8/day=__HIVE_DEFAULT_PARTITION__/x=y.parquet", "SELECT 2 AS n");

        Table table = Parquet.read(folder + "/**/*.parquet");
        assertThat(table.schema().names()).containsExactly("n", "year", "code", "day");
        assertThat(rows(table))
                .containsExactly(list(1, 2024L, "007", LocalDate.of(2024, 1, 31)), list(2, 2025L, "8", null));
        assertThat(values(table.select("year"))).containsExactly(2024L, 2025L);
    }

    @Test
    void aDeltaTableIsRefusedButNotItsLogOrANamedFile() throws IOException {
        Path part = file("trips/year=2024/a.parquet", "SELECT 1 AS n");
        file("trips/_delta_log/0.checkpoint.parquet", "SELECT 2 AS n");

        for (String files : List.of("/trips", "/trips/**.parquet", "/trips/year=2024/*")) {
            assertThatThrownBy(() -> Parquet.read(folder + files))
                    .hasMessageContainingAll(folder + "/trips is a Delta table", "Delta.read");
        }
        assertThat(values(Parquet.read(part.toString()).select("n"))).containsExactly(1);
        assertThat(values(Parquet.read(folder + "/trips/_delta_log/*.parquet"))).containsExactly(2);
    }

    @Test
    void aTableWithALogIsRefusedAmongOtherFilesToo() throws IOException {
        Path plain = file("lake/a.parquet", "SELECT 1 AS n");
        file("lake/trips/ab/old.parquet", "SELECT 2 AS n");
        file("lake/trips/_delta_log/0.checkpoint.parquet", "SELECT 3 AS n");
        file("stream/_day=1/part.parquet", "SELECT 4 AS n");
        Files.createDirectory(folder.resolve("stream/_spark_metadata"));

        assertThatThrownBy(() -> Parquet.read(folder + "/lake")).hasMessageContaining("/trips is a Delta table");
        assertThatThrownBy(() -> Parquet.from(List.of(plain.toString(), folder + "/lake/trips/ab"))
                        .read())
                .hasMessageContaining("/trips is a Delta table");
        for (String files : List.of("/stream", "/stream/_day=1/*")) {
            assertThatThrownBy(() -> Parquet.read(folder + files))
                    .hasMessageContaining("/stream is the output of a Spark stream");
        }
        assertThat(values(Parquet.read(folder + "/lake/*.parquet"))).containsExactly(1);
    }

    @Test
    void aFileThatIsRewrittenAfterItsFooterWasReadFailsTheJob() throws IOException {
        Path part = file("a.parquet", "SELECT 1 AS n");
        Table table = Parquet.read(part.toString());
        assertThat(table.schema().names()).containsExactly("n");

        Files.write(part, Files.readAllBytes(file("b.parquet", "SELECT 2 AS n")));

        assertThatThrownBy(() -> values(table)).hasMessageContainingAll(part.toString(), "changed");
    }

    @Test
    void keysComeBackAsTheyWereWritten() {
        Object[] keys = {
            null,
            "",
            "null",
            "NULL",
            "a/b",
            "..",
            "A b+%41$1",
            "a B+%41$1",
            "é😀",
            "\uD83D",
            "__HIVE_DEFAULT_PARTITION__"
        };
        Table table = items(keys.length, 2).select("id");

        table.write(Parquet.to(folder + "/key={}/*.parquet"), row -> (String) keys[row.getInt("id")]);
        assertThat(values(Parquet.read(folder.toString()).sortBy("id").select("key")))
                .containsExactly(keys);
    }

    @Test
    void aFilesOwnColumnCountsBeforeItsFolder() {
        items(4, 2).write(Parquet.to(folder + "/price={}/*.parquet"), row -> "cheap");

        assertThat(rows(Parquet.read(folder.toString()))).isEqualTo(rows(items(4, 2)));
    }

    @Test
    void aNameIsNoGlob() throws IOException {
        file("a1.parquet", "SELECT 1");
        Path odd = Files.move(file("b.parquet", "SELECT 2"), folder.resolve("a[1]'.parquet"));

        assertThat(values(Parquet.from(odd).read())).containsExactly(2);
    }

    @Test
    void isASnapshot() throws IOException {
        Path file = file("a.parquet", "SELECT 1");
        Table table = Parquet.read(folder.toString());
        Path other = file("b.parquet", "SELECT 2");
        Files.writeString(file, "grown", StandardOpenOption.APPEND);
        assertThat(values(table)).containsExactly(1);

        Files.move(other, file, StandardCopyOption.REPLACE_EXISTING);
        assertThatThrownBy(() -> values(table)).hasMessageContaining("Cannot read " + file);
    }

    @Test
    void aDamagedFileIsNamed() throws IOException {
        Path file = file("a.parquet", "FROM range(5000)");
        byte[] whole = Files.readAllBytes(file);
        byte[] badPage = whole.clone();
        Arrays.fill(badPage, 4, 40, (byte) -1);
        byte[] badFooter = whole.clone();
        Arrays.fill(badFooter, whole.length - 200, whole.length - 8, (byte) -1);

        for (byte[] bytes : List.of(new byte[0], Arrays.copyOf(whole, whole.length - 1), badPage, badFooter)) {
            Files.write(file, bytes);
            assertThatThrownBy(() -> values(Parquet.from(file).skipBadRecords().read()))
                    .isInstanceOf(HoldallException.class)
                    .hasMessageStartingWith("Cannot read " + file);
        }
    }

    @Test
    void aFunctionsErrorNamesTheFileAndTheRow() throws IOException {
        Path file = file("a.parquet", "FROM range(9000) AS r(i)");
        Table table = Parquet.from(file).blockSize(10_000).read();

        assertThatThrownBy(() ->
                        table.rows().map(row -> 1 / (row.getLong("i") - 7000)).count())
                .hasMessageStartingWith(file + ", line 7001");
    }

    @Test
    @SuppressWarnings("unchecked")
    void itsPlanCanBeSent() throws IOException, ClassNotFoundException {
        file("k=1/a.parquet", "SELECT {a: 1} AS s");
        Table table = Parquet.read(folder.toString());

        for (int surveyed = 0; surveyed < 2; surveyed++) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(Bags.plan(table.rows()));
            }
            try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
                assertThat(Bags.of((Plan<Row>) in.readObject()).toList())
                        .hasSize(1)
                        .isEqualTo(table.rows().toList());
            }
        }
    }

    @Test
    void writesPartsOrOneFileThatDuckDbReads() {
        Table table = items(20_000, 3);

        WriteResult parts = table.write(Parquet.to(folder + "/parts/*.parquet"));
        table.write(Parquet.to(folder + "/one.parquet"));
        table.where(row -> false).write(Parquet.to(folder + "/none.parquet"));

        assertThat(parts.files()).hasSize(3);
        assertThat(parts.records()).isEqualTo(20_000);
        assertThat(rows(DB.query("FROM read_parquet(?)", parts.files()))).isEqualTo(rows(table));
        assertThat(rows(DB.query("FROM read_parquet(?)", folder + "/one.parquet")))
                .isEqualTo(rows(table));
        assertThat(Parquet.read(folder + "/none.parquet").schema()).isEqualTo(table.schema());
    }

    @Test
    void outputIsWholeOrAbsent() {
        ParquetOutput output = Parquet.to(folder + "/*.parquet");
        items(5, 2).write(output);
        Table old = Parquet.read(folder.toString());

        assertThatThrownBy(() -> items(1, 1).write(output)).hasMessageContaining("overwrite");
        assertThatThrownBy(() -> items(Bag.range(0, 30_000, 3).map(id -> id / (29_999 - id)))
                        .write(output.overwrite()))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThatThrownBy(() -> old.write(output.overwrite())).isInstanceOf(HoldallException.class);
        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(rows(old)).isEqualTo(rows(items(5, 2)));
    }

    @Test
    void keysAreKeptOrDeletedAsAsked() {
        ParquetOutput output = Parquet.to(folder + "/k={}/*.parquet");
        column(ColumnType.STRING, "a", "b").write(output, row -> row.getString("v"));
        Table next = column(ColumnType.STRING, "b", "b", "c");

        assertThatThrownBy(() -> next.write(output.overwrite(), row -> row.getString("v")))
                .hasMessageContaining("replaceKeys()");
        next.write(output.replaceKeys(), row -> row.getString("v"));
        assertThat(values(Parquet.read(folder.toString()).select("v"))).containsExactly("a", "b", "b", "c");
        next.write(output.replaceAll(), row -> row.getString("v"));
        assertThat(values(Parquet.read(folder.toString()).select("v"))).containsExactly("b", "b", "c");
    }

    @Test
    void allPartsHaveNanosecondsIfOneNeedsThem() {
        column(ColumnType.INSTANT, Instant.EPOCH, Instant.ofEpochSecond(0, 1)).write(Parquet.to(folder + "/*.parquet"));

        assertThat(values(
                        DB.query("SELECT duckdb_type FROM parquet_schema(?) WHERE name = 'v'", folder + "/*.parquet")))
                .containsExactly("TIMESTAMPTZ_NS", "TIMESTAMPTZ_NS");
    }

    @Test
    void writesAndReadsS3() {
        Table table = items(10_000, 2);
        table.write(Parquet.to("s3://bucket/items/half={}/*.parquet"), row -> "" + row.getLong("id") / 5000);

        Table read = Parquet.read("s3://bucket/items");
        assertThat(rows(read.drop("half"))).isEqualTo(rows(table));
        assertThat(values(read.select("half"))).startsWith(0L).endsWith(1L);
    }

    /** Leaves everything open. */
    static final class Careless {
        public static void main(String[] args) {
            items(10_000, 2).write(Parquet.to("s3://bucket/careless/*.parquet"));
            DuckDb db = DuckDb.inMemory();
            db.view("t", Parquet.read("s3://bucket/careless"));
            System.out.print(values(db.query("SELECT max(id) FROM t")));
        }

        private Careless() {}
    }

    @Test
    void printsNothingAndLetsTheJvmEnd() throws IOException, InterruptedException {
        assertThat(S3.run(folder, Careless.class, "--enable-native-access=ALL-UNNAMED", "-Djava.io.tmpdir=" + folder))
                .isEqualTo("[9999]");
    }

    @Test
    @EnabledIfSystemProperty(named = "holdall.data", matches = ".+")
    void readsTheTaxiFilesAsDuckDbDoes() {
        String files = System.getProperty("holdall.data") + "/taxi/*.parquet";
        Table trips = Parquet.read(files);
        DB.view("trips", trips);

        assertThat(trips.schema().size()).isEqualTo(20);
        assertThat(trips.count()).isEqualTo(120_766);
        assertThat(DB.query("FROM read_parquet(?, union_by_name = true) EXCEPT ALL FROM trips", files)
                        .count())
                .isZero();
    }
}
