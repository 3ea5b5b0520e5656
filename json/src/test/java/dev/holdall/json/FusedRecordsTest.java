package dev.holdall.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.holdall.Bag;
import dev.holdall.Fold;
import dev.holdall.Pair;
import dev.holdall.engine.HoldallException;
import dev.holdall.io.BadRecord;
import dev.holdall.local.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters, a map and partial sums run in the loop that builds the records. That must give what a plain loop gives. */
class FusedRecordsTest {
    private static final long SEED = 1;
    private static final int PER_FILE = 12_000;
    private static final List<String> FILES = List.of("a.json", "b.json", "c.json");
    private static final int ARRAY = 1;

    record Sale(int id, String shop, long amount) {
        Sale {
            if (id < 0) {
                throw new IllegalArgumentException("no such sale");
            }
        }
    }

    /** Has {@code byJackson} tell who has built it. Only Jackson can build one with a negative id. */
    record Traced(int id, Boolean byJackson) {
        Traced {
            byJackson = Stream.of(new Throwable().getStackTrace())
                    .anyMatch(frame -> frame.getClassName().contains(".databind."));
            if (id < 0 && !byJackson) {
                throw new IllegalArgumentException("left to Jackson");
            }
        }
    }

    static final class Even {
        @JsonCreator
        static Even of(@JsonProperty("id") int id) {
            return id % 2 == 0 ? new Even() : null;
        }
    }

    @TempDir
    static Path folder;

    private static final List<Sale> GOOD = new ArrayList<>();
    private static final List<String> PLACES = new ArrayList<>();
    private static final List<String> BAD = new ArrayList<>();

    /** Files of several blocks each, of which the second is one array. */
    @BeforeAll
    static void write() throws IOException {
        Random random = new Random(SEED);
        for (int file = 0; file < FILES.size(); file++) {
            StringBuilder text = new StringBuilder(file == ARRAY ? "[" : "");
            for (int i = 0, line = 1; i < PER_FILE; i++) {
                Sale sale = new Sale(file * PER_FILE + i, "s" + random.nextInt(2000), random.nextInt(1000));
                String json = "{\"id\":%d,\"shop\":\"%s\",\"amount\":%d,\"note\":\"%s\"}"
                        .formatted(sale.id(), sale.shop(), sale.amount(), "x".repeat(20));
                // In some stretches every record is odd, so that the tuned path gives up for a while.
                int kind = i < 100 ? -1 : random.nextInt(i / 200 % 20 == 19 ? 6 : 300);
                json = switch (kind) {
                    case 0 -> json.replace("\"id\":", "\"id\":-");
                    case 1 -> json.replace("\"amount\":", "\"amount\":true,\"other\":");
                    case 2 -> json.replace("\"shop\"", "\"sh\\u006fp\"");
                    case 3 -> json.replace("\"shop\":", "\"shop\":\"first\",\"shop\":");
                    case 4 -> json.replace(",", ",\n  ");
                    case 5 -> json.replace("\"note\"", "\"deep\":[[{\"id\":-1}]],\"n\\u006fte\"");
                    default -> json;
                };
                if (kind == 0 || kind == 1) {
                    BAD.add(FILES.get(file) + ":" + line);
                } else {
                    GOOD.add(sale);
                    PLACES.add(FILES.get(file) + ":" + line);
                }
                line += (int) json.lines().count();
                text.append(json).append(file != ARRAY ? "\n" : i < PER_FILE - 1 ? ",\n" : "]\n");
            }
            assertThat(text.length()).isGreaterThan(2 * (256 << 10));
            Files.writeString(folder.resolve(FILES.get(file)), text);
        }
    }

    private static JsonReader reader() {
        return Json.from(FILES.stream().map(folder::resolve).toArray(Path[]::new));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void resultsAndBadRecordsAreThoseOfALoop(int threads) {
        try (LocalEngine engine = LocalEngine.builder().threads(threads).build()) {
            List<BadRecord> bad = Collections.synchronizedList(new ArrayList<>());
            Bag<Sale> sales = reader().skipBadRecords(bad::add).read(Sale.class).on(engine);
            Bag<Sale> kept = sales.filter(sale -> sale.id() % 3 != 0).filter(sale -> sale.amount() > 9);
            List<Sale> expected = GOOD.stream()
                    .filter(sale -> sale.id() % 3 != 0 && sale.amount() > 9)
                    .toList();

            assertThat(sales.toList()).isEqualTo(GOOD);
            assertAllReported(bad);
            assertThat(kept.map(sale -> sale).toList()).isEqualTo(expected);
            assertAllReported(bad);
            assertThat(asMap(kept.map(Sale::shop).frequencies()))
                    .isEqualTo(expected.stream().collect(Collectors.groupingBy(Sale::shop, Collectors.counting())));
            assertAllReported(bad);
            assertThat(asMap(kept.foldBy(Sale::shop, Fold.sumLong(Sale::amount))))
                    .isEqualTo(expected.stream()
                            .collect(Collectors.groupingBy(Sale::shop, Collectors.summingLong(Sale::amount))));
            assertAllReported(bad);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theFirstFailureIsReportedAtItsLine(int threads) {
        try (LocalEngine engine = LocalEngine.builder().threads(threads).build()) {
            Bag<Sale> sales =
                    reader().skipBadRecords(ignored -> {}).read(Sale.class).on(engine);
            for (int index = 50; index < GOOD.size(); index += 3800) {
                int id = GOOD.get(index).id();
                assertThat(placeOfFailure(sales.map(sale -> sale.id() < id ? 1 : Integer.parseInt("x"))
                                .frequencies()))
                        .isEqualTo(PLACES.get(index));
            }
            assertThat(placeOfFailure(reader().read(Sale.class).on(engine).map(Sale::id)))
                    .isEqualTo(BAD.get(0));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aRecordThatIsTriedTwiceCountsOnce(int threads) {
        try (LocalEngine engine = LocalEngine.builder().threads(threads).build()) {
            Function<Double, Bag<?>> allowing = records -> reader().skipBadRecords(ignored -> {})
                    .maxBadFraction(BAD.size() / records)
                    .read(Sale.class)
                    .on(engine)
                    .map(Sale::id);
            int records = FILES.size() * PER_FILE;
            assertThat(allowing.apply(records - 0.5).count()).isEqualTo(GOOD.size());
            assertThatThrownBy(allowing.apply(records + 0.5)::count).hasMessageContaining("maxBadFraction");
        }
    }

    @Test
    void aMapRunsInTheReadersLoop() {
        assertThat(reader().read(Sale.class)
                        .map(sale -> Stream.of(new Throwable().getStackTrace())
                                .anyMatch(frame -> "FusedSource.java".equals(frame.getFileName())))
                        .take(1))
                .containsExactly(true);
    }

    @Test
    void jacksonTakesTheLinesThatCannotBeScannedOrBuilt() throws IOException {
        Path file = Files.writeString(
                folder.resolve("traced.jsonl"),
                "{\"id\":1}\n{\"id\":-2}\n{\"id\":3}\n{\"id\":0,\"id\":4}\n{\"id\":5}\n");
        assertThat(Json.from(file)
                        .read(Traced.class)
                        .map(each -> each.id() + (each.byJackson() ? " by Jackson" : ""))
                        .toList())
                .containsExactly("1", "-2 by Jackson", "3", "4 by Jackson", "5");
    }

    @Test
    void aFactoryThatGivesNullGivesNoRecord() throws IOException {
        Path file = Files.writeString(folder.resolve("even.jsonl"), "{\"id\":0}\n{\"id\":1}\n{\"id\":2}\n");
        List<BadRecord> bad = new ArrayList<>();
        Bag<Even> evens = Json.from(file).skipBadRecords(bad::add).read(Even.class);
        assertThat(evens.toList()).hasSize(2).doesNotContainNull();
        assertThat(evens.map(even -> even != null).toList()).containsExactly(true, true);
        assertThat(bad).extracting(BadRecord::line).containsExactly(2L, 2L);
    }

    private static void assertAllReported(List<BadRecord> bad) {
        assertThat(bad.stream()
                        .map(each -> place(each.file(), each.line()))
                        .sorted()
                        .toList())
                .isEqualTo(BAD.stream().sorted().toList());
        bad.clear();
    }

    private static String placeOfFailure(Bag<?> bag) {
        HoldallException thrown = catchThrowableOfType(HoldallException.class, bag::toList);
        return place(thrown.position().file(), thrown.position().line());
    }

    private static String place(String file, long line) {
        return Path.of(file).getFileName() + ":" + line;
    }

    private static Map<String, Long> asMap(Bag<Pair<String, Long>> sums) {
        return sums.toList().stream().collect(Collectors.toMap(Pair::key, Pair::value));
    }
}
