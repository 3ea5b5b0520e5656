package dev.holdall.internal.scheduler;

import dev.holdall.internal.metrics.Meter;
import dev.holdall.internal.metrics.RecordCounter;
import dev.holdall.internal.plan.Plans;
import dev.holdall.internal.plan.SkipLedger;
import dev.holdall.internal.scheduler.Lane.Part;
import dev.holdall.internal.shuffle.Page;
import dev.holdall.internal.shuffle.PageIndex;
import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.BadRecordSink;
import dev.holdall.spi.ChunkedSource;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The six node kinds on the local engine. The caller's thread first {@linkplain #prepare prepares} a plan, which runs
 * the stages below it. After that any thread can open its partitions.
 */
final class Evaluator {
    private final Job job;
    private final Scope jobScope;
    private final PersistedBags persistedBags;
    private final SpillSpace scratch;
    private final SkipLedger skipped;
    private final Meter meter;

    private final Set<Plan<?>> prepared = Collections.newSetFromMap(byIdentity());
    private final Map<Plan<?>, Plan<?>> resolved = byIdentity();
    private final Map<Plan<?>, List<PageIndex>> exchanged = byIdentity();
    private final Map<Plan<?>, PersistedBag> kept = byIdentity();

    Evaluator(
            Job job, Scope jobScope, PersistedBags persistedBags, SpillSpace scratch, SkipLedger skipped, Meter meter) {
        this.job = job;
        this.jobScope = jobScope;
        this.persistedBags = persistedBags;
        this.scratch = scratch;
        this.skipped = skipped;
        this.meter = meter;
    }

    private boolean callerWorks() {
        return jobScope.client.callerStandsIn || jobScope.scheduler.isInTask();
    }

    /** Call it once no task is running. */
    void close() {
        kept.values().forEach(PersistedBag::release);
    }

    private static <V> Map<Plan<?>, V> byIdentity() {
        return Collections.synchronizedMap(new IdentityHashMap<>());
    }

    /** Inputs first, and without recursion, as a plan that was built in a loop is deep. */
    void prepare(Plan<?> plan) {
        Deque<Plan<?>> todo = new ArrayDeque<>(List.of(plan));
        for (Plan<?> node; (node = todo.peek()) != null; ) {
            if (prepared.contains(node)) {
                todo.pop();
            } else if (node instanceof Plan.Deferred<?> deferred) {
                resolve(deferred);
                prepared.add(node);
            } else if (node instanceof Plan.Cache<?> persisted) {
                prepareCache(persisted);
                prepared.add(node);
            } else if (prepared.containsAll(node.inputs())) {
                if (node instanceof Plan.Exchange<?> exchange) {
                    exchanged.put(exchange, send(exchange));
                }
                prepared.add(node);
            } else {
                List<Plan<?>> inputs = node.inputs();
                for (int i = inputs.size() - 1; i >= 0; i--) {
                    todo.push(inputs.get(i));
                }
            }
        }
    }

    private void resolve(Plan.Deferred<?> deferred) {
        meter.resolving(deferred);
        Plan<?> plan = deferred.resolve(job);
        meter.resolved(deferred, plan);
        prepare(plan);
        resolved.put(deferred, plan);
    }

    @SuppressWarnings("unchecked") // nothing else is exchanged
    private List<PageIndex> send(Plan.Exchange<?> exchange) {
        return run((Plan<Page>) exchange.input(), (pages, partition, scope) -> PageIndex.send(pages, scratch));
    }

    interface Drain<T extends @Nullable Object, R extends @Nullable Object> {
        List<R> apply(Cursor<T> elements, int partition, Scope scope);
    }

    /** Runs a prepared plan as a stage, and returns what {@code drain} makes of its partitions. */
    <T extends @Nullable Object, R extends @Nullable Object> List<R> run(Plan<T> plan, Drain<T, R> drain) {
        try (Meter.OfStage stage = meter.stage(plan)) {
            return Stage.<R>run(jobScope, plan.partitions(), callerWorks(), (partition, scope) -> {
                try (Pipe<T> pipe = openTask(plan, partition, scope, stage)) {
                    return drain.apply(pipe.cursor(), partition, scope);
                }
            });
        }
    }

    /** The elements of a prepared plan, in order. */
    <T extends @Nullable Object> ReadAhead<T> stream(Plan<T> plan, Meter.OfStage stage) {
        Cursor<Part<T>> parts = new Cursor<Part<T>>() {
            @Override
            public boolean advance() {
                int partition = (int) count();
                return partition < plan.partitions() && emit(lane -> openTask(plan, partition, lane.scope, stage));
            }
        };
        return new ReadAhead<T>(parts, callerWorks() ? ReadAhead.Consumer.TASK : ReadAhead.Consumer.CALLER, jobScope);
    }

    /**
     * A cache over narrow steps fills as its partitions are read. A cache over earlier stages is filled here, by one
     * job at a time. Otherwise two concurrent jobs would both run those stages.
     */
    private void prepareCache(Plan.Cache<?> persisted) {
        PersistedBag bag =
                kept.computeIfAbsent(persisted, unused -> persistedBags.retain(persisted.id(), persisted.partitions()));
        bag.prepare(jobScope, () -> {
            prepare(persisted.input());
            if (hasStages(persisted.input())) {
                run(persisted, (elements, partition, scope) -> List.of());
            }
        });
    }

    /** Whether a prepared plan ran stages. What lies below a full cache did not. */
    private boolean hasStages(Plan<?> plan) {
        return Plans.nodes(List.of(plan), this::isFullCache).stream()
                .anyMatch(node -> node instanceof Plan.Exchange || node instanceof Plan.Deferred);
    }

    private boolean isFullCache(Plan<?> node) {
        PersistedBag bag = kept.get(node);
        return bag != null && bag.isComplete();
    }

    /** Opens a partition of a stage, and meters what happens in {@code scope} until the pipe is closed. */
    private <T extends @Nullable Object> Pipe<T> openTask(
            Plan<T> plan, int partition, Scope scope, Meter.OfStage stage) {
        Meter.OfPartition metered = stage.open(partition);
        scope.meterWith(metered);
        try {
            return open(plan, partition, scope).closing(metered);
        } catch (RuntimeException | Error e) {
            metered.close();
            throw e;
        }
    }

    private <T extends @Nullable Object> Pipe<T> counted(
            Plan<?> node, int partition, Scope scope, Meter.OfCursors meter, Pipe<T> pipe) {
        if (scope.meter() == Meter.OfPartition.NONE) {
            return pipe;
        }
        Pipe<T> counted = RecordCounter.isNeededFor(pipe.cursor())
                ? pipe.<T>then(bundles -> task(node, partition, scope).<T>watch(bundles))
                : pipe;
        return counted.closing(meter.count(node, partition, counted.cursor()));
    }

    private <T extends @Nullable Object> Pipe<T> open(Plan<T> plan, int partition, Scope scope) {
        List<Plan<?>> chunked = chunkedNodesOf(plan);
        if (!chunked.isEmpty()) {
            return openChunks(plan, chunked, partition, scope);
        }
        return this.<T>counted(plan, partition, scope, scope.meter(), openNode(plan, partition, scope));
    }

    @SuppressWarnings("unchecked") // an exchange is a plan of pages, which the compiler cannot see from T
    private <T extends @Nullable Object> Pipe<T> openNode(Plan<T> plan, int partition, Scope scope) {
        if (plan instanceof Plan.Read<T> read) {
            LocalTask task = task(read, partition, scope, readingOf(read, partition));
            return new Pipe<T>(read.source().open(task)).then(task::watch);
        }
        if (plan instanceof Plan.Step<?, T> step) {
            return step(
                    step,
                    task(step, partition, scope, readingOf(step, partition)),
                    open(step.input(), partition, scope));
        }
        if (plan instanceof Plan.Exchange) {
            return (Pipe<T>) new Pipe<>(PageIndex.receive(Objects.requireNonNull(exchanged.get(plan)), partition));
        }
        if (plan instanceof Plan.Concat<T> concat) {
            return concat.<Pipe<T>>inPart(partition, (part, index) -> open(part, index, scope));
        }
        if (plan instanceof Plan.Cache<T> persisted) {
            return openCache(persisted, partition, scope);
        }
        return open(resolvedOf(plan), partition, scope);
    }

    @SuppressWarnings("unchecked") // the input is opened from the step's own
    private <A extends @Nullable Object, T extends @Nullable Object> Pipe<T> step(
            Plan.Step<A, T> step, LocalTask task, Pipe<?> input) {
        return ((Pipe<A>) input).<T>then(cursor -> step.transform().apply(cursor, task));
    }

    private <T extends @Nullable Object> Pipe<T> openCache(Plan.Cache<T> persisted, int partition, Scope scope) {
        LocalTask task = task(persisted, partition, scope);
        Cursor<T> stored = Objects.requireNonNull(kept.get(persisted))
                .<T>open(task, scope, () -> open(persisted.input(), partition, scope));
        return new Pipe<T>(stored).<T>then(task::watch);
    }

    /** The nodes from a chunked source up to {@code plan}, if only elementwise steps lie between. Otherwise none. */
    private List<Plan<?>> chunkedNodesOf(Plan<?> plan) {
        Deque<Plan<?>> nodes = new ArrayDeque<>();
        Plan<?> node = plan;
        while (node instanceof Plan.Deferred || (node instanceof Plan.Step<?, ?> step && step.elementwise())) {
            nodes.push(node);
            node = node instanceof Plan.Step<?, ?> step ? step.input() : resolvedOf(node);
        }
        nodes.push(node);
        return node instanceof Plan.Read<?> read && read.source() instanceof ChunkedSource
                ? List.copyOf(nodes)
                : List.of();
    }

    /** What a node keeps from one chunk of a partition to the next. */
    private record ChunkedNode(
            Plan<?> plan, String label, @Nullable Reading reading) {}

    /** Runs the steps on each chunk by itself, so that idle workers can take some. */
    private <T extends @Nullable Object> Pipe<T> openChunks(
            Plan<T> plan, List<Plan<?>> chunked, int partition, Scope scope) {
        List<ChunkedNode> nodes = new ArrayList<>();
        for (Plan<?> node : chunked) {
            nodes.add(new ChunkedNode(node, node.label(), readingOf(node, partition)));
        }
        Plan.Read<?> read = (Plan.Read<?>) chunked.get(0);
        Cursor<Chunk<@Nullable Object>> chunks = chunksOf(read, task(read, partition, scope));
        Cursor<Part<T>> parts = new Cursor<Part<T>>() {
            @Override
            public boolean advance() {
                if (!chunks.advance()) {
                    return false;
                }
                Chunk<@Nullable Object> chunk = chunks.current();
                Meter.OfCursors metered = scope.meter().chunk();
                return emit(lane -> Evaluator.this.<T>openChunk(chunk, chunks, nodes, partition, lane, metered));
            }

            @Override
            public void close() {
                chunks.close();
            }
        };
        ReadAhead<T> ahead = new ReadAhead<T>(parts, ReadAhead.Consumer.OWNER, scope);
        scope.meter().readsAhead(plan, ahead);
        return new Pipe<T>(ahead);
    }

    @SuppressWarnings("unchecked") // the elements are only passed on
    private static Cursor<Chunk<@Nullable Object>> chunksOf(Plan.Read<?> read, Task task) {
        return ((ChunkedSource<@Nullable Object>) read.source()).chunks(task);
    }

    @SuppressWarnings("unchecked") // the last node is a plan of T
    private <T extends @Nullable Object> Pipe<T> openChunk(
            Chunk<@Nullable Object> chunk,
            Cursor<Chunk<@Nullable Object>> later,
            List<ChunkedNode> nodes,
            int partition,
            Lane<T> lane,
            Meter.OfCursors metered) {
        ChunkedNode source = nodes.get(0);
        LocalTask reader = task(source, partition, lane, metered);
        Cursor<@Nullable Object> first = chunk.open(reader);
        ChunkRun<@Nullable Object> run = new ChunkRun<@Nullable Object>(first, later, lane, reader, metered);
        Pipe<?> pipe = new Pipe<@Nullable Object>(reader.<@Nullable Object>watch(first, run))
                .closing(run)
                .closing(metered);
        for (ChunkedNode node : nodes) {
            if (node.plan instanceof Plan.Step<?, ?> step) {
                pipe = step(step, task(node, partition, lane, metered), pipe);
                run.goesThrough(pipe.cursor());
            }
            pipe = counted(node.plan, partition, lane.scope, metered, pipe);
        }
        return (Pipe<T>) pipe;
    }

    private LocalTask task(ChunkedNode node, int partition, Lane<?> lane, Meter.OfCursors metered) {
        Reading reading = node.reading == null ? null : node.reading.orderedBy(lane::inOrder);
        return new LocalTask(node.label, partition, scratch, lane.scope, metered, reading);
    }

    @SuppressWarnings("unchecked") // a node resolves to a plan of its own type
    private <T extends @Nullable Object> Plan<T> resolvedOf(Plan<T> deferred) {
        return (Plan<T>) Objects.requireNonNull(resolved.get(deferred));
    }

    private @Nullable Reading readingOf(Plan<?> node, int partition) {
        return BadRecordSink.of(node) == null ? null : new Reading(node, partition, skipped, meter);
    }

    private LocalTask task(Plan<?> node, int partition, Scope scope) {
        return task(node, partition, scope, null);
    }

    private LocalTask task(Plan<?> node, int partition, Scope scope, @Nullable Reading reading) {
        return new LocalTask(node.label(), partition, scratch, scope, scope.meter(), reading);
    }
}
