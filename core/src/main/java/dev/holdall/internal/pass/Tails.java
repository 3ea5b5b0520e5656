package dev.holdall.internal.pass;

import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.plan.FileStep;
import dev.holdall.internal.plan.Reduction;
import dev.holdall.spi.Bundle;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Place;
import dev.holdall.spi.Spool;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs the parts of branches that need a whole partition, such as the writing of a file. An element with the tag
 * {@code ~i} is for tail i, and any other is a result already.
 *
 * <p>A step pulls its input, so only one tail can read the partition as it comes. A {@link Reduction} and a
 * {@link FileStep} are handed their elements on the way, and those of any other tail wait in a spool.
 */
final class Tails extends Cursor<Entry<Integer, @Nullable Object>> {
    private final Cursor<Entry<Integer, @Nullable Object>> input;
    private final Task task;
    private final Branch.Opened opened = new Branch.Opened();

    /** In the order of their tags, with null for the one that reads directly. */
    private final List<@Nullable Waiting> waiting = new ArrayList<>();

    private int nextTail = -1;
    private Cursor<Entry<Integer, @Nullable Object>> results = Cursor.over(List.of());
    private @Nullable Branch direct;

    /**
     * @param hasResults whether the input has results too, which could not pass while a tail reads it
     * @param reused whether an element may change when the next is given
     */
    Tails(
            Cursor<Entry<Integer, @Nullable Object>> input,
            List<Branch> tails,
            boolean hasResults,
            boolean reused,
            Task task) {
        this.input = input;
        this.task = task;
        for (Branch tail : tails) {
            Branch.Link first = tail.links().get(0);
            if (first.transform() instanceof Reduction<?, ?> reduction) {
                waiting.add(new Reducing(reduction, first.in(task), tail.withoutFirst()));
            } else if (first.transform() instanceof FileStep<?, ?> file) {
                waiting.add(new Writing(file.open(first.in(task)), tail.withoutFirst()));
            } else if (direct == null && !hasResults) {
                direct = tail;
                waiting.add(null);
            } else {
                waiting.add(new Spooling(first.in(task).<@Nullable Object>spool(), tail, reused));
            }
        }
    }

    @Override
    public boolean advance() {
        Branch first = direct;
        if (first != null) {
            direct = null;
            results = first.open(directInput(), task, opened);
        }
        while (!results.advance()) {
            results = Cursor.over(List.of());
            opened.close();
            while (nextTail < 0 && nextUnclaimed()) {
                // Any other is for a tail that has stopped early.
                if (input.current().key() >= 0) {
                    return emit(input.current());
                }
            }
            if (nextTail + 1 == waiting.size()) {
                return false;
            }
            Waiting next = waiting.get(++nextTail);
            results = next == null ? results : next.finish();
        }
        return emit(results.current());
    }

    private Cursor<@Nullable Object> directInput() {
        return new StepCursor<@Nullable Object>(input) {
            @Override
            public boolean advance() {
                return nextUnclaimed() && emit(input.current().value());
            }
        };
    }

    /** Moves the input to the next element that is not for a waiting tail. */
    private boolean nextUnclaimed() {
        while (input.advance()) {
            int tag = input.current().key();
            Waiting tail = tag < 0 ? waiting.get(~tag) : null;
            if (tail == null) {
                return true;
            }
            tail.add(input.current().value());
        }
        return false;
    }

    @Override
    public @Nullable Place place() {
        return nextTail < 0 ? input.place() : null;
    }

    @Override
    public void close() {
        waiting.stream().filter(Objects::nonNull).forEach(tail -> opened.add(tail::close));
        Collections.fill(waiting, null);
        opened.close();
    }

    /** A tail that is given its elements. */
    private interface Waiting {
        void add(@Nullable Object element);

        /** Its results. */
        Cursor<Entry<Integer, @Nullable Object>> finish();

        default void close() {}
    }

    private final class Spooling implements Waiting {
        private final Spool<@Nullable Object> spool;
        private final Branch tail;

        /** A spool may keep an element as it is. */
        private final @Nullable Snapshots snapshots;

        Spooling(Spool<@Nullable Object> spool, Branch tail, boolean reused) {
            this.spool = spool;
            this.tail = tail;
            this.snapshots = reused ? new Snapshots() : null;
        }

        @Override
        public void add(@Nullable Object element) {
            spool.add(
                    snapshots == null || element instanceof Bundle ? element : snapshots.<@Nullable Object>of(element));
        }

        @Override
        public Cursor<Entry<Integer, @Nullable Object>> finish() {
            return tail.open(spool.read(), task, opened);
        }

        @Override
        public void close() {
            spool.close();
        }
    }

    private final class Writing implements Waiting {
        private final FileStep.Writer<Object, ?> writer;
        private final Branch rest;

        @SuppressWarnings("unchecked") // it gets the elements of its own input
        Writing(FileStep.Writer<?, ?> writer, Branch rest) {
            this.writer = (FileStep.Writer<Object, ?>) writer;
            this.rest = rest;
        }

        @Override
        public void add(@Nullable Object element) {
            writer.add(Objects.requireNonNull(element));
        }

        @Override
        public Cursor<Entry<Integer, @Nullable Object>> finish() {
            return rest.open(Cursor.<Object>over(writer.finish()), task, opened);
        }

        @Override
        public void close() {
            writer.close();
        }
    }

    private final class Reducing implements Waiting {
        private final Reduction<@Nullable Object, @Nullable Object> reduction;
        private final Task own;
        private final Branch rest;
        private boolean begun;
        private @Nullable Object accumulator;

        @SuppressWarnings("unchecked") // it gets the elements of its own input
        Reducing(Reduction<?, ?> reduction, Task own, Branch rest) {
            this.reduction = (Reduction<@Nullable Object, @Nullable Object>) reduction;
            this.own = own;
            this.rest = rest;
        }

        @Override
        public void add(@Nullable Object element) {
            try {
                accumulator = begun
                        ? reduction.add().apply(accumulator, element)
                        : reduction.first().apply(element);
                begun = true;
            } catch (Exception e) {
                throw own.failure(input, e);
            }
        }

        @Override
        public Cursor<Entry<Integer, @Nullable Object>> finish() {
            return rest.open(
                    Cursor.<@Nullable Object>over(Collections.nCopies(begun ? 1 : 0, accumulator)), task, opened);
        }
    }
}
