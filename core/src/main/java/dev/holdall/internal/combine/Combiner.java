package dev.holdall.internal.combine;

import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Immutables;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.folds.Accumulator;
import dev.holdall.internal.plan.Measure;
import dev.holdall.internal.shuffle.EntryWriter;
import dev.holdall.internal.shuffle.Lookahead;
import dev.holdall.internal.shuffle.Sender;
import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a partition's elements by key before an exchange, in a table that grows as far as its memory and its
 * {@link CombinerPolicy} allow. Both go by counts and sizes, never by time or by other tasks.
 */
public abstract class Combiner<T extends @Nullable Object, K extends @Nullable Object> extends Sender {
    private static final int BYTES_FOR_AN_ENTRY = 72;
    private static final int PREFETCH = 32;

    /** A smaller table is in the processor's cache, and gains nothing from a {@link Lookahead}. */
    private static final int MIN_TABLE_TO_LOOK_AHEAD = 2048;

    final Task task;
    final KeyTable<K> table = new KeyTable<K>();
    final Snapshots snapshots = new Snapshots();

    private final Cursor<T> input;
    private final Ahead ahead;
    private final @Nullable Fn<? super T, ? extends K> keyOf;
    final CombinerPolicy policy = new CombinerPolicy();
    private final long memory;
    private long held;
    private long reserved;
    private boolean full;
    private boolean ended;

    /** How many of a full table's entries have been written. */
    private int written;

    /**
     * @param mayHold whether any element stays as it is when the input moves on
     * @param keyOf null where the element is the key
     */
    Combiner(Cursor<T> input, boolean mayHold, Task task, int partitions, @Nullable Fn<? super T, ? extends K> keyOf) {
        super(EntryWriter.forGroups(task, partitions));
        this.input = input;
        this.task = task;
        this.keyOf = keyOf;
        this.ahead = new Ahead(input, mayHold, task);
        this.memory = task.memory();
    }

    /** Takes the first element of an entry. */
    abstract void start(int entry, T element) throws Exception;

    /** Takes a further element of an entry. */
    abstract void add(int entry, T element) throws Exception;

    /** Writes an entry's partial result to the exchange. */
    abstract void write(int entry);

    /** Writes an element that bypasses the table. */
    abstract void pass(K key, T element) throws Exception;

    /** Whether elements should bypass the table, which is empty, until the policy's pause ends. */
    boolean isBypassed() {
        return policy.isBypassed();
    }

    @Override
    protected final boolean fill() {
        while (!writer.isFull()) {
            if (full) {
                drain();
            } else if (ended) {
                return false;
            } else if (isBypassed()) {
                bypass();
            } else if (!ahead.isEmpty() || ahead.pays()) {
                absorbAhead();
            } else {
                absorb();
            }
        }
        return true;
    }

    private void absorb() {
        while (input.advance()) {
            T element = input.current();
            try {
                K key = key(element);
                int entry = table.find(key);
                if (!take(entry, key, element) || (entry < 0 && ahead.pays())) {
                    return;
                }
            } catch (Exception e) {
                throw task.failure(input, e);
            }
        }
        ended = true;
        full = true;
    }

    private void absorbAhead() {
        while (ahead.advance()) {
            try {
                if (!take(ahead.find(), ahead.key(), ahead.current()) || (ahead.isEmpty() && !ahead.pays())) {
                    return;
                }
            } catch (Exception e) {
                throw task.failure(ahead, e);
            }
        }
        ended = true;
        full = true;
    }

    /** False if the table or the writer has no more room. */
    private boolean take(int found, K key, T element) throws Exception {
        if (found < 0) {
            insert(found, key, element);
            return !full && !writer.isFull();
        }
        policy.repeated(found);
        add(found, element);
        return !full;
    }

    private void insert(int miss, K key, T element) throws Exception {
        // The key may be an object that its function reuses, or a part of what a fold changes.
        table.add(miss, snapshots.of(key));
        hold(BYTES_FOR_AN_ENTRY + weigh(key));
        start(table.size() - 1, element);
        if (!policy.grown(table.size()) || table.isCrowded()) {
            requestFlush();
        }
    }

    /** Accounts for more bytes in the table, or for fewer. */
    final void hold(long bytes) {
        held = Math.max(0, held + bytes);
        if (held > reserved) {
            OutOfLine.run(this::reserveMore);
        }
        if (held >= memory) {
            requestFlush();
        }
    }

    /** The first steps are small, so that the JIT has seen one by the time it compiles the table's code. */
    private void reserveMore() {
        long more = Math.min(held + Math.min(held / 4, memory / 16), memory) - reserved;
        task.reserve(more);
        reserved += more;
    }

    /** Has the table written out and cleared before the next element. */
    final void requestFlush() {
        full = true;
    }

    private void drain() {
        try {
            while (written < table.size()) {
                task.checkCancelled();
                if (written % PREFETCH == 0) {
                    table.prefetchEntries(written, PREFETCH);
                }
                write(written++);
                if (writer.isFull()) {
                    return;
                }
            }
        } catch (RuntimeException e) {
            throw task.failure(null, e);
        }
        if (!ended) {
            policy.emptied(table.size());
            table.clear(CombinerPolicy.SMALL_TABLE);
        }
        full = false;
        written = 0;
        held = 0;
    }

    private void bypass() {
        for (; policy.isPaused() && !writer.isFull(); policy.passed()) {
            boolean direct = ahead.isEmpty();
            if (!(direct ? input.advance() : ahead.advance())) {
                ended = true;
                return;
            }
            T element = direct ? input.current() : ahead.current();
            try {
                pass(direct ? key(element) : ahead.key(), element);
            } catch (Exception e) {
                throw task.failure(direct ? input : ahead, e);
            }
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // without a function, K is T
    private K key(T element) throws Exception {
        return keyOf == null ? (K) Measure.keyOf(element) : keyOf.apply(element);
    }

    /** Estimates a value's heap size, from its serialized size if its class does not tell. */
    final long weigh(@Nullable Object value) {
        if (value instanceof String text) {
            return 48 + 2L * text.length();
        } else if (value instanceof Long || value instanceof Integer || value instanceof Double) {
            return 24;
        } else if (value instanceof Accumulator known) {
            return known.bytes(this::weigh);
        }
        return value instanceof long[] numbers
                ? 16 + 8L * numbers.length
                : SizeEstimator.INFLATION * task.sizeOf(value);
    }

    /** Reads ahead for as long as neither an element nor its key can change. */
    private final class Ahead extends Lookahead<T> {
        private final long[] probes = new long[MAX_BATCH];
        private final List<K> keys = new ArrayList<>(Collections.nCopies(MAX_BATCH, null));
        private final boolean mayHold;
        private boolean stable = true;

        Ahead(Cursor<T> input, boolean mayHold, Task task) {
            super(input, task);
            this.mayHold = mayHold;
        }

        @Override
        protected boolean prepare(int index, T element) throws Exception {
            K key = Combiner.this.key(element);
            if (keyOf != null) {
                keys.set(index, key);
            }
            probes[index] = table.probe(key);
            stable = (mayHold || Immutables.isConstant(element)) && (keyOf == null || Immutables.isConstant(key));
            return stable;
        }

        /** Whether prefetching helps. During a pause it does not: only frequent keys are found, and they are cached. */
        boolean pays() {
            return table.size() >= MIN_TABLE_TO_LOOK_AHEAD && stable && !policy.isPaused();
        }

        @Override
        protected boolean isSafe(T element) {
            return keyOf == null && (element instanceof String || element instanceof Long);
        }

        @Override
        protected void prefetch(int count) {
            table.prefetch(probes, count);
        }

        @SuppressWarnings({"unchecked", "NullAway"}) // without a function, K is T
        K key() {
            return keyOf == null ? (K) Measure.keyOf(current()) : keys.get(index());
        }

        int find() {
            return table.find(key(), probes[index()]);
        }
    }

    /** Counts equal elements, of which a {@link Measure} stands for several. An entry's value is its count. */
    public static final class Counting<T extends @Nullable Object> extends Combiner<T, T> {
        private long[] counts = new long[64];

        public Counting(Cursor<T> input, boolean mayHold, Task task, int partitions) {
            super(input, mayHold, task, partitions, null);
        }

        @Override
        void start(int entry, T element) {
            if (entry == counts.length) {
                counts = Arrays.copyOf(counts, 2 * entry);
            }
            counts[entry] = Measure.countOf(element);
        }

        @Override
        void add(int entry, T element) {
            counts[entry] += Measure.countOf(element);
        }

        @Override
        void write(int entry) {
            writer.addHashed(table.hash(entry), table.key(entry), counts[entry]);
        }

        @Override
        boolean isBypassed() {
            // A few common words among many rare ones are counted faster where they are written.
            return policy.isBypassed() || (policy.isPaused() && table.size() == 0 && table.hadOnlyText());
        }

        @Override
        void pass(T key, T element) {
            if (element instanceof String text && !policy.isBypassed()) {
                writer.count(text);
            } else {
                writer.add(key, Measure.countOf(element));
            }
        }
    }

    /** Writes a key's first element at once, and so holds nothing but keys. An element that is its key has no value. */
    public static final class Deduplicating<T extends @Nullable Object, K extends @Nullable Object>
            extends Combiner<T, K> {
        private final boolean keyed;

        public Deduplicating(
                Cursor<T> input,
                boolean mayHold,
                Task task,
                int partitions,
                @Nullable Fn<? super T, ? extends K> keyOf) {
            super(input, mayHold, task, partitions, keyOf);
            this.keyed = keyOf != null;
        }

        @Override
        void start(int entry, T element) {
            writer.addHashed(table.hash(entry), table.key(entry), keyed ? element : null);
        }

        @Override
        void add(int entry, T element) {}

        @Override
        void write(int entry) {}

        @Override
        void pass(K key, T element) {
            writer.add(key, keyed ? element : null);
        }
    }
}
