package dev.holdall.internal.join;

import dev.holdall.internal.codec.ClassTable;
import dev.holdall.internal.codec.Portable;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.messages.CallSites;
import dev.holdall.internal.shuffle.EntryArray;
import dev.holdall.internal.shuffle.HashExchange;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how a join runs. The order of its results follows from the sides alone, and never from the memory.
 *
 * <p>The side with the smaller sources is exchanged by hash first, which measures it. If it is small, its pages are
 * indexed as a table. If not, they are just those that a join by hash needs. Either way it has run once.
 */
public final class JoinPlanner<R extends @Nullable Object> implements Serializable {
    /** Sources up to this size cost next to nothing with any strategy. */
    private static final long TINY_SOURCES = 1 << 20;

    /** Sources beyond this size are not expected to give a small side, and measuring one costs a second exchange. */
    private static final long HUGE_SOURCES = 1 << 30;

    /** One thread indexes a table while the others wait, so a larger one would gain little. */
    private static final long MAX_TABLE_BYTES = 128 << 20;

    /** Beyond this, objects cost the collector more than they save in decoding. */
    private static final long MAX_DECODED_BYTES = 48 << 20;

    private final Join<R> join;
    private final String name;
    private final JoinInput smaller;
    private final JoinInput larger;

    /** The partitions of an exchange by hash. */
    private final int width;

    private final StreamedSide.Reports reports = new StreamedSide.Reports();

    private JoinPlanner(Join<R> join, JoinInput smaller, JoinInput larger, int width) {
        this.join = join;
        this.name = join.name();
        this.smaller = smaller;
        this.larger = larger;
        this.width = width;
    }

    /** A join by key. */
    public static <R extends @Nullable Object> Plan<R> join(Join<R> join, JoinInput left, JoinInput right) {
        if (Math.min(left.sourceBytes(), right.sourceBytes()) > HUGE_SOURCES) {
            return JoinSteps.<R>joinByKey(join, byHash(join.name(), join.kind(), left, right));
        }
        JoinPlanner<R> planner = right.sourceBytes() > Math.max(TINY_SOURCES, left.sourceBytes())
                ? new JoinPlanner<R>(join, left, right, width(left, right))
                : new JoinPlanner<R>(join, right, left, width(left, right));
        // There must be room for either way's partitions: the larger side's, and one for the table's leftovers.
        int partitions = Math.max(planner.width, planner.larger.partitions() + 1);
        return new Plan.Deferred<R>(
                join.name(),
                planner.details(),
                List.of(right.entries(), left.entries()),
                partitions,
                job -> JoinSteps.<R>padded(join.name(), planner.resolve(job), partitions));
    }

    /** Every pair, in the order and the partitions of the left side. All entries must have one key. */
    public static <R extends @Nullable Object> Plan<R> cross(Join<R> join, JoinInput left, JoinInput right) {
        if (left.partitions() == 0) {
            return JoinSteps.<R>padded(join.name(), List.of(), 0);
        }
        JoinPlanner<R> planner = new JoinPlanner<R>(join, right, left, 1);
        return new Plan.Deferred<R>(
                join.name(),
                List.of("shares the right side if it is small, and otherwise copies it to each partition"),
                List.of(right.entries(), left.entries()),
                left.partitions(),
                planner::resolveCross);
    }

    /** Both sides' entries by hash, with their side's tag, and within a key those of the right side first. */
    public static Plan<Page> byHash(String name, JoinKind kind, JoinInput left, JoinInput right) {
        int width = width(left, right);
        return JoinSteps.meet(
                name, SideWriter.byHash(name, kind, left, width), SideWriter.byHash(name, kind, right, width), width);
    }

    private static int width(JoinInput left, JoinInput right) {
        return HashExchange.width(new Plan.Concat<>(List.of(right.entries(), left.entries())));
    }

    private List<String> details() {
        return List.of(
                "if the " + smaller.side().name().toLowerCase(Locale.ROOT) + " side is small"
                        + (needsUniqueKeys() ? " and repeats no key" : "") + ", looks up the "
                        + larger.side().name().toLowerCase(Locale.ROOT) + " in a table of it",
                "otherwise shuffles both by hash");
    }

    /** A key's pairs are ordered by left element. Streaming the right side gives that only if left keys are unique. */
    private boolean needsUniqueKeys() {
        return smaller.side() == Side.LEFT && join.kind().givesPairs();
    }

    private List<Plan<R>> resolve(Job job) {
        Plan<Page> measured = exchangeSmaller();
        Summary summary = JoinSteps.summary(name, smaller.side(), measured, job);
        if (!isSmall(summary)) {
            return List.of(keyByKey(measured));
        }
        LookupTable table = tableOf(measured, summary, job);
        if (needsUniqueKeys()
                && (table == null
                        ? JoinSteps.repeatsKeys(name, join.kind(), measured, job)
                        : table.hasRepeatedKeys())) {
            job.release(table == null ? 0 : LookupTable.heapFor(summary, table.isDecoded()));
            return List.of(keyByKey(measured));
        } else if (table == null) {
            JoinInput small = new JoinInput(smaller.side(), readBack(measured, summary), smaller.sourceBytes());
            return List.of(OrderedJoin.<R>of(join, small, larger));
        }
        return hasLeftovers() || larger.sourceBytes() <= TINY_SOURCES
                ? afterReadingAll(table, summary, job)
                : List.of(streamed(table, summary, job));
    }

    private Plan<R> keyByKey(Plan<Page> measured) {
        Plan<Page> other = SideWriter.byHash(name, join.kind(), larger, width);
        return JoinSteps.<R>joinByKey(
                join,
                smaller.side() == Side.LEFT
                        ? JoinSteps.meet(name, measured, other, width)
                        : JoinSteps.meet(name, other, measured, width));
    }

    private Plan<R> resolveCross(Job job) {
        Plan<Page> measured = exchangeSmaller();
        Summary summary = JoinSteps.summary(name, Side.RIGHT, measured, job);
        LookupTable table = isSmall(summary) ? tableOf(measured, summary, job) : null;
        if (table != null) {
            return streamed(table, summary, job);
        }
        Plan<Page> lefts = SideWriter.inPlace(name, join.kind(), larger, null);
        Plan<Page> rights = JoinSteps.toAll(name, measured, larger.partitions());
        return JoinSteps.<R>joinByKey(join, JoinSteps.meet(name, lefts, rights, larger.partitions()));
    }

    private Plan<Page> exchangeSmaller() {
        return HashExchange.of(name, SideWriter.byHash(name, join.kind(), smaller, width), width);
    }

    private static boolean isSmall(Summary side) {
        return LookupTable.heapFor(side, false) <= MAX_TABLE_BYTES;
    }

    /** Null if there is no memory for it, or its keys make it slow. */
    private @Nullable LookupTable tableOf(Plan<Page> measured, Summary summary, Job job) {
        long decoded = LookupTable.heapFor(summary, true);
        boolean decode = decoded <= MAX_DECODED_BYTES && job.tryReserve(decoded);
        if (!decode && !job.tryReserve(LookupTable.heapFor(summary, false))) {
            return null;
        }
        LookupTable table = new LookupTable(join.kind(), entriesOf(measured, summary, job), decode);
        if (table.isCrowded()) {
            job.release(LookupTable.heapFor(summary, decode));
            return null;
        }
        return table;
    }

    /** Indexes the pages in place. Copies the entries if they lie in other JVMs, or if their keys need a check. */
    private EntryArray entriesOf(Plan<Page> measured, Summary summary, Job job) {
        if (job.inProcess() && !summary.hasOwnHashCode) {
            return EntryArray.over(JoinSteps.pages(measured, job));
        }
        try (Cursor<Entry<?, ?>> entries = job.stream(readBack(measured, summary))) {
            return EntryArray.of(entries, job.inProcess() ? new ClassTable() : ClassTable.forOtherJvms());
        }
    }

    /**
     * The entries in a table's order. Keys with their own hash code are checked, since only they can differ from a
     * copy.
     */
    private Plan<Entry<?, ?>> readBack(Plan<Page> measured, Summary summary) {
        return summary.hasOwnHashCode ? JoinSteps.entriesByKey(name, measured) : JoinSteps.entries(name, measured);
    }

    /** Whether the join emits table elements without a partner. Those are known only after the other side is read. */
    private boolean hasLeftovers() {
        return join.kind().givesAlone(smaller.side());
    }

    private Plan<R> streamed(LookupTable table, Summary summary, Job job) {
        StreamedSide<R> step = new StreamedSide<R>(
                CallSites.label(name),
                join,
                larger.side(),
                larger.partitions(),
                Snapshots.areReadAhead(larger.entries()),
                table,
                new Portable<>(summary.types),
                reports);
        if (step.givesUnmatched()) {
            job.addCheck(() -> step.checkUnread(larger.entries(), job));
        }
        return new Plan.Step<Entry<?, ?>, R>(name, larger.entries(), step, false);
    }

    /** Reads the larger side to its end, and keeps what the join needs of it, before it gives anything. */
    private List<Plan<R>> afterReadingAll(LookupTable table, Summary summary, Job job) {
        Side side = larger.side();
        Plan<Page> written = SideWriter.inPlace(name, join.kind(), larger, table);
        Plan<Page> kept = new Plan.Exchange<>(name, written, Math.max(1, larger.partitions()), "partition");
        Summary seen = JoinSteps.summary(name, side, kept, job);
        Summary.checkKeys(CallSites.label(name), side, seen.types, summary.types);

        Join<R> what = join;
        List<Plan<R>> parts = new ArrayList<>();
        parts.add(new Plan.Step<Entry<?, ?>, R>(
                name,
                JoinSteps.entries(name, kept),
                (input, task) -> new LookupJoin<R>(what, side, table, input, false, task, LookupJoin.Witness.NONE),
                false));
        if (hasLeftovers()) {
            // Of the elements with a null key, those of the right side come first, as in a join by hash.
            int place = smaller.side() == Side.RIGHT ? 0 : 1;
            parts.add(place, new Plan.Read<R>(name, new Leftovers<R>(join, smaller.side(), table, seen.matched)));
        }
        return parts;
    }
}
