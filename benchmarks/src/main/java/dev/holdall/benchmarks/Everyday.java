package dev.holdall.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Races everyday jobs against DuckDB, checks their contents, and prints how many times as long DuckDB takes. Arguments
 * narrow it to some jobs.
 *
 * <p>Warm is the best of five runs, by turns and with all jobs in one JVM, so that call sites see many types, as in a
 * long-lived program. Cold is a whole process that runs the job once.
 */
public final class Everyday {
    private static final int ROUNDS = Integer.getInteger("holdall.rounds", 5);

    private Everyday() {}

    private record Times(double holdall, double duckDb) {
        double ratio() {
            return duckDb / holdall;
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.2f s | %.2f s | %.2f", holdall, duckDb, ratio());
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException, SQLException {
        List<String> all = Stream.of(ReadingJobs.NAMES, KeyedJobs.NAMES, WritingJobs.NAMES, ExtraJobs.NAMES)
                .flatMap(List::stream)
                .toList();
        List<String> names = args.length == 0 ? all : List.of(args);
        if (!names.stream().allMatch(name -> all.contains(name) || LogJobs.NAMES.contains(name))) {
            throw new IllegalArgumentException("The jobs are " + all + ", and for logs " + LogJobs.NAMES);
        }
        Path outputs = Files.createTempDirectory(Files.createDirectories(Inputs.FOLDER), "outputs");
        try (Duck duck = new Duck()) {
            System.out.println(
                    "| Job | Holdall, warm | DuckDB | Ratio | Holdall, cold | DuckDB | Ratio |\n|---|---|---|---|---|---|---|");
            List<Times> warm = new ArrayList<>();
            List<Times> cold = new ArrayList<>();
            for (String name : names) {
                Times warmTimes = warm(name, outputs, duck);
                Times coldTimes = cold(name, outputs);
                boolean counts = !ExtraJobs.NAMES.contains(name);
                if (counts) {
                    warm.add(warmTimes);
                    cold.add(coldTimes);
                }
                System.out.println("| " + name + (counts ? "" : " (not in the mean)") + " | " + warmTimes + " | "
                        + coldTimes + " |");
            }
            if (!warm.isEmpty()) {
                System.out.printf(Locale.ROOT, "| Geometric mean | | | %.2f | | | %.2f |%n", mean(warm), mean(cold));
            }
            // Last, so that the checks' own pipelines do not change what the compiler has seen.
            for (String name : names) {
                try {
                    job(name, outputs).checkContents(duck);
                } catch (IllegalStateException e) {
                    throw new IllegalStateException(name + " has the wrong contents", e);
                }
            }
            System.out.println("\nThe contents are right.");
        } finally {
            Inputs.delete(outputs);
        }
    }

    private static EverydayJob job(String name, Path outputs) {
        if (ReadingJobs.NAMES.contains(name)) {
            return ReadingJobs.named(name);
        } else if (LogJobs.NAMES.contains(name)) {
            return LogJobs.named(name);
        } else if (ExtraJobs.NAMES.contains(name)) {
            return ExtraJobs.named(name, outputs);
        }
        return KeyedJobs.NAMES.contains(name) ? KeyedJobs.named(name) : WritingJobs.named(name, outputs);
    }

    private static Times warm(String name, Path outputs, Duck duck) throws SQLException {
        EverydayJob job = job(name, outputs);
        long holdall = Long.MAX_VALUE;
        long duckDb = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            long theirs = duck.number(job.sql());
            long middle = System.nanoTime();
            long ours = job.runHoldall();
            holdall = Math.min(holdall, System.nanoTime() - middle);
            duckDb = Math.min(duckDb, middle - start);
            requireSame(name, ours, theirs);
        }
        return new Times(holdall / 1e9, duckDb / 1e9);
    }

    private static Times cold(String name, Path outputs) throws IOException, InterruptedException {
        Child duckDb =
                Child.java(Child.withoutSpark(), Duck.class, job(name, outputs).sql());
        Child holdall = Child.java(Child.withoutSpark(), Once.class, name, outputs);
        requireSame(name, holdall.values("answer"), duckDb.values("answer"));
        return new Times(holdall.seconds(), duckDb.seconds());
    }

    private static void requireSame(String name, Object ours, Object theirs) {
        if (!ours.equals(theirs)) {
            throw new IllegalStateException(name + ": Holdall gave " + ours + ", and DuckDB " + theirs);
        }
    }

    private static double mean(List<Times> jobs) {
        return Math.exp(jobs.stream()
                .mapToDouble(times -> Math.log(times.ratio()))
                .average()
                .orElseThrow());
    }

    /** The process of a cold run: {@code Once NAME FOLDER}. */
    public static final class Once {
        private Once() {}

        public static void main(String[] args) {
            System.out.println("answer=" + job(args[0], Path.of(args[1])).runHoldall());
        }
    }
}
