package dev.holdall.examples.sql;

import dev.holdall.csv.Csv;
import dev.holdall.duckdb.DuckDb;
import dev.holdall.engine.Engine;
import dev.holdall.examples.Example;
import dev.holdall.examples.Flights;
import dev.holdall.examples.Flights.Answer;
import dev.holdall.examples.Flights.Flight;
import dev.holdall.table.Table;
import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The four questions of {@link Flights}, asked in SQL. */
public final class FlightsSql {
    private FlightsSql() {}

    public static void main(String[] args) {
        Example.run(
                args,
                "flights-sql FILE [OUT]",
                1,
                2,
                (arguments, engine) ->
                        run(arguments.get(0), arguments.size() > 1 ? arguments.get(1) : null, engine, System.out));
    }

    /** Prints the answers, and writes them into {@code folder}, which must not exist. */
    static void run(String file, @Nullable String folder, Engine engine, PrintStream out) {
        Flights.requireNew(folder);
        try (DuckDb db = DuckDb.inMemory()) {
            // A view reads the file for each query, so the five columns are kept between them.
            db.view(
                    "flights",
                    Table.from(Flights.load(file, engine).as(Flight.class), Flight.class)
                            .persist());
            out.println(db.query("FROM flights").count() + " flights");
            for (Answer answer : answers(db)) {
                out.println();
                out.println(answer.question());
                out.println(answer.table().preview(10));
                if (folder != null) {
                    answer.table().write(Csv.to(folder + "/" + answer.file()));
                }
            }
        }
    }

    static List<Answer> answers(DuckDb db) {
        return List.of(
                new Answer(
                        "Which carrier flies most from Boston?", "boston-departures.csv", db.query("""
                        SELECT carrier, count(*) AS flights FROM flights
                        WHERE originCityName = ?
                        GROUP BY carrier ORDER BY flights DESC, carrier""", "Boston, MA")),
                new Answer(
                        "Which has the worst mean arrival delay, of the flights that were late?",
                        "worst-delays.csv",
                        db.query("""
                        SELECT carrier, avg(arrDelay) AS meanArrDelay FROM flights
                        WHERE arrDelay > 0
                        GROUP BY carrier ORDER BY meanArrDelay DESC, carrier""")),
                new Answer(
                        "Which has the best mean arrival delay from New York to San Francisco?",
                        "new-york-to-san-francisco.csv",
                        db.query("""
                        SELECT carrier, avg(arrDelay) AS meanArrDelay FROM flights
                        WHERE originCityName = ? AND destCityName = ? AND arrDelay IS NOT NULL
                        GROUP BY carrier ORDER BY meanArrDelay, carrier""", "New York, NY", "San Francisco, CA")),
                new Answer(
                        "Which ten destinations are furthest from Chicago?",
                        "furthest-from-chicago.csv",
                        db.query("""
                        SELECT destCityName AS city, max(distance) AS distance FROM flights
                        WHERE originCityName = ? AND distance IS NOT NULL
                        GROUP BY city ORDER BY distance DESC, city LIMIT 10""", "Chicago, IL")));
    }
}
