package dev.holdall.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Action;
import dev.holdall.spi.ChunkedSource;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Bags;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks that wait for memory. They only claim to need it. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TurnsTest {
    private static final long HUGE = Long.MAX_VALUE;
    private static final List<Long> ALL = LongStream.range(0, 6).boxed().toList();

    /** One number in each partition, which runs {@code onOpen} first. */
    private static Bag<Long> numbers(LocalEngine engine, Action<Task> onOpen) {
        Bag<Long> range = Bag.range(0, 6, 6).on(engine);
        Plan.Transform<Long, Long> opening = (input, task) -> {
            try {
                onOpen.accept(task);
            } catch (Exception e) {
                throw new HoldallException("opening failed", e);
            }
            return input;
        };
        return Bags.with(range, new Plan.Step<>("open", Bags.plan(range), opening, false));
    }

    @Test
    void everyKindOfJobEnds() {
        try (LocalEngine engine = LocalEngine.builder().threads(4).build()) {
            Bag<Long> bag = numbers(engine, task -> task.awaitRoomFor(HUGE));
            Bag<Long> kept = bag.persist();

            assertThat(bag.toList()).isEqualTo(ALL);
            assertThat(bag.take(2)).containsExactly(0L, 1L);
            assertThat(bag.limit(5).count()).isEqualTo(5);
            assertThat(bag.sortBy(n -> n).toList()).isEqualTo(ALL);
            assertThat(bag.zip(bag, Long::sum).reduce(Long::sum)).isEqualTo(30);
            assertThat(bag.cross(bag, Long::sum).count()).isEqualTo(36);
            assertThat(bag.map(n -> bag.take(6)).toList()).hasSize(6).containsOnly(ALL);
            assertThat(kept.map(n -> kept.count()).toList()).hasSize(6).containsOnly(6L);
        }
    }

    @Test
    void tasksOfAllJobsShareTheBudget() throws Exception {
        AtomicInteger holding = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        try (LocalEngine engine = LocalEngine.builder().threads(4).memoryMiB(10).build()) {
            Bag<Long> bag = numbers(engine, task -> {
                task.reserve(11 << 20);
                most.accumulateAndGet(holding.incrementAndGet(), Math::max);
                assertThat(LongStream.range(0, 200_000).sum()).isPositive();
                holding.decrementAndGet();
            });
            List<Future<List<Long>>> jobs = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                jobs.add(Threads.startAndLetWait(i % 2 == 0 ? bag::toList : () -> bag.take(6)));
            }
            for (Future<List<Long>> job : jobs) {
                assertThat(job.get()).isEqualTo(ALL);
            }
        }
        assertThat(most).hasValue(1);
    }

    @Test
    void aLaterTaskLeavesRoomForTheFirst() {
        try (LocalEngine engine = LocalEngine.builder().threads(2).memoryMiB(10).build()) {
            Holders holders = new Holders();
            CompletableFuture<Thread> second = new CompletableFuture<>();
            Bag<Long> bag = numbers(engine, task -> {
                if (task.partition() == 0) {
                    Thread other = second.get();
                    Threads.spinUntil(() -> holders.most() > 0 || other.getState() == Thread.State.WAITING);
                } else {
                    second.complete(Thread.currentThread());
                }
                holders.hold(task, 6 << 20, () -> task.partition() != 1 || holders.served() > 1);
            });

            assertThat(bag.toList()).isEqualTo(ALL);
            assertThat(holders.most()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 11})
    void nestedJobsThatDoNotFitTogetherTakeTurns(int mebibytes) {
        try (LocalEngine engine = LocalEngine.builder().threads(2).memoryMiB(10).build()) {
            Holders holders = new Holders();
            List<Thread> threads = new CopyOnWriteArrayList<>();
            Bag<Long> inner = numbers(engine, task -> {
                if (task.partition() == 0) {
                    threads.add(Thread.currentThread());
                    Threads.spinUntil(() -> threads.size() == 2);
                    holders.hold(
                            task,
                            mebibytes << 20,
                            () -> holders.served() == 2
                                    || threads.stream().anyMatch(thread -> thread.getState() == Thread.State.WAITING));
                }
            });

            assertThat(Bag.range(0, 2, 2).on(engine).map(n -> inner.toList()).toList())
                    .containsExactly(ALL, ALL);
            assertThat(holders.most()).isEqualTo(1);
        }
    }

    /** While a worker has the chunk that is needed next, the partition's own thread takes a later one. */
    @Test
    void aTaskThatHelpsWithALaterChunkLeavesRoomForTheFirst() {
        Holders holders = new Holders();
        List<Thread> openers = new CopyOnWriteArrayList<>();
        try (LocalEngine engine = LocalEngine.builder().threads(2).memoryMiB(10).build()) {
            Bag<Long> bag = chunks(
                    // The owner frames on until a worker has opened the second chunk.
                    chunk -> Threads.spinUntil(() -> chunk < 3 || openers.size() > 1),
                    (chunk, task) -> {
                        openers.add(Thread.currentThread());
                        if (chunk == 1) {
                            Threads.spinUntil(() -> openers.size() > 2);
                            Thread owner = openers.get(0);
                            holders.hold(
                                    task,
                                    11 << 20,
                                    () -> holders.served() > 1 || owner.getState() == Thread.State.WAITING);
                        } else if (chunk == 2) {
                            Threads.spinUntil(() -> holders.served() > 0);
                            holders.hold(task, 11 << 20, () -> true);
                        }
                    });

            assertThat(bag.on(engine).toList()).isEqualTo(ALL);
        }
        assertThat(openers.get(2)).isSameAs(openers.get(0)).isNotSameAs(openers.get(1));
        assertThat(holders.most()).isEqualTo(1);
    }

    /** One partition, with one number in each chunk. */
    private static Bag<Long> chunks(LongConsumer onFrame, BiConsumer<Long, Task> onOpen) {
        return Bags.of(new Plan.Read<>("chunks", new ChunkedSource<Long>() {
            @Override
            public int partitions() {
                return 1;
            }

            @Override
            public Cursor<Chunk<Long>> chunks(Task framing) {
                return new Cursor<>() {
                    @Override
                    public boolean advance() {
                        long chunk = count();
                        onFrame.accept(chunk);
                        return chunk < ALL.size()
                                && emit(task -> {
                                    onOpen.accept(chunk, task);
                                    return Cursor.over(List.of(chunk));
                                });
                    }
                };
            }
        }));
    }

    /** Counts the tasks that hold memory at once. */
    private static final class Holders {
        private final AtomicInteger now = new AtomicInteger();
        private final AtomicInteger most = new AtomicInteger();
        private final AtomicInteger served = new AtomicInteger();

        void hold(Task task, long bytes, BooleanSupplier until) {
            task.reserve(bytes);
            most.accumulateAndGet(now.incrementAndGet(), Math::max);
            served.incrementAndGet();
            Threads.spinUntil(until);
            now.decrementAndGet();
        }

        int most() {
            return most.get();
        }

        int served() {
            return served.get();
        }
    }

    @Test
    void whatIsReleasedOrLeftOverCanBeReservedAgain() {
        try (LocalEngine engine = LocalEngine.builder().threads(1).memoryMiB(10).build()) {
            List<Boolean> granted = new ArrayList<>();
            Bag<Long> bag = numbers(engine, task -> {
                granted.add(task.tryReserve(6 << 20));
                granted.add(!task.tryReserve(6 << 20));
                task.release(6 << 20);
                granted.add(task.tryReserve(9 << 20));
            });

            assertThat(bag.toList()).isEqualTo(bag.take(6));
            assertThat(granted).hasSize(36).containsOnly(true);
        }
    }

    @Test
    void aTaskThatWaitsForMemoryHandsOverItsThread() throws Exception {
        try (LocalEngine engine = LocalEngine.builder().threads(3).memoryMiB(10).build()) {
            CountDownLatch asked = new CountDownLatch(3);
            AtomicBoolean done = new AtomicBoolean();
            Future<List<Long>> large = Threads.startAndLetWait(numbers(engine, task -> {
                asked.countDown();
                task.reserve(11 << 20);
                Threads.spinUntil(done::get);
            })::toList);
            asked.await();

            CyclicBarrier both = new CyclicBarrier(2);
            Bag.range(0, 2, 2).on(engine).forEachParallel(n -> both.await());
            done.set(true);

            assertThat(large.get()).isEqualTo(ALL);
        }
    }
}
