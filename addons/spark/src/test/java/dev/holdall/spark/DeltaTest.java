package dev.holdall.spark;

import static dev.holdall.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.delta.Delta;
import dev.holdall.internal.files.Storages;
import dev.holdall.io.Checkpoint;
import dev.holdall.io.Storage;
import dev.holdall.table.Table;
import dev.holdall.text.Text;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeltaTest {
    private static final Set<Integer> FAILED_TASKS = ConcurrentHashMap.newKeySet();

    record Trip(long id, String city, LocalDate day, List<String> stops) {}

    @Test
    void createsATableAppendsToItAndReadsIt(@TempDir Path folder) {
        Bag<Trip> trips = Bag.range(0, 100, 3)
                .map(id -> new Trip(id, id % 2 == 0 ? "a/b" : null, LocalDate.ofEpochDay(id), List.of("s" + id)));

        Table.from(trips.filter(trip -> trip.id() < 40), Trip.class)
                .on(SPARK)
                .write(Delta.to(folder).partitionBy("city"));
        Table.from(trips.filter(trip -> trip.id() >= 40), Trip.class)
                .on(SPARK)
                .write(Delta.to(folder).append());

        assertThat(Delta.from(folder).read().on(SPARK).as(Trip.class).toList())
                .containsExactlyInAnyOrderElementsOf(trips.toList());
    }

    @Test
    void replacesPartitionsWithFilesOfLimitedSize(@TempDir Path folder) throws IOException {
        Bag<Trip> trips = Bag.range(0, 8000, 2)
                .map(id -> new Trip(id, id % 2 == 0 ? "a" : null, LocalDate.ofEpochDay(id / 4000), List.of("s" + id)));
        Table.from(trips, Trip.class).on(SPARK).write(Delta.to(folder).partitionBy("city", "day"));

        List<String> files = Delta.from(folder)
                .read()
                .on(SPARK)
                .where(row -> row.isNull("city") && row.getLong("id") < 3000)
                .write(Delta.to(folder).replaceKeys().maxFileBytes(4000))
                .files();

        assertThat(files).hasSizeGreaterThan(1);
        for (String file : files) {
            assertThat(Files.size(Path.of(file))).isLessThanOrEqualTo(4000);
        }
        assertThat(Delta.from(folder).read().as(Trip.class).sortBy(Trip::id).toList())
                .isEqualTo(trips.filter(trip -> trip.city() != null || trip.id() / 1000 != 3)
                        .toList());
    }

    @Test
    void aHotPartitionIsWrittenBySeveralTasksWhoseRetriesDoubleNothing(@TempDir Path folder) {
        Bag<Trip> trips = Bag.range(0, 4000, 4)
                .map(id -> new Trip(id, id % 10 == 0 ? "cold" : "hot", LocalDate.EPOCH, List.of()));
        FAILED_TASKS.clear();
        Object flaky = Proxy.newProxyInstance(
                Storage.class.getClassLoader(),
                new Class<?>[] {Storage.class},
                (InvocationHandler & Serializable) (proxy, method, arguments) -> {
                    // By now the task has a complete file.
                    if (method.getName().equals("sync") && TaskContext.get() != null && LocalSpark.isFirstAttempt()) {
                        FAILED_TASKS.add(TaskContext.getPartitionId());
                        throw new IOException("the disk is away");
                    }
                    return method.invoke(Storages.local(), arguments);
                });

        List<String> files = Table.from(trips, Trip.class)
                .on(SPARK)
                .write(Delta.to(folder).partitionBy("city").storage((Storage) flaky))
                .files();

        assertThat(files)
                .hasSize(5)
                .filteredOn(file -> file.contains("city=hot"))
                .hasSize(4);
        assertThat(FAILED_TASKS).hasSizeGreaterThan(2);
        assertThat(Delta.from(folder).read().as(Trip.class).toList())
                .isEqualTo(trips.sortBy(Trip::city).toList());
    }

    record Line(String text) {}

    @Test
    void anAppendAdvancesACheckpoint(@TempDir Path folder) throws IOException {
        Path log = folder.resolve("app.log");
        for (String content : List.of("a\n", "a\n", "a\nb\n")) {
            Files.writeString(log, content);
            try (Checkpoint done = Checkpoint.open(folder.resolve("state"))) {
                Table.from(Text.from(log).since(done).read().map(Line::new), Line.class)
                        .on(SPARK)
                        .write(Delta.to(folder.resolve("table")).append().advancing(done));
            }
        }
        assertThat(Delta.from(folder.resolve("table")).read().as(Line.class).toList())
                .containsExactlyInAnyOrder(new Line("a"), new Line("b"));
    }
}
