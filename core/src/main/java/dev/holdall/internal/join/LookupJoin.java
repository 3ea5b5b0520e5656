package dev.holdall.internal.join;

import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.keys.KeyTypes;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Task;
import org.jspecify.annotations.Nullable;

/** Streams a partition of one side past the table of the other. The results keep its order. */
final class LookupJoin<R extends @Nullable Object> extends Cursor<R> {
    /** Receives the evidence on whether the keys of the two sides can be equal. */
    interface Witness {
        Witness NONE = new Witness() {};

        /** No key has matched yet, and the latest is of a new type. */
        default void unmatchedSoFar(KeyTypes types) {}

        /** The partition has ended without a match. */
        default void unmatched(KeyTypes types) {}

        /** A key has matched. No further call follows. */
        default void matched() {}
    }

    private final Join<R> join;
    private final Side side;
    private final LookupTable table;
    private final LookupTable.Reader reader;
    private final Probes input;
    private final Task task;
    private final Witness witness;

    /** The function may change its arguments, which the source and other pairs share. */
    private final Snapshots snapshots = new Snapshots();

    /** Null from the first match on, as that proves that the sides' keys can be equal. */
    private @Nullable KeyTypes types = new KeyTypes();

    // The pairs under way.
    private @Nullable Object element;
    private int partner = LookupTable.NONE;

    /** @param mayHold whether an entry stays as it is when the input moves on */
    LookupJoin(
            Join<R> join,
            Side side,
            LookupTable table,
            Cursor<Entry<?, ?>> input,
            boolean mayHold,
            Task task,
            Witness witness) {
        this.join = join;
        this.side = side;
        this.table = table;
        this.reader = table.new Reader();
        this.input = new Probes(input, mayHold, reader, task);
        this.task = task;
        this.witness = witness;
    }

    @Override
    public boolean advance() {
        while (true) {
            boolean paired = partner == LookupTable.NONE;
            if (paired && !input.advance()) {
                end();
                return false;
            }
            try {
                if (paired ? begin(input.current()) : nextPair()) {
                    return true;
                }
            } catch (Exception e) {
                throw task.failure(input, e);
            }
        }
    }

    /** Gives the entry's first result, if it has any. */
    private boolean begin(Entry<?, ?> entry) throws Exception {
        int key = input.match();
        if (types != null && key >= 0) {
            types = null;
            witness.matched();
        } else if (types != null && types.add(entry.key())) {
            witness.unmatchedSoFar(types);
        }
        JoinKind kind = join.kind();
        element = join.elementOf(entry);
        if (key >= 0 && kind.givesPairs()) {
            partner = key;
            return nextPair();
        } else if (!kind.givesAlone(side, key >= 0)) {
            return false;
        }
        Object own = kind.givesPairs() ? snapshots.of(element) : snapshots.ofNext(element);
        return emit(join.apply(side, own, null));
    }

    private boolean nextPair() throws Exception {
        int current = partner;
        partner = table.next(current);
        if (partner != LookupTable.NONE) {
            task.checkCancelled();
        }
        return emit(join.apply(side, snapshots.of(element), reader.element(current)));
    }

    private void end() {
        KeyTypes unmatched = types;
        types = null;
        if (unmatched != null) {
            witness.unmatched(unmatched);
        }
    }
}
