package dev.holdall.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.JobView;
import dev.holdall.function.Condition;
import dev.holdall.local.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FusedCursorTest {
    private static final int ROWS = 10_000;
    private static final AtomicInteger BUILT = new AtomicInteger();

    record Item(long n, String name) {
        Item {
            BUILT.incrementAndGet();
        }
    }

    record Small(long n) {
        Small {
            if (n == 700) {
                throw new IllegalArgumentException("too large");
            }
        }
    }

    private Table table;

    @BeforeEach
    void write(@TempDir Path folder) throws IOException {
        Stream<String> rows = IntStream.range(0, ROWS).mapToObj(n -> n + ",item" + n);
        Path file = Files.write(
                folder.resolve("items.csv"),
                Stream.concat(Stream.of("n,name"), rows).toList());
        table = Csv.read(file.toString());
    }

    @Test
    void givesWhatAStreamGivesAndBuildsEachRecordOnce() {
        Bag<Item> bag = table.as(Item.class);
        List<Integer> kept = IntStream.range(0, ROWS).boxed().toList();
        for (int divisor : new int[] {0, 2, 3, 127, ROWS}) {
            if (divisor > 0) {
                bag = bag.filter(item -> (item.n() + 2) % divisor == 0);
                kept = kept.stream().filter(n -> (n + 2) % divisor == 0).toList();
            }
            BUILT.set(0);

            assertThat(bag.map(Item::name).toList())
                    .isEqualTo(kept.stream().map(n -> "item" + n).toList());
            assertThat(BUILT).hasValue(ROWS);
        }
    }

    @Test
    void aFilterSeesOnlyWhatTheOneBeforeKept() {
        Bag<Long> quotients = table.as(Item.class)
                .filter(item -> item.n() > 0)
                .filter(item -> 2 / item.n() > 0)
                .map(item -> item.n() == 1 ? null : 2 / item.n());

        assertThat(quotients.toList()).containsExactly(null, 1L);
    }

    @Test
    void aFailureIsTheOneThatTheStepGivesByItself() {
        Condition<Item> failing = item -> {
            if (item.n() == 700) {
                throw new IOException("broken");
            }
            return item.n() > 800;
        };
        Bag<Item> items = table.as(Item.class);
        Bag<Item> even = items.filter(item -> item.n() % 2 == 0);

        for (Bag<?> bag : List.of(
                table.as(Small.class).filter(small -> false),
                items.filter(failing).filter(item -> true),
                even.filter(failing))) {
            assertThat(failureOf(bag.map(String::valueOf)))
                    .isEqualTo(failureOf(bag))
                    .contains("items.csv, line 702");
        }
        assertThat(failureOf(even.map(failing::test)))
                .contains("items.csv, line 702", "map at FusedCursorTest", "broken");
    }

    @Test
    void aListenerGetsTheCountOfEachStep() {
        CompletableFuture<JobView> job = new CompletableFuture<>();
        try (LocalEngine engine = LocalEngine.builder()
                .listener(event -> job.complete(event.job()))
                .build()) {
            table.on(engine)
                    .as(Item.class)
                    .filter(item -> item.n() % 500 < 2)
                    .filter(item -> item.n() % 2 == 0)
                    .map(Item::name)
                    .count();
        }

        assertThat(job.join().outline().stages().stream()
                        .flatMap(stage -> stage.steps().stream())
                        .map(step -> step.name() + " " + step.out()))
                .containsSubsequence("as " + ROWS, "filter 40", "filter 20", "map 20");
    }

    private static String failureOf(Bag<?> bag) {
        return assertThatThrownBy(bag::toList)
                .isInstanceOf(HoldallException.class)
                .actual()
                .getMessage();
    }
}
