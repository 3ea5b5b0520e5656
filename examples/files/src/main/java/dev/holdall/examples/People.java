package dev.holdall.examples;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.holdall.Bag;
import dev.holdall.Pair;
import dev.holdall.WriteResult;
import dev.holdall.engine.Engine;
import dev.holdall.json.Json;
import dev.holdall.table.Table;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A tour on made-up people: writes them as JSON, reads them back, finds the commonest occupations, and does the same with
 * a table. {@code examples/run people [FOLDER]} keeps the files in FOLDER, by default a new temporary one.
 */
public final class People {
    record Address(String address, String city) {}

    record CreditCard(
            String number, @JsonProperty("expiration-date") String expirationDate) {}

    record Person(
            int age,
            List<String> name,
            String occupation,
            String telephone,
            Address address,
            @JsonProperty("credit-card") CreditCard creditCard) {}

    private static final int FILES = 10;
    private static final int PEOPLE_IN_A_FILE = 1000;
    private static final List<String> SYLLABLES =
            List.of("ba", "del", "fi", "gor", "hu", "jen", "ma", "nor", "si", "tav");
    private static final List<String> OCCUPATIONS = List.of(
            "Nurse",
            "Teacher",
            "Driver",
            "Electrician",
            "Cook",
            "Accountant",
            "Carpenter",
            "Librarian",
            "Gardener",
            "Pharmacist",
            "Translator",
            "Pilot",
            "Baker",
            "Surveyor",
            "Potter",
            "Beekeeper");

    private People() {}

    public static void main(String[] args) {
        Example.run(args, "people [FOLDER]", 0, 1, (arguments, engine) -> run(folder(arguments), engine, System.out));
    }

    private static Path folder(List<String> arguments) throws IOException {
        return arguments.isEmpty() ? Files.createTempDirectory("holdall-people-") : Path.of(arguments.get(0));
    }

    static void run(Path folder, Engine engine, PrintStream out) {
        String files = folder + "/data/people.*.json";
        Bag.generate(FILES, People::invent).on(engine).write(Json.to(files).overwrite());

        Bag<Person> people = Json.read(files, Person.class).on(engine);
        out.println("The first two people in " + files + ":");
        people.take(2).forEach(out::println);
        out.println("People in all: " + people.count());

        Bag<Person> over30 = people.filter(person -> person.age() > 30);
        out.println("\nThe ten commonest occupations of those over 30:");
        over30.map(Person::occupation)
                .frequencies()
                .topK(10, Pair::value)
                .forEach(entry -> out.printf(Locale.ROOT, "%-12s %5d%n", entry.key(), entry.value()));

        String processed = folder + "/processed/people.*.json";
        WriteResult written = over30.write(Json.to(processed).overwrite());
        out.println("\nWrote " + written.records() + " people to " + processed);

        Table table = Table.from(people, Person.class);
        out.println("\nAs a table:\n" + table.head(3).preview());
        out.println("\nThe same ten from the table:");
        out.println(table.where(row -> row.getInt("age") > 30)
                .valueCounts("occupation")
                .head(10)
                .preview());
    }

    /** One file's people, the same on every run. */
    private static List<Person> invent(int file) {
        Random random = new Random(file);
        return Stream.generate(() -> person(random)).limit(PEOPLE_IN_A_FILE).toList();
    }

    private static Person person(Random random) {
        // The smaller of two draws makes the first occupations the commonest.
        int occupation = Math.min(random.nextInt(OCCUPATIONS.size()), random.nextInt(OCCUPATIONS.size()));
        return new Person(
                random.nextInt(16, 67),
                List.of(word(random), word(random)),
                OCCUPATIONS.get(occupation),
                String.format(Locale.ROOT, "555-01%02d", random.nextInt(100)),
                new Address(random.nextInt(1, 1400) + " " + word(random) + " Street", word(random)),
                new CreditCard(
                        String.format(
                                Locale.ROOT, "0000 0000 %04d %04d", random.nextInt(10_000), random.nextInt(10_000)),
                        String.format(Locale.ROOT, "%02d/%d", random.nextInt(1, 13), random.nextInt(27, 35))));
    }

    private static String word(Random random) {
        String word = SYLLABLES.get(random.nextInt(SYLLABLES.size())) + SYLLABLES.get(random.nextInt(SYLLABLES.size()));
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
