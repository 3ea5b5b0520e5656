package dev.holdall;

import dev.holdall.engine.HoldallException;
import dev.holdall.function.BiFn;
import dev.holdall.function.Factory;
import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Copier;
import dev.holdall.internal.codec.Portable;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.folds.Accumulator;
import dev.holdall.internal.messages.CallSites;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.plan.Reduction;
import dev.holdall.internal.sort.Positions;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Folds over a whole bag: each partition by itself, and then their accumulators in order. */
final class Folding {
    private Folding() {}

    static <T extends @Nullable Object, A extends @Nullable Object, R extends @Nullable Object> R fold(
            Job job, boolean inProcess, Plan<T> plan, Fold.Steps<T, A, R> fold) {
        String name = "fold";
        if (!fold.traits().spills() && (inProcess || fold.traits().serializable())) {
            List<A> merged = reduce(job, Folding.<T, A>partials(name, plan, fold), fold.merge());
            return call(
                    CallSites.label(name),
                    () -> fold.finish().apply(merged.isEmpty() ? fold.start().create() : merged.get(0)));
        }
        // The accumulator may spill or cannot be serialized, so one task folds everything under a single key.
        List<Pair<Boolean, R>> result =
                job.collect(Grouping.<T, Boolean, A, R>foldBy(name, plan, element -> true, fold));
        return result.isEmpty()
                ? call(
                        CallSites.label(name),
                        () -> fold.finish().apply(fold.start().create()))
                : result.get(0).value();
    }

    /** An exact fold takes each chunk on the thread that has read it, so no element waits for another thread. */
    private static <T extends @Nullable Object, A extends @Nullable Object> Plan<A> partials(
            String name, Plan<T> plan, Fold.Steps<T, A, ?> fold) {
        Fn<T, A> first = element -> fold.add().apply(fold.start().create(), element);
        if (!fold.traits().exact()) {
            return Folding.<T, A>partials(name, plan, first, fold.add());
        }
        Plan<A> ofChunks = new Plan.Step<T, A>(name, plan, new Reduction<T, A>(first, fold.add()), true);
        return Folding.<A, A>partials(name, ofChunks, chunk -> chunk, fold.merge());
    }

    /** The accumulator of each partition that is not empty. */
    static <T extends @Nullable Object, A extends @Nullable Object> Plan<A> partials(
            String name, Plan<T> plan, Fn<? super T, ? extends A> first, BiFn<? super A, ? super T, ? extends A> add) {
        return new Plan.Step<T, A>(name, plan, new Reduction<T, A>(first, add), false);
    }

    /** The merge of all accumulators, or nothing if there are none. They are merged as they come, and not all held. */
    static <A extends @Nullable Object> List<A> reduce(
            Job job, Plan<A> partials, BiFn<? super A, ? super A, ? extends A> merge) {
        List<A> merged = new ArrayList<>();
        try (Cursor<A> cursor = job.stream(partials)) {
            if (cursor.advance()) {
                merged.add(cursor.current());
            }
            while (cursor.advance()) {
                merged.set(0, Folding.<A>call(partials.label(), () -> merge.apply(merged.get(0), cursor.current())));
            }
        }
        return merged;
    }

    /**
     * Stores the input, and folds each partition by itself first, to find the accumulator that the next starts from.
     */
    static <T extends @Nullable Object, A extends @Nullable Object, R extends @Nullable Object> Plan<R> running(
            Plan<T> plan, Fold.Steps<T, A, R> fold) {
        String name = "runningFold";
        if (!fold.traits().serializable()) {
            throw new IllegalArgumentException("runningFold cannot copy a collector's accumulator. Use Fold.of");
        }
        if (fold.traits().spills() || plan.partitions() <= 1) {
            // No partition could be sent an accumulator that has spilled, so one task sees all elements.
            return scan(
                    name,
                    Indexing.repartition(name, plan, 1, 1),
                    fold,
                    task -> fold.start().create());
        }
        Positions<T> stored = Indexing.isKept(plan) ? null : new Positions<T>(name, plan);
        Plan<T> kept = stored == null ? plan : stored.values();
        List<Plan<?>> inputs = List.of(stored == null ? plan : stored.node());
        Plan<Total<A>> totals = new Plan.Step<T, Total<A>>(
                name + " (totals)",
                kept,
                (input, task) -> new Cursor<Total<A>>() {
                    @Override
                    public boolean advance() {
                        if (count() > 0) {
                            return false;
                        }
                        A total = Reduction.<T, A>addAll(
                                call(task, fold.start()), input, Folding.<T, A>addingCopies(fold), task);
                        return emit(new Total<A>(total, call(task, () -> new Copier().fingerprint(total))));
                    }
                },
                false);
        return new Plan.Deferred<R>(
                name, List.of("folds each partition by itself first"), inputs, plan.partitions(), job -> {
                    List<Total<A>> found = job.collect(totals);
                    Copier copier = new Copier();
                    List<A> starts = new ArrayList<>();
                    starts.add(call(CallSites.label(name), fold.start()));
                    for (Total<A> total : found.subList(0, found.size() - 1)) {
                        A before = starts.get(starts.size() - 1);
                        starts.add(call(
                                CallSites.label(name),
                                () -> fold.merge().apply(copier.copy(before), copier.copy(total.value()))));
                    }
                    Portable<List<A>> sent = new Portable<>(starts);
                    return scan(
                            name,
                            again(name, kept, fold, new Portable<>(found)),
                            fold,
                            task -> new Copier().copy(sent.get().get(task.partition())));
                });
    }

    /**
     * The fold's {@code add}, for one task of a pass that only computes totals. A fold may keep an element and change it,
     * which the later passes must not see.
     */
    private static <T extends @Nullable Object, A extends @Nullable Object> BiFn<A, ? super T, A> addingCopies(
            Fold.Steps<T, A, ?> fold) {
        if (!fold.traits().keepsElements()) {
            return fold.add();
        }
        Snapshots snapshots = new Snapshots();
        return (accumulator, element) -> fold.add().apply(accumulator, snapshots.of(element));
    }

    /** A partition's accumulator, with the fingerprint that it had where it was made. */
    private record Total<A extends @Nullable Object>(A value, long fingerprint) {}

    /** Passes the elements on, and fails if a partition folds to another total than it did the first time. */
    private static <T extends @Nullable Object, A extends @Nullable Object> Plan<T> again(
            String name, Plan<T> plan, Fold.Steps<T, A, ?> fold, Portable<List<Total<A>>> totals) {
        return new Plan.Step<T, T>(
                name,
                plan,
                (input, task) -> new StepCursor<T>(input) {
                    private final BiFn<A, ? super T, A> add = Folding.<T, A>addingCopies(fold);
                    private A accumulator = call(task, fold.start());

                    @Override
                    public boolean advance() {
                        if (input.advance()) {
                            try {
                                accumulator = add.apply(accumulator, input.current());
                            } catch (Exception e) {
                                throw task.failure(input, e);
                            }
                            return emit(input.current());
                        }
                        Total<A> first = totals.get().get(task.partition());
                        if (!Objects.deepEquals(accumulator, first.value())
                                && new Copier().fingerprint(accumulator) != first.fingerprint()) {
                            throw new HoldallException(
                                    name + " folds each element twice, and partition " + task.partition()
                                            + " had a different total the second time. Move any code whose result differs between calls into a map before it");
                        }
                        return false;
                    }
                },
                false);
    }

    private static <T extends @Nullable Object, A extends @Nullable Object, R extends @Nullable Object> Plan<R> scan(
            String name, Plan<T> plan, Fold.Steps<T, A, R> fold, Fn<Task, A> start) {
        return new Plan.Step<T, R>(
                name,
                plan,
                (input, task) -> new StepCursor<R>(input) {
                    private final Copier copier = new Copier();
                    private A accumulator = call(task, () -> start.apply(task));

                    @Override
                    public boolean advance() {
                        if (!input.advance()) {
                            return false;
                        }
                        try {
                            accumulator = fold.add().apply(accumulator, input.current());
                            Accumulator.spill(accumulator, task);
                            return emit(fold.finish().apply(Accumulator.<A>interim(accumulator, copier)));
                        } catch (Exception e) {
                            throw task.failure(input, e);
                        }
                    }

                    @Override
                    public void close() {
                        Accumulator.release(accumulator);
                    }
                },
                false);
    }

    private static <R extends @Nullable Object> R call(Task task, Factory<R> usersFunction) {
        try {
            return usersFunction.create();
        } catch (Exception e) {
            throw task.failure(null, e);
        }
    }

    /** Calls it on the caller's thread. */
    private static <R extends @Nullable Object> R call(String label, Factory<R> usersFunction) {
        try {
            return usersFunction.create();
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new HoldallException(label + " failed: " + Excerpt.ofReason(e.toString()), e);
        }
    }
}
