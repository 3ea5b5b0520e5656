package dev.holdall.delta;

import static dev.holdall.delta.Lake.field;
import static dev.holdall.delta.Lake.ids;
import static dev.holdall.delta.WriteTest.range;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.internal.files.Storages;
import dev.holdall.io.Storage;
import dev.holdall.s3.fixture.LocalS3;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitTest {
    @RegisterExtension
    static final LocalS3 SERVER = new LocalS3();

    @TempDir
    Path folder;

    interface Interceptor {
        boolean around(Callable<Boolean> create) throws Exception;
    }

    /** An output whose storage lets the interceptor create the files with this ending. */
    static DeltaOutput intercepted(String table, String ending, boolean onlyFirst, Interceptor interceptor) {
        AtomicBoolean seen = new AtomicBoolean();
        Object storage = Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    try {
                        if (method.getName().equals("createIfAbsent")
                                && arguments[0].toString().endsWith(ending)
                                && !(seen.getAndSet(true) && onlyFirst)) {
                            return interceptor.around(() -> (Boolean) method.invoke(Storages.of(table), arguments));
                        }
                        return method.invoke(Storages.of(table), arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        return Delta.to(table).storage((Storage) storage);
    }

    private static DeltaOutput atCommit(String table, Interceptor interceptor) {
        return intercepted(table, ".json", true, interceptor);
    }

    static DeltaOutput overtaken(String table, Callable<?> rival) {
        return atCommit(table, create -> {
            rival.call();
            return create.call();
        });
    }

    private long dataFiles() throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(Files::isRegularFile).count();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRivalThatCreatesOrAppendsFirstCostsNoRow(boolean onS3) {
        String table = onS3 ? "s3://bucket/rivals" : folder.toString();
        range(0, 2)
                .write(overtaken(table, () -> range(2, 4).write(Delta.to(table)))
                        .append());
        range(4, 6)
                .write(overtaken(table, () -> range(6, 8).write(Delta.to(table).append()))
                        .append());

        assertThat(ids(Delta.from(table).version(0).read())).containsExactly(2L, 3L);
        assertThat(ids(Delta.from(table).version(2).read())).containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 6L, 7L);
        assertThat(ids(Delta.read(table))).containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L);
    }

    @Test
    void writersThatCommitAtOnceAllSucceed() throws Exception {
        CyclicBarrier together = new CyclicBarrier(4);
        List<Callable<Object>> writers = new ArrayList<>();
        for (int i = 0; i < together.getParties(); i++) {
            long first = i * 5L;
            DeltaOutput output = overtaken(folder.toString(), () -> together.await(1, TimeUnit.MINUTES));
            writers.add(() -> range(first, first + 5).write(output.append()));
        }
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Object> writer : threads.invokeAll(writers)) {
                writer.get();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(ids(Delta.from(folder).read().sortBy("id")))
                .isEqualTo(LongStream.range(0, 20).boxed().toList());
    }

    @Test
    void aRivalsTableIsNotAddedToUnaskedOrOnceItHasChanged() throws IOException {
        Lake lake = Lake.ofIds(folder);
        assertThatThrownBy(() -> range(5, 9)
                        .write(overtaken(folder.toString(), () -> lake.ids(0, 1).commit())))
                .hasMessageContaining("it exists");
        lake.schema(field("id", "long"), field("note", "string"));
        assertThatThrownBy(() -> range(5, 9)
                        .write(overtaken(folder.toString(), lake::commit).append()))
                .hasMessageContaining("another writer changed it");

        assertThat(ids(lake.reader().read())).containsExactly(0L);
        assertThat(dataFiles()).isEqualTo(1);
    }

    @Test
    void aCommitWhoseReplyIsLostCountsOnce() {
        String table = "s3://bucket/lost";
        range(0, 1).write(Delta.to(table));
        DeltaOutput repeated = atCommit(table, create -> {
            create.call();
            return create.call();
        });
        range(1, 2).write(repeated.append());
        DeltaOutput cutOff = atCommit(table, create -> {
            create.call();
            throw new IOException("no answer");
        });
        assertThatThrownBy(() -> range(2, 3).write(cutOff.append()))
                .hasMessageContainingAll("no answer", "whether the rows were added");
        assertThat(ids(Delta.read(table))).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aStorageThatIgnoresTheConditionIsRefused() {
        DeltaOutput careless = intercepted(folder + "/t", "", false, create -> true);
        assertThatThrownBy(() -> range(0, 1).write(careless)).hasMessageContaining("could overwrite another's commit");
        assertThat(folder).isEmptyDirectory();
    }

    /** Says when its files are written, and then waits to be killed before it commits them. */
    static final class Doomed {
        public static void main(String[] arguments) {
            DeltaOutput waiting = overtaken(arguments[0], () -> {
                System.out.println("written");
                return System.in.read();
            });
            range(100, 200).write(waiting.append());
        }

        private Doomed() {}
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKilledWriterAddsNothingAndHindersNobody(boolean exists) throws Exception {
        if (exists) {
            range(0, 1).write(Delta.to(folder));
        }
        Process doomed = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Doomed.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            assertThat(doomed.inputReader().readLine()).isEqualTo("written");
        } finally {
            // Through the handle, which leaves its input open.
            doomed.toHandle().destroyForcibly();
            doomed.waitFor();
        }
        assertThat(dataFiles()).isEqualTo(exists ? 4 : 3);

        range(1, 2).write(exists ? Delta.to(folder).append() : Delta.to(folder));
        assertThat(ids(Delta.from(folder).read())).isEqualTo(exists ? List.of(0L, 1L) : List.of(1L));
    }
}
