package dev.holdall.internal.join;

import dev.holdall.internal.codec.Portable;
import dev.holdall.internal.keys.KeyTypes;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The step of a {@link LookupJoin} whose input has not been read before, so that the types of its keys are unknown. One
 * task alone cannot tell that the keys can never be equal. So each task that finds no match reports its types to the
 * driver, and the last report fails the job. {@link #checkUnread} covers an action that stops earlier.
 *
 * @param partitions how many the streamed side has
 * @param mayHold whether its entries stay as they are when it moves on
 */
record StreamedSide<R extends @Nullable Object>(
        String label,
        Join<R> join,
        Side side,
        int partitions,
        boolean mayHold,
        LookupTable table,
        Portable<KeyTypes> tableTypes,
        Reports reports)
        implements Plan.Transform<Entry<?, ?>, R>, AbstractTask.Recipient {

    /** @param types null if a key has matched */
    private record Report(
            int partition, boolean ended, @Nullable Portable<KeyTypes> types) implements Serializable {}

    @Override
    public Cursor<R> apply(Cursor<Entry<?, ?>> input, Task task) {
        return new LookupJoin<R>(join, side, table, input, mayHold, task, new LookupJoin.Witness() {
            @Override
            public void unmatchedSoFar(KeyTypes types) {
                if (givesUnmatched()) {
                    tell(false, new Portable<>(types));
                }
            }

            @Override
            public void unmatched(KeyTypes types) {
                tell(true, new Portable<>(types));
            }

            @Override
            public void matched() {
                if (givesUnmatched()) {
                    tell(false, null);
                }
            }

            private void tell(boolean ended, @Nullable Portable<KeyTypes> types) {
                ((AbstractTask) task).tellDriver(StreamedSide.this, new Report(task.partition(), ended, types));
            }
        });
    }

    /** Whether it emits unmatched elements, so that an action such as {@code take} may end before the check does. */
    boolean givesUnmatched() {
        return join.kind().givesAlone(side, false);
    }

    @Override
    public void receive(Serializable message) {
        Report report = (Report) message;
        synchronized (reports) {
            if (report.types() == null) {
                reports.matched = true;
            } else {
                reports.types().addAll(report.types().get());
            }
            if (report.ended()) {
                reports.ended().set(report.partition());
                if (reports.ended().cardinality() == partitions) {
                    Summary.checkKeys(label, side, reports.types(), tableTypes.get());
                }
            }
        }
    }

    /**
     * Runs when the action has its result. If that stopped early, and met only keys that can never match, this reads
     * the side again, up to the first key that could. It fails if there is none.
     */
    void checkUnread(Plan<Entry<?, ?>> entries, Job job) {
        KeyTypes seen = new KeyTypes();
        synchronized (reports) {
            seen.addAll(reports.types());
            if (reports.matched || canMatch(seen)) {
                return;
            }
        }
        try (Cursor<KeyTypes> more = job.stream(JoinSteps.newKeyTypes(join.name(), entries))) {
            while (!canMatch(seen) && more.advance()) {
                seen.addAll(more.current());
            }
        }
        Summary.checkKeys(label, side, seen, tableTypes.get());
    }

    private boolean canMatch(KeyTypes types) {
        return KeyTypes.mismatch(types, tableTypes.get()) == null;
    }

    /** The reports so far. They outlast a job, since the next job may take partitions from a cache and not run them. */
    static final class Reports implements Serializable {
        private transient @Nullable BitSet ended;
        private transient @Nullable KeyTypes types;
        private transient boolean matched;

        private BitSet ended() {
            ended = ended == null ? new BitSet() : ended;
            return ended;
        }

        private KeyTypes types() {
            types = types == null ? new KeyTypes() : types;
            return types;
        }
    }
}
