package dev.holdall.table;

import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import java.util.List;

/** A table with one column converted. Every value is checked, also where the column is not read afterwards. */
final class Cast extends Derived {
    private final String name;
    private final ColumnType type;

    Cast(TableSource input, String name, ColumnType type) {
        super(input, List.of(name));
        this.name = name;
        this.type = type;
    }

    @Override
    Projection needs(Projection wanted) {
        return wanted.with(named);
    }

    @Override
    Schema derive(Schema columns) {
        columns.type(name).requireUnambiguous(name, type.valueClass());
        return columns.with(name, type);
    }

    @Override
    public Plan<Batch> read(Projection wanted) {
        PerSchema<Schema> schemas = new PerSchema<>(this::derive);
        return new Plan.Step<Batch, Batch>(
                "cast",
                input.read(needs(wanted)),
                (batches, task) -> new Cursor<Batch>() {
                    @Override
                    public boolean advance() {
                        if (!batches.advance()) {
                            return false;
                        }
                        Batch batch = batches.current();
                        Column cast = Conversion.CAST.apply(batch, name, type, task);
                        return emit(batch.map(all -> all.with(schemas.get(all.schema()), name, cast)));
                    }
                },
                true);
    }
}
