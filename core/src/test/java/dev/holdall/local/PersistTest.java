package dev.holdall.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PersistTest {
    private final LocalEngine engine =
            LocalEngine.builder().threads(4).memoryMiB(1).build();
    private final AtomicInteger computed = new AtomicInteger();

    @AfterEach
    void stop() {
        engine.close();
    }

    private Bag<Long> counted(long size, int partitions) {
        return Bag.range(0, size, partitions).on(engine).filter(n -> computed.incrementAndGet() > 0);
    }

    @Test
    void isLazyAndComputesOnceUntilUnpersisted() {
        Bag<Long> kept = counted(100, 4).persist();
        assertThat(computed).hasValue(0);

        assertThat(kept.count() + kept.map(n -> n).count()).isEqualTo(200);
        assertThat(computed).hasValue(100);

        kept.unpersist();
        assertThat(kept.count()).isEqualTo(100);
        assertThat(computed).hasValue(200);
    }

    @Test
    void computesOnceWhenTwoJobsAskTogether() {
        List<UnaryOperator<Bag<Long>>> pipelines =
                List.of(bag -> bag, Bag::distinct, bag -> bag.persist().map(n -> n));
        for (UnaryOperator<Bag<Long>> pipeline : pipelines) {
            computed.set(0);
            CountDownLatch asked = new CountDownLatch(2);
            Bag<Long> kept = pipeline.apply(counted(20, 2).map(n -> {
                        asked.await();
                        Thread.sleep(2);
                        return n;
                    }))
                    .persist();

            CompletableFuture<Long> other = CompletableFuture.supplyAsync(() -> {
                asked.countDown();
                return kept.count();
            });
            asked.countDown();

            assertThat(kept.count()).isEqualTo(other.join()).isEqualTo(20);
            assertThat(computed).hasValue(20);
        }
    }

    @Test
    void whatDoesNotFitIsComputedAgain() {
        for (int partitions : List.of(1, 50)) {
            Bag<String> kept = counted(50_000, partitions)
                    .map(n -> "twenty characters or so " + n)
                    .persist();
            List<String> expected = LongStream.range(0, 50_000)
                    .mapToObj(n -> "twenty characters or so " + n)
                    .toList();
            assertThat(kept.toList()).isEqualTo(expected);
            computed.set(0);

            assertThat(kept.toList()).isEqualTo(expected);
            assertThat(computed.get()).isGreaterThan(35_000);
        }
    }

    @Test
    void eachReaderGetsItsOwnCopies() {
        Bag<int[]> kept = Bag.of(1).on(engine).map(n -> new int[] {n}).persist();

        kept.first()[0] = 99;

        assertThat(kept.first()).containsExactly(1);
    }

    @Test
    void aFailedPartitionIsNotKept() {
        Bag<Long> kept = counted(10, 1).map(n -> n + 0 / (computed.get() - 5)).persist();

        assertThatThrownBy(kept::count).hasCauseInstanceOf(ArithmeticException.class);
        assertThat(kept.count()).isEqualTo(10);
    }
}
