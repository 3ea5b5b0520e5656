package dev.holdall.benchmarks;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.holdall.benchmarks.WorkloadTypes.Person;
import dev.holdall.io.Checkpoint;
import dev.holdall.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A child that times an incremental job on a whole log, and again once that has grown by a hundredth. */
public final class Rerun {
    private static final int ROUNDS = 4;

    private Rerun() {}

    /** Takes a file of people, of which the log holds 100 copies and then 101. The first round warms up. */
    public static void main(String[] args) throws IOException {
        byte[] hundredth = Files.readAllBytes(Path.of(args[0]));
        for (int round = 0; round < ROUNDS; round++) {
            Path folder =
                    Files.createTempDirectory(Path.of(args[0]).toAbsolutePath().getParent(), "rerun");
            try {
                Path log = Files.createFile(folder.resolve("people.log"));
                for (int i = 0; i < 100; i++) {
                    Files.write(log, hundredth, APPEND);
                }
                String prefix = round == 0 ? "warming " : "";
                long all = timed(prefix + "first", folder);
                Files.write(log, hundredth, APPEND);
                if (timed(prefix + "rerun", folder) * 100 != all) {
                    throw new IllegalStateException("The rerun did not write just what was new");
                }
            } finally {
                Inputs.delete(folder);
            }
        }
    }

    private static long timed(String name, Path folder) {
        long start = System.nanoTime();
        long records;
        try (Checkpoint done = Checkpoint.open(folder.resolve("done"))) {
            records = Json.from(folder + "/people.log*")
                    .since(done)
                    .read(Person.class)
                    .write(
                            Json.to(folder + "/lake/decade={}/*.json.gz")
                                    .append()
                                    .advancing(done),
                            person -> Integer.toString(person.age() / 10))
                    .records();
        }
        System.out.println(name + "=" + (System.nanoTime() - start) / 1e9);
        return records;
    }
}
