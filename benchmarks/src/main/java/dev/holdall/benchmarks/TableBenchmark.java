package dev.holdall.benchmarks;

import dev.holdall.Bag;
import dev.holdall.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What a table adds to a bag: counts one column of two million records in memory, and builds all their columns. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 3, time = 1)
public class TableBenchmark {
    private record Sale(long id, double price, String product) {}

    private record Count(String product, long count) {}

    private final List<Sale> sales = new ArrayList<>();
    private final Bag<Sale> bag;
    private final Table table;

    public TableBenchmark() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> products =
                IntStream.range(0, 200).mapToObj(i -> "product " + i).toList();
        for (int id = 0; id < 2_000_000; id++) {
            sales.add(new Sale(id, random.nextDouble(), products.get(random.nextInt(products.size()))));
        }
        bag = Bag.from(sales, 8);
        table = Table.from(bag, Sale.class);
    }

    @Setup
    public void checkAnswers() {
        if (!valueCounts().equals(parallelStream())) {
            throw new IllegalStateException("The counts differ");
        }
    }

    @Benchmark
    public Map<String, Long> valueCounts() {
        return table.valueCounts("product").as(Count.class).toList().stream()
                .collect(Collectors.toMap(Count::product, Count::count));
    }

    @Benchmark
    public List<?> frequencies() {
        return bag.map(Sale::product).frequencies().toList();
    }

    @Benchmark
    public Map<String, Long> parallelStream() {
        return sales.parallelStream().collect(Collectors.groupingBy(Sale::product, Collectors.counting()));
    }

    @Benchmark
    public long toColumnsAndBack() {
        return table.as(Sale.class).count();
    }
}
