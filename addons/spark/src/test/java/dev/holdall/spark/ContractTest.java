package dev.holdall.spark;

import static dev.holdall.spark.LocalSpark.SPARK;

import dev.holdall.Operations;
import dev.holdall.Operations.Operation;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The suite that the local engine passes. */
class ContractTest {
    @ParameterizedTest
    @MethodSource("dev.holdall.Operations#all")
    void givesTheSerialAnswerWhileSpilling(Operation operation) {
        operation.check(SPARK.taskMemoryMiB(1), Operations.items(1, 6000), 3, Operations.items(2, 200), 2);
    }

    static Stream<Operation> oneOfEachShape() {
        Set<String> names = Set.of("persist", "groupBy", "sortBy", "zip", "leftJoin", "fold", "take", "stream");
        return Operations.all().stream().filter(operation -> names.contains(operation.name()));
    }

    @ParameterizedTest
    @MethodSource("oneOfEachShape")
    void givesTheSerialAnswerWithEmptyPartitions(Operation operation) {
        operation.check(SPARK, Operations.items(3, 2), 5, Operations.items(4, 0), 2);
    }
}
