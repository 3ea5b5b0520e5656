package dev.holdall.json.internal.table;

import static dev.holdall.internal.messages.Arguments.atLeast;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.plan.Rereading;
import dev.holdall.internal.plan.RowCounts;
import dev.holdall.internal.table.SharedPass;
import dev.holdall.json.internal.table.LazyTreeBatches.Rest;
import dev.holdall.json.internal.table.Surveyor.Survey;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Source;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Bags;
import dev.holdall.spi.format.ReadsFiles;
import dev.holdall.table.Batch;
import dev.holdall.table.Batches;
import dev.holdall.table.Projection;
import dev.holdall.table.Schema;
import dev.holdall.table.Table;
import dev.holdall.table.TableSource;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Trees as a table, in two passes: one finds the types of the wanted columns, which are kept, and the other fills them.
 * A job that names its columns often needs only the first: see {@link EarlyBatches}. A function over the records of
 * files often needs only the second: see {@link TreePeek}.
 *
 * <p>Nothing here is under a lock, which a job within the first pass might wait for. Two that race find the same.
 */
public final class TreeTable<T extends @Nullable JsonNode> implements TableSource {
    private static final String NAME = "Json.toTable";
    private static final int MAX_GROUP = 16;
    private static final Found NO_COLUMNS = new Found(new PathType(false), Schema.of(List.of(), List.of()));

    private final Plan<T> trees;
    private final int maxColumns;
    private final RowCounts counts;
    private final List<Found> found = new CopyOnWriteArrayList<>();
    private volatile @Nullable Found whole;

    /** What a job's first pass has built, until that job reads it. */
    private final transient Map<Job, SoftReference<EarlyBatches>> early =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** The pass for a function that needs the types in the middle of a job. Guarded by this. */
    private transient @Nullable SharedPass<T, PathType> late;

    private TreeTable(Plan<T> trees, int maxColumns, RowCounts counts) {
        this.counts = counts;
        this.trees = trees;
        this.maxColumns = maxColumns;
    }

    public static <T extends @Nullable JsonNode> Table of(Bag<T> trees, int maxColumns) {
        atLeast(1, maxColumns, "maxColumns");
        Rereading.inSeveralJobs(Bags.plan(trees));
        return Batches.table(
                trees, new TreeTable<T>(FolderMembers.<T>addTo(Bags.plan(trees)), maxColumns, new RowCounts()));
    }

    /** What a first pass has found. */
    private record Found(PathType shape, Schema schema) implements Serializable {}

    @Override
    public @Nullable Schema knownSchema() {
        Found known = whole;
        return known == null ? null : known.schema;
    }

    @Override
    public Schema schema(Job job, Projection wanted) {
        return wanted.isEmpty() ? NO_COLUMNS.schema : find(job, wanted).schema;
    }

    @Override
    public boolean infersOnDemand(Job job) {
        return files(job) != null;
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        Found known = known(wanted);
        if (known != null) {
            return read(known, wanted);
        }
        List<String> details = List.of("finds the schema in a first pass", "columns: " + wanted);
        return new Plan.Deferred<Batch>(NAME, details, List.of(trees), trees.partitions(), job -> read(job, wanted));
    }

    private Plan<Batch> read(Job job, Projection wanted) {
        Projection certain = wanted.certain();
        Source<T> files = wanted.includesOthers() && !certain.includesOthers() ? files(job) : null;
        Found known = files == null ? find(job, wanted) : certain.isEmpty() ? NO_COLUMNS : find(job, certain);
        SoftReference<EarlyBatches> kept = early.remove(job);
        EarlyBatches batches = kept == null ? null : kept.get();
        if (files != null) {
            if (batches != null) {
                batches.release(job);
            }
            Found all = whole;
            return all != null
                    ? read(all, wanted)
                    : lazy(values(known, certain), new Rest(() -> values(findLate(files), wanted)));
        }
        Plan<Batch> plan = batches == null ? null : batches.plan(job, NAME, known.schema, wanted);
        return plan != null ? plan : read(known, wanted);
    }

    /** The source for a pass that runs beside the job, or null. Only files surely give it the same records. */
    private @Nullable Source<T> files(Job job) {
        return job.inProcess() && trees instanceof Plan.Read<T> read && read.source() instanceof ReadsFiles
                ? read.source()
                : null;
    }

    /** Finds all columns without a job. Threads that come meanwhile share the work. */
    private Found findLate(Source<T> files) {
        Found known = whole;
        while (known == null) {
            SharedPass<T, PathType> pass = latePass(files);
            pass.help();
            PathType shape = pass.result();
            if (shape != null) {
                known = new Found(shape, shape.schema());
                whole = known;
            }
        }
        return known;
    }

    private synchronized SharedPass<T, PathType> latePass(Source<T> files) {
        if (late == null || late.result() == null) {
            late = new SharedPass<T, PathType>(NAME, files, this::shapeOf, new PathType(false), this::merge);
        }
        return late;
    }

    private PathType shapeOf(Cursor<T> partition, Task task) {
        Surveyor surveyor = new Surveyor(Projection.ALL, maxColumns, new AtomicBoolean(false), 0, null);
        return Objects.requireNonNull(surveyor.survey(partition, task).shape());
    }

    private PathType merge(PathType all, PathType part) {
        all.merge(part, all);
        if (all.width > maxColumns) {
            throw new HoldallException(NAME + " failed: " + Surveyor.tooWide(maxColumns));
        }
        return all;
    }

    private @Nullable Found known(Projection wanted) {
        return whole != null
                ? whole
                : found.stream()
                        .filter(earlier -> earlier.shape.covers(wanted, ""))
                        .findFirst()
                        .orElse(null);
    }

    private Found find(Job job, Projection wanted) {
        Found known = known(wanted);
        if (known != null) {
            return known;
        }
        PathType shape = survey(job, wanted);
        if (shape.covers(Projection.ALL, "")) {
            known = new Found(shape, shape.schema());
            whole = known;
        } else if (shape.mayClash()) {
            known = find(job, Projection.ALL);
        } else {
            known = new Found(shape, shape.schema());
            found.add(known);
        }
        return known;
    }

    private PathType survey(Job job, Projection wanted) {
        int limit = maxColumns;
        AtomicBoolean builds = new AtomicBoolean(job.inProcess() && !wanted.includesOthers());
        boolean inProcess = job.inProcess();
        Pool<Surveyor> idle = new Pool<>();
        // Elementwise, so that no tree waits in a buffer while the function that gave it fills it again.
        Plan<Survey> surveys = new Plan.Step<T, Survey>(
                NAME,
                trees,
                (input, task) -> {
                    Surveyor surveyor = idle.take(
                            () -> new Surveyor(wanted, limit, builds, task.memory(), inProcess ? idle : null));
                    return Cursor.over(List.of(surveyor.survey(input, task)));
                },
                true);
        EarlyBatches batches = new EarlyBatches(wanted, trees.partitions());
        PathType all = new PathType(false);
        long[] rows = new long[trees.partitions()];
        Plan<List<Survey>> groups =
                new Plan.Step<Survey, List<Survey>>(NAME, surveys, (input, task) -> grouped(input), false);
        try (Cursor<Survey> parts = Cursor.<List<Survey>, Survey>flatten(job.stream(groups), Cursor::over)) {
            while (parts.advance()) {
                Survey part = parts.current();
                rows[part.partition()] += part.rows();
                if (part.shape() != null) {
                    merge(all, part.shape());
                }
                if (part.merged() != null) {
                    part.merged().run();
                }
                if (builds.get() && !batches.keep(job, part.partition(), part.batches())) {
                    builds.set(false);
                }
            }
        }
        counts.set(rows);
        if (builds.get() && !all.mayClash()) {
            early.put(job, new SoftReference<>(batches));
        } else {
            batches.release(job);
        }
        return all;
    }

    /** Handing on a survey wakes the caller, so only one that has found something new does not wait for more. */
    private static Cursor<List<Survey>> grouped(Cursor<Survey> surveys) {
        return new Cursor<List<Survey>>() {
            @Override
            public boolean advance() {
                List<Survey> group = new ArrayList<>();
                while (group.size() < MAX_GROUP && surveys.advance()) {
                    group.add(surveys.current());
                    if (surveys.current().shape() != null) {
                        break;
                    }
                }
                return !group.isEmpty() && emit(group);
            }
        };
    }

    private Plan<Batch> read(Found known, Projection wanted) {
        TreeValues values = values(known, wanted);
        return counts.check(
                NAME, wanted.isLazy() ? lazy(values, null) : Batches.<T>pack(NAME, trees, values.schema, values::fill));
    }

    private static TreeValues values(Found known, Projection wanted) {
        return new TreeValues(known.shape, wanted.of(known.schema));
    }

    private Plan<Batch> lazy(TreeValues values, @Nullable Rest rest) {
        return new Plan.Step<T, Batch>(
                NAME, trees, (input, task) -> new LazyTreeBatches(input, task, values, rest), true);
    }

    private Object readResolve() {
        TreeTable<T> copy = new TreeTable<T>(trees, maxColumns, counts);
        copy.found.addAll(found);
        copy.whole = whole;
        return copy;
    }
}
