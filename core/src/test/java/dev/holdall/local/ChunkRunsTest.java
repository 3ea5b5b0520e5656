package dev.holdall.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.spi.ChunkedSource;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Bags;
import dev.holdall.table.Table;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A thread that has no help takes one chunk after another through the same steps. */
class ChunkRunsTest {
    private static final int CHUNKS = 20;
    private static final int PER_CHUNK = 100;
    private static final int NEVER = -1;

    record Item(int n) {}

    private final Set<Cursor<?>> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger opened = new AtomicInteger();
    private final AtomicInteger mostOpen = new AtomicInteger();
    private final AtomicInteger usesAfterClose = new AtomicInteger();
    private LocalEngine engine;

    @AfterEach
    void everyChunkIsClosedAndThenLeftAlone() {
        engine.close();
        assertThat(open).isEmpty();
        assertThat(usesAfterClose).hasValue(0);
    }

    @Test
    void oneThreadSetsUpTheStepsOnceAndHoldsOneChunk() {
        AtomicInteger setUps = new AtomicInteger();
        Bag<Item> items = items(1, NEVER, NEVER);
        Plan<Item> counted = new Plan.Step<Item, Item>(
                "counted",
                Bags.plan(items),
                (input, task) -> {
                    setUps.incrementAndGet();
                    return input;
                },
                true);
        assertThat(Bags.with(items, counted).toList()).isEqualTo(first(CHUNKS * PER_CHUNK));
        assertThat(setUps).hasValue(1);
        assertThat(mostOpen).hasValue(1);
    }

    /** Packing rows into batches asks its input again after the end. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aStepMayHoldElementsPastTheLastChunk(int threads) {
        assertThat(Table.from(items(threads, NEVER, NEVER), Item.class)
                        .as(Item.class)
                        .toList())
                .isEqualTo(first(CHUNKS * PER_CHUNK));
    }

    @Test
    void aLimitEndsTheRun() {
        assertThat(items(1, NEVER, NEVER).map(item -> item).limit(250).toList()).isEqualTo(first(250));
        assertThat(opened.get()).isLessThan(CHUNKS);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aChunkThatCannotBeOpenedFailsBeforeALaterOneThatCannotBeFramed(int threads) {
        assertThatThrownBy(items(threads, 8, 7)::toList).hasMessageContaining("cannot open 7");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aChunkThatCannotBeFramedFailsAfterTheElementsBeforeIt(int threads) {
        Bag<Item> items = items(threads, 7, NEVER);
        assertThatThrownBy(items::toList).hasMessageContaining("cannot frame 7");
        assertThatThrownBy(items.map(item -> 1 / (7 * PER_CHUNK - 1 - item.n()))::toList)
                .hasMessageContaining("by zero");
    }

    private static List<Item> first(int count) {
        return IntStream.range(0, count).mapToObj(Item::new).toList();
    }

    @SuppressWarnings("serial") // it stays in this JVM
    private Bag<Item> items(int threads, int unframed, int unopened) {
        engine = LocalEngine.builder().threads(threads).build();
        ChunkedSource<Item> source = new ChunkedSource<>() {
            @Override
            public int partitions() {
                return 1;
            }

            @Override
            public Cursor<Chunk<Item>> chunks(Task framing) {
                return new Cursor<>() {
                    @Override
                    public boolean advance() {
                        int chunk = (int) count();
                        if (chunk == unframed) {
                            throw new IllegalStateException("cannot frame " + chunk);
                        }
                        return chunk < CHUNKS && emit(task -> new Items(chunk, chunk == unopened));
                    }
                };
            }
        };
        return Bags.of(new Plan.Read<>("items", source)).on(engine);
    }

    private final class Items extends Cursor<Item> {
        private final int chunk;

        Items(int chunk, boolean fails) {
            if (fails) {
                throw new IllegalStateException("cannot open " + chunk);
            }
            this.chunk = chunk;
            open.add(this);
            opened.incrementAndGet();
            mostOpen.accumulateAndGet(open.size(), Math::max);
        }

        @Override
        public boolean advance() {
            noteUse();
            return count() < PER_CHUNK && emit(new Item(chunk * PER_CHUNK + (int) count()));
        }

        @Override
        public Place place() {
            noteUse();
            return null;
        }

        private void noteUse() {
            usesAfterClose.addAndGet(open.contains(this) ? 0 : 1);
        }

        @Override
        public void close() {
            open.remove(this);
        }
    }
}
