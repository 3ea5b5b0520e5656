package dev.holdall.benchmarks;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.holdall.Bag;
import dev.holdall.Fold;
import dev.holdall.Pair;
import dev.holdall.Pass;
import dev.holdall.WriteResult;
import dev.holdall.benchmarks.EverydayTypes.WholePerson;
import dev.holdall.benchmarks.WorkloadTypes.Person;
import dev.holdall.json.Json;
import dev.holdall.local.LocalEngine;
import dev.holdall.monitor.Dashboard;
import dev.holdall.monitor.ProgressBar;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the race does not show: the gain from a second thread, the cost of listeners, many distinct keys, start-up, a
 * pass and a rerun.
 */
public final class Targets {
    private static final int DISTINCT = 10_000_000;
    private static final int HEAP_STEP = 64;

    private Targets() {}

    /** Takes some of {@code threads gzip listeners distinct startup pass rerun}, and by default runs all. */
    public static void main(String[] args) throws IOException, InterruptedException {
        for (String target : args.length == 0
                ? List.of("threads", "gzip", "listeners", "distinct", "startup", "pass", "rerun")
                : List.of(args)) {
            switch (target) {
                case "threads" -> threads("people", List.of(), Inputs.file(Workload.PEOPLE, 500));
                case "gzip" -> threads("gzip", List.of("-Xmx64m"), Inputs.gzip(Workload.PEOPLE, 100));
                case "listeners" -> listeners();
                case "distinct" -> distinct();
                case "startup" -> startup();
                case "pass" -> pass();
                case "rerun" -> rerun();
                default -> throw new IllegalArgumentException("No target " + target);
            }
        }
    }

    private static void threads(String job, List<String> flags, Path file) throws IOException, InterruptedException {
        Child child = job(flags, job, file);
        double one = Child.median(child.numbers("first"));
        double two = Child.median(child.numbers("second"));
        print("%s %s: one thread %.3f s, two %.3f s, ratio %.2f", job, flags, one, two, one / two);
    }

    private static void listeners() throws IOException, InterruptedException {
        Child child = Child.java(List.of(), Job.class, "listeners", Inputs.file(Workload.PEOPLE, 500));
        double none = Child.median(child.numbers("first"));
        double both = Child.median(child.numbers("second"));
        print("listeners: none %.3f s, progress bar and dashboard %.3f s, ratio %.3f", none, both, both / none);
    }

    /** Streams are timed with the default heap, so that no shortage slows them. */
    private static void distinct() throws IOException, InterruptedException {
        int enough = 2048;
        for (int tooLittle = 0; enough - tooLittle > HEAP_STEP; ) {
            int heap = (enough + tooLittle) / 2;
            if (job(List.of("-Xmx" + heap + "m", "-XX:+ExitOnOutOfMemoryError"), "streams", 1)
                            .exitCode()
                    == 0) {
                enough = heap;
            } else {
                tooLittle = heap;
            }
        }
        double streams = Child.median(job(List.of(), "streams", 5).numbers("seconds"));
        double holdall = Child.median(
                job(List.of("-Xmx" + enough / 4 + "m"), "frequencies", 5).numbers("seconds"));
        print(
                "distinct: streams need %d MiB, and take %.2f s in the default heap; Holdall takes %.2f s in %d MiB, ratio %.2f",
                enough, streams, holdall, enough / 4, streams / holdall);
    }

    private static void startup() throws IOException, InterruptedException {
        Path file = Inputs.file(Workload.PEOPLE, 1);
        List<Double> bare = new ArrayList<>();
        List<Double> answered = new ArrayList<>();
        for (int run = 0; run < 11; run++) {
            bare.add(Child.java(Child.withoutSpark(), Bare.class).seconds());
            Child child = Child.java(Child.withoutSpark(), Snippet.class, file);
            if (child.values("answer").isEmpty()) {
                throw new IllegalStateException("No answer");
            }
            answered.add(child.seconds());
        }
        double base = Child.median(bare);
        double whole = Child.median(answered);
        print("startup: a bare JVM %.3f s, 1 MB answered %.3f s, difference %.3f s", base, whole, whole - base);
    }

    private static void pass() throws IOException, InterruptedException {
        Child child = job(List.of(), "pass", Inputs.file(Workload.PEOPLE, 100));
        double write = Child.median(child.numbers("first"));
        double pass = Child.median(child.numbers("second"));
        print("pass: one write %.3f s, two writes and a count %.3f s, ratio %.2f", write, pass, pass / write);
    }

    private static void rerun() throws IOException, InterruptedException {
        Child child = Child.java(Child.withoutSpark(), Rerun.class, Inputs.file(Workload.PEOPLE, 5));
        double first = Child.median(child.numbers("first"));
        double again = Child.median(child.numbers("rerun"));
        print("rerun: 500 MB %.3f s, after 1%% growth %.3f s, ratio %.3f", first, again, again / first);
    }

    private static Child job(List<String> flags, String name, Object argument)
            throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(Child.withoutSpark());
        all.addAll(flags);
        return Child.java(all, Job.class, name, argument);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be one more dependency
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }

    /** A child that does nothing. */
    public static final class Bare {
        private Bare() {}

        public static void main(String[] args) {}
    }

    /** A child that runs the README's pipeline. */
    public static final class Snippet {
        private Snippet() {}

        public static void main(String[] args) {
            List<Pair<String, Long>> top = Json.read(args[0], Person.class)
                    .filter(p -> p.age() > 30)
                    .map(Person::occupation)
                    .frequencies()
                    .topK(10, Pair::value)
                    .toList();
            System.out.println("answer=" + top);
        }
    }

    /** A child that times a job. */
    public static final class Job {
        private Job() {}

        public static void main(String[] args) throws IOException {
            switch (args[0]) {
                case "people" -> alternate(people(args[1]), Bag::toList, threads(1), threads(2), 45);
                case "gzip" ->
                    alternate(
                            Text.read(args[1]).map(Job::costly),
                            bag -> bag.fold(Fold.sumLong(n -> n)),
                            threads(1),
                            threads(2),
                            4);
                case "listeners" -> Listening.compare(people(args[1]));
                case "pass" -> split(Json.read(args[1], WholePerson.class));
                case "streams" -> repeat(Integer.parseInt(args[1]), Job::countWithStreams);
                default -> repeat(Integer.parseInt(args[1]), Job::countWithHoldall);
            }
        }

        private static Bag<Pair<String, Long>> people(String file) {
            return HoldallContender.pipeline(Workload.PEOPLE, Path.of(file));
        }

        private static LocalEngine.Builder threads(int threads) {
            return LocalEngine.builder().threads(threads);
        }

        /** Two engines take turns, so that a noisy moment hits both. The first third warms up. */
        private static <T> void alternate(
                Bag<T> bag, Function<Bag<T>, Object> action, LocalEngine.Builder a, LocalEngine.Builder b, int rounds) {
            try (LocalEngine first = a.build();
                    LocalEngine second = b.build()) {
                for (int round = 0; round < rounds; round++) {
                    String prefix = round < rounds / 3 ? "warming " : "";
                    Object expected = timed(prefix + "first", () -> action.apply(bag.on(first)));
                    if (!timed(prefix + "second", () -> action.apply(bag.on(second)))
                            .equals(expected)) {
                        throw new IllegalStateException("The answers differ");
                    }
                }
            }
        }

        /** One write and a pass take turns. The first third warms up. */
        private static void split(Bag<WholePerson> people) throws IOException {
            Path out = Files.createTempDirectory("holdall-pass");
            for (int round = 0; round < 60; round++) {
                String prefix = round < 20 ? "warming " : "";
                Object all = timed(
                        prefix + "first",
                        () -> people.write(Json.to(out + "/all-*.json")).records());
                Object both = timed(prefix + "second", () -> {
                    Pass pass = new Pass();
                    Supplier<WriteResult> young =
                            pass.write(people.filter(p -> p.age() < 40), Json.to(out + "/young-*.json"));
                    Supplier<WriteResult> old =
                            pass.write(people.filter(p -> p.age() >= 40), Json.to(out + "/old-*.json"));
                    Supplier<Long> count = pass.fold(people, Fold.count());
                    pass.run();
                    return List.of(young.get().records() + old.get().records(), count.get());
                });
                if (!both.equals(List.of(all, all))) {
                    throw new IllegalStateException("The answers differ");
                }
                try (Stream<Path> files = Files.list(out)) {
                    for (Path file : files.toList()) {
                        Files.delete(file);
                    }
                }
            }
            Files.delete(out);
        }

        /** A class of its own, as the other children run without the monitor's jar. */
        private static final class Listening {
            static void compare(Bag<Pair<String, Long>> bag) {
                try (Dashboard dashboard = Dashboard.start()) {
                    LocalEngine.Builder listened =
                            LocalEngine.builder().listener(dashboard).listener(ProgressBar.onStderr());
                    alternate(bag, Bag::toList, LocalEngine.builder(), listened, 150);
                }
            }
        }

        /** A few microseconds a line. */
        private static int costly(String line) {
            int hash = 0;
            for (int i = 0; i < 8 * line.length(); i++) {
                hash = Integer.rotateLeft(hash * 31 + line.charAt(i % line.length()), 5);
            }
            return hash;
        }

        private static void repeat(int runs, Supplier<Object> keysSeenOnce) {
            for (int run = 0; run < runs; run++) {
                if (!timed("seconds", keysSeenOnce).equals((long) DISTINCT)) {
                    throw new IllegalStateException("The answer is wrong");
                }
            }
        }

        private static String key(long index) {
            return "key-" + Long.toHexString(index * 0x9E3779B97F4A7C15L);
        }

        private static long countWithStreams() {
            Map<String, Long> counts = LongStream.range(0, DISTINCT)
                    .parallel()
                    .mapToObj(Job::key)
                    .collect(groupingBy(key -> key, counting()));
            return counts.values().parallelStream().filter(count -> count == 1).count();
        }

        private static long countWithHoldall() {
            return Bag.range(0, DISTINCT, 16)
                    .map(Job::key)
                    .frequencies()
                    .filter(pair -> pair.value() == 1)
                    .count();
        }

        private static Object timed(String name, Supplier<Object> job) {
            long start = System.nanoTime();
            Object answer = job.get();
            System.out.println(name + "=" + (System.nanoTime() - start) / 1e9);
            return answer;
        }
    }
}
