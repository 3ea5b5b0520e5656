package dev.holdall.internal.join;

import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.shuffle.HashGroups;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins a partition of both sides, key by key. A key's right elements come first and are buffered, on disk if need be.
 * Its left ones are streamed, so neither need fit the heap.
 */
final class HashJoin<R extends @Nullable Object> extends Cursor<R> {
    private final Join<R> join;
    private final JoinKind kind;
    private final Task task;
    private final HashGroups<@Nullable Object, @Nullable Object> groups;
    private final Partners rights;

    /** The function may change its arguments, which other pairs share. */
    private final Snapshots snapshots = new Snapshots();

    // The current key.
    private boolean canMatch;
    private boolean matched;
    private boolean hasLeft;
    private @Nullable Object left;

    /** @param pages those of the right side first */
    HashJoin(Join<R> join, List<Page> pages, Task task) {
        this.join = join;
        this.kind = join.kind();
        this.task = task;
        this.groups = new HashGroups<@Nullable Object, @Nullable Object>(Cursor.over(pages), task);
        this.rights = new Partners(
                task, pages.stream().mapToInt(Page::largestRecord).max().orElse(0));
    }

    @Override
    public boolean advance() {
        try {
            return next();
        } catch (Exception e) {
            throw task.failure(null, e);
        }
    }

    private boolean next() throws Exception {
        while (!rights.hasNext()) {
            if (groups.nextValue()) {
                if (groups.tag() == Side.RIGHT.tag() ? takeRight() : takeLeft()) {
                    return true;
                }
            } else if (!hasLeft && !rights.isEmpty() && kind.givesAlone(Side.RIGHT, false)) {
                pairWith(null);
            } else if (!nextKey()) {
                return false;
            }
        }
        Object right = snapshots.of(rights.next());
        if (!rights.hasNext()) {
            return emit(join.apply(Side.LEFT, left, right));
        }
        task.checkCancelled();
        return emit(join.apply(Side.LEFT, snapshots.of(left), right));
    }

    /** Handles a right element. Returns whether it has emitted a result. */
    private boolean takeRight() throws Exception {
        if (!canMatch) {
            return kind.givesAlone(Side.RIGHT, false) && emit(join.apply(Side.RIGHT, groups.value(), null));
        }
        matched = true;
        if (kind.givesPairs()) {
            rights.add(groups.value());
        }
        return false;
    }

    /** Handles a left element. Returns whether it has emitted a result. */
    private boolean takeLeft() throws Exception {
        if (matched && kind.givesPairs()) {
            pairWith(groups.value());
            return false;
        }
        if (!kind.givesAlone(Side.LEFT, matched)) {
            return false;
        }
        Object value = groups.value();
        return emit(join.apply(Side.LEFT, value == null && kind.comparesElements() ? groups.ownKey() : value, null));
    }

    private void pairWith(@Nullable Object element) {
        hasLeft = true;
        left = element;
        rights.rewind();
    }

    private boolean nextKey() {
        rights.close();
        matched = false;
        hasLeft = false;
        boolean more = groups.nextKey();
        canMatch = more && kind.canMatch(groups.key());
        return more;
    }

    @Override
    public void close() {
        rights.close();
        groups.close();
    }
}
