package dev.holdall.delta;

import static dev.holdall.delta.CommitTest.overtaken;
import static dev.holdall.delta.Lake.field;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.holdall.Bag;
import dev.holdall.Pass;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.Storages;
import dev.holdall.io.Checkpoint;
import dev.holdall.io.Storage;
import dev.holdall.s3.fixture.LocalS3;
import dev.holdall.spi.storage.StoredFile;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Table;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class ReplaceKeysTest {
    @RegisterExtension
    static final LocalS3 SERVER = new LocalS3();

    @TempDir
    Path folder;

    @TempDir
    Path scratch;

    record Item(long id, long p) {}

    /** The tens of an id are its partition. */
    private static Table items(long... ids) {
        List<Item> items =
                Arrays.stream(ids).mapToObj(id -> new Item(id, id / 10)).toList();
        return Table.from(Bag.from(items, 2), Item.class);
    }

    private String table(boolean onS3) {
        return onS3 ? "s3://bucket/" + folder.getFileName() : folder.toString();
    }

    private String tableOf(boolean onS3, long... ids) {
        items(ids).write(Delta.to(table(onS3)).partitionBy("p"));
        return table(onS3);
    }

    private Lake lake(String type, String settings, String... features) {
        return new Lake(folder).protocol(features).metadata("'p'", settings, field("id", "long"), field("p", type));
    }

    /** As Kernel reads them, which Holdall must agree with. */
    private List<Long> ids(String table) throws IOException {
        List<Long> ids = KernelReader.rowsOfCopy(table, scratch).stream()
                .map(row -> (Long) row.get(0))
                .sorted()
                .toList();
        assertThat(Lake.ids(Delta.read(table))).containsExactlyInAnyOrderElementsOf(ids);
        return ids;
    }

    private long dataFiles() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> file.toString().endsWith(".parquet")).count();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneCommitReplacesTheCombinationsThatTheJobWrites(boolean onS3) throws IOException {
        String table = table(onS3);
        DeltaOutput output = Delta.to(table).partitionBy("p", "q").replaceKeys();
        withQ(items(10, 11, 20, 21)).write(output);
        withQ(items(22, 23)).write(output.append());

        assertThat(withQ(items(13, 24, 30)).write(output).records()).isEqualTo(3);
        assertThat(ids(table)).containsExactly(10L, 13L, 21L, 23L, 24L, 30L);
        assertThat(Lake.ids(Delta.from(table).version(1).read()))
                .containsExactlyInAnyOrder(10L, 11L, 20L, 21L, 22L, 23L);
        assertThatThrownBy(Delta.from(table).version(3)::read).hasMessageContaining("version");

        assertThat(withQ(items()).write(output).files()).isEmpty();
        assertThat(ids(table)).containsExactly(10L, 13L, 21L, 23L, 24L, 30L);
    }

    private static Table withQ(Table items) {
        return items.withColumn("q", ColumnType.STRING, row -> row.getLong("id") % 2 == 0 ? "a/b %" : null);
    }

    /** A column's type, a value, two other writers' spellings of it, and another value. */
    static Stream<Arguments> spellings() {
        return Stream.of(
                arguments("string", ColumnType.STRING, null, "null", "''", "'null'"),
                arguments("string", ColumnType.STRING, "us", "'us'", "'\\u0075s'", "'US'"),
                arguments("integer", ColumnType.INT, 1, "'01'", "'+1'", "'10'"),
                arguments("boolean", ColumnType.BOOLEAN, true, "'TRUE'", "'True'", "'false'"),
                arguments("double", ColumnType.DOUBLE, 1e10, "'10000000000'", "'1e10'", "'NaN'"),
                arguments("double", ColumnType.DOUBLE, Double.NaN, "'nan'", "'NaN'", "null"),
                arguments(
                        "decimal(5,2)",
                        ColumnType.decimal(5, 2),
                        new BigDecimal("1.50"),
                        "'1.5'",
                        "'15E-1'",
                        "'15.00'"),
                arguments(
                        "timestamp",
                        ColumnType.INSTANT,
                        Instant.ofEpochSecond(60),
                        "'1970-01-01 00:01:00'",
                        "'1970-01-01T01:01:00+01:00'",
                        "'1970-01-01 00:01:00.000001'"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void aPartitionIsKnownByItsValue(String type, ColumnType column, Object value, String one, String two, String other)
            throws IOException {
        Lake lake = lake(type, "");
        lake.writeIds("a b+%", 0, 1).add("a b+%", "a%20b+%25", "'p':" + one, "");
        lake.writeIds("b", 1, 2).add("b", folder.resolve("b").toUri().toString(), "'p':" + two, "");
        lake.writeIds("c", 2, 3).add("c", "c", "'p':" + other, "").commit();

        items(3).drop("p")
                .withColumn("p", column, row -> value)
                .write(Delta.to(folder).replaceKeys());
        assertThat(ids(folder.toString())).containsExactly(2L, 3L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"i", "u", "p"})
    void aFileIsRemovedWithItsDeletionVector(String storageType) throws IOException {
        Lake lake = lake("long", "'delta.checkpointInterval':'1'", "deletionVectors");
        String vector = DeltaLogTest.vector(lake, storageType, RoaringBitmap.bitmapOf(1));
        lake.writeIds("a", 10, 13).add("a", "a", "'p':'1'", vector);
        lake.writeIds("b", 20, 23).add("b", "b", "'p':'2'", vector).commit();

        items(15).write(Delta.to(folder).replaceKeys());
        Path checkpoint = folder.resolve("_delta_log/00000000000000000001.checkpoint.parquet");
        assertThat(checkpoint).exists();
        assertThat(ids(folder.toString())).containsExactly(15L, 20L, 22L);
        Files.delete(checkpoint);
        assertThat(ids(folder.toString())).containsExactly(15L, 20L, 22L);
    }

    @Test
    void aRemovedFileKeepsItsRowIds() throws IOException {
        new Lake(folder)
                .action(
                        "{'protocol':{'minReaderVersion':1,'minWriterVersion':7,'writerFeatures':['rowTracking','domainMetadata']}}")
                .metadata("'p'", "", field("id", "long"), field("p", "long"))
                .commit();
        items(10, 11).write(Delta.to(folder).append());
        items(12)
                .write(overtaken(
                                folder.toString(),
                                () -> items(20).write(Delta.to(folder).append()))
                        .replaceKeys());

        assertThat(ids(folder.toString())).containsExactly(12L, 20L);
        assertThat(Files.readAllLines(new Lake(folder).commitFile(3)))
                .anyMatch(line -> line.startsWith("{\"remove\"") && line.contains("\"baseRowId\":0"))
                .anyMatch(line -> line.startsWith("{\"add\"") && line.contains("\"baseRowId\":3"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rivalsInOtherPartitionsDoNoHarm(boolean onS3) throws IOException {
        String table = table(onS3);
        items(10)
                .write(overtaken(table, () -> tableOf(onS3, 20, 30))
                        .partitionBy("p")
                        .replaceKeys());
        AtomicInteger rivals = new AtomicInteger();
        DeltaOutput unlucky = CommitTest.intercepted(table, ".json", false, create -> {
            if (rivals.incrementAndGet() <= 12) {
                items(20 + rivals.get() % 10).write(Delta.to(table).replaceKeys());
            }
            return create.call();
        });
        items(11).write(unlucky.replaceKeys());
        assertThat(ids(table)).containsExactly(11L, 22L, 30L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRivalInTheSamePartitionFailsTheWrite(boolean onS3) throws IOException {
        String table = table(onS3);
        DeltaOutput rival = Delta.to(table).partitionBy("p");
        conflicts(items(19), overtaken(table, () -> items(10).write(rival)).partitionBy("p"), "p=1");
        conflicts(items(19), overtaken(table, () -> items(11).write(rival.append())), "p=1");
        assertThat(ids(table)).containsExactly(10L, 11L);
        conflicts(items(19), overtaken(table, () -> items(12).write(rival.replaceKeys())), "p=1");
        conflicts(items(19, 29), overtaken(table, () -> items(20).write(rival.replaceKeys())), "p=2");
        assertThat(ids(table)).containsExactly(12L, 20L);
    }

    @Test
    void soDoesARivalThatDeletesRowsOrForbidsDeleting() throws IOException {
        String table = folder.toString();
        Lake lake = lake("long", "", "deletionVectors").writeIds("a", 10, 13);
        lake.add("a", "a", "'p':'1'", "")
                .writeIds("b", 20, 21)
                .add("b", "b", "'p':'2'", "")
                .commit();

        lake.remove("a").add("a", "a", "'p':'1'", DeltaLogTest.vector(lake, "i", RoaringBitmap.bitmapOf(1)));
        conflicts(items(19), overtaken(table, lake::commit), "p=1");
        conflicts(items(29), overtaken(table, lake.remove("b")::commit), "p=2");
        lake.metadata("'p'", "'delta.appendOnly':'true'", field("id", "long"), field("p", "long"));
        assertThatThrownBy(() -> items(19).write(overtaken(table, lake::commit).replaceKeys()))
                .hasMessageContaining("delta.appendOnly");

        assertThat(ids(table)).containsExactly(10L, 12L);
        assertThat(dataFiles()).isZero();
    }

    private static void conflicts(Table rows, DeltaOutput output, String partition) {
        assertThatThrownBy(() -> rows.write(output.replaceKeys()))
                .hasMessageContaining("another writer changed its partition \"" + partition + "\"")
                .hasMessageNotContaining("check in the table's log");
    }

    @Test
    void aJobThatReadsTheTableLosesNothingThatCameAfterItsRead() throws IOException {
        String table = tableOf(false, 10, 11, 20, 21);
        Path link = Files.createSymbolicLink(folder.resolve(".link"), folder);
        Table even = Delta.from(link).read().where(row -> row.getLong("id") % 2 == 0);
        items(12).write(Delta.to(table).append());

        conflicts(even, Delta.to(table), "p=1");
        conflicts(items(30).concat(even.sortBy("id")).persist(), Delta.to(table), "p=1");
        Pass pass = new Pass();
        pass.write(even, Delta.to(table).replaceKeys());
        assertThatThrownBy(pass::run).hasMessageContaining("another writer changed its partition");

        even.where(row -> row.getLong("p") == 2).write(Delta.to(table).replaceKeys());
        Files.delete(link);
        assertThat(ids(table)).containsExactly(10L, 11L, 12L, 20L);
        Delta.from(table).version(0).read().write(Delta.to(table).replaceKeys());
        assertThat(ids(table)).containsExactly(10L, 11L, 20L, 21L);
    }

    @Test
    void theTableIsKnownUnderAnotherNameButItsCopyIsAnotherTable() throws IOException {
        tableOf(false, 10, 20);
        String table = SERVER.upload(folder, "named");
        Table itself = Delta.from("s3://bucket/alias").storage(aliasOfNamed()).read();
        items(11).write(Delta.to(table).append());

        conflicts(itself, Delta.to(table), "p=1");
        assertThat(ids(table)).containsExactly(10L, 11L, 20L);

        Delta.from(folder).read().write(Delta.to(table).replaceKeys());
        assertThat(ids(table)).containsExactly(10L, 20L);
    }

    /** Like a second mount of a disk, it has the same files under a name that no link resolves. */
    private static Storage aliasOfNamed() {
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    if (arguments != null && method.getReturnType() != String.class) {
                        arguments[0] = renamed(arguments[0], "/alias", "/named");
                    }
                    return renamed(method.invoke(Storages.of("s3://bucket"), arguments), "/named", "/alias");
                });
    }

    private static Object renamed(Object value, String from, String to) {
        if (value instanceof StoredFile file) {
            return new StoredFile(file.path().replace(from, to), file.folder(), file.length(), file.version());
        } else if (value instanceof List<?> files) {
            return files.stream().map(file -> renamed(file, from, to)).toList();
        }
        return value instanceof String path ? path.replace(from, to) : value;
    }

    @Test
    void aKillAtAnyChangeLeavesTheOldRowsOrTheNew() throws IOException {
        Set<String> changes = Set.of("create", "createIfAbsent", "delete", "sync");
        String table = tableOf(false, 10, 20, 30);
        for (int n = 1; ; n++) {
            AtomicInteger left = new AtomicInteger(n);
            DeltaOutput dying = AdvancingTest.dying(
                    table, (method, path) -> changes.contains(method) && left.decrementAndGet() == 0);
            try {
                items(11, 21).write(dying.replaceKeys());
                assertThat(n).isGreaterThan(8);
                break;
            } catch (HoldallException e) {
                assertThat(e).hasMessageContaining("killed");
                assertThat(ids(table)).containsExactly(10L, 20L, 30L);
            }
        }
        assertThat(ids(table)).containsExactly(11L, 21L, 30L);
    }

    @Test
    void aCommitWhoseReplyIsLostIsNotTakenForARivals() throws IOException {
        String table = tableOf(true, 10, 20);
        items(11)
                .write(CommitTest.intercepted(table, ".json", true, create -> {
                            create.call();
                            return create.call();
                        })
                        .replaceKeys());
        assertThat(ids(table)).containsExactly(11L, 20L);
    }

    @Test
    void whatCannotBeReplacedIsRefusedBeforeAnyWork() throws IOException {
        Table rows = WriteTest.untouchable().withColumn("p", ColumnType.LONG, row -> 1L);
        DeltaOutput output = Delta.to(folder).replaceKeys();
        assertThatThrownBy(() -> rows.write(output)).hasMessageContaining("needs partition columns");
        assertThat(folder).isEmptyDirectory();
        try (Checkpoint done = Checkpoint.open(scratch.resolve("state"))) {
            assertThatThrownBy(() -> rows.write(output.partitionBy("p").advancing(done)))
                    .hasMessageContaining("advancing(...) needs append()");
        }

        Lake lake = new Lake(folder).action("{'protocol':{'minReaderVersion':1,'minWriterVersion':4}}");
        lake.schema(field("id", "long"), field("p", "long")).commit();
        assertThatThrownBy(() -> rows.write(output)).hasMessageContaining("needs partition columns");
        for (String setting : List.of("delta.appendOnly", "delta.enableChangeDataFeed")) {
            lake.metadata("'p'", "'" + setting + "':'TRUE'", field("id", "long"), field("p", "long"))
                    .commit();
            assertThatThrownBy(() -> rows.write(output)).hasMessageContaining(setting + " = true");
        }

        lake.metadata("'p'", "'delta.appendOnly':'false'", field("id", "long"), field("p", "long"))
                .commit();
        items(10).write(output);
        items(11).write(output);
        assertThat(ids(folder.toString())).containsExactly(11L);
    }
}
