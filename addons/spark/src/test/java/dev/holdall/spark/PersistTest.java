package dev.holdall.spark;

import static dev.holdall.spark.LocalSpark.CONTEXT;
import static dev.holdall.spark.LocalSpark.SPARK;
import static dev.holdall.spark.LocalSpark.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.io.BadRecord;
import dev.holdall.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What lies below {@code persist()} outlives its job, and several jobs may wait for one run of it. */
@Timeout(120)
class PersistTest {
    private static final AtomicInteger CALLS = new AtomicInteger();
    private static volatile CountDownLatch gate;

    record Item(int id) {}

    private final List<BadRecord> bad = new CopyOnWriteArrayList<>();
    private Path file;

    @BeforeEach
    void writeItems(@TempDir Path folder) throws IOException {
        file = Files.write(folder.resolve("items.json"), List.of("{\"id\":1}", "oops", "{\"id\":2}"));
        CALLS.set(0);
        gate = new CountDownLatch(1);
    }

    @AfterEach
    void openTheGate() {
        gate.countDown();
    }

    /** Its one task waits at the first item for the gate to open. */
    private Bag<Item> gated() {
        return Json.from(file)
                .skipBadRecords(bad::add)
                .read(Item.class)
                .on(SPARK)
                .map(item -> {
                    CALLS.incrementAndGet();
                    gate.await();
                    return item;
                });
    }

    /** An action on a thread of its own. */
    private static final class Caller<T> extends FutureTask<T> {
        final Thread thread = new Thread(this);

        Caller(Callable<T> action) {
            super(action);
            thread.start();
        }
    }

    /** Two jobs that wait for one stage, which Spark runs in the name of the first. */
    private static List<Caller<Long>> twoCounts(Bag<?> kept) throws InterruptedException {
        await(() -> CONTEXT.statusTracker().getActiveJobIds().length == 0);
        Caller<Long> first = new Caller<>(kept::count);
        await(() -> CALLS.get() == 1);
        Caller<Long> second = new Caller<>(kept::count);
        await(() -> CONTEXT.statusTracker().getActiveJobIds().length == 2);
        return List.of(first, second);
    }

    @Test
    void aJobGetsItsBadRecordsThoughTheOneThatBeganTheirStageHasGone() throws Exception {
        List<Caller<Long>> counts = twoCounts(gated().distinct().persist());
        counts.get(0).thread.interrupt();
        assertThatThrownBy(counts.get(0)::get).cause().hasMessage("The job was interrupted");
        gate.countDown();

        assertThat(counts.get(1).get()).isEqualTo(2);
        assertThat(bad).extracting(BadRecord::line).containsExactly(2L);
    }

    @Test
    void bothJobsLearnOfAFailureInTheStageThatTheyShare() throws Exception {
        Fn<Item, Integer> failing = item -> 1 / (item.id() - 1);
        List<Caller<Long>> counts = twoCounts(gated().map(failing).distinct().persist());
        gate.countDown();

        for (Caller<Long> count : counts) {
            assertThatThrownBy(count::get)
                    .cause()
                    .isInstanceOf(HoldallException.class)
                    .hasMessageContaining("items.json, line 1")
                    .hasCauseInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void aHandlerThatThrowsFailsEveryAction() {
        Bag<Item> items = Json.from(file)
                .skipBadRecords(record -> {
                    throw new IllegalStateException("enough");
                })
                .read(Item.class)
                .on(SPARK);
        for (Bag<Item> kept : List.of(items.persist(), items.distinct().persist())) {
            for (int action = 0; action < 5; action++) {
                assertThatThrownBy(kept::count).hasRootCauseMessage("enough");
            }
        }
    }

    @Test
    void aHandlerThatThrowsFailsAnRddDespiteRetries() {
        Bag<Item> items = Json.from(file)
                .skipBadRecords(record -> {
                    throw new IllegalStateException("enough");
                })
                .read(Item.class);
        assertThatThrownBy(SPARK.toRdd(items)::count).hasRootCauseMessage("enough");
    }

    @Test
    void aLostBlockIsComputedAgainAndItsBadRecordsAreNotRepeated() {
        gate.countDown();
        Bag<Item> kept = gated().persist();
        assertThat(kept.toList()).containsExactly(new Item(1), new Item(2));
        int newest = CONTEXT.getPersistentRDDs().keySet().stream().reduce(0, Math::max);
        CONTEXT.env().blockManager().removeRdd(newest);

        assertThat(kept.toList()).containsExactly(new Item(1), new Item(2));
        assertThat(CALLS).hasValue(4);
        assertThat(bad).hasSize(1);
    }
}
