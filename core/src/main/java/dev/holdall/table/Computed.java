package dev.holdall.table;

import dev.holdall.function.Fn;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import dev.holdall.spi.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table with one column that a function gives. As in {@link Packing}, a failure waits for the rows before it. */
final class Computed extends Derived {
    private final String name;
    private final ColumnType type;
    private final Fn<? super Row, ? extends @Nullable Object> value;

    Computed(TableSource input, String name, ColumnType type, Fn<? super Row, ? extends @Nullable Object> value) {
        super(input, List.of());
        this.name = name;
        this.type = type;
        this.value = value;
    }

    @Override
    Projection needs(Projection wanted) {
        return wanted;
    }

    @Override
    List<String> involved(Projection wanted) {
        return wanted.isEmpty() ? List.of() : List.of(name);
    }

    @Override
    Schema derive(Schema columns) {
        return columns.with(name, type);
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        // Batches may leave out what is not certain, but the column or member that is replaced gives the new one its
        // place.
        Projection sure = wanted.certain();
        boolean needsPlace = !sure.includesOthers() && (sure.touches(name) || name.contains("."));
        Projection needed = needsPlace ? wanted.with(List.of(name)) : wanted.without(List.of(name));
        return new Plan.Step<Batch, Batch>(
                "withColumn",
                input.read(needed.andOthersOnDemand()),
                (batches, task) -> new Computing(batches, task, wanted),
                true);
    }

    /** Cuts a batch where the new values alone would pass the bound in bytes. */
    private final class Computing extends Cursor<Batch> {
        private final Cursor<Batch> batches;
        private final Task task;
        private final BatchBuilder values = new BatchBuilder(Schema.of(List.of(name), List.of(type)));
        private @Nullable Batch batch;
        private final PerSchema<Schema> schemas = new PerSchema<>(Computed.this::derive);
        private final PerSchema<Selection> selections;
        private int row;
        private @Nullable RuntimeException failure;

        Computing(Cursor<Batch> batches, Task task, Projection wanted) {
            this.selections = Selection.each(wanted);
            this.batches = batches;
            this.task = task;
        }

        @Override
        public boolean advance() {
            while (failure == null) {
                if (batch == null || row == batch.size()) {
                    if (!batches.advance()) {
                        return false;
                    }
                    batch = batches.current();
                    row = 0;
                } else if (compute(batch)) {
                    int end = row;
                    Column added = values.build().column(0);
                    return emit(batch.map(given -> {
                        Batch all = given.slice(end - added.size(), end).with(schemas.get(given.schema()), name, added);
                        return selections.get(all.schema()).apply(all);
                    }));
                }
            }
            throw failure;
        }

        @Override
        public long remaining() {
            Batch current = batch;
            return current == null ? 0 : (long) current.size() - row;
        }

        /** Whether there are values to give. */
        private boolean compute(Batch from) {
            for (; row < from.size() && !values.isFull(); row++) {
                task.checkCancelled();
                try {
                    values.set(0, value.apply(new Row(from, row)));
                } catch (Exception e) {
                    failure = from.failure(task, row, e);
                    break;
                }
                values.endRow(null);
            }
            return values.size() > 0;
        }
    }
}
