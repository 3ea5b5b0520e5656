package dev.holdall.table;

import dev.holdall.engine.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record type laid flat: a column for each component, and for each of a nested record's under a dotted name. */
final class RecordColumns<R> implements Serializable {
    private static final int DEEPEST = 16;

    /** A component. Those that are columns are numbered in order, and this one spans those from {@code from}. */
    private record Part(
            JavaType type, int from, int to, @Nullable RecordType<Object> nested, List<Part> parts)
            implements Serializable {}

    private final Class<R> type;
    private final List<String> names = new ArrayList<>();
    private final List<JavaType> types = new ArrayList<>();
    private final Part root;

    RecordColumns(Class<R> type) {
        this.type = RecordType.of(type).type();
        this.root = layOut("", JavaType.of(type), new ArrayList<>());
    }

    @SuppressWarnings("unchecked") // values are checked where they are used
    private Part layOut(String name, JavaType part, List<JavaType> path) {
        int from = names.size();
        RecordType<Object> record = part.raw().isRecord() ? (RecordType<Object>) RecordType.of(part.raw()) : null;
        if (record == null
                || (!path.isEmpty() && (record.size() == 0 || path.contains(part) || path.size() == DEEPEST))) {
            if (from == Schema.MAX_COLUMNS) {
                throw new IllegalArgumentException(
                        type.getSimpleName() + " would make more than " + Schema.MAX_COLUMNS + " columns");
            }
            names.add(name);
            types.add(part);
            return new Part(part, from, from + 1, null, List.of());
        }
        String prefix = path.isEmpty() ? "" : name + ".";
        List<Part> parts = new ArrayList<>();
        path.add(part);
        for (int i = 0; i < record.size(); i++) {
            parts.add(layOut(prefix + record.names().get(i), part.resolve(record.componentType(i)), path));
        }
        path.remove(path.size() - 1);
        return new Part(part, from, names.size(), record, parts);
    }

    // From records

    TableSource source(Plan<? extends R> records) {
        List<ColumnType> columns = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            ColumnType column = types.get(i).column();
            if (column == null && !types.get(i).isStructure()) {
                throw refusal(i, "no column holds that. Map the bag to a record with numbers, text, times or lists");
            }
            columns.add(column == null ? ColumnType.STRING : column);
        }
        return Batches.declared(Schema.of(names, columns), (schema, wanted) -> pack(records, wanted));
    }

    private <T extends @Nullable Object> Plan<Batch> pack(Plan<T> records, Schema wanted) {
        Batches.Filler<Object> filler = filler(root, wanted);
        String step = wanted.size() == names.size() ? "table" : "table (" + Projection.NONE.with(wanted.names()) + ")";
        return Batches.<T>pack(step, records, wanted, (record, row) -> {
            if (record == null) {
                throw new IllegalArgumentException("null is no row. Filter it out first");
            }
            filler.fill(record, row);
        });
    }

    /** Visits only the components that lead to a wanted column. */
    private Batches.Filler<Object> filler(Part part, Schema wanted) {
        RecordType<Object> record = part.nested();
        if (record == null) {
            String name = names.get(part.from());
            int column = wanted.indexOf(name);
            return part.type().column() != null
                    ? (value, row) -> row.set(column, value)
                    : (value, row) -> row.setString(column, JsonText.of(name, value));
        }
        List<Batches.Filler<Object>> fillers = new ArrayList<>();
        int[] components = new int[record.size()];
        for (int i = 0; i < record.size(); i++) {
            Part component = part.parts().get(i);
            if (names.subList(component.from(), component.to()).stream().anyMatch(wanted::has)) {
                components[fillers.size()] = i;
                fillers.add(filler(component, wanted));
            }
        }
        return (value, row) -> {
            for (int i = 0; i < fillers.size(); i++) {
                Object component = record.get(value, components[i]);
                if (component != null) {
                    fillers.get(i).fill(component, row);
                }
            }
        };
    }

    // To records

    /** The columns that {@link #reader} may need. Refuses a component that cannot be made from one. */
    Projection projection() {
        for (int i = 0; i < names.size(); i++) {
            if (!types.get(i).canBeMade()) {
                throw refusal(i, "no column converts to that. Declare it as a String to get its JSON text");
            }
        }
        return Projection.matching(names);
    }

    /** Throws if a component has no column, or more than one. */
    RowCursor.Reader<R> reader(Schema schema) {
        int[] columns = RecordType.require(type, names, schema.names());
        return (batch, row) -> type.cast(create(root, columns, batch, row));
    }

    private Object create(Part record, int[] columns, Batch batch, int row) {
        @Nullable Object[] components = new Object[record.parts().size()];
        for (int i = 0; i < components.length; i++) {
            Part part = record.parts().get(i);
            if (part.nested() == null) {
                int column = columns[part.from()];
                try {
                    components[i] = part.type().convert(batch.column(column).get(row));
                } catch (IllegalArgumentException e) {
                    throw Values.inColumn(batch.schema().names().get(column), e);
                }
            } else if (!isNull(part, columns, batch, row)) {
                components[i] = create(part, columns, batch, row);
            }
        }
        return Objects.requireNonNull(record.nested()).create(components);
    }

    private static boolean isNull(Part part, int[] columns, Batch batch, int row) {
        for (int i = part.from(); i < part.to(); i++) {
            if (!batch.column(columns[i]).isNull(row)) {
                return false;
            }
        }
        return true;
    }

    private IllegalArgumentException refusal(int column, String reason) {
        return new IllegalArgumentException(type.getSimpleName() + "." + names.get(column) + " has the type "
                + types.get(column) + ", and " + reason);
    }
}
