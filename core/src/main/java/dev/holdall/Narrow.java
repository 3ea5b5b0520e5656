package dev.holdall;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.function.BiFn;
import dev.holdall.function.Condition;
import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Lending;
import dev.holdall.internal.codec.Lending.Lender;
import dev.holdall.internal.fusion.Fusion;
import dev.holdall.internal.plan.FilterCursor;
import dev.holdall.internal.plan.GuardedCursor;
import dev.holdall.internal.plan.MarkingCursor;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Plan;
import dev.holdall.spi.StepCursor;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps that need nothing but their own partition. */
final class Narrow {
    private Narrow() {}

    static <T extends @Nullable Object, R extends @Nullable Object> Plan<R> map(
            String name, Plan<T> plan, Fn<? super T, ? extends R> f) {
        Lender<T> lender = Lending.<T>request(plan);
        Fn<? super T, ? extends R> guarded = Lending.<T, R>guard(lender, f);
        return new Plan.Step<T, R>(
                name, plan, (input, task) -> Fusion.<T, R>map(Lending.<T>borrow(lender, input), guarded, task), true);
    }

    static <T extends @Nullable Object> Plan<T> filter(String name, Plan<T> plan, Condition<? super T> keep) {
        return new Plan.Step<T, T>(name, plan, (input, task) -> new FilterCursor<T>(input, keep, task), true);
    }

    /** @param open gives an element's results; {@code S} is closed afterwards if it is a stream */
    static <T extends @Nullable Object, S, R extends @Nullable Object> Plan<R> flatMap(
            String name, Plan<T> plan, Fn<? super T, ? extends S> open, Fn<S, Iterator<? extends R>> iterate) {
        Lender<T> lender = Lending.<T>request(plan);
        return new Plan.Step<T, R>(
                name,
                plan,
                (input, task) -> new MarkingCursor<R>(Lending.<T>borrow(lender, input)) {
                    private Iterator<? extends R> results = Collections.emptyIterator();
                    private @Nullable Stream<?> stream;

                    @Override
                    public boolean advance() {
                        task.checkCancelled();
                        for (boolean fresh = false; ; fresh = true) {
                            try {
                                mark(true);
                                if (fresh) {
                                    S opened = open.apply(input.current());
                                    stream = opened instanceof Stream<?> closeable ? closeable : null;
                                    results = iterate.apply(opened);
                                }
                                if (results.hasNext()) {
                                    return emitAndRest(Lending.<T, R>passOn(lender, input.current(), results.next()));
                                }
                                mark(false);
                            } catch (Exception e) {
                                throw task.failure(input, e);
                            }
                            close();
                            if (!input.advance()) {
                                return false;
                            }
                        }
                    }

                    @Override
                    public void close() {
                        Stream<?> used = stream;
                        stream = null;
                        results = Collections.emptyIterator();
                        try {
                            if (used != null) {
                                used.close();
                            }
                        } catch (RuntimeException e) {
                            throw task.failure(input, e);
                        }
                    }
                },
                true);
    }

    static <T extends @Nullable Object, R extends @Nullable Object> Plan<R> mapPartitions(
            Plan<T> plan, BiFn<? super Integer, ? super Iterator<T>, ? extends Iterator<? extends R>> f) {
        return new Plan.Step<T, R>(
                "mapPartitions",
                plan,
                (input, task) -> new Cursor<R>() {
                    private final GuardedCursor<T> lent = new GuardedCursor<T>(input);
                    private @Nullable Iterator<? extends R> results;

                    @Override
                    public boolean advance() {
                        task.checkCancelled();
                        try {
                            if (results == null) {
                                results = f.apply(task.partition(), lent.iterator());
                            }
                            boolean more = results.hasNext() && emit(results.next());
                            lent.rethrow();
                            return more;
                        } catch (Exception e) {
                            lent.rethrow();
                            throw task.failure(null, e);
                        }
                    }

                    @Override
                    public void close() {
                        Iterator<? extends R> used = results;
                        results = Collections.emptyIterator();
                        try {
                            if (used instanceof AutoCloseable closeable) {
                                closeable.close();
                            }
                        } catch (Exception e) {
                            throw task.failure(null, e);
                        }
                    }
                },
                false);
    }

    /** The first elements of each partition, as many as {@code quota} gives for its index. */
    static <T extends @Nullable Object> Plan<T> head(String name, Plan<T> plan, Quota quota) {
        return new Plan.Step<T, T>(
                name,
                plan,
                (input, task) -> new StepCursor<T>(input) {
                    private final long limit = quota.of(task.partition());

                    @Override
                    public boolean advance() {
                        return count() < limit && input.advance() && emit(input.current());
                    }
                },
                false);
    }

    interface Quota extends Serializable {
        long of(int partition);
    }

    /** One element for each partition: how many it has. */
    static <T extends @Nullable Object> Plan<Long> counts(String name, Plan<T> plan) {
        return new Plan.Step<T, Long>(
                name,
                plan,
                (input, task) -> new Cursor<Long>() {
                    @Override
                    public boolean advance() {
                        long elements = 0;
                        while (input.advance()) {
                            elements++;
                        }
                        return count() == 0 && emit(elements);
                    }
                },
                false);
    }

    static <T extends @Nullable Object> Plan<List<T>> batches(Plan<T> plan, int size) {
        return new Plan.Step<T, List<T>>(
                "batches",
                plan,
                (input, task) -> new Cursor<List<T>>() {
                    @Override
                    public boolean advance() {
                        List<T> batch = new ArrayList<>();
                        while (batch.size() < size && input.advance()) {
                            batch.add(input.current());
                        }
                        return !batch.isEmpty() && emit(batch);
                    }
                },
                false);
    }

    static <T extends @Nullable Object> Plan<Located<T>> located(Plan<T> plan) {
        return new Plan.Step<T, Located<T>>(
                "located",
                plan,
                (input, task) -> new StepCursor<Located<T>>(input) {
                    @Override
                    public boolean advance() {
                        if (!input.advance()) {
                            return false;
                        }
                        Place place = input.place();
                        if (place == null) {
                            throw new HoldallException("located: the elements of " + plan.name()
                                    + " have no position in a file. Call located() directly after the reader");
                        }
                        Position position = place.position();
                        return emit(new Located<T>(input.current(), position.file(), position.line()));
                    }
                },
                true);
    }
}
