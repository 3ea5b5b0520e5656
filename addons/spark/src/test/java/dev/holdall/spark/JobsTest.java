package dev.holdall.spark;

import static dev.holdall.spark.LocalSpark.CONTEXT;
import static dev.holdall.spark.LocalSpark.SPARK;
import static dev.holdall.spark.LocalSpark.await;
import static dev.holdall.spark.LocalSpark.isFirstAttempt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.Pair;
import dev.holdall.engine.HoldallException;
import dev.holdall.local.LocalEngine;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.DeterministicLevel;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class JobsTest {
    private static final AtomicLong CALLS = new AtomicLong();
    private static final AtomicLong OPEN = new AtomicLong();
    private static final String KILOBYTE = "x".repeat(1024);

    @BeforeEach
    void reset() {
        CALLS.set(0);
        OPEN.set(0);
    }

    private static <T> T counted(T element) {
        CALLS.incrementAndGet();
        return element;
    }

    /** Each partition is a stream without end, which {@link #OPEN} counts until it is closed. */
    private static Bag<String> endless(int partitions) {
        return Bag.range(0, partitions, partitions).on(SPARK).flatMapStream(n -> {
            OPEN.incrementAndGet();
            return Stream.generate(() -> counted(KILOBYTE)).onClose(OPEN::decrementAndGet);
        });
    }

    @Test
    void aStreamHoldsItsTasksBackAndClosingStopsThem() throws InterruptedException {
        try (Stream<String> lines = endless(50).stream()) {
            assertThat(lines.iterator().next()).isEqualTo(KILOBYTE);
            long before;
            do {
                before = CALLS.get();
                Thread.sleep(300);
            } while (CALLS.get() > before && before < 500_000);
            assertThat(CALLS).hasValueLessThan(500_000);
        }
        assertThat(OPEN).hasValue(0);
    }

    @Test
    void aReaderMayRunJobsWhileItsStreamHoldsEveryCore() {
        Bag<String> lines = Bag.range(0, 20_000, 2).on(SPARK).map(n -> KILOBYTE);
        try (Stream<String> stream = lines.stream()) {
            Iterator<String> each = stream.iterator();
            each.next();
            assertThat(Bag.range(0, 5, 2).on(SPARK).count()).isEqualTo(5);
            each.forEachRemaining(JobsTest::counted);
        }
        assertThat(CALLS).hasValue(19_999);
    }

    @Test
    void takeReadsOnlyTheFirstPartitions() {
        assertThat(Bag.range(0, 1000, 1000).on(SPARK).map(JobsTest::counted).take(3))
                .containsExactly(0L, 1L, 2L);
        assertThat(CALLS).hasValueLessThan(100);
    }

    @Test
    void aRetriedStreamGoesOnWhereItWas() {
        Bag<Long> bag = Bag.range(0, 200_000, 2).on(SPARK).map(n -> {
            if (n % 100_000 == 90_000 && isFirstAttempt()) {
                throw new IOException("a passing fault");
            }
            return n;
        });
        try (Stream<Long> numbers = bag.stream()) {
            assertThat(numbers.mapToLong(n -> n).toArray())
                    .isEqualTo(LongStream.range(0, 200_000).toArray());
        }
    }

    @Test
    void aRetriedStreamThatChangesIsAnError() {
        Bag<Long> bag = Bag.range(0, 100_000, 1).on(SPARK).map(n -> {
            if (n == 90_000 && isFirstAttempt()) {
                throw new IOException("a passing fault");
            }
            return isFirstAttempt() ? n : n + 1;
        });
        assertThatThrownBy(() -> bag.forEach(JobsTest::counted))
                .hasMessageContaining("different elements the second time");
        assertThat(bag.toList()).isEqualTo(Bag.range(1, 100_001, 1).toList());
    }

    @Test
    void aRetriedStreamThatFailsEarlierEndsWithThatFailure() {
        Bag<Long> bag = Bag.range(0, 100_000, 1).on(SPARK).map(n -> {
            if (n == (isFirstAttempt() ? 90_000 : 50)) {
                throw new IOException("at " + n);
            }
            return n;
        });
        assertThatThrownBy(() -> bag.forEach(JobsTest::counted)).hasRootCauseMessage("at 50");
    }

    @Test
    void anInterruptCancelsTheJobAndClosesItsCursors() throws Exception {
        CompletableFuture<String> ending = new CompletableFuture<>();
        Thread caller = new Thread(() -> {
            try {
                ending.complete("counted " + endless(4).distinct().count());
            } catch (HoldallException e) {
                ending.complete(e.getMessage() + ", flag " + Thread.interrupted() + ", open " + OPEN);
            }
        });
        caller.start();
        await(() -> OPEN.get() == 2);
        caller.interrupt();
        assertThat(ending.get()).isEqualTo("The job was interrupted, flag true, open 0");
        await(() -> CONTEXT.statusTracker().getActiveJobIds().length == 0);
    }

    @Test
    void sparksOwnCancellingEndsTheAction() throws Exception {
        CompletableFuture<Long> count =
                CompletableFuture.supplyAsync(() -> endless(2).count());
        await(() -> OPEN.get() == 2);
        CONTEXT.cancelAllJobs();
        assertThatThrownBy(count::get)
                .cause()
                .isInstanceOf(HoldallException.class)
                .hasMessageContaining("cancelled");
        assertThat(OPEN).hasValue(0);
    }

    @Test
    void aHotKeySpillsKeepsItsOrderAndLeavesNoFiles() throws IOException {
        List<Pair<Long, Long>> groups = Bag.range(0, 20_000, 3)
                .on(SPARK.taskMemoryMiB(1))
                .map(n -> new Pair<>(n, KILOBYTE))
                .keyBy(pair -> "hot")
                .mapGroups((key, values) -> {
                    long next = 0;
                    while (values.hasNext() && values.next().key() == next) {
                        next++;
                    }
                    return List.of(new Pair<>(next, spillFolders()));
                })
                .toList();
        assertThat(groups).containsExactly(new Pair<>(20_000L, 1L));
        assertThat(spillFolders()).isZero();
    }

    private static long spillFolders() throws IOException {
        try (Stream<Path> files = Files.list(
                CONTEXT.env().blockManager().diskBlockManager().localDirs()[0].toPath())) {
            return files.filter(file -> file.toString().contains("holdall-spill"))
                    .count();
        }
    }

    @Test
    void persistUsesSparksCacheUntilUnpersist() {
        Bag<Long> kept = Bag.range(0, 100, 3).on(SPARK).map(JobsTest::counted).persist();
        assertThat(kept.count()).isEqualTo(100);
        assertThat(kept.on(SparkEngine.of(CONTEXT)).max(n -> n)).isEqualTo(99);
        assertThat(CALLS).hasValue(100);

        int newest = CONTEXT.getPersistentRDDs().keySet().stream().reduce(0, Math::max);
        assertThat(kept.unpersist().count()).isEqualTo(100);
        assertThat(CALLS).hasValue(200);
        assertThat(CONTEXT.getPersistentRDDs()).doesNotContainKey(newest);
    }

    static final class Copies implements Serializable {
        long one() {
            return 1;
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            CALLS.incrementAndGet();
        }
    }

    @Test
    void anExecutorDeserializesAPlanOnce() {
        Copies copies = new Copies();
        assertThat(Bag.range(0, 40, 40).on(SPARK).map(n -> copies.one()).reduce(Long::sum))
                .isEqualTo(40);
        assertThat(CALLS).hasValue(1);
    }

    @Test
    void aLongChainOfStepsRuns() {
        Bag<Long> bag = Bag.of(0L).on(SPARK);
        for (int i = 0; i < 500; i++) {
            bag = bag.map(n -> n + 1);
        }
        assertThat(bag.toList()).containsExactly(500L);
    }

    @Test
    void sparkShowsWhereTheStepsOnBothSidesOfAShuffleWereWritten() {
        Bag<Pair<Long, Long>> counts = Bag.range(0, 9, 2).frequencies();
        assertThat(SPARK.toRdd(counts.map(Pair::key)).toDebugString())
                .containsPattern("range at JobsTest.java:\\d+ > frequencies at JobsTest.java:")
                .containsPattern("frequencies at JobsTest.java:\\d+ > map at JobsTest.java:");
    }

    @Test
    void anRddBecomesABagAndBackLazily() {
        JavaRDD<Integer> numbers =
                CONTEXT.parallelize(List.of(3, 1, 4, 1, 5, 9, 2, 6), 3).map(JobsTest::counted);
        Bag<Integer> bag = SPARK.toBag(numbers).concat(Bag.of(7)).sortBy(n -> n);
        JavaRDD<String> back = SPARK.toRdd(bag).map(n -> "#" + n);
        assertThat(CALLS).hasValue(0);

        assertThat(String.join("", back.collect())).isEqualTo("#1#1#2#3#4#5#6#7#9");
        assertThat(SPARK.toBag(CONTEXT.<Integer>emptyRDD()).sortBy(n -> n).toList())
                .isEmpty();
        assertThatThrownBy(() -> bag.on(LocalEngine.shared()).count()).hasMessageContaining("only on a SparkEngine");
    }

    private static Iterator<int[]> inOneArray(Iterator<Integer> numbers) {
        int[] array = new int[1];
        return Stream.iterate(array, same -> numbers.hasNext(), same -> same)
                .peek(same -> same[0] = numbers.next())
                .iterator();
    }

    @Test
    void aReusedObjectCountsAsItWasOnTheWayFromAnRddAndToOne() {
        JavaRDD<int[]> rdd = CONTEXT.parallelize(List.of(1, 2, 3), 1).mapPartitions(JobsTest::inOneArray);
        Bag<int[]> bag = Bag.from(List.of(1, 2, 3), 1).mapPartitions(JobsTest::inOneArray);

        assertThat(SPARK.toBag(rdd).batches(3).first()).map(array -> array[0]).containsExactly(1, 2, 3);
        assertThat(SPARK.toRdd(bag).collect()).map(array -> array[0]).containsExactly(1, 2, 3);
    }

    @Test
    void anRddsEarlyEndClosesTheCursors() {
        assertThat(SPARK.toRdd(endless(2)).take(2)).hasSize(2);
        assertThat(OPEN).hasValue(0);
    }

    @Test
    void sparkLearnsWhetherARetryGivesTheSameElements() {
        JavaRDD<Integer> ordered = CONTEXT.parallelize(List.of(1, 2, 3), 2);
        assertThat(SPARK.toRdd(SPARK.toBag(ordered).distinct()).rdd().outputDeterministicLevel())
                .isEqualTo(DeterministicLevel.DETERMINATE());
        assertThat(SPARK.toRdd(SPARK.toBag(ordered.distinct()).distinct()).rdd().outputDeterministicLevel())
                .isEqualTo(DeterministicLevel.INDETERMINATE());
    }
}
