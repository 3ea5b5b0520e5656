package dev.holdall.internal.shuffle;

import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Place;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shuffles values by key to the writers of a format whose files cannot be joined. A key that fills much of a partition gets
 * a writer of its own for that partition, so that its files are encoded side by side. The key's usual writer gets a
 * {@link Gap} instead and begins a new run there, which keeps the key's records in order from run to run.
 */
public final class HotKeys {
    /** The partition of the writer that gets a key's values from wherever it is not hot. */
    private static final int USUAL = -1;

    /** A key is hot if it has a third of the records in the partition's first elements that hold at least so many. */
    private static final int SAMPLE = 256;

    /** What an element has for one key: a record, or some rows of a batch. */
    public record Share<K extends @Nullable Object, V extends @Nullable Object>(K key, V value, int records) {}

    /** Takes all values of a run, which may have none. A key's runs are in input order when sorted by rank. */
    public interface RunWriter<K extends @Nullable Object, V extends @Nullable Object, R> extends Serializable {
        List<R> write(K key, int rank, Cursor<V> values, Task task);
    }

    private record Address<K extends @Nullable Object>(K key, int partition) {}

    private record Gap(int partition) {}

    private HotKeys() {}

    /** What {@code writer} makes of each run, in no useful order. */
    public static <K extends @Nullable Object, V extends @Nullable Object, R> Plan<R> spread(
            String name, Plan<List<Share<K, V>>> elements, RunWriter<K, V, R> writer) {
        Plan<Page> shuffled = HashExchange.<Address<K>, @Nullable Object>of(
                name,
                new Plan.Step<List<Share<K, V>>, Entry<Address<K>, @Nullable Object>>(
                        name, elements, (input, task) -> new Addressing<K, V>(input, task), false));
        Plan.Transform<Page, R> write = (pages, task) -> {
            List<R> results = new ArrayList<>();
            try (HashGroups<Address<K>, @Nullable Object> groups =
                    new HashGroups<Address<K>, @Nullable Object>(pages, task)) {
                while (groups.nextKey()) {
                    results.addAll(HotKeys.<K, V, R>writeRuns(groups.key(), groups.values(), writer, task));
                    groups.rethrow();
                }
            }
            return Cursor.<R>over(results);
        };
        return new Plan.Step<Page, R>(name, shuffled, write, false);
    }

    /** The usual writer begins at rank 0. A hot key's run from partition p has 2p + 1, and what follows that gap 2p + 2. */
    private static <K extends @Nullable Object, V extends @Nullable Object, R> List<R> writeRuns(
            Address<K> own, Cursor<@Nullable Object> values, RunWriter<K, V, R> writer, Task task) {
        List<R> results = new ArrayList<>();
        for (int rank = own.partition() == USUAL ? 0 : 2 * own.partition() + 1; ; ) {
            Run<V> run = new Run<V>(values);
            results.addAll(writer.write(own.key(), rank, run, task));
            if (run.end == null) {
                return results;
            }
            rank = 2 * run.end.partition() + 2;
        }
    }

    private static final class Addressing<K extends @Nullable Object, V extends @Nullable Object>
            extends Cursor<Entry<Address<K>, @Nullable Object>> {
        private record Due<K extends @Nullable Object>(
                K key, @Nullable Object value, @Nullable Place place) {}

        private final Cursor<List<Share<K, V>>> input;
        private final Task task;
        private final Deque<Due<K>> due = new ArrayDeque<>();
        private final Set<K> hot = new HashSet<>();
        private @Nullable Place place;

        Addressing(Cursor<List<Share<K, V>>> input, Task task) {
            this.input = input;
            this.task = task;
        }

        @Override
        public boolean advance() {
            if (count() == 0) {
                sample();
            }
            while (due.isEmpty() && input.advance()) {
                for (Share<K, V> share : input.current()) {
                    due.add(new Due<K>(share.key(), share.value(), input.place()));
                }
            }
            Due<K> next = due.poll();
            if (next == null) {
                return false;
            }
            place = next.place();
            int partition = hot.contains(next.key()) && !(next.value() instanceof Gap) ? task.partition() : USUAL;
            return emit(new Entry<Address<K>, @Nullable Object>(new Address<K>(next.key(), partition), next.value()));
        }

        private void sample() {
            Map<K, Long> counts = new HashMap<>();
            long records = 0;
            long room = task.memory();
            while (records < SAMPLE && room >= 0 && input.advance()) {
                for (Share<K, V> share : input.current()) {
                    due.add(new Due<K>(share.key(), share.value(), input.place()));
                    counts.merge(share.key(), (long) share.records(), Long::sum);
                    records += share.records();
                    room -= sizeOf(share.value());
                }
            }
            for (Map.Entry<K, Long> count : counts.entrySet()) {
                if (records >= SAMPLE && count.getValue() > records / 3) {
                    hot.add(count.getKey());
                    due.addFirst(new Due<K>(count.getKey(), new Gap(task.partition()), null));
                }
            }
        }

        private long sizeOf(V value) {
            try {
                return task.sizeOf(value);
            } catch (RuntimeException e) {
                throw task.failure(input, e);
            }
        }

        @Override
        public @Nullable Place place() {
            return place;
        }
    }

    /** What one writer has been sent, from one gap to the next. */
    private static final class Run<V extends @Nullable Object> extends Cursor<V> {
        private final Cursor<@Nullable Object> values;

        /** The gap at which it has ended, or null if nothing follows. */
        private @Nullable Gap end;

        Run(Cursor<@Nullable Object> values) {
            this.values = values;
        }

        @Override
        @SuppressWarnings({"unchecked", "NullAway"}) // all but the gaps are the shares' values
        public boolean advance() {
            if (end != null || !values.advance()) {
                return false;
            } else if (values.current() instanceof Gap gap) {
                end = gap;
                return false;
            }
            return emit((V) values.current());
        }
    }
}
