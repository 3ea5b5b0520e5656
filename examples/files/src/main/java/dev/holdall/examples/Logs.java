package dev.holdall.examples;

import static java.time.temporal.ChronoUnit.HOURS;

import dev.holdall.Bag;
import dev.holdall.Fold;
import dev.holdall.Pair;
import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.examples.LogFormats.Hit;
import dev.holdall.examples.LogFormats.Message;
import dev.holdall.examples.LogFormats.Messages;
import dev.holdall.io.BadRecord;
import java.io.PrintStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Sums up logs: the status counts, top paths and bytes by hour of an access log, the levels and top sources of any other,
 * and the bad lines. The first lines show the format, unless {@code --format} gives its name, or a layout of Logback,
 * Log4j, Apache or nginx.
 */
public final class Logs {
    private static final int SHOWN = 10;
    private static final int MAX_KEY_LENGTH = 100;

    private Logs() {}

    public static void main(String[] args) {
        Example.run(
                args,
                "logs [--format NAME|LAYOUT] FILES...",
                1,
                Integer.MAX_VALUE,
                (arguments, engine) -> run(arguments, engine, System.out));
    }

    static void run(List<String> arguments, Engine engine, PrintStream out) {
        List<String> files = new ArrayList<>(arguments);
        int option = files.indexOf("--format");
        if (option >= 0 && (option + 1 == files.size() || files.size() < 3)) {
            throw new Example.Usage("--format needs a format and files");
        }
        String format = option < 0 ? LogFormats.guess(files) : files.remove(option + 1);
        files.remove("--format");
        if (!LogFormats.isFormat(format)) {
            throw new Example.Usage("A format is a layout, or one of " + String.join(", ", LogFormats.KNOWN));
        }
        BadLines bad = new BadLines();
        LogFormats log = LogFormats.of(format, files, bad::add);
        if (log.hasHits()) {
            printHits(log.hits().on(engine), bad, out);
        } else {
            Messages titled = log.messages();
            Bag<Message> messages = titled.all().on(engine);
            List<Pair<@Nullable String, Long>> kinds = top(messages.<@Nullable String>map(Message::kind));
            bad.complete(kinds);
            print(titled.kinds(), kinds, out);
            print(titled.sources(), top(messages.<@Nullable String>map(Message::source)), out);
        }
        out.println("Format: " + format);
        out.println("Bad lines: " + bad.count + (bad.count > SHOWN ? ", the first " + SHOWN + " shown" : ""));
        bad.first.forEach(line -> out.println("  " + line));
    }

    private static void printHits(Bag<Hit> hits, BadLines bad, PrintStream out) {
        List<Pair<@Nullable Integer, Long>> statuses = hits.<@Nullable Integer>map(Hit::status)
                .frequencies()
                .<Integer>sortBy(Pair::key)
                .toList();
        bad.complete(statuses);
        print("Status counts", statuses, out);
        print("Top paths", top(hits.filter(hit -> hit.path() != null).<@Nullable String>map(Hit::path)), out);
        print(
                "Bytes by hour",
                hits.<@Nullable Instant, Long>foldBy(
                                Logs::hour, Fold.sumLong(hit -> Objects.requireNonNullElse(hit.bytes(), 0L)))
                        .<Instant>sortBy(Pair::key)
                        .toList(),
                out);
    }

    private static @Nullable Instant hour(Hit hit) {
        return hit.time() == null ? null : hit.time().truncatedTo(HOURS);
    }

    private static List<Pair<@Nullable String, Long>> top(Bag<@Nullable String> keys) {
        return keys.frequencies().topK(SHOWN, Pair::value).toList();
    }

    private static void print(String title, List<? extends Pair<?, Long>> rows, PrintStream out) {
        out.println(title);
        for (Pair<?, Long> row : rows) {
            // A message may be long, and hold codes that a terminal would act on.
            String key = Objects.toString(row.key(), "-").replaceAll("\\p{Cc}", " ");
            out.println("  " + key.substring(0, Math.min(key.length(), MAX_KEY_LENGTH)) + " " + row.value());
        }
        out.println();
    }

    /** Keeps only the first few, as a wrong file is nothing but bad lines. */
    private static final class BadLines {
        final NavigableSet<BadRecord> first =
                new TreeSet<>(Comparator.comparing(BadRecord::file).thenComparingLong(BadRecord::line));
        long count;

        /** Set after the first job, since each later one meets the same lines. */
        private boolean complete;

        void complete(List<?> firstResult) {
            complete = true;
            if (firstResult.isEmpty() && count > 0) {
                throw new HoldallException("No line is in the format, which --format can name. " + first.first());
            }
        }

        void add(BadRecord line) {
            if (!complete) {
                count++;
                first.add(line);
                if (first.size() > SHOWN) {
                    first.pollLast();
                }
            }
        }
    }
}
