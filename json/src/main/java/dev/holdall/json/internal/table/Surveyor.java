package dev.holdall.json.internal.table;

import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.types.OutOfLine;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import dev.holdall.table.Projection;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Makes the first pass over one stretch of trees after another, and keeps what it has learnt, as most stretches hold
 * nothing new. For one thread at a time.
 *
 * <p>Columns are in the order in which they are first seen. So a surveyor that has learnt something rests until its
 * stretch has been merged with those before it: any stretch that it gets after that is a later one.
 */
final class Surveyor {
    /**
     * What it finds in a stretch of one partition.
     *
     * @param shape null if earlier stretches have shown it all
     * @param merged to be run once the shape is no longer needed
     */
    record Survey(
            @Nullable PathType shape,
            @Nullable Runnable merged,
            int partition,
            long rows,
            List<EarlyBatches.Built> batches) {}

    private final PathSurvey records;
    private final EarlyBatches.Builder batches;
    private final int maxColumns;
    private final @Nullable Pool<Surveyor> idle;

    /** @param idle null if its surveys are sent to another JVM */
    Surveyor(Projection wanted, int maxColumns, AtomicBoolean builds, long memory, @Nullable Pool<Surveyor> idle) {
        this.records = new PathSurvey(wanted);
        this.batches = new EarlyBatches.Builder(records, wanted, builds, memory);
        this.maxColumns = maxColumns;
        this.idle = idle;
    }

    Survey survey(Cursor<? extends @Nullable JsonNode> trees, Task task) {
        long known = records.facts();
        OutOfLine.run(() -> addAll(trees, task));
        List<EarlyBatches.Built> built = batches.finish();
        Pool<Surveyor> pool = idle;
        if (pool != null && records.facts() == known) {
            pool.give(this);
            return new Survey(null, null, task.partition(), trees.count(), built);
        }
        return new Survey(
                records.type, pool == null ? null : () -> pool.give(this), task.partition(), trees.count(), built);
    }

    /** Each turn is out of line, or the parser would be compiled again with each version of this loop. */
    private void addAll(Cursor<? extends @Nullable JsonNode> trees, Task task) {
        Supplier<Boolean> next = () -> addNext(trees, task);
        while (OutOfLine.get(next)) {}
    }

    private boolean addNext(Cursor<? extends @Nullable JsonNode> trees, Task task) {
        if (!trees.advance()) {
            return false;
        }
        JsonNode tree = trees.current();
        if (tree == null || tree.isNull() || tree.isMissingNode()) {
            batches.giveUp();
            return true;
        }
        if (!tree.isObject()) {
            String advice = tree.isArray() ? "; arrayAt(...) reads an array's elements as records" : "";
            throw task.failure(trees, new IllegalArgumentException("a row must be a JSON object" + advice));
        }
        records.add(tree);
        if (records.type.width > maxColumns) {
            throw task.failure(trees, new IllegalArgumentException(tooWide(maxColumns)));
        }
        batches.add(tree, trees.place());
        return true;
    }

    static String tooWide(int maxColumns) {
        return String.format(
                Locale.ROOT,
                "the records have more than %,d columns. If some keys are data, such as ids, leave them out with"
                        + " only(...); Json.toTable(bag, maxColumns) raises the limit",
                maxColumns);
    }
}
