package dev.holdall.examples.sql;

import dev.holdall.delta.Delta;
import dev.holdall.duckdb.DuckDb;
import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.examples.Example;
import dev.holdall.table.Table;
import java.io.PrintStream;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Loads New York taxi trips, a month at a time, from a Delta table on disk or S3 into the table "trips" of a DuckDB file.
 * The Delta table is partitioned by {@code cab_type}, {@code year} and {@code month}.
 */
public final class Taxi {
    private record Month(int year, int month) {}

    private Taxi() {}

    public static void main(String[] args) {
        Example.run(
                args,
                "taxi TABLE DB [CAB_TYPE [YYYY-MM ...]]",
                2,
                Integer.MAX_VALUE,
                (arguments, engine) -> run(arguments, engine, System.out));
    }

    /** Loads green cabs unless told otherwise, and all of their months, the latest first. */
    static void run(List<String> arguments, Engine engine, PrintStream out) {
        String table = arguments.get(0);
        String cabType = arguments.size() > 2 ? arguments.get(2) : "green";
        List<YearMonth> wanted =
                arguments.stream().skip(3).map(Taxi::month).distinct().toList();
        List<YearMonth> present = months(table, cabType, engine);
        if (present.isEmpty() || !present.containsAll(wanted)) {
            throw new HoldallException(table + " has trips of " + cabType + " cabs for " + present
                    + (wanted.isEmpty() ? "" : ", not for all of " + wanted));
        }

        try (DuckDb db = DuckDb.open(arguments.get(1))) {
            boolean first = true;
            for (YearMonth month : wanted.isEmpty() ? present : wanted) {
                Table trips = Delta.from(table)
                        .partition("cab_type", cabType)
                        .partition("year", month.getYear())
                        .partition("month", month.getMonthValue())
                        .read()
                        .on(engine);
                long loaded = first ? db.replaceTable("trips", trips) : db.append("trips", trips);
                long all = db.query("FROM trips").count();
                out.printf(Locale.ROOT, "%s: loaded %,d rows, %,d in all%n", month, loaded, all);
                first = false;
            }
            db.checkpoint();
            out.println(db.query("SELECT column_name, column_type FROM (DESCRIBE trips)")
                    .preview(100));
        }
    }

    /** Reads no trips: these columns are in the Delta log. */
    private static List<YearMonth> months(String table, String cabType, Engine engine) {
        return Delta.from(table)
                .partition("cab_type", cabType)
                .read()
                .on(engine)
                .as(Month.class)
                .distinct()
                .toList()
                .stream()
                .map(each -> YearMonth.of(each.year(), each.month()))
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private static YearMonth month(String text) {
        try {
            return YearMonth.parse(text);
        } catch (DateTimeParseException e) {
            throw new Example.Usage("A month is written as 2024-01, not " + text);
        }
    }
}
