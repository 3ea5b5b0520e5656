package dev.holdall.internal.checkpoint;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one reader has found to be new, and how the bookmarks change once that has been dealt with. */
public final class Advance {
    final Ledger ledger;
    final String patterns;
    final List<Bookmark> removed;
    final List<Bookmark> added;

    /** How many commits the ledger had made when this was found. */
    final long seenAt;

    private final List<@Nullable Increment> increments;
    private final long[] offsets;
    private final boolean continues;

    Advance(
            Ledger ledger,
            String patterns,
            List<Bookmark> removed,
            List<Bookmark> added,
            List<@Nullable Increment> increments,
            long[] offsets,
            boolean continues) {
        this.ledger = ledger;
        this.patterns = patterns;
        this.removed = removed;
        this.added = added;
        this.seenAt = ledger.commits();
        this.increments = increments;
        this.offsets = offsets;
        this.continues = continues;
    }

    /** What is new in the file of this index, if anything. */
    public @Nullable Increment increment(int file) {
        return increments.get(file);
    }

    /** Whether earlier runs have read this reader's files. */
    public boolean continues() {
        return continues;
    }

    /** How much of the file of this index will have been read. */
    public long offset(int file) {
        return offsets[file];
    }

    public boolean hasReaderOf(Advance other) {
        return patterns.equals(other.patterns);
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isOf(Ledger other) {
        return ledger == other;
    }
}
