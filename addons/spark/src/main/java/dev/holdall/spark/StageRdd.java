package dev.holdall.spark;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.spi.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.RangeDependency;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * The RDD of one stage's plan. Spark deserializes an RDD for each task, so the plan, which may list a great many files,
 * travels apart from it: as a broadcast that each executor deserializes once.
 */
@SuppressWarnings("NullAway.Init") // prepare() sets the fields before Spark reads or ships them
final class StageRdd<T extends @Nullable Object> extends RDD<T> {
    /** By the identity of the broadcast's value, and so for as long as the executor keeps that. */
    private static final Cache<byte[], List<Plan<?>>> PLANS =
            Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

    private final long taskMemory;
    private final boolean feedsShuffle;
    private Broadcast<byte[]> plan;
    private Mailbox.Address address;
    private boolean repeatable = true;

    // The rest stays at the driver.
    private final transient Driver driver;
    private final transient SkipLedger ledger;
    private final transient List<Dependency<?>> inputs = new ArrayList<>();
    private transient @Nullable Supplier<Plan<T>> unprepared;
    private transient Partition[] parts;

    @SuppressWarnings("UnusedVariable") // the mailbox holds it only weakly
    private transient Origin origin;

    /** @param ledger takes the bad records that no action of ours is waiting for */
    StageRdd(Driver driver, Supplier<Plan<T>> stage, SkipLedger ledger, long taskMemory, boolean feedsShuffle) {
        super(driver.context(), Scala.<Dependency<?>>seq(List.of()), Scala.<T>anyTag());
        this.driver = driver;
        this.unprepared = stage;
        this.ledger = ledger;
        this.taskMemory = taskMemory;
        this.feedsShuffle = feedsShuffle;
    }

    /** Builds and ships the plan. Spark asks for partitions on its caller's thread, where that may run first passes. */
    void prepare() {
        synchronized (inputs) {
            if (unprepared == null) {
                return;
            }
            Plan<T> stage = unprepared.get();
            List<Plan<?>> nodes = Wire.nodes(stage);
            plan = context().broadcast(Wire.writePlan(nodes), Scala.tag(byte[].class));
            origin = new Origin(nodes, ledger);
            address = driver.mailbox().register(origin);
            parts = new Partition[stage.partitions()];
            Arrays.setAll(parts, index -> new Part(index, -1, null));
            link(stage, 0);
            setName(String.join(
                    " > ", nodes.stream().map(Plan::label).distinct().toList()));
            unprepared = null;
        }
    }

    /** Ties the partitions of {@code node}, which begin at {@code offset} among ours, to the RDDs that they read. */
    private void link(Plan<?> node, int offset) {
        if (node instanceof Plan.Read<?> read && read.source() instanceof RddSource<?> source) {
            for (Partition parent : source.rdd().partitions()) {
                parts[offset + parent.index()] = new Part(offset + parent.index(), inputs.size(), parent);
            }
            inputs.add(new RangeDependency<>(source.rdd(), 0, offset, source.partitions()));
            repeatable &= source.isRepeatable();
        }
        int start = offset;
        for (Plan<?> input : node.inputs()) {
            link(input, start);
            start += input.partitions();
        }
    }

    @Override
    public Partition[] getPartitions() {
        prepare();
        return parts;
    }

    @Override
    public Seq<Dependency<?>> getDependencies() {
        prepare();
        return Scala.seq(inputs);
    }

    /** Steps depend on their input's order. Where that may change, Spark must redo a whole stage and not one task. */
    @Override
    public Enumeration.Value getOutputDeterministicLevel() {
        dependencies();
        return repeatable ? DeterministicLevel.DETERMINATE() : DeterministicLevel.INDETERMINATE();
    }

    @Override
    public Iterator<T> compute(Partition partition, TaskContext context) {
        Part part = (Part) partition;
        Supplier<java.util.Iterator<?>> upstream = () -> CollectionConverters.asJava(
                dependencies().apply(part.input()).rdd().iterator(Objects.requireNonNull(part.parent()), context));
        List<Plan<?>> nodes = PLANS.get(plan.value(), Wire::readPlan);
        Chain chain = new Chain(nodes, upstream, new Outbox(address, context), context, taskMemory, feedsShuffle);
        return CollectionConverters.asScala(chain.<T>open(part.index()).iterator());
    }

    Mailbox.Address address() {
        return address;
    }

    /** A partition reads at most one of another RDD: {@code parent}, of the dependency at {@code input}. */
    private static final class Part implements Partition {
        private final int index;
        private final int input;
        private final @Nullable Partition parent;

        Part(int index, int input, @Nullable Partition parent) {
            this.index = index;
            this.input = input;
            this.parent = parent;
        }

        @Override
        public int index() {
            return index;
        }

        int input() {
            return input;
        }

        @Nullable
        Partition parent() {
            return parent;
        }
    }
}
