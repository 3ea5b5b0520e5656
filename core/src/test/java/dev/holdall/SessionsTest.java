package dev.holdall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.engine.HoldallException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** The kinds of time that sessions take. {@link SessionsAndSamples} compares them with a serial loop. */
class SessionsTest {
    private static final LocalDate NEW_YEAR = LocalDate.of(2024, 1, 1);

    @Test
    void datesAreWholeDaysApart() {
        Keyed<String, Integer> days = Bag.of(3, 0, 1, 1, 4, 9).keyBy(day -> "user");

        assertThat(days.sessions(day -> NEW_YEAR.plusDays(day), Duration.ofDays(1))
                        .map(Pair::value)
                        .toList())
                .containsExactly(List.of(0, 1, 1), List.of(3, 4), List.of(9));
        assertThat(days.sessions(day -> NEW_YEAR.plusDays(day), Duration.ofHours(23), Fold.count())
                        .map(Pair::value)
                        .toList())
                .containsExactly(1L, 2L, 1L, 1L, 1L);
    }

    @Test
    void monthsAndYearsAreRefusedEvenIfNoKeyRepeats() {
        Keyed<Integer, Integer> one = Bag.of(1).keyBy(n -> n);

        assertThatThrownBy(one.sessions(n -> YearMonth.of(2024, n), Duration.ofDays(31))::toList)
                .isInstanceOf(HoldallException.class)
                .hasMessageContaining("a YearMonth has no fixed length. Convert it to a LocalDate");
        assertThatThrownBy(one.sessions(n -> Year.of(n), Duration.ofDays(366))::toList)
                .hasMessageContaining("a Year has no fixed length");
    }

    @Test
    void aNullTimeIsRefused() {
        assertThatThrownBy(Bag.of(1).keyBy(n -> n).sessions(n -> (Instant) null, Duration.ZERO)::toList)
                .isInstanceOf(HoldallException.class)
                .hasMessageContaining("time is null");
    }

    @Test
    void theTimeIsTakenTwiceForEachElement() {
        AtomicInteger calls = new AtomicInteger();
        Bag<Pair<String, List<Long>>> apart = Bag.range(0, 10, 2)
                .keyBy(n -> "user")
                .sessions(
                        n -> {
                            calls.incrementAndGet();
                            return Instant.ofEpochSecond(n);
                        },
                        Duration.ZERO);

        assertThat(apart.count()).isEqualTo(10);
        assertThat(calls).hasValue(20);
    }
}
