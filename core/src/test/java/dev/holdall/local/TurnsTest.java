package dev.holdall.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Plan;
import dev.holdall.engine.Task;
import dev.holdall.function.Action;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Tasks that wait for room. They only claim to have a record of which the heap holds one. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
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
        return range.with(new Plan.Step<>("open", range.plan(), opening, false));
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
    void aConsumerThatWorksAheadDoesNotWaitForItself() {
        try (LocalEngine engine = LocalEngine.builder().threads(2).build()) {
            CompletableFuture<Thread> consumer = new CompletableFuture<>();
            CompletableFuture<Integer> helpersPartition = new CompletableFuture<>();
            CountDownLatch overtaken = new CountDownLatch(1);
            Bag<Long> bag = numbers(engine, task -> {
                if (!Thread.currentThread().equals(consumer.get())) {
                    helpersPartition.complete(task.partition());
                    overtaken.await();
                } else if (task.partition() > 0 && task.partition() > helpersPartition.get()) {
                    task.awaitRoomFor(HUGE);
                    overtaken.countDown();
                }
            });

            assertThat(Bag.of(0)
                            .on(engine)
                            .map(unused -> {
                                consumer.complete(Thread.currentThread());
                                return bag.take(6);
                            })
                            .toList())
                    .containsExactly(ALL);
        }
    }
}
