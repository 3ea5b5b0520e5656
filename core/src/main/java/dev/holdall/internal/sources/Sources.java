package dev.holdall.internal.sources;

import dev.holdall.engine.HoldallException;
import dev.holdall.function.Fn;
import dev.holdall.internal.codec.Portable;
import dev.holdall.internal.plan.Plans;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Source;
import dev.holdall.spi.Task;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sources that read no file. */
public final class Sources {
    private static final long BYTES_OF_AN_ELEMENT = 16;

    /** Assumed for a source of unknown size: more than most small files, and less than large ones. */
    private static final long BYTES_IF_UNKNOWN = 32 << 20;

    private Sources() {}

    /** About how large all sources of a plan are. It does not depend on how they are cut into partitions. */
    public static long estimateBytes(Plan<?> plan) {
        double bytes = 0;
        for (Plan<?> node : Plans.nodes(plan)) {
            if (node.inputs().isEmpty()) {
                bytes += node instanceof Plan.Read<?> read ? estimateBytes(read.source()) : BYTES_IF_UNKNOWN;
            }
        }
        return (long) bytes;
    }

    private static double estimateBytes(Source<?> source) {
        if (source instanceof Listed<?> listed) {
            return (double) BYTES_OF_AN_ELEMENT * listed.elements().get().size();
        } else if (source instanceof Range range) {
            return BYTES_OF_AN_ELEMENT * Math.max(0, (double) range.to() - (double) range.from());
        }
        return (double) (source.bytes() > 0 ? source.bytes() : BYTES_IF_UNKNOWN);
    }

    public static <T extends @Nullable Object> Plan<T> list(
            String name, Collection<? extends T> elements, int partitions) {
        return new Plan.Read<T>(name, new Listed<T>(new Portable<>(new ArrayList<T>(elements)), partitions));
    }

    public static Plan<Long> range(long from, long to, int partitions) {
        return new Plan.Read<>("range", new Range(from, to, partitions));
    }

    public static <T extends @Nullable Object> Plan<T> generate(
            int partitions, Fn<? super Integer, ? extends Iterable<? extends T>> partition) {
        return new Plan.Read<T>("generate", new Generated<T>(partitions, partition));
    }

    /** Where part {@code index} begins when {@code size}, which is unsigned, is shared out evenly. */
    private static long cut(long size, int index, int parts) {
        return Long.divideUnsigned(size, parts) * index + Math.min(index, Long.remainderUnsigned(size, parts));
    }

    public record Listed<T extends @Nullable Object>(Portable<List<T>> elements, int partitions) implements Source<T> {
        @Override
        public Cursor<T> open(Task task) {
            int size = elements.get().size();
            int from = (int) cut(size, task.partition(), partitions);
            int to = (int) cut(size, task.partition() + 1, partitions);
            List<T> all = elements.get();
            return new Cursor<T>() {
                @Override
                public boolean advance() {
                    int next = from + (int) count();
                    return next < to && emit(all.get(next));
                }

                @Override
                public long remaining() {
                    return to - (from + count());
                }
            };
        }

        @Override
        public List<String> details() {
            int size = elements.get().size();
            return List.of(size + (size == 1 ? " element" : " elements"));
        }
    }

    private record Range(long from, long to, int partitions) implements Source<Long> {
        @Override
        public Cursor<Long> open(Task task) {
            long size = to > from ? to - from : 0;
            long first = from + cut(size, task.partition(), partitions);
            long end = from + cut(size, task.partition() + 1, partitions);
            return new Cursor<Long>() {
                @Override
                public boolean advance() {
                    return first + count() != end && emit(first + count());
                }

                @Override
                public long remaining() {
                    return end - first - count();
                }
            };
        }

        @Override
        public List<String> details() {
            return List.of(from + " to " + to);
        }
    }

    /**
     * The elements that a user's function returns. It remembers earlier passes, to detect an iterator that they used
     * up.
     */
    private static final class Generated<T extends @Nullable Object> implements Source<T> {
        /**
         * The passes in this JVM, by the source's id, which serialized copies of the source share. An entry is dropped
         * when the instance that created it is garbage collected.
         */
        private static final Map<UUID, Map<Integer, Reading>> READINGS = new WeakHashMap<>();

        private final UUID id = UUID.randomUUID();
        private final int partitions;
        private final Fn<? super Integer, ? extends Iterable<? extends T>> partition;

        Generated(int partitions, Fn<? super Integer, ? extends Iterable<? extends T>> partition) {
            this.partitions = partitions;
            this.partition = partition;
            readings();
        }

        @Override
        public int partitions() {
            return partitions;
        }

        @Override
        public boolean reusesElements() {
            return true;
        }

        @Override
        public Cursor<T> open(Task task) {
            return new Cursor<T>() {
                private final @Nullable Reading earlier = readings().get(task.partition());
                private @Nullable Iterator<? extends T> elements;

                @Override
                public boolean advance() {
                    boolean usedUp;
                    try {
                        if (elements == null) {
                            elements = partition.apply(task.partition()).iterator();
                        }
                        usedUp = earlier != null && count() == 0 && earlier.used(elements);
                        if (!usedUp && elements.hasNext()) {
                            return emit(elements.next());
                        }
                    } catch (Exception e) {
                        throw task.failure(null, e);
                    }
                    if (usedUp || (earlier != null && count() < earlier.count())) {
                        throw new HoldallException("generate: partition " + task.partition() + " has been read before,"
                                + " and cannot give the same elements again. Make a new iterator over all of them on"
                                + " each call, or persist() the bag");
                    }
                    return false;
                }

                @Override
                public void close() {
                    if (elements != null && count() > 0) {
                        readings()
                                .merge(
                                        task.partition(),
                                        new Reading(new WeakReference<>(elements), count()),
                                        (old, now) -> new Reading(now.iterator(), Math.max(old.count(), now.count())));
                    }
                }
            };
        }

        private Map<Integer, Reading> readings() {
            synchronized (READINGS) {
                return READINGS.computeIfAbsent(id, unused -> new ConcurrentHashMap<>());
            }
        }
    }

    /** The iterator that a partition was last read from, and the most elements that it has given. */
    private record Reading(WeakReference<Iterator<?>> iterator, long count) {
        @SuppressWarnings("ReferenceEquality")
        boolean used(Iterator<?> elements) {
            return iterator.get() == elements;
        }
    }
}
