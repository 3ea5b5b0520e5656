package dev.holdall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Operations.Item;
import dev.holdall.Operations.Operation;
import dev.holdall.local.LocalEngine;
import dev.holdall.local.SmallEngines;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Source;
import dev.holdall.spi.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OperationsTest {
    @Provide
    Arbitrary<Long> budgets() {
        return Arbitraries.of(1L, 20_000L, 200_000L, 64L << 20);
    }

    @Property(seed = "20261231", tries = 40)
    void everyOperationGivesTheSerialAnswer(
            @ForAll long seed,
            @ForAll @IntRange(max = 150) int leftSize,
            @ForAll @IntRange(min = 1, max = 20) int leftPartitions,
            @ForAll @IntRange(max = 60) int rightSize,
            @ForAll @IntRange(min = 1, max = 5) int rightPartitions,
            @ForAll @IntRange(min = 1, max = 6) int threads,
            @ForAll("budgets") long memory)
            throws IOException {
        Path spill = Files.createTempDirectory("operations");
        try (LocalEngine engine =
                SmallEngines.withMemory(memory).threads(threads).spillTo(spill).build()) {
            for (Operation operation : Operations.all()) {
                operation.check(
                        engine,
                        Operations.items(seed, leftSize),
                        leftPartitions,
                        Operations.items(seed + 1, rightSize),
                        rightPartitions);
                assertThat(spill).as(operation.name()).isEmptyDirectory();
            }
        }
        Files.delete(spill);
    }

    @ParameterizedTest
    @MethodSource("dev.holdall.Operations#all")
    void thousandsOfElementsSpillToTheSerialAnswer(Operation operation) {
        try (LocalEngine engine = LocalEngine.builder().threads(3).memoryMiB(1).build()) {
            operation.check(engine, Operations.items(1, 6000), 3, Operations.items(2, 200), 2);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.holdall.Operations#all")
    void aSerializedPlanGivesTheSerialAnswer(Operation operation) {
        operation.check(new RoundTripEngine(), Operations.items(3, 80), 4, Operations.items(4, 30), 2);
    }

    @ParameterizedTest
    @MethodSource("dev.holdall.Operations#all")
    void aSourceWithoutPartitionsIsEmpty(Operation operation) {
        Bag<Item> none = Bag.ofPlan(new Plan.Read<>("none", new NoPartitions()));
        List<Item> some = Operations.items(5, 12);

        assertThat(operation.onBags().apply(none, Bag.from(some, 2)))
                .isEqualTo(operation.onLists().apply(List.of(), some));
        assertThat(operation.onBags().apply(Bag.from(some, 2), none))
                .isEqualTo(operation.onLists().apply(some, List.of()));
    }

    private record NoPartitions() implements Source<Item> {
        @Override
        public int partitions() {
            return 0;
        }

        @Override
        public Cursor<Item> open(Task task) {
            throw new AssertionError("It has no partition " + task.partition());
        }
    }
}
