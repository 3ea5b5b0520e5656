package dev.holdall.local;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdall.engine.Cursor;
import dev.holdall.engine.Task;
import dev.holdall.spill.Budget;
import dev.holdall.spill.ClassTable;
import dev.holdall.spill.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The partitions of persisted bags. They are kept serialized, so their size is known and each reader gets copies. */
final class BlockCache {
    private static final int PAGE_BYTES = 128 << 10;
    private static final long POLL_MILLIS = 25;

    /** Caffeine weighs in ints, and a block may pass 2 GiB. */
    private static final int WEIGHT_UNIT = 64;

    /** One partition. No element crosses from one page to the next. */
    record Block(ClassTable classes, List<byte[]> pages) {}

    private record Key(UUID id, int partition) {}

    private final long capacity;
    private final Budget recording;
    private final ConcurrentMap<Object, CountDownLatch> computing = new ConcurrentHashMap<>();
    private final AtomicInteger waiting = new AtomicInteger();
    private @Nullable Cache<Key, Block> blocks;

    BlockCache(long capacity) {
        this.capacity = capacity;
        this.recording = new Budget(capacity);
    }

    /** Made on first use, as most programs persist nothing. */
    private synchronized Cache<Key, Block> blocks() {
        if (blocks == null) {
            blocks = Caffeine.newBuilder()
                    .executor(Runnable::run)
                    .maximumWeight(capacity / WEIGHT_UNIT)
                    .<Key, Block>weigher((key, block) -> block.pages().stream()
                            .mapToInt(page -> page.length / WEIGHT_UNIT + 1)
                            .reduce(4, Integer::sum))
                    .build();
        }
        return blocks;
    }

    /** Every partition, or null if any is missing. Who holds the list need not fear eviction. */
    @Nullable
    List<Block> all(UUID id, int partitions) {
        List<Block> all = new ArrayList<>();
        for (int partition = 0; partition < partitions; partition++) {
            Block block = blocks().getIfPresent(new Key(id, partition));
            if (block == null) {
                return null;
            }
            all.add(block);
        }
        return all;
    }

    /** Reads a partition from the cache. If it is missing, computes it first, and keeps it if it fits. */
    <T extends @Nullable Object> Pipe<T> open(UUID id, Task task, Supplier<Pipe<T>> compute) {
        Key key = new Key(id, task.partition());
        return alone(key, task::checkCancelled, () -> {
            Block block = blocks().getIfPresent(key);
            return block != null
                    ? new Pipe<T>(BlockCache.<T>read(block))
                    : compute.get().<T>then(input -> record(key, input, task));
        });
    }

    /** Runs {@code work} once no other thread works on {@code key}. Unlike a load in Caffeine, it may nest. */
    <R> R alone(Object key, Runnable checkCancelled, Supplier<R> work) {
        CountDownLatch mine = new CountDownLatch(1);
        for (CountDownLatch other; (other = computing.putIfAbsent(key, mine)) != null; ) {
            checkCancelled.run();
            waiting.incrementAndGet();
            try {
                boolean unused = other.await(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } finally {
                waiting.decrementAndGet();
            }
        }
        try {
            return work.get();
        } finally {
            computing.remove(key);
            mine.countDown();
        }
    }

    /** Whether some thread is waiting for what another computes. */
    boolean isAwaited() {
        return waiting.get() > 0;
    }

    private <T extends @Nullable Object> Cursor<T> record(Key key, Cursor<T> input, Task task) {
        Block block = new Block(new ClassTable(), new ArrayList<>());
        Codec codec = new Codec(block.classes());
        Output page = new Output(4096, -1);
        long reserved = 0;
        try {
            for (boolean more = true; more; page.reset()) {
                while (page.position() < PAGE_BYTES && (more = input.advance())) {
                    try {
                        codec.write(page, input.current());
                    } catch (RuntimeException e) {
                        throw task.failure(input, e);
                    }
                }
                block.pages().add(page.toBytes());
                if (!recording.reserve(page.position())) {
                    Cursor<T> all = replayThen(block, reserved, input);
                    reserved = 0;
                    return all;
                }
                reserved += page.position();
            }
        } finally {
            recording.release(reserved);
        }
        blocks().put(key, block);
        return read(block);
    }

    /** For a partition too large to keep: what has been recorded, and then the rest. The pages count until they go. */
    private <T extends @Nullable Object> Cursor<T> replayThen(Block block, long reserved, Cursor<T> rest) {
        return new Cursor<T>() {
            private @Nullable Cursor<T> recorded = BlockCache.<T>read(block);

            @Override
            public boolean advance() {
                if (recorded != null && recorded.advance()) {
                    return emit(recorded.current());
                }
                close();
                return rest.advance() && emit(rest.current());
            }

            @Override
            public void close() {
                if (recorded != null) {
                    recorded = null;
                    block.pages().clear();
                    recording.release(reserved);
                }
            }
        };
    }

    static <T extends @Nullable Object> Cursor<T> read(Block block) {
        Codec codec = new Codec(block.classes());
        return Cursor.<byte[], T>flatten(Cursor.over(block.pages()), page -> new Cursor<T>() {
            private final Input in = new Input(page);

            @Override
            @SuppressWarnings({"unchecked", "NullAway"}) // the block was recorded from a plan of T
            public boolean advance() {
                return in.position() < in.limit() && emit((T) codec.read(in));
            }
        });
    }

    synchronized void drop(UUID id) {
        if (blocks != null) {
            blocks.asMap().keySet().removeIf(key -> key.id().equals(id));
        }
    }

    synchronized void clear() {
        blocks = null;
    }
}
