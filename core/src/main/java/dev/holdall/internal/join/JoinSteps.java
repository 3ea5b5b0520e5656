package dev.holdall.internal.join;

import dev.holdall.internal.keys.KeyTypes;
import dev.holdall.internal.shuffle.EntryReader;
import dev.holdall.internal.shuffle.HashExchange;
import dev.holdall.internal.shuffle.HashGroups;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Source;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps that read what {@link SideWriter}s have sent, from which {@link JoinPlanner} composes a join. */
final class JoinSteps {
    private JoinSteps() {}

    /** Brings the pages of both sides together, those of the right first, and checks their keys before it gives any. */
    static Plan<Page> meet(String name, Plan<Page> left, Plan<Page> right, int partitions) {
        Plan<Page> both = HashExchange.of(name, new Plan.Concat<>(List.of(right, left)), partitions);
        return JoinSteps.<Page>read(name, both, (pages, task) -> {
            Summary.checkKeys(
                    task.step(),
                    Side.LEFT,
                    Summary.of(Side.LEFT, pages, task).types,
                    Summary.of(Side.RIGHT, pages, task).types);
            return Cursor.over(ofEntries(pages));
        });
    }

    static <R extends @Nullable Object> Plan<R> joinByKey(Join<R> join, Plan<Page> met) {
        return JoinSteps.<R>read(join.name(), met, (pages, task) -> new HashJoin<R>(join, pages, task));
    }

    /** The summary of a side. Runs the side, unless the job has done so. */
    static Summary summary(String name, Side side, Plan<Page> exchange, Job job) {
        Plan<Summary> first = new Plan.Step<Page, Summary>(
                name,
                exchange,
                (input, task) -> Cursor.<Summary>over(
                        task.partition() == 0
                                ? List.of(Summary.of(side, input.drainTo(new ArrayList<>()), task))
                                : List.of()),
                false);
        return job.collect(first).get(0);
    }

    /** The pages of entries, for a job whose tasks run in this JVM. */
    static List<Page> pages(Plan<Page> exchange, Job job) {
        return ofEntries(job.collect(exchange));
    }

    /** The entries in the order in which they were written. */
    static Plan<Entry<?, ?>> entries(String name, Plan<Page> exchange) {
        return JoinSteps.<Entry<?, ?>>read(name, exchange, (pages, task) -> {
            pages.forEach(page -> task.awaitRoomFor(page.largestRecord()));
            EntryReader reader = new EntryReader(ofEntries(pages), task);
            return new Cursor<Entry<?, ?>>() {
                @Override
                public boolean advance() {
                    return reader.next()
                            && emit(new Entry<@Nullable Object, @Nullable Object>(
                                    reader.<@Nullable Object>key(), reader.<@Nullable Object>value()));
                }
            };
        });
    }

    /** The entries key by key. Like any keyed step, it refuses keys that differ from their copies. */
    static Plan<Entry<?, ?>> entriesByKey(String name, Plan<Page> exchange) {
        return JoinSteps.<Entry<?, ?>>read(name, exchange, (pages, task) -> new Cursor<Entry<?, ?>>() {
            private final HashGroups<@Nullable Object, @Nullable Object> groups =
                    new HashGroups<@Nullable Object, @Nullable Object>(Cursor.over(ofEntries(pages)), task);

            @Override
            public boolean advance() {
                try {
                    return (groups.nextValue() || (groups.nextKey() && groups.nextValue()))
                            && emit(new Entry<@Nullable Object, @Nullable Object>(groups.ownKey(), groups.value()));
                } catch (RuntimeException e) {
                    throw task.failure(null, e);
                }
            }

            @Override
            public void close() {
                groups.close();
            }
        });
    }

    /** Whether some key that can match has several entries. */
    static boolean repeatsKeys(String name, JoinKind kind, Plan<Page> exchange, Job job) {
        return job.collect(JoinSteps.<Boolean>read(name, exchange, (pages, task) -> {
                    try (HashGroups<@Nullable Object, @Nullable Object> groups =
                            new HashGroups<@Nullable Object, @Nullable Object>(Cursor.over(ofEntries(pages)), task)) {
                        boolean repeats = false;
                        while (!repeats && groups.nextKey()) {
                            groups.nextValue();
                            repeats = groups.nextValue() && kind.canMatch(groups.key());
                        }
                        return Cursor.over(List.of(repeats));
                    } catch (IllegalArgumentException e) {
                        throw task.failure(null, e);
                    }
                }))
                .contains(true);
    }

    /** The types of each partition's keys so far, whenever a key adds to them. */
    static Plan<KeyTypes> newKeyTypes(String name, Plan<Entry<?, ?>> entries) {
        return new Plan.Step<Entry<?, ?>, KeyTypes>(
                name,
                entries,
                (input, task) -> new Cursor<KeyTypes>() {
                    private final KeyTypes types = new KeyTypes();

                    @Override
                    public boolean advance() {
                        while (input.advance()) {
                            if (types.add(input.current().key())) {
                                KeyTypes copy = new KeyTypes();
                                copy.addAll(types);
                                return emit(copy);
                            }
                        }
                        return false;
                    }
                },
                false);
    }

    /** Each page of entries, once for each of so many partitions. */
    static Plan<Page> toAll(String name, Plan<Page> exchange, int partitions) {
        return JoinSteps.<Page>read(
                name,
                exchange,
                (pages, task) -> Cursor.<Page, Page>flatten(
                        Cursor.over(ofEntries(pages)),
                        page -> Cursor.over(IntStream.range(0, partitions)
                                .mapToObj(page::to)
                                .toList())));
    }

    /** The parts one after the other, and then empty partitions up to the number that was promised. */
    static <R extends @Nullable Object> Plan<R> padded(String name, List<Plan<R>> parts, int partitions) {
        List<Plan<R>> all = new ArrayList<>(parts);
        int missing = partitions - parts.stream().mapToInt(Plan::partitions).sum();
        if (missing > 0) {
            all.add(new Plan.Read<R>(name, new Empty<R>(missing)));
        }
        return all.size() == 1 ? all.get(0) : new Plan.Concat<R>(all);
    }

    private record Empty<R extends @Nullable Object>(int partitions) implements Source<R> {
        @Override
        public Cursor<R> open(Task task) {
            return Cursor.<R>over(List.of());
        }
    }

    private static List<Page> ofEntries(List<Page> pages) {
        return pages.stream().filter(page -> !Summary.isSummary(page)).toList();
    }

    private interface PageReader<T extends @Nullable Object> extends Serializable {
        Cursor<T> open(List<Page> pages, Task task);
    }

    private static <T extends @Nullable Object> Plan<T> read(String name, Plan<Page> pages, PageReader<T> reader) {
        return new Plan.Step<Page, T>(
                name, pages, (input, task) -> reader.open(input.drainTo(new ArrayList<>()), task), false);
    }
}
