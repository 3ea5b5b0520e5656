package dev.holdall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.engine.JobView;
import dev.holdall.engine.Outline;
import dev.holdall.function.Fn;
import dev.holdall.io.BadRecord;
import dev.holdall.io.FileInput;
import dev.holdall.local.LocalEngine;
import dev.holdall.text.Logs;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Readers run filters, a map and partial sums in the loop that builds their records. That must give what a plain loop
 * gives. Each file is one partition of several blocks, which one thread reads in one run and several threads share.
 */
class FusedStepsTest {
    private static final long SEED = 1;
    private static final int LINES = 30_000;
    private static final String PADDING = "x".repeat(20);

    record Sale(int id, String shop, Long amount) {
        Sale {
            if (id < 0) {
                throw new IllegalArgumentException("no such sale");
            }
        }
    }

    enum Size {
        SMALL,
        LARGE {}
    }

    record Case(boolean csv, LocalEngine engine, int threads) {
        Bag<Sale> sales() {
            return read(reader -> reader.skipBadRecords(ignored -> {}));
        }

        @SuppressWarnings("unchecked") // an option keeps the reader's class
        private static <R extends FileInput<R>> R with(R reader, Function<FileInput<?>, ?> options) {
            return (R) options.apply(reader);
        }

        Bag<Sale> read(Function<FileInput<?>, ?> options) {
            Bag<Sale> sales = csv
                    ? with(Csv.from(folder.resolve("sales.csv")), options).read(Sale.class)
                    : with(Logs.from(folder.resolve("sales.log")), options).logfmt(Sale.class);
            return sales.on(engine);
        }

        long lineOf(int id) {
            return id + (csv ? 2L : 1L);
        }

        @Override
        public String toString() {
            return (csv ? "CSV" : "logfmt") + " on " + threads;
        }
    }

    @TempDir
    static Path folder;

    private static final List<Sale> GOOD = new ArrayList<>();
    private static final List<Integer> BAD = new ArrayList<>();
    private static LocalEngine one;
    private static LocalEngine several;

    @BeforeAll
    static void write() throws IOException {
        Random random = new Random(SEED);
        StringBuilder csv = new StringBuilder("id,shop,amount,note\n");
        StringBuilder log = new StringBuilder();
        for (int id = 0; id < LINES; id++) {
            String shop = random.nextInt(50) == 0 ? null : "s" + random.nextInt(random.nextBoolean() ? 10 : 5000);
            Long amount = random.nextInt(50) == 0 ? null : Long.valueOf(random.nextInt(2000) - 500);
            boolean bad = id > 12_000 && random.nextInt(300) == 0;
            String idText = !bad ? Integer.toString(id) : random.nextBoolean() ? "-1" : "x";
            csv.append(idText + "," + (shop == null ? "" : shop) + "," + (amount == null ? "" : amount));
            csv.append("," + PADDING + "\n");
            log.append("id=" + idText + (shop == null ? "" : " shop=" + shop));
            log.append((amount == null ? "" : " amount=" + amount) + " note=" + PADDING + "\n");
            if (bad) {
                BAD.add(id);
            } else {
                GOOD.add(new Sale(id, shop, amount));
            }
        }
        assertThat(csv.length()).isGreaterThan(4 * (256 << 10));
        Files.writeString(folder.resolve("sales.csv"), csv);
        Files.writeString(folder.resolve("sales.log"), log);
        one = LocalEngine.builder().threads(1).build();
        several = LocalEngine.builder().threads(4).build();
    }

    @AfterAll
    static void close() {
        one.close();
        several.close();
    }

    static Stream<Case> cases() {
        return Stream.of(true, false).flatMap(csv -> Stream.of(new Case(csv, one, 1), new Case(csv, several, 4)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void filtersAndAMapKeepTheOrderAndReportBadRecordsOnce(Case on) {
        List<BadRecord> bad = Collections.synchronizedList(new ArrayList<>());
        Bag<Sale> kept = on.read(reader -> reader.skipBadRecords(bad::add))
                .filter(sale -> sale.id() % 3 != 0)
                .filter(sale -> sale.shop() != null);
        List<Sale> expected = GOOD.stream()
                .filter(sale -> sale.id() % 3 != 0 && sale.shop() != null)
                .toList();
        assertThat(kept.map(sale -> sale).toList()).isEqualTo(expected);
        assertThat(bad.stream().map(BadRecord::line).toList())
                .isEqualTo(BAD.stream().map(on::lineOf).toList());
        assertThat(kept.map(sale -> sale).take(15_000)).isEqualTo(expected.subList(0, 15_000));
        assertThat(kept.map(sale -> sale).limit(15_000).toList()).isEqualTo(expected.subList(0, 15_000));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theStepsRunInTheReadersLoop(Case on) {
        Set<String> callers = ConcurrentHashMap.newKeySet();
        Fn<Sale, String> shop = sale -> {
            if (sale.id() == 20_000) {
                Stream.of(new Throwable().getStackTrace()).forEach(frame -> callers.add(frame.getFileName() + ""));
            }
            return sale.shop();
        };
        on.sales().map(shop).frequencies().count();
        assertThat(callers).contains("FusedSource.java", "PartialSums.java");
        callers.clear();
        on.sales().foldBy(shop, Fold.sumLong(Sale::amount)).count();
        assertThat(callers).contains("FusedSource.java", "PartialSums.java");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void keysOfAnyKindAreCountedAndSummed(Case on) {
        ThreadLocal<List<Integer>> reused = ThreadLocal.withInitial(() -> new ArrayList<>(List.of(0)));
        List<Fn<Sale, Object>> keys = List.of(
                Sale::shop,
                Sale::id,
                sale -> null,
                sale -> sale.id() % 7 == 0 ? Size.LARGE : Size.SMALL,
                sale -> sale.id() / 700 % 2 == 0 ? sale.shop() : sale.amount(),
                sale -> sale.id() % 5 == 0 ? List.of(sale.id() % 3) : "a",
                sale -> {
                    reused.get().set(0, sale.id() % 9);
                    return reused.get();
                });
        for (Fn<Sale, Object> key : keys) {
            List<Pair<Object, Long>> counts = on.sales().map(key).frequencies().toList();
            assertThat(asMap(counts)).isEqualTo(sums(key, sale -> 1));
            assertThat(on.sales().foldBy(key, Fold.count()).toList()).isEqualTo(counts);
            assertThat(asMap(on.sales().foldBy(key, Fold.sumLong(Sale::amount)).toList()))
                    .isEqualTo(sums(key, FusedStepsTest::amountOf));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    @SuppressWarnings("JdkObsolete") // any other class of list would do
    void ofKeysThatAreEqualAcrossClassesTheFirstIsGiven(Case on) {
        Fn<Sale, Object> key = sale -> sale.id() == 0 ? new LinkedList<>(List.of(1)) : new ArrayList<>(List.of(1));
        for (Bag<Pair<Object, Long>> counts :
                List.of(on.sales().map(key).frequencies(), on.sales().<Object, Long>foldBy(key, Fold.count()))) {
            assertThat(counts.toList()).singleElement().satisfies(count -> {
                assertThat(count.key()).isInstanceOf(LinkedList.class);
                assertThat(count.value()).isEqualTo(GOOD.size());
            });
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void numbersOfAnyClassAreSummedAsTheyWereGiven(Case on) {
        ThreadLocal<AtomicLong> reused = ThreadLocal.withInitial(AtomicLong::new);
        List<Fn<Sale, Number>> numbers = List.of(
                sale -> (double) amountOf(sale),
                sale -> sale.id() % 2 == 0 ? BigDecimal.valueOf(amountOf(sale)) : sale.amount(),
                sale -> {
                    reused.get().set(amountOf(sale));
                    return reused.get();
                });
        for (Fn<Sale, Number> number : numbers) {
            assertThat(asMap(on.sales().foldBy(Sale::shop, Fold.sumLong(number)).toList()))
                    .isEqualTo(sums(Sale::shop, FusedStepsTest::amountOf));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void onlyTheTotalHasToFit(Case on) {
        Bag<Sale> sales = on.sales().filter(sale -> sale.id() < 12_000);
        assertThat(sales.foldBy(sale -> "a", Fold.sumLong(sale -> sale.id() < 6000 ? Long.MAX_VALUE : -Long.MAX_VALUE))
                        .toList())
                .containsExactly(new Pair<>("a", 0L));
        assertThatThrownBy(sales.foldBy(sale -> "a", Fold.sumLong(sale -> 1L << 62))::toList)
                .hasMessageContaining("the sum " + BigDecimal.valueOf(1L << 62).multiply(BigDecimal.valueOf(12_000)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theFirstFailureIsReportedAtItsLine(Case on) {
        int id = GOOD.get(20_000).id();
        Fn<Sale, Object> failing = sale -> sale.id() < id ? sale.shop() : Integer.valueOf("x");
        Fn<Sale, Object> unserializable = sale -> sale.id() < id ? sale.shop() : Thread.currentThread();
        Bag<Sale> sales = on.sales();
        assertFails(sales.map(failing), "map", on.lineOf(id));
        assertFails(sales.map(failing).frequencies(), "map", on.lineOf(id));
        assertFails(sales.filter(sale -> failing.apply(sale) != null).map(Sale::id), "filter", on.lineOf(id));
        assertFails(sales.foldBy(failing, Fold.count()), "foldBy", on.lineOf(id));
        assertFails(sales.foldBy(unserializable, Fold.count()), "foldBy", on.lineOf(id));
        assertFails(
                sales.map(sale -> sale.id() == id ? Thread.currentThread() : "a")
                        .frequencies(),
                "frequencies",
                on.lineOf(id));
        assertThat(assertFails(
                        sales.foldBy(Sale::shop, Fold.sumLong(sale -> sale.id() < id ? 1 : 1.5)),
                        "foldBy",
                        on.lineOf(id)))
                .hasMessageContaining("1.5 is not a whole number");
        assertThatThrownBy(on.read(reader -> reader).map(failing).frequencies()::toList)
                .hasMessageContaining("line " + on.lineOf(BAD.get(0)) + ": ");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theShareOfBadRecordsCountsThoseThatAFilterDrops(Case on) {
        List<UnaryOperator<Bag<?>>> ends = List.of(bag -> bag, Bag::frequencies);
        for (UnaryOperator<Bag<?>> end : ends) {
            Function<Double, Bag<?>> allowing = records -> end.apply(on.read(reader ->
                            ((FileInput<?>) reader.skipBadRecords(ignored -> {})).maxBadFraction(BAD.size() / records))
                    .filter(sale -> sale.id() < 5)
                    .map(Sale::id));
            assertThat(allowing.apply(LINES - 0.5).count()).isEqualTo(5);
            assertThatThrownBy(allowing.apply(LINES + 0.5)::count).hasMessageContaining("maxBadFraction");
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aPassAndAPersistedBagGiveTheSameSums(Case on) {
        Bag<Sale> sales = on.sales();
        Bag<String> shops = sales.map(Sale::shop);
        Pass pass = new Pass();
        Supplier<List<Pair<String, Long>>> counts = pass.toList(shops.frequencies());
        Supplier<List<String>> all = pass.toList(shops);
        Supplier<List<Pair<String, Long>>> amounts = pass.toList(sales.foldBy(Sale::shop, Fold.sumLong(Sale::amount)));
        Supplier<List<Pair<Integer, Long>>> ids =
                pass.toList(sales.map(Sale::id).frequencies());
        pass.run();
        assertThat(asMap(counts.get())).isEqualTo(sums(Sale::shop, sale -> 1));
        assertThat(all.get()).isEqualTo(GOOD.stream().map(Sale::shop).toList());
        assertThat(asMap(amounts.get())).isEqualTo(sums(Sale::shop, FusedStepsTest::amountOf));
        assertThat(asMap(ids.get())).isEqualTo(sums(Sale::id, sale -> 1));

        Bag<String> persisted = shops.persist();
        assertThat(persisted.frequencies().toList()).isEqualTo(counts.get());
        assertThat(persisted.toList()).isEqualTo(all.get());
    }

    @Test
    void aSerializedPlanGivesTheSameSums() {
        Bag<Sale> sales = Csv.from(folder.resolve("sales.csv"))
                .skipBadRecords(ignored -> {})
                .read(Sale.class)
                .on(new RoundTripEngine());
        assertThat(asMap(sales.map(Sale::shop).frequencies().toList())).isEqualTo(sums(Sale::shop, sale -> 1));
        assertThat(asMap(sales.foldBy(Sale::shop, Fold.sumLong(Sale::amount)).toList()))
                .isEqualTo(sums(Sale::shop, FusedStepsTest::amountOf));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void listenersSeeRecordsAndNoPartialSums(Case on) {
        List<Sale> even = GOOD.stream().filter(sale -> sale.id() % 2 == 0).toList();
        long shops = even.stream().map(Sale::shop).distinct().count();
        String filter = "filter " + GOOD.size() + " to " + even.size();
        assertThat(steps(on, sales -> sales.map(Sale::shop).frequencies()))
                .startsWith(filter, "map " + even.size() + " to " + even.size())
                .anyMatch(step -> step.startsWith("frequencies " + even.size() + " to "))
                .anyMatch(step -> step.startsWith("frequencies ") && step.endsWith(" to " + shops));
        assertThat(steps(on, sales -> sales.foldBy(Sale::shop, Fold.count())))
                .startsWith(filter)
                .anyMatch(step -> step.startsWith("foldBy " + even.size() + " to "))
                .anyMatch(step -> step.startsWith("foldBy ") && step.endsWith(" to " + shops));
    }

    /** Those after the reader. */
    private static List<String> steps(Case on, Function<Bag<Sale>, Bag<?>> end) {
        CompletableFuture<JobView> job = new CompletableFuture<>();
        try (LocalEngine engine = LocalEngine.builder()
                .threads(on.threads())
                .listener(event -> job.complete(event.job()))
                .build()) {
            end.apply(new Case(on.csv(), engine, on.threads()).sales().filter(sale -> sale.id() % 2 == 0))
                    .toList();
        }
        List<Outline.Step> steps = job.join().outline().stages().stream()
                .flatMap(stage -> stage.steps().stream())
                .toList();
        assertThat(steps.get(0).out()).isEqualTo(GOOD.size());
        assertThat(steps.get(0).bad()).isEqualTo(BAD.size());
        return steps.stream()
                .skip(1)
                .map(step -> step.name() + " " + step.in() + " to " + step.out())
                .toList();
    }

    private static HoldallException assertFails(Bag<?> bag, String step, long line) {
        HoldallException thrown = catchThrowableOfType(HoldallException.class, bag::toList);
        assertThat(thrown).hasMessageContaining(step + " at FusedStepsTest.java");
        assertThat(thrown.position()).as(thrown.getMessage()).isNotNull();
        assertThat(thrown.position().line()).as(thrown.getMessage()).isEqualTo(line);
        return thrown;
    }

    private static long amountOf(Sale sale) {
        return sale.amount() == null ? 0 : sale.amount();
    }

    private static Map<Object, Long> sums(Fn<Sale, ?> key, ToLongFunction<Sale> number) {
        Map<Object, Long> sums = new HashMap<>();
        for (Sale sale : GOOD) {
            try {
                Object itsKey = key.apply(sale);
                sums.merge(
                        itsKey instanceof List<?> list ? List.copyOf(list) : itsKey,
                        number.applyAsLong(sale),
                        Long::sum);
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        }
        return sums;
    }

    private static <K> Map<Object, Long> asMap(List<Pair<K, Long>> pairs) {
        Map<Object, Long> map = new HashMap<>();
        pairs.forEach(pair -> map.put(pair.key(), pair.value()));
        assertThat(map).hasSameSizeAs(pairs);
        return map;
    }
}
