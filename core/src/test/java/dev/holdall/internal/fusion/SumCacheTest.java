package dev.holdall.internal.fusion;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SumCacheTest {
    private static final int BATCH = 256;

    private final SumCache cache = new SumCache();
    private final Object[] keys = new Object[BATCH];
    private final long[] numbers = new long[BATCH];
    private final Map<Object, BigInteger> given = new HashMap<>();

    /** "Aa" and "BB" have the same hash, and so have all texts of as many of them. */
    private static String key(int number, boolean colliding) {
        String bits = Integer.toBinaryString(number | 1 << 12);
        return colliding ? bits.replace("0", "Aa").replace("1", "BB") : bits;
    }

    @ParameterizedTest
    @CsvSource({
        "2, false, 0, true",
        "800, false, 0, true",
        "3, true, 0, true",
        "20, false, 3, true",
        "20, false, 100, false",
        "40, true, 0, false",
        "4000, false, 0, false"
    })
    void whatItDeclinesAndWhatItDrainsAddUpToWhatItWasGiven(
            int distinct, boolean colliding, int percentNew, boolean findsInstances) {
        Random random = new Random(distinct);
        List<String> instances =
                IntStream.range(0, distinct).mapToObj(i -> key(i, colliding)).toList();
        Map<Object, BigInteger> expected = new HashMap<>();
        int known = 0;
        for (int round = 0; round < 3; round++) {
            int size = 0;
            for (int i = 0; i < 30_000; i++) {
                int index = random.nextInt(distinct);
                String key = random.nextInt(100) < percentNew ? key(index, colliding) : instances.get(index);
                long number = random.nextInt(500) == 0 ? random.nextLong() : random.nextInt();
                expected.merge(key, BigInteger.valueOf(number), BigInteger::add);
                if (cache.addKnown(key, number)) {
                    known++;
                    continue;
                }
                keys[size] = key;
                numbers[size++] = number;
                if (size == BATCH) {
                    take(cache.addAll(keys, numbers, size));
                    size = 0;
                }
            }
            take(cache.addAll(keys, numbers, size));
            while ((size = cache.drainTo(keys, numbers)) > 0) {
                take(size);
            }
        }

        assertThat(given).isEqualTo(expected);
        assertThat(known > 0).isEqualTo(findsInstances);
    }

    private void take(int count) {
        for (int i = 0; i < count; i++) {
            given.merge(keys[i], BigInteger.valueOf(numbers[i]), BigInteger::add);
        }
    }
}
