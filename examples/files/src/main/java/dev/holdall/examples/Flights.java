package dev.holdall.examples;

import dev.holdall.Bag;
import dev.holdall.Fold;
import dev.holdall.Order;
import dev.holdall.Stats;
import dev.holdall.csv.Csv;
import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.function.Condition;
import dev.holdall.table.Table;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Four questions to the on-time data of the US Bureau of Transportation Statistics: a wide CSV file, compressed or not. */
public final class Flights {
    /** The five columns that the questions need. A cancelled flight has no delay. */
    public record Flight(
            String carrier,
            String originCityName,
            String destCityName,
            @Nullable Double arrDelay,
            @Nullable Double distance) {}

    public record Departures(String carrier, long flights) {}

    public record Delay(String carrier, double meanArrDelay) {}

    public record Destination(String city, double distance) {}

    /** A question, the name of the file for its answer, and the answer with the best row first. */
    public record Answer(String question, String file, Table table) {}

    private Flights() {}

    public static void main(String[] args) {
        Example.run(
                args,
                "flights FILE [OUT]",
                1,
                2,
                (arguments, engine) ->
                        run(arguments.get(0), arguments.size() > 1 ? arguments.get(1) : null, engine, System.out));
    }

    /** Prints the schema and the answers, and writes the answers into {@code folder}, which must not exist. */
    public static void run(String file, @Nullable String folder, Engine engine, PrintStream out) {
        requireNew(folder);
        Table all = load(file, engine);
        out.println(all.schema());

        // The file is read once more, for five of its columns, and not once for each question.
        Table flights = Table.from(all.as(Flight.class), Flight.class).persist();
        out.println(flights.count() + " flights");
        for (Answer answer : answers(flights)) {
            Table table = answer.table().persist();
            out.println();
            out.println(answer.question());
            out.println(table.preview(10));
            if (folder != null) {
                table.write(Csv.to(folder + "/" + answer.file()));
            }
        }
    }

    /** Refuses a local folder that exists, so that the answers of two runs are not mixed. */
    public static void requireNew(@Nullable String folder) {
        if (folder != null && !folder.contains("://") && Files.exists(Path.of(folder), LinkOption.NOFOLLOW_LINKS)) {
            throw new HoldallException(folder + " already exists. Name a new folder");
        }
    }

    /** The flights with inferred types, and without malformed rows, whose number is logged. */
    public static Table load(String file, Engine engine) {
        return Csv.from(file).skipBadRecords().read().on(engine);
    }

    public static List<Answer> answers(Table flights) {
        return List.of(
                new Answer(
                        "Which carrier flies most from Boston?",
                        "boston-departures.csv",
                        Table.from(departuresFromBoston(flights), Departures.class)),
                new Answer(
                        "Which has the worst mean arrival delay, of the flights that were late?",
                        "worst-delays.csv",
                        Table.from(worstDelays(flights), Delay.class)),
                new Answer(
                        "Which has the best mean arrival delay from New York to San Francisco?",
                        "new-york-to-san-francisco.csv",
                        Table.from(bestFromNewYorkToSanFrancisco(flights), Delay.class)),
                new Answer(
                        "Which ten destinations are furthest from Chicago?",
                        "furthest-from-chicago.csv",
                        Table.from(furthestFromChicago(flights), Destination.class)));
    }

    /** The busiest carrier first. */
    public static Bag<Departures> departuresFromBoston(Table flights) {
        return flights.as(Flight.class)
                .filter(flight -> "Boston, MA".equals(flight.originCityName()))
                .map(Flight::carrier)
                .frequencies()
                .map(count -> new Departures(count.key(), count.value()))
                .sortBy(Order.byDescending(Departures::flights).then(Departures::carrier));
    }

    /** The mean of each carrier's positive arrival delays, the worst first. */
    public static Bag<Delay> worstDelays(Table flights) {
        return meanDelays(flights, flight -> flight.arrDelay() != null && flight.arrDelay() > 0)
                .sortBy(Order.byDescending(Delay::meanArrDelay).then(Delay::carrier));
    }

    /** The mean of each carrier's arrival delays on that route, the best first. */
    public static Bag<Delay> bestFromNewYorkToSanFrancisco(Table flights) {
        return meanDelays(
                        flights,
                        flight -> flight.arrDelay() != null
                                && "New York, NY".equals(flight.originCityName())
                                && "San Francisco, CA".equals(flight.destCityName()))
                .sortBy(Order.by(Delay::meanArrDelay).then(Delay::carrier));
    }

    private static Bag<Delay> meanDelays(Table flights, Condition<Flight> counts) {
        Fold<Flight, Stats> delays = Fold.stats(Flight::arrDelay);
        return flights.as(Flight.class)
                .filter(counts)
                .foldBy(Flight::carrier, delays)
                .map(each -> new Delay(each.key(), each.value().mean()));
    }

    /** Ten cities by their longest flight from any of Chicago's airports, in miles. */
    public static Bag<Destination> furthestFromChicago(Table flights) {
        return flights.as(Flight.class)
                .filter(flight -> "Chicago, IL".equals(flight.originCityName()) && flight.distance() != null)
                .map(flight -> new Destination(flight.destCityName(), Objects.requireNonNull(flight.distance())))
                .reduceBy(Destination::city, (a, b) -> a.distance() >= b.distance() ? a : b)
                .map(each -> each.value())
                .bottomK(10, Order.byDescending(Destination::distance).then(Destination::city));
    }
}
