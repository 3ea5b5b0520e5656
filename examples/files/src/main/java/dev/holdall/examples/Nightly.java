package dev.holdall.examples;

import dev.holdall.Bag;
import dev.holdall.Pass;
import dev.holdall.WriteResult;
import dev.holdall.engine.Engine;
import dev.holdall.io.BadRecord;
import dev.holdall.io.Checkpoint;
import dev.holdall.json.Json;
import dev.holdall.text.AccessLog;
import java.io.PrintStream;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds what is new in rotating access logs to JSON files by day, and the lines that are not understood to a file of
 * rejects. It can be run at any time, and killed at any time.
 */
public final class Nightly {
    /** Rejects are kept in memory, and more than this many suggest that the files are no access logs. */
    private static final int MAX_REJECTS = 100_000;

    record Hit(
            @Nullable Instant time,
            @Nullable String host,
            @Nullable String method,
            @Nullable String path,
            @Nullable Integer status,
            @Nullable Long bytes) {
        @Nullable
        String day() {
            return time == null
                    ? null
                    : LocalDate.ofInstant(time, ZoneOffset.UTC).toString();
        }
    }

    private Nightly() {}

    public static void main(String[] args) {
        Example.run(
                args, "nightly LOGS OUT", 2, 2, (given, engine) -> run(given.get(0), given.get(1), engine, System.out));
    }

    static void run(String logs, String folder, Engine engine, PrintStream out) {
        try (Checkpoint done = Checkpoint.open(folder + "/_checkpoint")) {
            List<BadRecord> rejects = new ArrayList<>();
            Bag<Hit> hits = AccessLog.from(logs)
                    .since(done)
                    .skipBadRecords(rejects::add)
                    .maxBadRecords(MAX_REJECTS)
                    .read(Hit.class)
                    .on(engine)
                    .persist();
            // This is the only read of the logs. After it, all rejects are known.
            long count = hits.count();
            List<BadRecord> rejected = rejects.stream()
                    .sorted(Comparator.comparing(BadRecord::file).thenComparingLong(BadRecord::line))
                    .toList();

            // Both outputs and the checkpoint change together, or none does.
            Pass pass = new Pass();
            Supplier<WriteResult> days = pass.write(
                    hits, Json.to(folder + "/hits/day={}/*.json.gz").append().advancing(done), Hit::day);
            pass.write(
                    Bag.from(rejected, 1).on(engine),
                    Json.to(folder + "/rejects/*.json").append().advancing(done));
            pass.run();

            out.println("New hits: " + count);
            out.println("New files by day: " + days.get().files().size());
            out.println("New rejects: " + rejected.size());
        }
    }
}
