package dev.holdall.internal.folds;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.codec.Codec;
import dev.holdall.internal.codec.Copier;
import dev.holdall.internal.codec.CustomSerializer;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Spool;
import dev.holdall.spi.Task;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The accumulator of exact quantiles: all the numbers, in no order, as longs that sort as the numbers do. */
public final class Quantiles extends Accumulator {
    private static final long[] NONE = {};

    /** Up to this magnitude a double holds every whole number. */
    private static final double MAX_EXACT = 0x1p53;

    private static final int PAGE_SIZE = 1 << 13;

    /** Fewer numbers than this never spill, and are cheap to select from anew. */
    private static final int MIN_LARGE = 128;

    private long[] values = NONE;
    private int size;

    /** Whether a whole number lost digits in becoming a double. */
    private boolean rounded;

    /** Null except for a large accumulator in the task that finishes it. */
    private @Nullable Overflow overflow;

    public Quantiles addDouble(@Nullable Number number) {
        if (number != null) {
            double value = number.doubleValue();
            rounded |= Math.abs(value) >= MAX_EXACT && isRounded(number, value);
            add(flip(Double.doubleToLongBits(value)));
        }
        return this;
    }

    public Quantiles addLong(@Nullable Number number) {
        if (number != null) {
            add(ExactSum.whole(number, "Fold.quantile takes fractions"));
        }
        return this;
    }

    private static boolean isRounded(Number number, double value) {
        if (number instanceof Long whole) {
            return value == 0x1p63 || (long) value != whole;
        }
        return (number instanceof BigInteger || number instanceof BigDecimal)
                && (Double.isInfinite(value)
                        || new BigDecimal(value).compareTo(new BigDecimal(number.toString())) != 0);
    }

    /** Turns a double's bits into a long of the same order, and back. */
    private static long flip(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    private void add(long value) {
        if (size == values.length) {
            grow(1);
        }
        values[size++] = value;
        if (overflow != null) {
            for (RankWindow window : overflow.windows) {
                window.add(value);
            }
        }
    }

    private void grow(int more) {
        values = Arrays.copyOf(values, size + Math.max(more, size / 2 + 1));
    }

    public Quantiles merge(Quantiles later) {
        if (later.size > values.length - size) {
            grow(later.size);
        }
        System.arraycopy(later.values, 0, values, size, later.size);
        size += later.size;
        rounded |= later.rounded;
        return this;
    }

    public List<Double> doubles(Fractions fractions) {
        if (count() == 0) {
            return Collections.nCopies(fractions.size(), Double.NaN);
        }
        long[] selected = select(fractions.ranks(count()));
        Double[] quantiles = new Double[selected.length];
        for (int i = 0; i < quantiles.length; i++) {
            double quantile = Double.longBitsToDouble(flip(selected[i]));
            if (rounded && Math.abs(quantile) >= MAX_EXACT) {
                throw new ArithmeticException("the quantile is beyond 2^53, where a double cannot hold these numbers"
                        + " exactly. Use Fold.quantileLong, or give their doubleValue()");
            }
            quantiles[i] = quantile;
        }
        return List.of(quantiles);
    }

    @Nullable
    public Long whole(Fractions fraction) {
        return count() == 0 ? null : select(fraction.ranks(count()))[0];
    }

    private long count() {
        return size + (overflow == null ? 0 : overflow.count);
    }

    private long[] select(long[] ranks) {
        if (overflow == null || !overflow.running) {
            return selectAnew(ranks);
        }
        if (overflow.windows.length == 0) {
            long memory = overflow.task.memory() / 2 / ranks.length;
            overflow.windows = new RankWindow[ranks.length];
            Arrays.setAll(overflow.windows, i -> new RankWindow(memory));
        }
        long[] selected = new long[ranks.length];
        for (int i = 0; i < ranks.length; i++) {
            selected[i] = overflow.windows[i].select(ranks[i], count(), this::scan, this::selectAnew);
        }
        return selected;
    }

    private long[] selectAnew(long[] ranks) {
        return count() == size ? RankSelection.inArray(values, size, ranks) : RankSelection.inPages(this::scan, ranks);
    }

    private void scan(Consumer<long[]> page) {
        if (overflow != null) {
            overflow.scan(page);
        }
        forEachPage(page);
    }

    private void forEachPage(Consumer<long[]> page) {
        for (int from = 0; from < size; from += PAGE_SIZE) {
            page.accept(Arrays.copyOfRange(values, from, Math.min(size, from + PAGE_SIZE)));
        }
    }

    @Override
    public long bytes(ToLongFunction<@Nullable Object> others) {
        // The array with its room to grow, and then its bytes in the shuffle's buffer, which doubles, and in a run.
        return 48 + 48L * size;
    }

    @Override
    public void spill(Task task) {
        if (size < MIN_LARGE) {
            return;
        }
        if (overflow == null) {
            overflow = new Overflow(task);
        }
        // Several quantiles in one fold share the task's memory, and each array has room to grow.
        if (size >= Math.min(1 << 24, task.memory() / 64)) {
            forEachPage(overflow::add);
            size = 0;
        }
    }

    @Override
    public void release() {
        if (overflow != null && overflow.pages != null) {
            overflow.pages.close();
        }
    }

    @Override
    public Accumulator interim(Copier copier) {
        if (overflow != null) {
            overflow.running = true;
        }
        return this;
    }

    /** Public only so that the service loader finds it. Reflection would be slow for the many small ones of a fold by key. */
    public static final class Serializer implements CustomSerializer<Quantiles> {
        @Override
        public Class<Quantiles> type() {
            return Quantiles.class;
        }

        @Override
        public void write(Codec codec, Output out, Quantiles numbers) {
            if (numbers.overflow != null) {
                throw new IllegalArgumentException(
                        "the numbers of an exact quantile cannot leave the task that spills them");
            }
            out.writeVarIntFlag(numbers.rounded, numbers.size, true);
            out.writeLongs(numbers.values, 0, numbers.size);
        }

        @Override
        public Quantiles read(Codec codec, Input in, Class<? extends Quantiles> type) {
            Quantiles numbers = new Quantiles();
            numbers.rounded = in.readVarIntFlag();
            numbers.size = in.readVarIntFlag(true);
            numbers.values = in.readLongs(numbers.size);
            return numbers;
        }
    }

    /** What only a large accumulator needs. */
    private static final class Overflow {
        final Task task;
        long count;

        /** Whether it is asked for its quantiles after each element. */
        boolean running;

        RankWindow[] windows = {};

        @Nullable
        Spool<long[]> pages;

        private boolean read;

        Overflow(Task task) {
            this.task = task;
        }

        void add(long[] page) {
            if (pages == null || read) {
                // A spool that has been read takes no more. Copying it costs no more than that reading did.
                Spool<long[]> fresh = task.spool();
                scan(fresh::add);
                if (pages != null) {
                    pages.close();
                }
                pages = fresh;
                read = false;
            }
            pages.add(page);
            count += page.length;
        }

        void scan(Consumer<long[]> page) {
            if (pages != null) {
                read = true;
                for (Cursor<long[]> cursor = pages.read(); cursor.advance(); ) {
                    page.accept(cursor.current());
                }
            }
        }
    }
}
