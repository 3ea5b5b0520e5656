package dev.holdall.delta;

import static dev.holdall.delta.Lake.field;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.Pass;
import dev.holdall.WriteResult;
import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.Storages;
import dev.holdall.io.Checkpoint;
import dev.holdall.io.Storage;
import dev.holdall.s3.fixture.LocalS3;
import dev.holdall.table.Table;
import dev.holdall.text.Text;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdvancingTest {
    @RegisterExtension
    static final LocalS3 SERVER = new LocalS3();

    @TempDir
    Path folder;

    private long lines;

    record Event(long id, String day) {}

    record Id(long id) {}

    private String table() {
        return folder + "/table";
    }

    private void grow(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            Files.writeString(folder.resolve("app.log"), lines++ + "\n", CREATE, APPEND);
        }
    }

    private Checkpoint open() {
        return Checkpoint.open(folder.resolve("state"));
    }

    private Bag<String> newLines(Checkpoint done) {
        return Text.from(folder + "/app.log").since(done).read();
    }

    private static Table events(Bag<String> lines) {
        return Table.from(lines.map(Long::parseLong).map(id -> new Event(id, "é/" + id % 2)), Event.class);
    }

    private WriteResult run(DeltaOutput output) {
        try (Checkpoint done = open()) {
            return events(newLines(done)).write(output.append().advancing(done));
        }
    }

    private void assertEachLineOnce(String table) {
        assertThat(Delta.read(table).as(Id.class).map(Id::id).toList())
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, lines).boxed().toList());
    }

    private static List<Path> filesIn(String folder, String prefix) throws IOException {
        try (Stream<Path> all = Files.walk(Path.of(folder))) {
            return all.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .toList();
        }
    }

    /** From the first call that {@code kills} accepts, by its method and path, no call reaches the storage. */
    static DeltaOutput dying(String table, BiPredicate<String, String> kills) {
        AtomicBoolean dead = new AtomicBoolean();
        Object storage = Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    if (method.getExceptionTypes().length > 0
                            && (dead.get() || kills.test(method.getName(), arguments[0].toString()))) {
                        dead.set(true);
                        throw new IOException("killed");
                    }
                    try {
                        return method.invoke(Storages.of(table), arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        return Delta.to(table).storage((Storage) storage);
    }

    /** The checkpoint has moved, and the log does not have the rows. */
    private void killBeforeTheLog(String table) {
        DeltaOutput output = dying(table, (method, path) -> method.equals("createIfAbsent") && path.endsWith(".json"));
        assertThatThrownBy(() -> run(output)).hasMessageContainingAll("killed", "the next run tries again");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachRowIsAddedOnceWhicheverChangeIsTheLastBeforeAKill(boolean tableExists, @TempDir Path scratch)
            throws IOException {
        Set<String> changes = Set.of("create", "createIfAbsent", "delete", "sync");
        for (int n = 1; ; n++) {
            if (!tableExists) {
                folder = Files.createDirectory(scratch.resolve("run" + n));
                lines = 0;
            } else if (n == 1) {
                grow(1);
                run(Delta.to(table()).partitionBy("day"));
            }
            grow(1);
            AtomicInteger left = new AtomicInteger(n);
            try {
                run(dying(table(), (method, path) -> changes.contains(method) && left.decrementAndGet() == 0)
                        .partitionBy("day"));
                assertThat(n).isGreaterThan(8);
                assertEachLineOnce(table());
                return;
            } catch (HoldallException e) {
                assertThat(e).hasMessageContaining("killed");
            }
            grow(n % 2);
            run(Delta.to(table()).partitionBy("day"));
            assertEachLineOnce(table());
            assertThat(filesIn(table(), ".holdall")).isEmpty();
            assertThat(folder.resolve("state")).content().doesNotContain("append");
        }
    }

    @Test
    void aPendingCommitThatTheCheckpointDoesNotListIsDropped() throws IOException {
        grow(2);
        try (Checkpoint done = open()) {
            AtomicBoolean stored = new AtomicBoolean();
            Runnable loseCheckpoint = done::close;
            DeltaOutput output = dying(table(), (method, path) -> {
                boolean dead = stored.getAndSet(path.contains(".holdall"));
                if (stored.get()) {
                    loseCheckpoint.run();
                }
                return dead;
            });
            assertThatThrownBy(
                            () -> events(newLines(done)).write(output.append().advancing(done)))
                    .hasMessageContaining("has been closed");
        }
        assertThat(filesIn(table(), ".holdall")).hasSize(1);

        assertThat(run(Delta.to(table())).records()).isEqualTo(2);
        assertEachLineOnce(table());
        assertThat(filesIn(table(), ".holdall")).isEmpty();
    }

    @Test
    void aCommitIsNotRepeatedAfterDeltaHasCheckpointedItsLog() throws IOException {
        String table = table();
        grow(2);
        DeltaOutput output = dying(table, (method, path) -> method.equals("delete") && path.contains(".holdall"));
        assertThatThrownBy(() -> run(output)).hasMessageContaining("killed");
        for (int i = 0; i < 10; i++) {
            events(Bag.<String>of()).write(Delta.to(table).append());
        }
        assertThat(filesIn(table, "00000000000000000010.checkpoint")).hasSize(1);

        assertThat(run(Delta.to(table)).records()).isZero();
        assertThat(filesIn(table, "00000000000000000011")).isEmpty();
        assertEachLineOnce(table);
        assertThat(Path.of(table, "_delta_log/00000000000000000000.json"))
                .content()
                .contains("\"txn\"", "numRecords");
    }

    @Test
    void aKilledAppendIsFinishedOnS3() throws IOException {
        String table = "s3://bucket/nightly";
        grow(3);
        killBeforeTheLog(table);
        grow(2);
        assertThat(run(Delta.to(table)).records()).isEqualTo(2);
        assertEachLineOnce(table);
    }

    @Test
    void aKilledAppendIsFinishedThoughTheTableHasMovedAndGainedAColumn() throws IOException {
        Lake lake = new Lake(Path.of(table())).protocol();
        lake.schema(field("id", "long"), field("day", "string")).commit();
        grow(3);
        killBeforeTheLog(table());
        lake.schema(field("id", "long"), field("day", "string"), field("note", "string"))
                .commit();
        String moved = Files.move(Path.of(table()), folder.resolve("moved")).toString();

        run(Delta.to(moved));
        assertEachLineOnce(moved);
    }

    @Test
    void filesThatVacuumHasDeletedAreNotCommitted() throws IOException {
        grow(1);
        run(Delta.to(table()));
        List<Path> committed = filesIn(table(), "part-");
        grow(1);
        killBeforeTheLog(table());
        for (Path file : filesIn(table(), "part-")) {
            if (!committed.contains(file)) {
                Files.delete(file);
            }
        }
        Path pending = filesIn(table(), ".holdall").get(0);
        assertThatThrownBy(() -> run(Delta.to(table())))
                .hasMessageContainingAll(".parquet is missing", "delete " + pending);

        Files.delete(pending);
        grow(1);
        run(Delta.to(table()));
        assertThat(Delta.read(table()).as(Id.class).toList()).containsExactlyInAnyOrder(new Id(0), new Id(2));
    }

    private void runPass(DeltaOutput output, boolean copyFails) {
        try (Checkpoint done = open()) {
            Bag<String> read = newLines(done);
            Pass pass = new Pass();
            pass.write(events(read), output.append().advancing(done));
            pass.write(
                    read.map(line -> copyFails ? line.substring(9) : line),
                    Text.to(folder + "/copy/*.txt").append().advancing(done));
            pass.run();
        }
    }

    @Test
    void aTableAndFilesOfOnePassMoveTogether() throws IOException {
        grow(2);
        runPass(Delta.to(table()), false);
        grow(2);
        assertThatThrownBy(() -> runPass(Delta.to(table()), true)).isInstanceOf(HoldallException.class);
        assertThat(Delta.read(table()).count()).isEqualTo(2);
        assertThat(filesIn(table(), "part-")).hasSize(1);

        DeltaOutput killed =
                dying(table(), (method, path) -> method.equals("createIfAbsent") && path.endsWith(".json"));
        assertThatThrownBy(() -> runPass(killed, false)).hasMessageContaining("killed");
        grow(1);
        runPass(Delta.to(table()), false);
        assertEachLineOnce(table());
        assertThat(Text.read(folder + "/copy").toList()).containsExactlyInAnyOrder("0", "1", "2", "3", "4");
    }

    @Test
    void aRunWithoutRowsNeedsNoColumnsAndMakesNoCommit() throws IOException {
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve("inbox")).resolve("a.csv"), "id,day\n0,7\n");
        for (int night = 0; night < 3; night++) {
            if (night == 2) {
                Files.delete(file);
            }
            try (Checkpoint done = open()) {
                Table rows = Csv.from(folder + "/inbox/*.csv").since(done).read();
                assertThat(rows.write(Delta.to(table())
                                        .partitionBy("day")
                                        .append()
                                        .advancing(done))
                                .records())
                        .isEqualTo(night == 0 ? 1 : 0);
            }
        }
        assertThat(filesIn(table(), "0000")).hasSize(1);
    }

    @Test
    void onlyTheReadersOfItsRowsAdvance() throws IOException {
        grow(2);
        Files.writeString(folder.resolve("other.log"), "x\n");
        try (Checkpoint done = open()) {
            assertThat(Text.from(folder + "/other.log").since(done).read().count())
                    .isEqualTo(1);
            Table rows = events(newLines(done));
            assertThatThrownBy(() -> rows.write(Delta.to(table()).advancing(done)))
                    .hasMessageContaining("needs append()");
            rows.write(Delta.to(table()).append().advancing(done));
            assertThatThrownBy(() -> rows.write(Delta.to(table()).append().advancing(done)))
                    .hasMessageContaining("has advanced since");

            assertThat(Text.from(folder + "/other.log").since(done).read().count())
                    .isEqualTo(1);
        }
        assertEachLineOnce(table());
        assertThat(filesIn(table(), "part-")).hasSize(1);
        assertThat(filesIn(table(), ".holdall")).isEmpty();
    }
}
