package dev.holdall.spi;

import dev.holdall.internal.messages.CallSites;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A recipe for partitions, in six kinds of node. Every operation is composed from them, and an engine implements
 * nothing else.
 *
 * <p>A plan is immutable and may share nodes. Tell nodes apart by identity.
 */
public sealed interface Plan<T extends @Nullable Object> extends Serializable {
    /** The operation that made this node, such as "map". */
    String name();

    /**
     * Where the user called that operation, such as "Report.java:42", or empty. The constructors that take no site find it
     * on the stack.
     */
    String site();

    /** The name and the site, as errors and {@code explain()} give them. */
    default String label() {
        return CallSites.label(name(), site());
    }

    /** Known without running anything. */
    int partitions();

    List<Plan<?>> inputs();

    /** The partitions of a source. */
    record Read<T extends @Nullable Object>(String name, Source<T> source, String site) implements Plan<T> {
        public Read(String name, Source<T> source) {
            this(name, source, CallSites.current());
        }

        @Override
        public int partitions() {
            return source.partitions();
        }

        @Override
        public List<Plan<?>> inputs() {
            return List.of();
        }
    }

    /**
     * Each partition of the input, transformed.
     *
     * @param elementwise whether an engine may cut a partition between any chunks, and apply the transform to the parts
     *     side by side
     * @param partitions the input's, kept here as a chain may be long
     */
    record Step<A extends @Nullable Object, T extends @Nullable Object>(
            String name, Plan<A> input, Transform<A, T> transform, boolean elementwise, int partitions, String site)
            implements Plan<T> {
        public Step(String name, Plan<A> input, Transform<A, T> transform, boolean elementwise) {
            this(name, input, transform, elementwise, input.partitions(), CallSites.current());
        }

        /** The same step on another input. */
        public Step<A, T> withInput(Plan<A> other) {
            return new Step<A, T>(name, other, transform, elementwise, other.partitions(), site);
        }

        @Override
        public List<Plan<?>> inputs() {
            return List.of(input);
        }
    }

    /**
     * The input's pages of serialized records, each in the partition that it is addressed to: by the partition that sent
     * them, and then in the order given. Hashing and sorting are steps before and after this node. A job runs the input
     * once, however often it reads the exchange.
     *
     * @param kind how the pages were addressed, such as "hash" or "range", for {@code explain()}
     */
    record Exchange<P extends Bundle>(String name, Plan<P> input, int partitions, String kind, String site)
            implements Plan<P> {
        public Exchange(String name, Plan<P> input, int partitions, String kind) {
            this(name, input, partitions, kind, CallSites.current());
        }

        @Override
        public List<Plan<?>> inputs() {
            return List.of(input);
        }
    }

    /** The partitions of each part, one part after the other. */
    record Concat<T extends @Nullable Object>(List<Plan<T>> parts, int partitions, String site) implements Plan<T> {
        public Concat {
            parts = ConcatParts.<T>of(parts);
        }

        /** The parts of both, where either may be a concatenation itself. Takes constant time. */
        public static <T extends @Nullable Object> Concat<T> of(Plan<T> first, Plan<T> second) {
            return new Concat<T>(
                    ConcatParts.<T>join(first, second),
                    Math.addExact(first.partitions(), second.partitions()),
                    CallSites.current());
        }

        public Concat(List<Plan<T>> parts) {
            this(parts, parts.stream().mapToInt(Plan::partitions).reduce(0, Math::addExact), CallSites.current());
        }

        @Override
        public String name() {
            return "concat";
        }

        @Override
        public List<Plan<?>> inputs() {
            return Collections.unmodifiableList(parts);
        }

        /** Calls {@code open} with the part that holds one of this node's partitions, and its index there. */
        public <R> R inPart(int partition, BiFunction<Plan<T>, Integer, R> open) {
            ConcatParts<T> all = ConcatParts.<T>of(parts);
            int part = all.partWith(Objects.checkIndex(partition, partitions));
            return open.apply(all.get(part), partition - all.firstPartitionOf(part));
        }
    }

    /** The input, which an engine may keep between jobs under {@code id}. */
    record Cache<T extends @Nullable Object>(Plan<T> input, UUID id, String site) implements Plan<T> {
        public Cache(Plan<T> input, UUID id) {
            this(input, id, CallSites.current());
        }

        @Override
        public String name() {
            return "persist";
        }

        @Override
        public int partitions() {
            return input.partitions();
        }

        @Override
        public List<Plan<?>> inputs() {
            return List.of(input);
        }
    }

    /**
     * A plan that needs an earlier result, such as sort bounds. An engine resolves it once a job, in the caller's JVM.
     *
     * @param details lines for {@code explain()}
     * @param inputs the plans that it builds on, for {@code explain()}
     * @param partitions how many the resolved plan has
     */
    record Deferred<T extends @Nullable Object>(
            String name, List<String> details, List<Plan<?>> inputs, int partitions, Resolver<T> resolver, String site)
            implements Plan<T> {
        public Deferred(String name, List<String> details, List<Plan<?>> inputs, int partitions, Resolver<T> resolver) {
            this(name, details, inputs, partitions, resolver, CallSites.current());
        }

        /** Runs the resolver, and holds it to the number of partitions that was promised. What it builds has this site. */
        public Plan<T> resolve(Job job) {
            Plan<T> plan = CallSites.at(site, () -> resolver.resolve(job));
            if (plan.partitions() != partitions) {
                throw new IllegalStateException(
                        name + " promised " + partitions + " partitions, not " + plan.partitions());
            }
            return plan;
        }
    }

    /** Wraps one partition. The engine closes both the result and {@code input}. */
    @FunctionalInterface
    interface Transform<A extends @Nullable Object, T extends @Nullable Object> extends Serializable {
        Cursor<T> apply(Cursor<A> input, Task task);
    }

    /** Builds a plan from what it computes on {@code job}. */
    @FunctionalInterface
    interface Resolver<T extends @Nullable Object> extends Serializable {
        Plan<T> resolve(Job job);
    }
}
