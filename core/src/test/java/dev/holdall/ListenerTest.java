package dev.holdall;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Operations.Operation;
import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.JobEvent;
import dev.holdall.engine.JobEvent.JobEnded;
import dev.holdall.engine.JobEvent.JobStarted;
import dev.holdall.engine.JobEvent.Outcome;
import dev.holdall.engine.JobEvent.RecordSkipped;
import dev.holdall.engine.JobEvent.StageEnded;
import dev.holdall.engine.JobEvent.StageStarted;
import dev.holdall.engine.JobEvent.TaskEnded;
import dev.holdall.engine.JobEvent.TaskStarted;
import dev.holdall.engine.JobView;
import dev.holdall.engine.Progress;
import dev.holdall.function.Condition;
import dev.holdall.local.LocalEngine;
import dev.holdall.spi.Bundle;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ListenerTest {
    private final List<JobEvent> events = new CopyOnWriteArrayList<>();
    private final CompletableFuture<JobView> firstJob = new CompletableFuture<>();
    private final LocalEngine engine = listened().threads(2).build();

    @TempDir
    Path folder;

    private LocalEngine.Builder listened() {
        return LocalEngine.builder().listener(events::add).listener(event -> firstJob.complete(event.job()));
    }

    @AfterEach
    void everyJobsEventsAreWellFormed() {
        engine.close();
        for (List<JobEvent> job :
                events.stream().collect(Collectors.groupingBy(JobEvent::job)).values()) {
            assertThat(job.get(0)).isInstanceOf(JobStarted.class);
            assertThat(job.get(job.size() - 1)).isInstanceOf(JobEnded.class);
            assertThat(job.stream().map(JobEvent::at).toList()).isSorted();
            Set<Object> open = new HashSet<>();
            for (JobEvent event : job) {
                if (event instanceof StageStarted stage) {
                    assertThat(open.add(stage.stage())).isTrue();
                } else if (event instanceof StageEnded stage) {
                    assertThat(open.remove(stage.stage())).isTrue();
                } else if (event instanceof TaskStarted task) {
                    assertThat(open).contains(task.stage());
                    assertThat(open.add(List.of(task.stage(), task.partition(), task.worker())))
                            .isTrue();
                } else if (event instanceof TaskEnded task) {
                    assertThat(open.remove(List.of(task.stage(), task.partition(), task.worker())))
                            .isTrue();
                }
            }
            assertThat(open).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("dev.holdall.Operations#all")
    void everyOperationGivesTheSerialAnswer(Operation operation) {
        operation.check(engine, Operations.items(3, 80), 4, Operations.items(4, 30), 2);
        assertThat(events).isNotEmpty();
    }

    @Test
    void tellsOfStagesTasksAndRecords() {
        Bag.range(0, 1000, 4)
                .on(engine)
                .filter(n -> n % 2 == 0)
                .map(n -> n % 10)
                .frequencies()
                .toList();

        assertThat(all(StageStarted.class).map(StageStarted::name))
                .containsExactly("range -> frequencies", "shuffle -> frequencies");
        assertThat(all(TaskStarted.class).filter(task -> task.stage() == 1).map(TaskStarted::partition))
                .containsExactlyInAnyOrder(0, 1, 2, 3);
        assertThat(steps())
                .containsExactly(
                        new Counts("range", 1000, 1000, 0),
                        new Counts("filter", 1000, 500, 0),
                        new Counts("map", 500, 500, 0),
                        new Counts("frequencies", 500, 20, 0),
                        new Counts("shuffle by hash", 20, 20, 0),
                        new Counts("frequencies", 20, 5, 0));
        assertThat(end().job().action()).isEqualTo("toList");
        assertThat(end().outcome()).isEqualTo(Outcome.FINISHED);
        assertThat(progress().fraction()).isEqualTo(1);
        assertThat(progress().bytesToRead()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"a.txt, 1", "a.txt, 3", "a.txt.gz, 1", "a.txt.gz, 3"})
    void aSortReadsItsBytesOnce(String name, int threads) throws IOException {
        Path file = lines(name, 100_000, 400);
        try (LocalEngine small = listened().threads(threads).memoryMiB(1).build()) {
            long count = Text.from(file)
                    .blockSize(200_000)
                    .skipBadRecords(bad -> {})
                    .read()
                    .on(small)
                    .filter(line -> !line.endsWith("7"))
                    .sortBy(line -> line)
                    .count();
            assertThat(count).isEqualTo(89_750);
        }

        assertThat(steps())
                .containsExactly(
                        new Counts("Text.read", 100_000, 99_750, 250),
                        new Counts("filter", 99_750, 89_750, 0),
                        new Counts("sortBy", 89_750, 89_750, 0),
                        new Counts("sortBy", 89_750, 89_750, 0));
        assertThat(progress().bytesRead()).isEqualTo(Files.size(file));
        assertThat(progress().badRecords()).isEqualTo(250);
        assertThat(progress().spilledBytes()).isPositive();
        assertThat(all(RecordSkipped.class))
                .hasSize(100)
                .allMatch(bad -> bad.position().line() % 400 == 1);
    }

    @Test
    void progressRisesThroughASortsInputAndThenItsMerge() throws IOException {
        Path file = lines("a.txt", 20_000, 0);
        List<Progress> seen = new ArrayList<>();
        try (LocalEngine serial = listened().threads(1).build()) {
            Condition<String> watch =
                    line -> !line.endsWith("000") || seen.add(firstJob.get().progress());
            Text.from(file)
                    .blockSize(10_000)
                    .read()
                    .on(serial)
                    .filter(watch)
                    .sortBy(line -> line)
                    .filter(watch)
                    .count();
        }

        assertThat(seen.stream().map(Progress::fraction).toList()).hasSize(38).isSorted();
        assertThat(seen.get(18).fraction()).isBetween(0.3, 0.7);
        assertThat(seen.get(37).fraction()).isBetween(0.7, 0.99);
        assertThat(seen).extracting(Progress::bytesToRead).containsOnly(Files.size(file));
    }

    @Test
    void progressRisesEvenlyThroughBothPassesOfASample() throws IOException {
        Path file = lines("a.txt", 20_000, 0);
        List<Progress> seen = new ArrayList<>();
        try (LocalEngine serial = listened().threads(1).build()) {
            Text.from(file)
                    .blockSize(10_000)
                    .read()
                    .on(serial)
                    .filter(line ->
                            !line.endsWith("000") || seen.add(firstJob.get().progress()))
                    .sample(0.5, 1)
                    .count();
        }

        assertThat(seen.stream().map(Progress::fraction).toList()).hasSize(38).isSorted();
        assertThat(seen.get(18).fraction()).isBetween(0.3, 0.5);
        assertThat(seen.get(37).fraction()).isBetween(0.7, 0.99);
        assertThat(seen).extracting(Progress::bytesToRead).containsOnly(2 * Files.size(file));
    }

    @Test
    void inferringATablesTypesIsHalfOfItsJob() throws IOException {
        Path file = lines("a.csv", 20_000, 0);
        List<Progress> seen = new ArrayList<>();
        try (LocalEngine serial = listened().threads(1).build()) {
            Csv.from(file)
                    .header(true)
                    .blockSize(10_000)
                    .read()
                    .on(serial)
                    .where(row -> seen.add(firstJob.get().progress()))
                    .rows()
                    .toList();
        }

        assertThat(seen.get(0).fraction()).isBetween(0.49, 0.55);
        assertThat(seen.get(10_000).fraction()).isBetween(0.7, 0.8);
        assertThat(end().job().outline().stages()).hasSize(1);
        assertThat(steps())
                .startsWith(new Counts("Csv.read", 19_999, 19_999, 0), new Counts("where", 19_999, 19_999, 0));
    }

    @Test
    void aTableThatNeedsNoTypesProgressesByItsOnePass() throws IOException {
        Path file = lines("a.csv", 20_000, 0);
        List<Double> seen = new ArrayList<>();
        try (LocalEngine serial = listened().threads(1).build()) {
            Csv.from(file)
                    .header(true)
                    .blockSize(10_000)
                    .read()
                    .on(serial)
                    .where(row -> seen.add(firstJob.get().progress().fraction()))
                    .count();
        }

        assertThat(seen).isSorted();
        assertThat(seen.get(0)).isLessThan(0.1);
        assertThat(seen.get(10_000)).isBetween(0.4, 0.6);
    }

    @Test
    void aSourceWithoutBytesProgressesByPartitions() {
        List<Double> seen = new ArrayList<>();
        try (LocalEngine serial = listened().threads(1).build()) {
            Bag.range(0, 4, 4)
                    .on(serial)
                    .map(n -> seen.add(firstJob.get().progress().fraction()))
                    .count();
        }
        assertThat(seen).containsExactly(0.0, 0.25, 0.5, 0.75);
    }

    @Test
    void countsMoveInsideATask() {
        List<Long> seen = Bag.range(0, 3, 1)
                .on(engine)
                .map(n ->
                        firstJob.get().outline().stages().get(0).steps().get(1).out())
                .toList();
        assertThat(seen).containsExactly(0L, 1L, 2L);
    }

    private static final class Rows extends Bundle {
        private final int size;

        Rows(int size) {
            this.size = size;
        }

        @Override
        public int size() {
            return size;
        }
    }

    @Test
    void countsTheRecordsInsideBundles() {
        Bag<Rows> source = Bag.of(new Rows(10), new Rows(0), new Rows(30)).on(engine);
        Plan<Rows> halved = new Plan.Step<Rows, Rows>(
                "halve",
                source.plan(),
                (input, task) -> new Cursor<Rows>() {
                    @Override
                    public boolean advance() {
                        return input.advance() && emit(new Rows(input.current().size() / 2));
                    }
                },
                true);
        assertThat(source.with(halved).count()).isEqualTo(3);
        assertThat(steps()).containsExactly(new Counts("of", 40, 40, 0), new Counts("halve", 40, 20, 0));
    }

    @Test
    void countsCacheHitsAndMisses() {
        Bag<Long> kept = Bag.range(0, 100, 4).on(engine).persist();
        kept.count();
        assertThat(List.of(progress().cacheHits(), progress().cacheMisses())).containsExactly(0L, 4L);
        kept.count();
        assertThat(List.of(progress().cacheHits(), progress().cacheMisses())).containsExactly(4L, 0L);
        assertThat(steps()).containsExactly(new Counts("range", 0, 0, 0), new Counts("persist", 0, 100, 0));
    }

    @Test
    void aStreamFinishesOrIsStopped() {
        Bag<Long> numbers = Bag.range(0, 100_000, 50).on(engine);
        numbers.forEach(n -> {});
        assertThat(end().outcome()).isEqualTo(Outcome.FINISHED);
        assertThat(steps()).containsExactly(new Counts("range", 100_000, 100_000, 0));

        numbers.take(3);
        assertThat(end().outcome()).isEqualTo(Outcome.STOPPED);
        assertThat(progress().fraction()).isLessThan(1);

        numbers.limit(3).count();
        assertThat(end().outcome()).isEqualTo(Outcome.FINISHED);
    }

    @Test
    void aFailedJobIsAsFarAsItsRecordsWere() throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "1\n".repeat(250) + "x\n".repeat(750));
        for (Bag<String> texts : List.of(Text.from(file).read(), Bag.from(Files.readAllLines(file), 1))) {
            assertThatThrownBy(texts.on(engine).map(Integer::parseInt)::count).hasMessageContaining("\"x\"");
            assertThat(progress().fraction()).isBetween(0.24, 0.26);
        }
    }

    @Test
    void aFailureEndsTheJob() {
        Bag<Long> failing = Bag.range(0, 100, 4).on(engine).map(n -> 1 / (n - 60));
        for (Runnable action : List.<Runnable>of(
                failing::count,
                () -> failing.forEach(n -> {}),
                () -> Bag.of("x").on(engine).forEach(Integer::parseInt))) {
            assertThatThrownBy(action::run)
                    .isInstanceOf(HoldallException.class)
                    .satisfies(thrown -> assertThat(end().failure()).isSameAs(thrown));
            assertThat(end().outcome()).isEqualTo(Outcome.FAILED);
        }
    }

    @Test
    void aJobInsideAJobReportsByItself() {
        Bag<Long> inner = Bag.range(0, 10, 3).on(engine);
        assertThat(Bag.of(1).on(engine).map(n -> inner.take(20).size()).toList())
                .containsExactly(10);
        assertThat(all(JobEnded.class).map(ended -> ended.job().action())).containsExactly("take", "toList");
    }

    @Test
    void aListenerThatThrowsHarmsNeitherTheJobNorOtherListeners() {
        AtomicInteger calls = new AtomicInteger();
        try (LocalEngine shaky = listened()
                .listener(event -> {
                    calls.incrementAndGet();
                    Thread.currentThread().interrupt();
                    throw new AssertionError("on purpose");
                })
                .build()) {
            assertThat(Bag.range(0, 100, 4).on(shaky).count()).isEqualTo(100);
        }
        assertThat(calls).hasValue(events.size());
    }

    @Test
    void aListenerThatHangsHoldsUpNoJob() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        try (LocalEngine stuck = listened().listener(event -> release.join()).build()) {
            for (int i = 0; i < 50; i++) {
                assertThat(Bag.range(0, 100, 4).on(stuck).count()).isEqualTo(100);
            }
        } finally {
            release.complete(null);
        }
        assertThat(all(JobEnded.class)).hasSize(50);
    }

    /** Numbered lines, of which every {@code badEvery}-th is not UTF-8. */
    private Path lines(String name, int count, int badEvery) throws IOException {
        Path file = folder.resolve(name);
        String text = IntStream.range(0, count)
                .mapToObj(i -> badEvery > 0 && i % badEvery == 0 ? "?\n" : "line " + i + "\n")
                .collect(Collectors.joining());
        byte[] bytes = text.getBytes(UTF_8);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = bytes[i] == '?' ? (byte) 0xFF : bytes[i];
        }
        return Gzip.writeAsNamed(file, bytes);
    }

    private <E extends JobEvent> Stream<E> all(Class<E> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast);
    }

    private JobEnded end() {
        return (JobEnded) events.get(events.size() - 1);
    }

    private Progress progress() {
        return end().job().progress();
    }

    private record Counts(String name, long in, long out, long bad) {}

    private List<Counts> steps() {
        return end().job().outline().stages().stream()
                .flatMap(stage -> stage.steps().stream())
                .map(step -> new Counts(step.name(), step.in(), step.out(), step.bad()))
                .toList();
    }
}
