package dev.holdall.internal.combine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class CombinerPolicyTest {
    private static final int ELEMENTS = 3_000_000;

    /** Of all elements, how many reached the exchange, and how many went past the table. */
    private record Outcome(int sent, int passed, int largestTable) {}

    private static Outcome combine(IntUnaryOperator keyOf) {
        CombinerPolicy policy = new CombinerPolicy();
        KeyTable<Integer> table = new KeyTable<>();
        int sent = 0;
        int passed = 0;
        int largest = 0;
        for (int i = 0; i < ELEMENTS; i++) {
            if (policy.isBypassed()) {
                policy.passed();
                passed++;
                continue;
            }
            int key = keyOf.applyAsInt(i);
            int entry = table.find(key);
            if (entry >= 0) {
                policy.repeated(entry);
                continue;
            }
            table.add(entry, key);
            sent++;
            largest = Math.max(largest, table.size());
            if (!policy.grown(table.size())) {
                policy.emptied(table.size());
                table.clear(CombinerPolicy.SMALL_TABLE);
            }
        }
        return new Outcome(sent + passed, passed, largest);
    }

    @Test
    void aTableGrowsToHoldKeysThatKeepComing() {
        SplittableRandom random = new SplittableRandom(1);
        Outcome outcome = combine(i -> random.nextInt(100_000));
        assertThat(outcome.largestTable()).isEqualTo(100_000);
        assertThat(outcome.sent()).isEqualTo(100_000);
    }

    @Test
    void itStandsAsideForKeysThatComeOnce() {
        assertThat(combine(i -> i).passed()).isGreaterThan(ELEMENTS / 10 * 9);
    }

    @Test
    void itStaysSmallForAFewHotKeysAmongManyThatComeOnce() {
        Outcome outcome = combine(i -> i % 5 == 0 ? i : -i % 50);
        assertThat(outcome.passed()).isZero();
        assertThat(outcome.sent()).isLessThan(ELEMENTS / 4);
        assertThat(outcome.largestTable()).isLessThanOrEqualTo(4 * CombinerPolicy.SMALL_TABLE);
    }
}
