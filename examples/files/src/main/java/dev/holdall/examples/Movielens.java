package dev.holdall.examples;

import static dev.holdall.table.ColumnType.DATE;
import static dev.holdall.table.ColumnType.DOUBLE;
import static dev.holdall.table.ColumnType.INT;
import static dev.holdall.table.ColumnType.LONG;
import static dev.holdall.table.ColumnType.STRING;
import static dev.holdall.table.ColumnType.TIMESTAMP;

import dev.holdall.Bag;
import dev.holdall.Fold;
import dev.holdall.Order;
import dev.holdall.Pair;
import dev.holdall.Stats;
import dev.holdall.csv.Csv;
import dev.holdall.engine.Engine;
import dev.holdall.function.Fn;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.io.PrintStream;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads the four tables of a MovieLens data set from GroupLens with declared types, adds dates, and joins two. */
public final class Movielens {
    record Movie(int movieId, String title) {}

    record Rating(int movieId, @Nullable Double rating) {}

    record Rated(String title, long ratings, double meanRating) {}

    private Movielens() {}

    public static void main(String[] args) {
        Example.run(args, "movielens DIR", 1, 1, (arguments, engine) -> run(arguments.get(0), engine, System.out));
    }

    static void run(String folder, Engine engine, PrintStream out) {
        Table movies = movies(folder).on(engine);
        Table ratings = ratings(folder).on(engine);
        Table tags = tags(folder).on(engine);
        Map<String, Table> tables = new LinkedHashMap<>();
        tables.put("movies", movies);
        tables.put("links", links(folder).on(engine));
        tables.put("ratings", ratings);
        tables.put("tags", tags);

        // All types are declared, so a schema takes only the header.
        tables.forEach((name, table) -> section(out, "Schema of " + name, table.schema()));
        tables.forEach((name, table) -> section(out, "First rows of " + name, table.preview(5)));
        section(out, "Ratings with their time in UTC", withDates(ratings).preview(5));
        section(out, "Tags with their time in UTC", withDates(tags).preview(5));
        section(out, "Busiest years", withDates(ratings).valueCounts("year").preview(5));

        Stats all = ratings.as(Rating.class).fold(Fold.stats(Rating::rating));
        section(out, "All ratings", String.format(Locale.ROOT, "%,d, with a mean of %.6f", all.count(), all.mean()));
        section(
                out,
                "Most rated films",
                Table.from(mostRated(movies, ratings), Rated.class).preview(10));
    }

    static Table movies(String folder) {
        return Csv.from(folder + "/movies.csv")
                .column("movieId", INT)
                .column("title", STRING)
                .column("genres", STRING)
                .read();
    }

    /** An IMDb id has leading zeros that matter, and some films have no TMDB id. */
    static Table links(String folder) {
        return Csv.from(folder + "/links.csv")
                .column("movieId", INT)
                .column("imdbId", STRING)
                .column("tmdbId", INT)
                .read();
    }

    static Table ratings(String folder) {
        return Csv.from(folder + "/ratings.csv")
                .column("userId", INT)
                .column("movieId", INT)
                .column("rating", DOUBLE)
                .column("timestamp", LONG)
                .read();
    }

    static Table tags(String folder) {
        return Csv.from(folder + "/tags.csv")
                .column("userId", INT)
                .column("movieId", INT)
                .column("tag", STRING)
                .column("timestamp", LONG)
                .read();
    }

    /** Adds the parts of {@code timestamp}, which is in seconds since 1970. */
    static Table withDates(Table table) {
        return table.withColumn("datetime", TIMESTAMP, part(time -> time))
                .withColumn("date", DATE, part(LocalDateTime::toLocalDate))
                .withColumn("day", INT, part(LocalDateTime::getDayOfMonth))
                .withColumn("month", INT, part(LocalDateTime::getMonthValue))
                .withColumn("year", INT, part(LocalDateTime::getYear));
    }

    private static Fn<Row, @Nullable Object> part(Fn<LocalDateTime, Object> of) {
        return row -> row.isNull("timestamp")
                ? null
                : of.apply(LocalDateTime.ofEpochSecond(row.getLong("timestamp"), 0, ZoneOffset.UTC));
    }

    /** The ratings are folded first, so only one row for each film is joined. */
    static Bag<Rated> mostRated(Table movies, Table ratings) {
        Fold<Rating, Stats> stars = Fold.stats(Rating::rating);
        Bag<Pair<Integer, Stats>> byMovie = ratings.as(Rating.class).foldBy(Rating::movieId, stars);
        return byMovie.keyBy(Pair::key)
                .join(
                        movies.as(Movie.class).keyBy(Movie::movieId),
                        (rated, movie) -> new Rated(
                                movie.title(),
                                rated.value().count(),
                                rated.value().mean()))
                .bottomK(10, Order.byDescending(Rated::ratings).then(Rated::title));
    }

    private static void section(PrintStream out, String title, Object content) {
        out.println(title);
        out.println(content.toString().stripTrailing());
        out.println();
    }
}
