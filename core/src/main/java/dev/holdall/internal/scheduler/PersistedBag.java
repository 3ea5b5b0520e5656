package dev.holdall.internal.scheduler;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.codec.ClassTable;
import dev.holdall.internal.codec.Codec;
import dev.holdall.internal.scheduler.PageStore.CachePage;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of one persisted bag, each computed once. They are kept serialized, so their size is known and each
 * reader gets copies. No element crosses from one page to the next. Thread-safe.
 */
final class PersistedBag {
    private static final int PAGE_BYTES = 128 << 10;
    private static final int WHOLE_BAG = -1;

    private final PageStore store;
    private final int partitions;
    private final ClassTable classes = new ClassTable();
    private final Map<Integer, List<CachePage>> stored = new ConcurrentHashMap<>();

    /** A reference count: one for the engine, and one for each job that reads the bag. */
    private final AtomicInteger holders = new AtomicInteger(1);

    /** Who works on which partition. Guarded by the scheduler's lock. */
    private final Map<Integer, Scope> computing = new HashMap<>();

    PersistedBag(PageStore store, int partitions) {
        this.store = store;
        this.partitions = partitions;
    }

    void retain() {
        holders.incrementAndGet();
    }

    void release() {
        if (holders.decrementAndGet() == 0) {
            stored.values().forEach(pages -> pages.forEach(CachePage::free));
            stored.clear();
        }
    }

    boolean isComplete() {
        return stored.size() == partitions;
    }

    /** Runs {@code prepare} unless the bag is complete, for one job at a time. */
    void prepare(Scope job, Runnable prepare) {
        if (!isComplete()) {
            alone(WHOLE_BAG, job, () -> {
                if (!isComplete()) {
                    prepare.run();
                }
            });
        }
    }

    /** Reads the task's partition, which it first computes if no other task has. */
    <T extends @Nullable Object> Cursor<T> open(Task task, Scope scope, Supplier<Pipe<T>> compute) {
        int partition = task.partition();
        if (!stored.containsKey(partition)) {
            alone(partition, scope, () -> {
                if (!stored.containsKey(partition)) {
                    stored.put(partition, record(compute, task));
                }
            });
        }
        return this.<T>read(stored.getOrDefault(partition, List.of()));
    }

    /** Runs {@code work} once no other scope works on {@code key}. Unlike a load in Caffeine, it may nest. */
    private void alone(int key, Scope scope, Runnable work) {
        Scheduler scheduler = scope.scheduler;
        while (true) {
            Scope other;
            synchronized (scheduler) {
                other = computing.putIfAbsent(key, scope);
            }
            if (other == null) {
                break;
            }
            other.asFirst(() -> scheduler.await(scope, () -> computing.get(key) != other));
        }
        try {
            work.run();
        } finally {
            synchronized (scheduler) {
                computing.remove(key);
                scheduler.dispatch();
            }
        }
    }

    private <T extends @Nullable Object> List<CachePage> record(Supplier<Pipe<T>> compute, Task task) {
        List<CachePage> pages = new ArrayList<>();
        Codec codec = new Codec(classes);
        Output page = new Output(4096, -1);
        try (Pipe<T> pipe = compute.get()) {
            Cursor<T> input = pipe.cursor();
            for (boolean more = true; more; page.reset()) {
                while (page.position() < PAGE_BYTES && (more = input.advance())) {
                    try {
                        codec.write(page, input.current());
                    } catch (RuntimeException e) {
                        throw task.failure(input, e);
                    }
                }
                if (page.position() > 0) {
                    pages.add(store.add(page.toBytes()));
                }
            }
        } catch (RuntimeException | Error e) {
            pages.forEach(CachePage::free);
            throw e;
        }
        return pages;
    }

    private <T extends @Nullable Object> Cursor<T> read(List<CachePage> pages) {
        Codec codec = new Codec(classes);
        return Cursor.<CachePage, T>flatten(Cursor.over(pages), page -> new Cursor<T>() {
            private final Input in = new Input(page.read());

            @Override
            @SuppressWarnings({"unchecked", "NullAway"}) // the pages were recorded from a plan of T
            public boolean advance() {
                return in.position() < in.limit() && emit((T) codec.read(in));
            }
        });
    }
}
