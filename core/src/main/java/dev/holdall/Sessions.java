package dev.holdall;

import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Snapshots;
import dev.holdall.internal.folds.Accumulator;
import dev.holdall.internal.shuffle.KeyCursor;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.sort.GroupSorter;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import dev.holdall.spi.Plan;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.chrono.ChronoLocalDate;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link Keyed#sessions}: sorts each key's elements by time, and folds them up to each gap that is too long. */
final class Sessions {
    private static final String NAME = "sessions";

    private Sessions() {}

    static <
                    T extends @Nullable Object,
                    K extends @Nullable Object,
                    C extends Temporal & Comparable<? super C>,
                    A extends @Nullable Object,
                    R extends @Nullable Object>
            Plan<Pair<K, R>> of(
                    Plan<T> plan,
                    Fn<? super T, ? extends K> key,
                    Fn<? super T, ? extends C> time,
                    Duration gap,
                    Fold.Steps<T, A, R> fold) {
        Order<T> order = Order.<T, C>by(element -> Sessions.<C>checked(time.apply(element)));
        return new Plan.Step<Page, Pair<K, R>>(
                NAME,
                Sorting.<T>exchangeWithSortKeys(NAME, plan, key, order),
                (input, task) -> new KeyCursor<K, Entry<@Nullable Object, T>, Pair<K, R>>(input, task) {
                    private final GroupSorter<T> sorter = new GroupSorter<T>(order.ofSortKeys(), task);
                    private final Snapshots snapshots = new Snapshots();
                    private Cursor<T> sorted = Cursor.<T>over(List.of());
                    private @Nullable K itsKey;

                    /** The time of the current element of {@code sorted}, or null if the key has no more. */
                    private @Nullable Temporal now;

                    @Override
                    @SuppressWarnings("NullAway") // a key has at least one element
                    protected boolean next() throws Exception {
                        if (now == null) {
                            sorter.close();
                            if (!groups.nextKey()) {
                                return false;
                            }
                            itsKey = snapshots.of(groups.key());
                            sorted = Cursor.<T>over(() -> sorter.sort(groups));
                            now = nextTime();
                        }
                        A accumulator = fold.start().create();
                        Temporal last;
                        do {
                            task.checkCancelled();
                            accumulator = fold.add().apply(accumulator, sorted.current());
                            Accumulator.spill(accumulator, task);
                            last = now;
                            now = nextTime();
                        } while (now != null && Duration.between(last, now).compareTo(gap) <= 0);
                        R result = fold.finish().apply(accumulator);
                        Accumulator.release(accumulator);
                        return emit(new Pair<K, R>(snapshots.of(itsKey), result));
                    }

                    private @Nullable Temporal nextTime() throws Exception {
                        if (!sorted.advance()) {
                            return null;
                        }
                        Temporal next = Sessions.<C>checked(time.apply(sorted.current()));
                        return next instanceof ChronoLocalDate date ? date.atTime(LocalTime.MIDNIGHT) : next;
                    }

                    @Override
                    public void close() {
                        sorter.close();
                        super.close();
                    }
                },
                false);
    }

    private static <C extends Temporal> C checked(@Nullable C time) {
        if (time == null) {
            throw new IllegalArgumentException("the element's time is null. Filter it out first");
        } else if (time instanceof YearMonth || time instanceof Year) {
            throw new IllegalArgumentException(
                    "a " + time.getClass().getSimpleName() + " has no fixed length. Convert it to a LocalDate");
        }
        return time;
    }
}
