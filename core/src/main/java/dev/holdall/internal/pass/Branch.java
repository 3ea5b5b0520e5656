package dev.holdall.internal.pass;

import dev.holdall.internal.messages.CallSites;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps in a row, which run inside another step and still fail under their own names. The last gives tagged elements. */
record Branch(List<Link> links) implements Serializable {
    /** @param sinkPart matters only to a step that skips records */
    record Link(String name, String site, Plan.Transform<?, ?> transform, int sinkPart) implements Serializable {
        AbstractTask in(Task task) {
            return ((AbstractTask) task).forStep(CallSites.label(name, site), sinkPart);
        }
    }

    /** A step that the pass adds. */
    static Branch of(Plan.Transform<?, ?> transform) {
        return new Branch(List.of(new Link("pass", CallSites.current(), transform, 0)));
    }

    /** A transform that does the work of {@code step}, or part of it. */
    static Branch of(Plan<?> step, Plan.Transform<?, ?> transform, int sinkPart) {
        return new Branch(List.of(new Link(step.name(), step.site(), transform, sinkPart)));
    }

    Branch then(Branch later) {
        return new Branch(Stream.concat(links.stream(), later.links.stream()).toList());
    }

    Branch withoutFirst() {
        return new Branch(List.copyOf(links.subList(1, links.size())));
    }

    /** The last step's cursor. All that are opened go into {@code opened}. */
    @SuppressWarnings("unchecked") // each takes what the one before gives
    Cursor<Entry<Integer, @Nullable Object>> open(Cursor<?> input, Task task, Opened opened) {
        Cursor<?> last = input;
        for (Link link : links) {
            last = link.in(task)
                    .<@Nullable Object, @Nullable Object>openInner(
                            (Plan.Transform<@Nullable Object, @Nullable Object>) link.transform,
                            (Cursor<@Nullable Object>) last);
            opened.add(last::close);
        }
        return (Cursor<Entry<Integer, @Nullable Object>>) last;
    }

    /** The cursors of branches, which no engine knows of. It can be used again once it has been closed. */
    static final class Opened implements AutoCloseable {
        private final Deque<Runnable> lastFirst = new ArrayDeque<>();

        void add(Runnable close) {
            lastFirst.push(close);
        }

        @Override
        public void close() {
            Runnable last = lastFirst.poll();
            if (last != null) {
                try {
                    last.run();
                } finally {
                    close();
                }
            }
        }
    }
}
