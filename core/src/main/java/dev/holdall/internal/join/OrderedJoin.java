package dev.holdall.internal.join;

import dev.holdall.internal.shuffle.EntryWriter;
import dev.holdall.internal.shuffle.HashExchange;
import dev.holdall.internal.shuffle.HashGroups;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.shuffle.Sender;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces a {@link LookupJoin} when its table does not fit the memory, with the same results in the same order and
 * partitions. Each element is given the rank that its results would have. The sides are joined by hash, and a second
 * exchange uses the ranks as hashes, which puts the pairs in order.
 */
final class OrderedJoin {
    /** A partition of a side that is small enough for a table has fewer entries than this. */
    private static final long MAX_TABLE_ENTRIES = 1 << 28;

    private OrderedJoin() {}

    private interface FirstRank extends Serializable {
        long of(int partition);
    }

    /** @param table its entries in the order that a table would have them */
    static <R extends @Nullable Object> Plan<R> of(Join<R> join, JoinInput table, JoinInput streamed) {
        Side side = streamed.side();
        int leftovers = join.kind().givesAlone(table.side()) ? 1 : 0;
        int partitions = Math.max(1, streamed.partitions()) + leftovers;
        int before = side == Side.LEFT ? leftovers : 0;
        long leftoversRank = EntryWriter.lowestHash(side == Side.LEFT ? 0 : partitions - 1, partitions);
        JoinInput kept = ranked(join, table, partition -> leftoversRank + partition * MAX_TABLE_ENTRIES);
        JoinInput passing = ranked(join, streamed, partition -> EntryWriter.lowestHash(before + partition, partitions));

        Join<Entry<?, ?>> toPairs = new Join<>(join.name(), join.kind(), (left, right) -> {
            Object own = side == Side.LEFT ? left : right;
            Object other = side == Side.LEFT ? right : left;
            Entry<?, ?> first = (Entry<?, ?>) Objects.requireNonNull(own == null ? other : own);
            return new Entry<@Nullable Object, Entry<?, ?>>(
                    first.key(), new Entry<@Nullable Object, @Nullable Object>(element(left), element(right)));
        });
        Plan<Page> met = side == Side.LEFT
                ? JoinPlanner.byHash(join.name(), join.kind(), passing, kept)
                : JoinPlanner.byHash(join.name(), join.kind(), kept, passing);
        return OrderedJoin.<R>apply(join, byRank(join.name(), JoinSteps.joinByKey(toPairs, met), partitions));
    }

    /** The same keys, with an entry of its rank and itself for each element. */
    private static JoinInput ranked(Join<?> join, JoinInput from, FirstRank firstRank) {
        Plan<Entry<?, ?>> entries = new Plan.Step<Entry<?, ?>, Entry<?, ?>>(
                join.name(),
                from.entries(),
                (input, task) -> new StepCursor<Entry<?, ?>>(input) {
                    private long rank = firstRank.of(task.partition());

                    @Override
                    public boolean advance() {
                        return input.advance()
                                && emit(new Entry<@Nullable Object, Object>(
                                        input.current().key(),
                                        new Entry<Long, @Nullable Object>(rank++, join.elementOf(input.current()))));
                    }
                },
                false);
        return new JoinInput(from.side(), entries, from.sourceBytes());
    }

    private static @Nullable Object element(@Nullable Object ranked) {
        return ranked == null ? null : ((Entry<?, ?>) ranked).value();
    }

    private static Plan<Page> byRank(String name, Plan<Entry<?, ?>> pairs, int partitions) {
        Plan<Page> sent = new Plan.Step<Entry<?, ?>, Page>(
                name,
                pairs,
                (input, task) -> new Sender(new EntryWriter(task, partitions, 0)) {
                    @Override
                    protected boolean fill() {
                        while (input.advance()) {
                            long rank = (Long)
                                    Objects.requireNonNull(input.current().key());
                            writer.add(rank, null, input.current().value());
                            if (writer.isFull()) {
                                return true;
                            }
                        }
                        return false;
                    }
                },
                false);
        return HashExchange.of(name, sent, partitions);
    }

    private static <R extends @Nullable Object> Plan<R> apply(Join<R> join, Plan<Page> pairs) {
        return new Plan.Step<Page, R>(
                join.name(),
                pairs,
                (input, task) -> new Cursor<R>() {
                    private final HashGroups<@Nullable Object, Entry<?, ?>> ranks =
                            new HashGroups<@Nullable Object, Entry<?, ?>>(input, task);

                    @Override
                    public boolean advance() {
                        if (!ranks.nextValue() && !(ranks.nextKey() && ranks.nextValue())) {
                            return false;
                        }
                        Entry<?, ?> pair = ranks.value();
                        try {
                            return emit(join.apply(Side.LEFT, pair.key(), pair.value()));
                        } catch (Exception e) {
                            throw task.failure(null, e);
                        }
                    }

                    @Override
                    public void close() {
                        ranks.close();
                    }
                },
                false);
    }
}
