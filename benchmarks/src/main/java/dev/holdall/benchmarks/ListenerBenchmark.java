package dev.holdall.benchmarks;

import dev.holdall.Pair;
import dev.holdall.json.Json;
import dev.holdall.local.LocalEngine;
import dev.holdall.monitor.Dashboard;
import dev.holdall.monitor.ProgressBar;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The README's pipeline with no listener, and with both a progress bar and a dashboard. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(5)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls start
public class ListenerBenchmark {
    public record Person(int age, String occupation) {}

    @Param({"false", "true"})
    public boolean listened;

    @Param("500")
    public int megabytes;

    private String file;
    private LocalEngine engine;
    private @Nullable Dashboard dashboard;

    @Setup
    public void start() {
        file = Inputs.file(Shape.PEOPLE, megabytes).toString();
        LocalEngine.Builder builder = LocalEngine.builder();
        if (listened) {
            dashboard = Dashboard.start();
            builder.listener(dashboard).listener(ProgressBar.onStderr());
        }
        engine = builder.build();
    }

    @TearDown
    public void stop() {
        engine.close();
        if (dashboard != null) {
            dashboard.close();
        }
    }

    @Benchmark
    public List<Pair<String, Long>> topOccupations() {
        return Json.read(file, Person.class)
                .on(engine)
                .filter(person -> person.age() > 30)
                .map(Person::occupation)
                .frequencies()
                .topK(10, Pair::value)
                .toList();
    }
}
