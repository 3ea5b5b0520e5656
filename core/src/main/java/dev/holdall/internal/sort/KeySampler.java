package dev.holdall.internal.sort;

import dev.holdall.internal.codec.Snapshots;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A reservoir sample of a partition's keys, from which the range bounds of a sort are chosen. */
final class KeySampler {
    private static final int SAMPLES_FOR_A_BOUND = 32;

    /** A key of this size is sampled whole, however little memory there is. */
    private static final int LIGHT_KEY_BYTES = 256;

    /**
     * A boundary between two ranges of keys.
     *
     * @param key decides among keys with exactly these bytes; if null, the bound comes after them all
     */
    @SuppressWarnings("ArrayRecordComponent") // compared by its bytes
    record Bound(byte[] bytes, @Nullable Object key) {
        int compareTo(Bound other, KeyOrder order) {
            int byBytes = Arrays.compareUnsigned(bytes, other.bytes);
            return byBytes != 0 || (key == null && other.key == null)
                    ? byBytes
                    : key == null ? 1 : other.key == null ? -1 : order.compare(key, other.key);
        }

        boolean isBefore(RunReader record, KeyOrder order) {
            int byBytes = Arrays.compareUnsigned(bytes, 0, bytes.length, record.buffer, record.keyStart, record.keyEnd);
            return byBytes < 0 || (byBytes == 0 && key != null && order.compare(key, record.key()) < 0);
        }
    }

    /** What one partition holds: its number of keys, the {@linkplain KeyEncoder#types types} in them, and a few. */
    record Survey(long size, List<@Nullable String> types, List<Bound> samples) {}

    private record Weighted(Bound sample, double weight) {}

    /** Holds the bytes of the key that is offered. */
    final KeyEncoder encoder;

    private final Task task;
    private final int size;
    private final long maxKeyBytes;
    private final SplittableRandom random;
    private final Snapshots snapshots = new Snapshots();
    private final List<Bound> reservoir = new ArrayList<>();
    private long seen;

    /** For one of {@code senders} partitions, whose keys go to {@code width} others. */
    KeySampler(KeyOrder order, int senders, int width, Task task) {
        this.encoder = new KeyEncoder(order);
        this.task = task;
        this.size = (SAMPLES_FOR_A_BOUND * width + senders - 1) / senders;
        this.maxKeyBytes = Math.max(LIGHT_KEY_BYTES, task.memory() / 4 / size / senders);
        this.random = new SplittableRandom(task.partition());
    }

    void offer(@Nullable Object key, boolean exact) {
        if (++seen <= size) {
            reservoir.add(sample(key, exact));
        } else {
            double slot = random.nextDouble() * (double) seen;
            if (slot < size) {
                reservoir.set((int) slot, sample(key, exact));
            }
        }
    }

    /** The samples of all partitions must fit the memory together, so only the start of a heavy key is kept. */
    private Bound sample(@Nullable Object key, boolean exact) {
        KeyBytes bytes = encoder.bytes;
        boolean needsKey = !exact && bytes.length <= maxKeyBytes && task.sizeOf(key) <= maxKeyBytes;
        return new Bound(
                Arrays.copyOf(bytes.array, (int) Math.min(bytes.length, maxKeyBytes)),
                needsKey ? snapshots.of(key) : null);
    }

    Survey survey() {
        return new Survey(seen, encoder.types(), reservoir);
    }

    /** The last key of each partition but the last. There may be fewer. Throws what comparing the keys throws. */
    static List<Bound> bounds(List<Survey> surveys, KeyOrder order, int width) {
        KeyEncoder types = new KeyEncoder(order);
        List<Weighted> samples = new ArrayList<>();
        for (Survey survey : surveys) {
            for (int field = 0; field < order.fields(); field++) {
                types.checkType(field, survey.types().get(field));
            }
            double weight = (double) survey.size() / survey.samples().size();
            survey.samples().forEach(sample -> samples.add(new Weighted(sample, weight)));
        }
        samples.sort((a, b) -> a.sample().compareTo(b.sample(), order));
        double share = (double) surveys.stream().mapToLong(Survey::size).sum() / width;
        List<Bound> bounds = new ArrayList<>();
        double passed = 0;
        for (Weighted next : samples) {
            passed += next.weight();
            if (bounds.size() < width - 1 && passed >= share * (bounds.size() + 1)) {
                bounds.add(next.sample());
            }
        }
        return bounds;
    }
}
