package dev.holdall.internal.pass;

import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.spill.SizeEstimator;
import dev.holdall.spi.Bundle;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes some thousand elements at a time, and gives what each of several elementwise branches makes of them. It is
 * elementwise itself, so the chunks of one file still spread over all threads.
 */
final class Split extends Cursor<Entry<Integer, @Nullable Object>> {
    // Each run opens the branches again, and starts a new compressed member. So a run is a whole chunk if possible.
    private static final int MAX_ELEMENTS = 16 << 10;
    private static final long MIN_BYTES = 256 << 10;
    private static final long MAX_BYTES = 4 << 20;

    private final Cursor<?> input;
    private final List<Branch> branches;
    private final Task task;
    private final @Nullable Snapshots snapshots;
    private final Branch.Opened opened = new Branch.Opened();

    private final List<@Nullable Object> elements = new ArrayList<>();
    private final List<@Nullable Place> places = new ArrayList<>();
    private SizeEstimator sizes = new SizeEstimator();
    private long room;
    private boolean ended;

    /** Waits until the elements before it have gone through the branches, which may fail earlier. */
    private @Nullable RuntimeException failure;

    private int nextBranch;
    private Cursor<Entry<Integer, @Nullable Object>> results = Cursor.over(List.of());

    /** @param reused whether the input may change an element when it gives the next */
    Split(Cursor<?> input, List<Branch> branches, boolean reused, Task task) {
        this.input = input;
        this.branches = branches;
        this.snapshots = reused ? new Snapshots() : null;
        this.task = task;
        this.nextBranch = branches.size();
    }

    @Override
    public boolean advance() {
        while (!results.advance()) {
            opened.close();
            if (nextBranch == branches.size()) {
                if (!beginRun()) {
                    results = Cursor.over(List.of());
                    return false;
                }
                nextBranch = 0;
            }
            results = branches.get(nextBranch++).open(new Run(), task, opened);
        }
        return emit(results.current());
    }

    private boolean beginRun() {
        elements.clear();
        places.clear();
        sizes = new SizeEstimator();
        room = Math.max(MIN_BYTES, Math.min(MAX_BYTES, task.memory() / 4));
        if (!take() && failure != null) {
            throw failure;
        }
        return !elements.isEmpty();
    }

    /**
     * Adds an element to the run, unless the run is complete. The first branch pulls elements through this method, and
     * so gets each while it is still in the processor's cache.
     */
    private boolean take() {
        if (ended || room <= 0 || elements.size() == MAX_ELEMENTS) {
            return false;
        }
        try {
            ended = !input.advance();
            if (!ended) {
                Object element = held(input.current());
                elements.add(element);
                places.add(input.place());
                room -= sizes.weigh(element);
            }
        } catch (RuntimeException e) {
            failure = e;
            ended = true;
        }
        return !ended;
    }

    private @Nullable Object held(@Nullable Object element) {
        try {
            return snapshots == null || element instanceof Bundle ? element : snapshots.ofNext(element);
        } catch (RuntimeException e) {
            throw task.failure(input, e);
        }
    }

    @Override
    public @Nullable Place place() {
        return results.place();
    }

    @Override
    public void close() {
        opened.close();
    }

    private final class Run extends Cursor<@Nullable Object> {
        private int next;

        @Override
        public boolean advance() {
            if (next < elements.size()) {
                task.checkCancelled();
            } else if (nextBranch != 1 || !take()) {
                return false;
            }
            return emit(elements.get(next++));
        }

        @Override
        public @Nullable Place place() {
            return next == 0 ? null : places.get(next - 1);
        }
    }
}
