package dev.holdall.internal.combine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private static final String[] ENDINGS = {"", "\0", "\0\0", "a", "\u0161", "\u00e9", "Aa", "BB"};

    @Test
    void numbersKeysAsAHashMapDoes() {
        Random random = new Random(1);
        KeyTable<Object> table = new KeyTable<>();
        for (int round = 0; round < 3; round++) {
            Map<Object, Integer> expected = new HashMap<>();
            for (int i = 0; i < 60_000; i++) {
                Object key = round > 0 && i > 40_000 && i % 7 == 0 ? (Object) (i % 100) : text(random);
                int found = table.find(key);
                assertThat(Math.max(found, -1)).isEqualTo(expected.getOrDefault(key, -1));
                if (found < 0) {
                    expected.put(key, table.size());
                    table.add(found, key);
                }
            }
            assertThat(table.size()).isGreaterThan(20_000);
            table.clear(CombinerPolicy.SMALL_TABLE);
        }
    }

    /** Of many lengths, and alike but for a zero, a high byte or a pair with the same hash. */
    private static String text(Random random) {
        if (random.nextInt(100) == 0) {
            return random.nextBoolean() ? null : "";
        }
        int length = random.nextInt(20) + (random.nextInt(8) == 0 ? 240 : 0);
        return "x".repeat(length) + random.nextInt(200) + ENDINGS[random.nextInt(ENDINGS.length)];
    }
}
