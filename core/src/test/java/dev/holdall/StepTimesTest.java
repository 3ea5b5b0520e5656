package dev.holdall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.csv.Csv;
import dev.holdall.engine.JobView;
import dev.holdall.engine.Outline.Step;
import dev.holdall.function.Fn;
import dev.holdall.local.LocalEngine;
import dev.holdall.table.Table;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A function stalls until the time of its own step has grown, which it would not if another step were blamed. */
class StepTimesTest {
    private static final Duration ENOUGH = Duration.ofMillis(50);
    private static final int ACTION = -1;

    private final CompletableFuture<JobView> job = new CompletableFuture<>();
    private final AtomicBoolean stalled = new AtomicBoolean();
    private final LocalEngine engine = LocalEngine.builder()
            .threads(2)
            .listener(event -> job.complete(event.job()))
            .build();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        engine.close();
        assertThat(stalled).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void eachMapAroundAJoinIsToldFromTheOthers(int slow) throws IOException {
        // The outline has the right side first.
        Bag<String> people = lines(10).map(map(1, slow)).map(map(2, slow));
        Bag<String> wages = Bag.of("1", "2").map(map(0, slow));
        Bag<String> joined = people.keyBy(line -> line).join(wages.keyBy(line -> line), String::concat);
        assertThat(joined.map(map(3, slow)).count()).isEqualTo(2);
    }

    @Test
    void aLaterChunkIsToldFromAStepOfTheSameKindAfterTheChunks() throws IOException {
        lines(200_000)
                .map(line -> line.equals("150000") ? stall("map", 0, line) : line)
                .<String>mapPartitions(lines -> lines)
                .map(line -> line)
                .forEach(line -> {});
    }

    @Test
    void aFunctionThatPullsItsInputIsNotBlamedForIt() {
        Bag.range(0, 9, 1).on(engine).map(map(0, 0)).mapPartitions(all -> all).count();
    }

    @Test
    void aSortsKeyCountsForTheSort() {
        Bag.range(0, 9, 2).on(engine).sortBy(n -> stall("sortBy", 0, n)).toList();
    }

    @Test
    void aStepAfterAShuffleOrACacheHasItsTime() {
        Bag.range(0, 9, 2).on(engine).frequencies().persist().map(map(0, 0)).count();
    }

    @Test
    void aTablesStepHasItsTime() throws IOException {
        Csv.from(Files.writeString(folder.resolve("a.csv"), "n\n1\n2\n"))
                .read()
                .on(engine)
                .where(row -> true)
                .where(row -> stall("where", 1, true))
                .count();
    }

    @Test
    void aJobInsideAFunctionCountsForThatFunction() {
        Bag.range(0, 1, 1)
                .on(engine)
                .map(n -> n)
                .map(n -> Bag.of(n).on(engine).map(map(1, 1)).count())
                .count();
    }

    @Test
    void theFunctionOfForEachCountsForTheAction() {
        Bag.range(0, 9, 2).on(engine).forEach(n -> stall("forEach", ACTION, n));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void eachMapOfAPassIsToldFromTheOthers(int slow) throws IOException {
        Bag<String> shared = lines(10).map(map(0, slow));
        Pass pass = new Pass();
        pass.write(shared.map(map(1, slow)).map(map(2, slow)), Text.to(folder + "/out/*.txt"));
        pass.fold(shared.filter(line -> true).mapPartitions(all -> all).map(map(3, slow)), Fold.count());
        pass.run();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aPassWithAShuffleHasTheTimesAndRecordsOfItsSteps(int slow) {
        Bag<Long> shared = Bag.range(0, 10, 2).on(engine);
        Pass pass = new Pass();
        pass.toList(shared.map(map(0, slow)).filter(n -> n < 3).frequencies().map(map(1, slow)));
        pass.toList(shared.filter(n -> n < 7).map(map(2, slow)));
        pass.run();
        assertThat(steps("filter").map(Step::out)).containsExactly(3L, 7L);
        assertThat(steps("map").map(Step::in)).containsExactly(10L, 3L, 7L);
        assertThat(steps("map").map(Step::out)).containsExactly(10L, 3L, 7L);
    }

    @Test
    void aBranchThatPullsItsInputIsNotBlamedForAnother() {
        Bag<Long> shared = Bag.range(0, 9, 1).on(engine);
        Pass pass = new Pass();
        pass.fold(shared.mapPartitions(all -> all), Fold.count());
        pass.fold(shared.map(map(0, 0)), Fold.count());
        pass.run();
    }

    @Test
    void aTablesStepInAPassHasItsTimeAndCountsRows() {
        record Item(long n) {}
        Table shared = Table.from(Bag.range(0, 9, 1).on(engine).map(Item::new), Item.class);
        Pass pass = new Pass();
        pass.toList(shared.where(row -> row.getLong("n") < 2));
        pass.toList(shared.where(row -> stall("where", 1, row.getLong("n") < 5)));
        pass.run();
        assertThat(steps("where").map(Step::out)).containsExactly(2L, 5L);
    }

    private Stream<Step> steps(String name) {
        return job.join().outline().stages().stream()
                .flatMap(stage -> stage.steps().stream())
                .filter(step -> step.name().equals(name));
    }

    private Bag<String> lines(int count) throws IOException {
        List<String> lines =
                Stream.iterate(0, n -> n + 1).limit(count).map(String::valueOf).toList();
        return Text.from(Files.write(folder.resolve("a.txt"), lines)).read().on(engine);
    }

    private <T> Fn<T, T> map(int index, int slow) {
        return element -> index == slow ? stall("map", index, element) : element;
    }

    /** @param index among the steps of that name */
    private <T> T stall(String name, int index, T result) {
        if (!stalled.getAndSet(true)) {
            Duration goal = timeOf(name, index).plus(ENOUGH);
            long start = System.nanoTime();
            while (timeOf(name, index).compareTo(goal) < 0) {
                assertThat(System.nanoTime() - start)
                        .as("%s", job.join().outline())
                        .isLessThan(TimeUnit.MINUTES.toNanos(1));
                LockSupport.parkNanos(2_000_000);
            }
        }
        return result;
    }

    private Duration timeOf(String name, int index) {
        return index == ACTION
                ? job.join().outline().actionTime()
                : steps(name).map(Step::time).toList().get(index);
    }
}
