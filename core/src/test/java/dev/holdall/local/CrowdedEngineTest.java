package dev.holdall.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Every worker is taken here. A job that waits for one in vain shows as a test that does not end. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CrowdedEngineTest {
    private final ExecutorService callers = Executors.newCachedThreadPool();

    @AfterEach
    void stop() {
        callers.shutdownNow();
    }

    @Test
    void callersThatQueueDoNotAllStartWorking() throws Exception {
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        try (LocalEngine engine = LocalEngine.builder().threads(1).build()) {
            Bag<Long> slow = Bag.range(0, 4, 4).on(engine).filter(n -> {
                most.accumulateAndGet(inside.incrementAndGet(), Math::max);
                Thread.sleep(25);
                return inside.decrementAndGet() >= 0;
            });
            List<Future<Long>> counts = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                counts.add(callers.submit(slow::count));
            }
            for (Future<Long> count : counts) {
                assertThat(count.get()).isEqualTo(4);
            }
        }

        assertThat(most).hasValueLessThan(4);
    }

    @Test
    void aCallerThatWorksWaitsOnceAndNotForEachPartitionOrNestedJob() throws Exception {
        try (LocalEngine engine = LocalEngine.builder().threads(1).build()) {
            CountDownLatch taken = new CountDownLatch(1);
            CountDownLatch done = new CountDownLatch(1);
            Future<?> other = callers.submit(() -> Bag.of(1).on(engine).forEachParallel(n -> {
                taken.countDown();
                done.await();
            }));
            taken.await();
            Bag<Long> bag = Bag.range(0, 500, 500).on(engine);

            assertThat(bag.reduce(Long::sum)).isEqualTo(499 * 250);
            assertThat(bag.map(n -> Bag.of(n).on(engine).count()).count()).isEqualTo(500);
            done.countDown();
            other.get();
        }
    }

    @Test
    void takeEndsThoughEveryWorkerIsInALaterPartitionThatGivesNothing() {
        try (LocalEngine engine = LocalEngine.builder().threads(2).memoryMiB(1).build()) {
            Bag<Long> early = Bag.range(0, Long.MAX_VALUE, 4).on(engine).filter(n -> n < 200_000);

            assertThat(early.take(200_000)).hasSize(200_000).endsWith(199_999L);
        }
    }
}
