package dev.holdall.spark;

import static dev.holdall.spark.LocalSpark.SPARK;
import static dev.holdall.spark.LocalSpark.isFirstAttempt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.Fold;
import dev.holdall.WriteResult;
import dev.holdall.csv.Csv;
import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.io.BadRecord;
import dev.holdall.json.Json;
import dev.holdall.local.LocalEngine;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import dev.holdall.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Readers, outputs and tables, inside Spark's tasks. */
class FilesTest {
    private static final int LINES = 12_000;

    enum Team {
        RED,
        GREEN,
        BLUE
    }

    record Person(int id, Team team) {}

    @TempDir
    Path folder;

    private final List<BadRecord> bad = new ArrayList<>();
    private Path file;
    private Bag<Person> people;

    /** Every other line is bad, so that a partition has more of them than one message holds. */
    @BeforeEach
    void writePeople() throws IOException {
        file = Files.write(
                folder.resolve("people.json"),
                IntStream.rangeClosed(1, LINES)
                        .mapToObj(n -> n % 2 == 0
                                ? "{\"id\":oops}"
                                : "{\"id\":" + n + ",\"team\":\"" + Team.values()[n % 3] + "\"}")
                        .toList());
        people = Json.from(file)
                .blockSize(80_000)
                .skipBadRecords(bad::add)
                .read(Person.class)
                .on(SPARK);
    }

    private void assertEachBadRecordCameOnce() {
        assertThat(bad.stream().map(BadRecord::line).sorted())
                .isEqualTo(LongStream.rangeClosed(1, LINES / 2)
                        .mapToObj(n -> 2 * n)
                        .toList());
    }

    /** The first attempt at each task fails when it is well under way. */
    private static Bag<Person> shaky(Bag<Person> bag) {
        return bag.map(person -> {
            if (person.id() % 3000 == 2999 && isFirstAttempt()) {
                throw new IOException("a passing fault");
            }
            return person;
        });
    }

    private Stream<String> names(Path in) throws IOException {
        try (Stream<Path> files = Files.list(in)) {
            return files.map(each -> each.getFileName().toString()).sorted().toList().stream();
        }
    }

    @Test
    void tasksReadTheEntriesOfACompressedTar() throws IOException {
        Path archive = folder.resolve("bundle.tar.gz");
        try (TarArchiveOutputStream out =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
            for (String name : List.of("c", "a", "b")) {
                TarArchiveEntry entry = new TarArchiveEntry(name + ".log");
                entry.setSize(1);
                out.putArchiveEntry(entry);
                out.write(name.charAt(0));
                out.closeArchiveEntry();
            }
        }

        assertThat(Text.from(archive).blockSize(1).read().on(SPARK).toList()).containsExactly("a", "b", "c");
    }

    @Test
    void aStreamIsRefusedUnreadWithAdviceThatWorks() throws IOException {
        try (InputStream stream = Files.newInputStream(file)) {
            Bag<String> lines = Text.from(stream).read();

            assertThatThrownBy(lines.on(SPARK)::count)
                    .hasMessageContaining("InputStream")
                    .hasMessageContaining("Use the local engine");
            assertThat(lines.count()).isEqualTo(LINES);
        }
    }

    @Test
    void eachCsvFileSettlesItsOwnDates() throws IOException {
        Path eu = Files.writeString(folder.resolve("eu.csv"), "day\n01/02/2024\n13/02/2024\n");
        Path us = Files.writeString(folder.resolve("us.csv"), "day\n01/02/2024\n02/13/2024\n");

        assertThat(Csv.from(eu, us)
                        .read()
                        .on(SPARK)
                        .rows()
                        .map(row -> row.get(0))
                        .toList())
                .hasToString("[2024-02-01, 2024-02-13, 2024-01-02, 2024-02-13]");
    }

    @Test
    void stepsThatBorrowRowsSeeTheTypesOfAllRows() throws IOException {
        Path csv = Files.writeString(folder.resolve("n.csv"), "k,n\na,1\nb,2.5\n");
        Path json = Files.writeString(folder.resolve("n.json"), "{\"k\":\"a\",\"n\":1}\n{\"k\":\"b\",\"n\":2.5}\n");
        List<Supplier<Table>> tables =
                List.of(() -> Csv.read(csv.toString()), () -> Json.toTable(Json.read(json.toString())));

        for (Supplier<Table> table : tables) {
            Supplier<Bag<Row>> rows = () -> table.get().on(SPARK).rows().filter(row -> row.get("n") instanceof Double);
            assertThat(rows.get().count()).isEqualTo(2);
            assertThat(rows.get().flatMap(row -> List.of(row.get("n"))).toList())
                    .containsExactly(1.0, 2.5);
            assertThat(rows.get().map(Optional::of).toList())
                    .hasToString("[Optional[{k=a, n=1.0}], Optional[{k=b, n=2.5}]]");
            assertThat(rows.get()
                            .foldBy(row -> row.getString("k"), Fold.count())
                            .count())
                    .isEqualTo(2);
        }
    }

    @Test
    void badRecordsComeOnceDespiteRetriesAndTwoPasses() throws IOException {
        Path out = folder.resolve("out");
        WriteResult result = shaky(people).sortBy(Person::team).write(Json.to(out + "/*.json.zst"));

        assertEachBadRecordCameOnce();
        assertThat(result.badRecords()).isEqualTo(LINES / 2);
        assertThat(Json.read(out.toString(), Person.class).toList())
                .isEqualTo(people.on(LocalEngine.shared()).sortBy(Person::team).toList());
        assertThat(names(out)).hasSameSizeAs(result.files());
    }

    @Test
    void badRecordsReachTheJobThatFillsACache() {
        Bag<Person> kept = people.persist();
        assertThat(kept.count()).isEqualTo(LINES / 2);
        assertThat(kept.count()).isEqualTo(LINES / 2);
        assertEachBadRecordCameOnce();
    }

    @Test
    void badRecordsComeOnceForAnRdd() {
        JavaRDD<Integer> ids = SPARK.toRdd(people.map(Person::id).sortBy(id -> id));
        assertThat(ids.count()).isEqualTo(LINES / 2);
        assertEachBadRecordCameOnce();
    }

    @Test
    void aHandlerThatThrowsFailsTheJobWithItsOwnException() {
        RuntimeException mine = new IllegalStateException("enough");
        Bag<Person> strict = Json.from(file)
                .skipBadRecords(record -> {
                    throw mine;
                })
                .read(Person.class);
        assertThatThrownBy(strict.on(SPARK)::count).cause().isSameAs(mine);
    }

    @Test
    void aBadRecordHasTheLocalEnginesMessage() {
        Bag<Person> strict = Json.from(file).blockSize(80_000).read(Person.class);
        assertThatThrownBy(() -> strict.on(SPARK).frequencies().count())
                .isInstanceOfSatisfying(
                        HoldallException.class,
                        e -> assertThatThrownBy(strict::count).hasMessage(e.getMessage()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"*.json", "all.json.gz"})
    void retriedTasksWriteEachRecordOnce(String name) throws IOException {
        Path out = folder.resolve("out");
        WriteResult result = shaky(people).write(Json.to(out + "/" + name));
        assertThat(Json.read(out.toString(), Person.class).toList())
                .isEqualTo(people.on(LocalEngine.shared()).toList());
        assertThat(names(out)).hasSameSizeAs(result.files());
    }

    @Test
    void writesByKey() {
        people.write(
                Json.to(folder + "/team={}/*.json"), person -> person.team().name());
        assertThat(Json.read(folder + "/team=RED", Person.class).toList())
                .isEqualTo(people.on(LocalEngine.shared())
                        .filter(person -> person.team() == Team.RED)
                        .toList());
    }

    @Test
    void keysAreKeptOrDeletedAsAsked() {
        var output = Text.to(folder + "/out/k={}/*.txt");
        Bag.of("a", "b").write(output, line -> line);
        Bag<String> next = Bag.of("b", "b", "c").on(SPARK);

        assertThatThrownBy(() -> next.write(output.overwrite(), line -> line)).hasMessageContaining("replaceKeys()");
        next.write(output.replaceKeys(), line -> line);
        assertThat(Text.read(folder + "/out").toList()).containsExactly("a", "b", "b", "c");
        next.write(output.replaceAll(), line -> line);
        assertThat(Text.read(folder + "/out").toList()).containsExactly("b", "b", "c");
    }

    @Test
    void aFailedWriteLeavesTheOldOutputAndNoLitter() throws IOException {
        Path out = Files.createDirectory(folder.resolve("out"));
        Files.writeString(out.resolve("0.txt"), "old\n");
        Bag<String> lines = Bag.range(0, 8_000_000, 8).on(SPARK).map(n -> "" + n / (n - 5000));

        assertThatThrownBy(() -> lines.write(Text.to(out + "/*.txt").overwrite()))
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(names(out)).containsExactly("0.txt");
        assertThat(out.resolve("0.txt")).hasContent("old");
    }

    @Test
    void tablesGiveTheLocalResult() {
        Function<Engine, List<Object>> query = engine -> {
            Table table = Json.toTable(Json.from(file)
                            .blockSize(80_000)
                            .skipBadRecords(bad::add)
                            .read()
                            .on(engine))
                    .where(row -> row.getLong("id") > 100)
                    .withColumn("digit", ColumnType.LONG, row -> row.getLong("id") % 10)
                    .persist();
            return List.of(
                    table.schema(),
                    table.valueCounts("team").preview(),
                    table.sortBy("digit", "team").head(50).rows().toList(),
                    table.as(Person.class).toList());
        };
        assertThat(query.apply(SPARK)).isEqualTo(query.apply(LocalEngine.shared()));
    }
}
