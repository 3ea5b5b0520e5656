package dev.holdall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.function.BiFn;
import dev.holdall.function.Fn;
import dev.holdall.local.LocalEngine;
import dev.holdall.local.SmallEngines;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keyed steps on inputs that are long enough for a combiner to grow, to stay small and to stand aside. */
class AggregationTest {
    private static final int SIZE = 120_000;

    @SuppressWarnings("ImmutableEnumChecker") // the functions keep no state
    enum Keys {
        FEW(n -> n % 7),
        COMING_BACK(n -> ((n * 0x9E3779B97F4A7C15L) >>> 20) * 31 % 1_000_003 % 20_000),
        MOSTLY_ONCE(n -> n % 100_000),
        ONE_HOT(n -> n % 3 == 0 ? n : 0);

        final LongUnaryOperator of;

        Keys(LongUnaryOperator of) {
            this.of = of;
        }
    }

    /** Joins stretches of the input. The digest changes if any two elements change places. */
    record Digest(long value, long scale) {
        static Digest of(long element) {
            return new Digest(element, 31);
        }

        Digest then(Digest later) {
            return new Digest(value * later.scale + later.value, scale * later.scale);
        }
    }

    /** Some are alike but for one character, too long for a short header, or not text at all. */
    @ParameterizedTest
    @ValueSource(ints = {400_000, 256 << 20})
    void countsCommonWordsAmongRareOnes(int memory) {
        List<Object> common = Arrays.asList("", "a", "b", "\0", "\u0161", "a\u0161", null);
        Random random = new Random(1);
        List<Object> words = new ArrayList<>();
        Map<Object, Long> counts = new HashMap<>();
        for (int i = 0; i < 200_000; i++) {
            int length = random.nextInt(20) + (random.nextInt(20) == 0 ? 245 : 0);
            Object word = switch (random.nextInt(4)) {
                case 0 -> "rare" + i;
                case 1 -> i > 190_000 ? (Object) (long) length : common.get(random.nextInt(common.size()));
                case 2 -> random.nextInt(3) + "x".repeat(length);
                default -> "x".repeat(length) + random.nextInt(3);
            };
            words.add(word);
            counts.merge(word, 1L, Long::sum);
        }
        try (LocalEngine engine = SmallEngines.withMemory(memory).build()) {
            List<Pair<Object, Long>> found =
                    Bag.from(words, 1).on(engine).frequencies().toList();
            assertThat(found)
                    .hasSize(counts.size())
                    .allMatch(pair -> pair.value().equals(counts.get(pair.key())));
        }
    }

    /** A handle, which nothing copies, that stands for another number each time it is given. */
    static final class Dial implements AutoCloseable {
        long number;

        @Override
        public void close() {}
    }

    @Test
    void aLargeTableTakesReusedElementsAndKeysInTheirTurn() {
        Bag<Long> numbers = Bag.range(0, 30_000, 1);
        Dial dial = new Dial();
        Bag<Dial> dials = numbers.map(n -> {
            dial.number = n;
            return dial;
        });
        assertThat(dials.foldBy(each -> each.number % 10_000, Fold.sumLong(each -> each.number))
                        .toList())
                .hasSize(10_000)
                .allMatch(sum -> sum.value() == 3 * sum.key() + 30_000);

        long[] key = {0};
        Fn<Long, long[]> reusedKey = n -> {
            key[0] = n % 10_000;
            return key;
        };
        assertThat(numbers.foldBy(reusedKey, Fold.sumLong(n -> n)).toList())
                .hasSize(10_000)
                .allMatch(sum -> sum.value() == 3 * sum.key()[0] + 30_000);
    }

    @Test
    void exactFoldsOfOneLargeFileAgreeWithALoop(@TempDir Path folder) throws IOException {
        // The sums of single chunks overflow, and their total does not.
        List<String> lines = new ArrayList<>();
        long sum = 0;
        for (int n = 0; n < 100_000; n++) {
            long value = (n < 50_000 ? 1L << 60 : -(1L << 60)) + n;
            lines.add(Long.toString(value));
            sum += value;
        }
        Bag<String> read =
                Text.read(Files.write(folder.resolve("numbers.txt"), lines).toString());
        Fold<String, Pair<Long, Long>> both =
                Fold.both(Fold.count(), Fold.sumLong(line -> Long.valueOf(line)), Pair::new);
        assertThat(read.fold(both)).isEqualTo(new Pair<>(100_000L, sum));
        assertThat(read.filter(String::isEmpty).fold(both)).isEqualTo(new Pair<>(0L, 0L));

        lines.set(70_000, "first");
        lines.set(90_000, "second");
        Bag<String> spoilt =
                Text.read(Files.write(folder.resolve("spoilt.txt"), lines).toString());
        assertThatThrownBy(() -> spoilt.fold(both)).hasMessageContaining("spoilt.txt, line 70001");
    }

    @Test
    void aLargeTableReportsTheFirstFailureAtItsLine(@TempDir Path folder) throws IOException {
        List<String> lines =
                new ArrayList<>(IntStream.range(0, 5000).mapToObj(n -> n + " 1").toList());
        lines.addAll(List.of("1 1", "2 value", "key 1", "3 1"));
        Bag<String> read =
                Text.read(Files.write(folder.resolve("pairs.txt"), lines).toString());
        Fn<String, Integer> key = line -> Integer.valueOf(line.split(" ", -1)[0]);

        assertThatThrownBy(read.foldBy(key, Fold.sumLong(line -> Long.valueOf(line.split(" ", -1)[1])))::count)
                .hasMessageContaining("pairs.txt, line 5002");
        assertThatThrownBy(read.distinctBy(key)::count).hasMessageContaining("pairs.txt, line 5003");
    }

    @Property
    void resultsAndTheirOrderAreTheSameAtAnyMemoryAndThreadCount(@ForAll Keys keys) {
        Map<String, Long> counts = new HashMap<>();
        Map<String, Long> firsts = new HashMap<>();
        Map<String, Digest> digests = new HashMap<>();
        for (long n = 0; n < SIZE; n++) {
            String key = key(keys, n);
            counts.merge(key, 1L, Long::sum);
            firsts.putIfAbsent(key, n);
            digests.merge(key, Digest.of(n), Digest::then);
        }
        List<String> order = null;
        for (int threads = 1; threads <= 2; threads++) {
            try (LocalEngine engine = SmallEngines.withMemory(threads == 1 ? 256 << 20 : 400_000)
                    .threads(threads)
                    .build()) {
                Bag<Long> numbers = Bag.range(0, SIZE, 2).on(engine);
                Bag<String> texts = numbers.map(n -> key(keys, n));
                order = order == null ? texts.distinct().toList() : order;
                Fold<Long, Digest> digest =
                        Fold.of(() -> new Digest(0, 1), (sum, n) -> sum.then(Digest.of(n)), Digest::then);

                assertThat(order).hasSameSizeAs(counts.keySet());
                assertThat(texts.frequencies().toList()).isEqualTo(pairs(order, counts));
                assertThat(numbers.foldBy(n -> key(keys, n), digest).toList()).isEqualTo(pairs(order, digests));
                assertThat(numbers.distinctBy(n -> key(keys, n)).toList())
                        .isEqualTo(order.stream().map(firsts::get).toList());
            }
        }
    }

    private static String key(Keys keys, long n) {
        return Long.toString(keys.of.applyAsLong(n));
    }

    private static <V> List<Pair<String, V>> pairs(List<String> order, Map<String, V> values) {
        return order.stream().map(key -> new Pair<>(key, values.get(key))).toList();
    }

    @Test
    void anInterruptedMergeKeepsTheCallersInterrupt() {
        Bag<Integer> two = Bag.of(1, 2);

        assertThatThrownBy(() -> two.reduce((a, b) -> {
                    throw new InterruptedException();
                }))
                .hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void sortedGroupsHaveTheFirstOfTheirEqualKeys() {
        Bag<Object> keys = Bag.<Number>of(2, 2L, 2.0)
                .keyBy(n -> n)
                .mapGroups(Order.by(n -> n.getClass().getName()), (key, sorted) -> List.of(key, sorted.next()));

        assertThat(keys.toList()).containsExactly(2, 2.0);
    }

    @Test
    void aRunningFoldMayKeepElementsThatShareAMutablePart() {
        record Purchase(int cents, StringBuilder customer) {}
        StringBuilder ann = new StringBuilder("Ann");
        List<Purchase> purchases =
                List.of(new Purchase(3, ann), new Purchase(1, ann), new Purchase(4, ann), new Purchase(2, ann));

        assertThat(Bag.from(purchases, 2)
                        .runningFold(Fold.topK(2, Purchase::cents))
                        .map(top -> top.stream().map(Purchase::cents).toList())
                        .toList())
                .containsExactly(List.of(3), List.of(3, 1), List.of(4, 3), List.of(4, 3));
    }

    @Test
    void aRunningFoldMayAccumulateInAnElementOfACollection() {
        BiFn<long[], long[], long[]> sum = (total, next) -> {
            if (total != null && next != null) {
                total[0] += next[0];
            }
            return total == null ? next : total;
        };
        List<long[]> numbers = List.of(new long[] {1}, new long[] {2}, new long[] {3}, new long[] {4});

        assertThat(Bag.from(numbers, 2)
                        .runningFold(
                                Fold.<long[], long[]>of(() -> null, sum, sum).map(total -> total[0]))
                        .toList())
                .containsExactly(1L, 3L, 6L, 10L);
    }
}
