package dev.holdall.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

/** The caller has a small stack, so that a few hundred rounds stand for many thousands. */
class LongPlansTest {
    private static long onASmallStack(Callable<Long> job) throws Exception {
        FutureTask<Long> result = new FutureTask<>(job);
        new Thread(null, result, "caller", 200 << 10).start();
        return result.get();
    }

    @Test
    void aLoopMayPersistInEveryRound() throws Exception {
        assertThat(onASmallStack(() -> {
                    Bag<Long> bag = Bag.of(0L);
                    long last = 0;
                    for (int round = 0; round < 1500; round++) {
                        bag = bag.map(n -> n + 1).persist();
                        last = bag.toList().get(0);
                    }
                    return last;
                }))
                .isEqualTo(1500);
    }

    @Test
    void aLoopMayShuffleInEveryRound() throws Exception {
        assertThat(onASmallStack(() -> {
                    Bag<Long> bag = Bag.of(0L);
                    for (int round = 0; round < 800; round++) {
                        bag = bag.map(n -> n + 1).distinct();
                    }
                    return bag.first();
                }))
                .isEqualTo(800);
    }
}
