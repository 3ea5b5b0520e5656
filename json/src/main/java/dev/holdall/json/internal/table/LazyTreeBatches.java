package dev.holdall.json.internal.table;

import dev.holdall.json.internal.tree.TreeBytes;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Task;
import dev.holdall.table.Batch;
import dev.holdall.table.BatchBuilder;
import dev.holdall.table.Batches;
import dev.holdall.table.Column;
import dev.holdall.table.Row;
import dev.holdall.table.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Batches that keep their records' bytes, and build a column from them when it is first read. Before all types are known,
 * they have only some columns, and {@linkplain TreePeek peek} at the others.
 */
final class LazyTreeBatches extends Cursor<Batch> {
    private static final int MAX_BYTES = 1 << 18;

    private final Cursor<? extends @Nullable JsonNode> input;
    private final Task task;
    private TreeValues values;
    private BatchBuilder eager;
    /** Null if {@link #values} has all columns. */
    private @Nullable Rest rest;
    /** Held back until the rows before it have been taken. */
    private @Nullable RuntimeException failure;

    private boolean waiting;

    /** The columns whose types are not known yet. Shared by the cursors of one reading. */
    static final class Rest {
        private final Map<String, String[]> shown = new ConcurrentHashMap<>();
        private final Supplier<TreeValues> inference;
        private volatile @Nullable TreeValues all;

        /** @param inference gives all columns, after a pass over all records */
        Rest(Supplier<TreeValues> inference) {
            this.inference = inference;
        }

        private TreeValues infer() {
            TreeValues values = all;
            if (values == null) {
                values = inference.get();
                all = values;
            }
            return values;
        }
    }

    LazyTreeBatches(Cursor<? extends @Nullable JsonNode> input, Task task, TreeValues values, @Nullable Rest rest) {
        this.input = input;
        this.task = task;
        this.rest = rest;
        this.values = values;
        this.eager = new BatchBuilder(values.schema);
    }

    @Override
    public boolean advance() {
        List<TreeBytes> trees = new ArrayList<>();
        List<@Nullable Place> places = new ArrayList<>();
        try {
            gather(trees, places);
        } catch (RuntimeException e) {
            failure = e;
        }
        if (eager.size() > 0) {
            return emit(eager.build());
        } else if (!trees.isEmpty()) {
            Rest later = rest;
            Batch batch = lazy(values, trees, places);
            return emit(
                    later == null
                            ? batch
                            : batch.withPeek(new TreePeek(trees, later.shown))
                                    .withCompletion(() -> lazy(later.infer(), trees, places)));
        } else if (failure != null) {
            throw failure;
        }
        return false;
    }

    /** A tree without bytes may change, so it is read at once. So are those after it, until that batch is full. */
    private void gather(List<TreeBytes> trees, List<@Nullable Place> places) {
        int maxRows = BatchBuilder.maxRows(values.schema);
        for (long bytes = 0; failure == null && bytes < MAX_BYTES && trees.size() < maxRows && !eager.isFull(); ) {
            if (!waiting && !input.advance()) {
                return;
            }
            JsonNode tree = input.current();
            TreeBytes source = tree == null || !tree.isObject() || eager.size() > 0 ? null : TreeBytes.of(tree);
            waiting = source == null && !trees.isEmpty();
            if (waiting) {
                return;
            } else if (source != null) {
                trees.add(source);
                places.add(input.place());
                bytes += source.bytes().length;
                continue;
            } else if (rest != null) {
                values = rest.infer();
                eager = new BatchBuilder(values.schema);
                rest = null;
            }
            try {
                values.fill(tree, eager);
            } catch (RuntimeException e) {
                throw task.failure(input, e);
            }
            eager.endRow(input.place());
        }
    }

    private static Batch lazy(TreeValues values, List<TreeBytes> trees, List<@Nullable Place> places) {
        Schema schema = values.schema;
        return Batches.lazy(
                        schema,
                        trees.size(),
                        column -> column(schema, values, trees, column),
                        row -> row(schema, values, trees.get(row)))
                .withPlaces(places::get);
    }

    private static Supplier<Row> row(Schema schema, TreeValues values, TreeBytes tree) {
        return () -> Batches.row(schema, builder -> values.fill(tree.unchanged(), builder));
    }

    private static Column column(Schema schema, TreeValues values, List<TreeBytes> trees, int column) {
        BatchBuilder builder =
                new BatchBuilder(Schema.of(List.of(schema.names().get(column)), List.of(schema.type(column))));
        for (TreeBytes tree : trees) {
            builder.set(0, values.read(tree.unchanged(), column));
            builder.endRow(null);
        }
        return builder.build().column(0);
    }
}
