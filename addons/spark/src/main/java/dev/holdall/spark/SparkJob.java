package dev.holdall.spark;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.messages.CallSites;
import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.internal.spill.Budget;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One action on Spark, and the six node kinds as RDDs.
 *
 * <p>A plan is cut at its exchanges and caches. What lies between is a <em>stage</em>: a plan of only sources, steps and
 * concatenations, which one {@link StageRdd} runs as one chain of cursors. Turning elements into bytes for Spark, and
 * back, are steps of that chain like any other.
 */
final class SparkJob implements Job {
    /** Limits the data within a plan, such as a join's lookup table. A plan is broadcast, so each executor has one copy. */
    private static final long MAX_SHARED_BYTES = 64 << 20;

    private final Driver driver;
    private final Budget shared;
    private final String action;
    private final long taskMemory;
    private final SkipLedger ledger = new SkipLedger();
    private final List<Results<?>> opened = new CopyOnWriteArrayList<>();
    private final IdentityHashMap<Plan<?>, Plan<?>> staged = new IdentityHashMap<>();
    private final List<Runnable> checks = new CopyOnWriteArrayList<>();
    private int resolving;
    private volatile boolean closed;

    SparkJob(Driver driver, String action, long taskMemory) {
        this.driver = driver;
        this.action = action;
        this.taskMemory = taskMemory;
        this.shared = new Budget(taskMemory > 0 ? Math.min(MAX_SHARED_BYTES, taskMemory) : MAX_SHARED_BYTES);
    }

    @Override
    public <T extends @Nullable Object> List<T> collect(Plan<T> plan) {
        try (Cursor<T> results = run(plan, false)) {
            return results.drainTo(new ArrayList<>());
        }
    }

    @Override
    public <T extends @Nullable Object> Cursor<T> stream(Plan<T> plan) {
        return run(plan, true);
    }

    /** An RDD on which the user runs Spark's own actions. This job then stays open for as long as that RDD is in use. */
    <T extends @Nullable Object> RDD<T> export(Plan<T> plan) {
        Wire.check(plan);
        driver.settleAfterEachJob(ledger);
        return new StageRdd<T>(driver, () -> stage(plan), ledger, taskMemory, false);
    }

    private <T extends @Nullable Object> Cursor<T> run(Plan<T> plan, boolean streamed) {
        if (driver.context().isStopped()) {
            throw new HoldallException("The Spark context has been stopped");
        }
        // All stages are serialized before any runs. A deferred node runs a job before that, so check its plan first.
        if (resolving == 0 && Wire.nodes(plan).stream().anyMatch(Plan.Deferred.class::isInstance)) {
            Wire.check(plan);
        }
        StageRdd<byte[]> blocks = rdd(SerializedBlocks.<T>pack(action, stage(plan)), false);
        Results<T> results = new Results<T>(driver, action, blocks, ledger, streamed);
        opened.add(results);
        if (closed) {
            results.close();
        }
        return results;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // a node's stage has the node's type
    private <T extends @Nullable Object> Plan<T> stage(Plan<T> plan) {
        Plan<?> stage = staged.get(plan);
        if (stage == null) {
            stage = plan instanceof Plan.Step<?, T> step
                    ? step(step)
                    : CallSites.at(plan.site(), () -> translate(plan));
            staged.put(plan, stage);
        }
        return (Plan<T>) stage;
    }

    private <T extends @Nullable Object> Plan<?> translate(Plan<T> plan) {
        if (plan instanceof Plan.Concat<T> concat) {
            List<Plan<T>> parts = new ArrayList<>();
            concat.parts().forEach(part -> parts.add(stage(part)));
            return new Plan.Concat<T>(parts);
        }
        if (plan instanceof Plan.Exchange<?> exchange) {
            RDD<Tuple2<Integer, byte[]>> parcels = rdd(Exchanges.send(exchange.name(), stage(exchange.input())), true);
            return Exchanges.receive(exchange.name(), parcels, exchange.partitions());
        }
        if (plan instanceof Plan.Cache<T> cache) {
            RDD<byte[]> blocks = driver.persist(
                    cache.id(), () -> rdd(SerializedBlocks.<T>pack(cache.name(), stage(cache.input())), false));
            return SerializedBlocks.<T>unpack(new Plan.Read<>(cache.name(), new RddSource<>(blocks, false)));
        }
        return plan instanceof Plan.Deferred<T> deferred ? stage(resolve(deferred)) : plan;
    }

    private <A extends @Nullable Object, T extends @Nullable Object> Plan<T> step(Plan.Step<A, T> step) {
        return step.withInput(stage(step.input()));
    }

    private <T extends @Nullable Object> Plan<T> resolve(Plan.Deferred<T> deferred) {
        resolving++;
        try {
            return deferred.resolve(this);
        } finally {
            resolving--;
        }
    }

    private <T> StageRdd<T> rdd(Plan<T> stage, boolean feedsShuffle) {
        StageRdd<T> rdd = new StageRdd<>(driver, () -> stage, ledger, taskMemory, feedsShuffle);
        rdd.prepare();
        return rdd;
    }

    @Override
    public boolean tryReserve(long bytes) {
        return shared.reserve(bytes);
    }

    @Override
    public void release(long bytes) {
        shared.release(bytes);
    }

    @Override
    public void addCheck(Runnable check) {
        checks.add(check);
    }

    @Override
    public void check() {
        opened.forEach(Results::close);
        checks.forEach(Runnable::run);
    }

    @Override
    public long badRecords() {
        return ledger.total();
    }

    @Override
    public void close() {
        closed = true;
        try {
            opened.forEach(Results::close);
        } finally {
            ledger.settle();
            // A stage below a cache may run again, or run on, for a job that is not ours.
            driver.settleAfterEachJob(ledger);
        }
    }
}
