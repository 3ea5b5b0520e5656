package dev.holdall.table;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.convert.Converter;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.fusion.Fusion;
import dev.holdall.internal.fusion.RecordCode;
import dev.holdall.internal.types.FlatModel;
import dev.holdall.internal.types.Handles;
import dev.holdall.internal.types.JavaType;
import dev.holdall.internal.types.Optionals;
import dev.holdall.internal.types.TypeModel;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Task;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The way from columns to a user's type. Both are matched by their dotted names, so a struct and flat columns bind alike,
 * and one composed handle builds each record without boxing.
 */
final class RecordReader<R> implements Serializable {
    /** The types for which a {@link Cell} has a getter of their own. */
    private static final Map<Class<?>, String> GETTERS = Map.of(
            String.class, "getString",
            int.class, "getInt",
            long.class, "getLong",
            double.class, "getDouble",
            Integer.class, "getBoxedInt",
            Long.class, "getBoxedLong",
            Double.class, "getBoxedDouble");

    /** Each takes a {@link Cell} for each column of the type's model. */
    private static final ClassValue<RecordCode> CODE = new ClassValue<>() {
        @Override
        protected RecordCode computeValue(Class<?> type) {
            return new RecordCode(constructor(FlatModel.of(type)));
        }
    };

    private final Class<R> type;
    private final FlatModel model;
    /** A job may ask for a reader for each batch, and they nearly always have one schema. */
    private transient volatile @Nullable Match lastMatch;

    RecordReader(Class<R> type) {
        this.type = type;
        this.model = FlatModel.of(type);
    }

    /** The columns that {@link #open} may need. Refuses a component that cannot be made from one. */
    Projection projection() {
        for (int i = 0; i < model.size(); i++) {
            if (!Converter.supports(model.type(i)) && !takesAnyValue(model.type(i))) {
                throw new IllegalArgumentException(model.describe(i) + " has the type " + model.type(i)
                        + ", and no column converts to that. Declare it as a String to get its JSON text");
            }
        }
        var unused = CODE.get(type); // refuses a type without a constructor
        return Projection.matching(model.names());
    }

    private static boolean takesAnyValue(JavaType type) {
        return type.isSequence()
                ? Converter.canMakeSequence(type.raw()) && takesAnyValue(type.element())
                : List.of(Object.class, Number.class, Comparable.class, CharSequence.class)
                        .contains(type.raw());
    }

    /** Throws if a component has no column, or more than one. */
    void check(Schema schema) {
        new Binding(schema);
    }

    /** The record of each row. */
    Cursor<R> open(Cursor<Batch> batches, Task task) {
        return new Records(batches, task, new Loader());
    }

    /** Gives what reads the records of a batch, until the next is asked for. */
    private final class Loader implements Function<Batch, IntFunction<R>> {
        private final PerSchema<Binding> bindings = new PerSchema<>(Binding::new);
        private Cell[] cells = {};

        @Override
        public IntFunction<R> apply(Batch batch) {
            Binding binding = bindings.get(batch.schema());
            binding.load(batch::column);
            cells = binding.cells;
            return binding;
        }
    }

    private final class Records extends RowCursor<R> implements Fusion.Fusible<R> {
        private final Loader loader;

        Records(Cursor<Batch> batches, Task task, Loader loader) {
            super(batches, task, loader);
            this.loader = loader;
        }

        @Override
        public <V extends @Nullable Object> Cursor<V> fuse(Fusion<R, V> steps) {
            return new FusedRows<R, V>(this, () -> loader.cells, CODE.get(type), steps);
        }
    }

    private static MethodHandle constructor(FlatModel model) {
        MethodHandle allNull = Handles.function(
                MethodHandles.lookup(),
                "allNull",
                boolean.class,
                Cell[].class,
                int.class,
                int.class,
                int.class,
                int.class);
        return model.constructor(
                methodType(Object.class, Cell[].class, int.class),
                i -> getter(model.type(i).raw(), i),
                allNull);
    }

    private static MethodHandle getter(Class<?> type, int column) {
        String name = GETTERS.get(type);
        MethodHandle getter = Handles.method(
                MethodHandles.lookup(),
                Cell.class,
                name == null ? "get" : name,
                name == null ? Object.class : type,
                int.class);
        return MethodHandles.filterArguments(getter, 0, Handles.element(Cell[].class, column));
    }

    /** Whether the nested type with these cells, {@code depth} levels below the root, is null. */
    @SuppressWarnings("UnusedMethod") // called through a method handle
    private static boolean allNull(Cell[] cells, int row, int from, int to, int depth) {
        for (int i = from; i < to; i++) {
            if (!cells[i].isOwnerNull(depth, row)) {
                return false;
            }
        }
        return true;
    }

    /** Reads one row of a column as some type. */
    private interface ValueReader {
        @Nullable
        Object read(Column column, int row);
    }

    private static ValueReader valueReader(ColumnType from, JavaType to) {
        Class<?> raw = to.raw();
        if (Optionals.isOptional(raw)) {
            ValueReader content = valueReader(from, Optionals.content(to));
            return (column, row) -> Optionals.wrap(raw, content.read(column, row));
        } else if (from.kind() == ColumnType.Kind.LIST && to.isSequence() && Converter.canMakeSequence(raw)) {
            ValueReader element = valueReader(from.element(), to.element());
            return (column, row) -> column.isNull(row) ? null : list((Column.Lists) column, row, element, to);
        } else if (from.kind() == ColumnType.Kind.MAP && Converter.isMap(to)) {
            ValueReader key = valueReader(from.key(), to.arguments().get(0));
            ValueReader value = valueReader(from.value(), to.arguments().get(1));
            return (column, row) -> column.isNull(row) ? null : map((Column.Maps) column, row, key, value, to);
        } else if (from.kind() == ColumnType.Kind.STRUCT && to.arguments().isEmpty() && TypeModel.find(raw) != null) {
            return new RecordReader<>(raw).structReader(from.members());
        }
        if (raw == from.valueClass() && Number.class.isAssignableFrom(raw)) {
            return Column::get;
        }
        Class<?> boxed = to.boxed();
        return (column, row) -> {
            Object value = column.get(row);
            return value != null && value.getClass() == boxed ? value : Values.convert(value, from, to);
        };
    }

    private ValueReader structReader(Schema members) {
        Binding binding = new Binding(members);
        return (structs, row) -> {
            if (binding.moveTo(structs)) {
                binding.load(path -> {
                    Column column = structs;
                    for (int index : path) {
                        column = column.children().get(index);
                    }
                    return column;
                });
            }
            return structs.isNull(row) ? null : binding.apply(row);
        };
    }

    private static Object list(Column.Lists lists, int row, ValueReader element, JavaType type) {
        List<@Nullable Object> elements = new ArrayList<>(lists.offset(row + 1) - lists.offset(row));
        for (int at = lists.offset(row); at < lists.offset(row + 1); at++) {
            elements.add(element.read(lists.elements(), at));
        }
        return Converter.collect(elements, type);
    }

    private static Object map(Column.Maps maps, int row, ValueReader key, ValueReader value, JavaType type) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int at = maps.offset(row); at < maps.offset(row + 1); at++) {
            map.put(key.read(maps.keys(), at), value.read(maps.values(), at));
        }
        if (map.size() < maps.offset(row + 1) - maps.offset(row)) {
            throw new IllegalArgumentException(
                    "two keys are the same " + type.arguments().get(0) + ", and a Map would lose one");
        }
        return map;
    }

    /** Where each component's column lies in a schema. One that {@link Table#from} leaves out may have none. */
    private record Match(Schema schema, List<Origin> origins) {}

    @SuppressWarnings("ReferenceEquality") // equals would have all types inferred
    private List<Origin> match(Schema schema) {
        Match last = lastMatch;
        if (last != null && last.schema == schema) {
            return last.origins;
        }
        List<String> names = new ArrayList<>();
        addNames(schema, "", names);
        int[] found = RecordType.match(model.names(), names);
        List<Origin> origins = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            String wanted = model.names().get(i);
            if (found[i] < 0 && model.isHidden(i) && !model.type(i).raw().isPrimitive()) {
                origins.add(Origin.MISSING);
                continue;
            } else if (found[i] < 0) {
                throw new HoldallException("There is no column for " + model.describe(i) + ". " + schema.hint(wanted));
            }
            origins.add(new Origin(schema, names.get(found[i]), wanted, model.type(i)));
        }
        lastMatch = new Match(schema, origins);
        return origins;
    }

    /** The type's cells in one schema. Builds the record of a row. */
    private final class Binding implements IntFunction<R> {
        private final Cell[] cells = new Cell[model.size()];
        private final RecordCode.Copy code;
        private @Nullable Object holder;

        Binding(Schema schema) {
            List<Origin> origins = match(schema);
            Arrays.setAll(cells, i -> new Cell(origins.get(i), model.type(i)));
            code = CODE.get(type).plain();
        }

        @Override
        @SuppressWarnings("unchecked") // made by the constructor of R
        public R apply(int row) {
            return (R) code.build(cells, row);
        }

        /** Whether the columns are in another struct than before, and must be loaded. */
        @SuppressWarnings("ReferenceEquality")
        boolean moveTo(Object columns) {
            if (holder == columns) {
                return false;
            }
            holder = columns;
            return true;
        }

        void load(Function<int[], Column> columns) {
            for (Cell cell : cells) {
                cell.load(columns);
            }
        }
    }

    private static void addNames(Schema schema, String prefix, List<String> names) {
        for (int i = 0; i < schema.size(); i++) {
            String name = prefix + schema.names().get(i);
            names.add(name);
            if (schema.type(i).kind() == ColumnType.Kind.STRUCT) {
                addNames(schema.type(i).members(), name + ".", names);
            }
        }
    }

    /** The column of one component. */
    private static final class Origin {
        static final Origin MISSING = new Origin();

        final String name;
        final int[] path;
        final ColumnType type;
        /** For each nested type on the way to the component, the path of its struct, or else that of this column. */
        final int[][] ownerPaths;

        Origin(Schema schema, String name, String component, JavaType wanted) {
            this.name = name;
            this.path = schema.path(name);
            this.type = schema.type(path);
            type.requireUnambiguous(name, wanted.raw());
            this.ownerPaths = parents(component).stream()
                    .map(owner -> parents(name).stream()
                            .filter(struct -> Names.loose(struct).equals(Names.loose(owner)) && schema.has(struct))
                            .map(schema::path)
                            .filter(above -> Arrays.mismatch(above, path) == above.length)
                            .findFirst()
                            .orElse(path))
                    .toArray(int[][]::new);
        }

        private Origin() {
            this.name = "";
            this.path = new int[0];
            this.type = ColumnType.UNFILLED;
            this.ownerPaths = new int[0][];
        }

        boolean isMissing() {
            return path.length == 0;
        }

        /** What stands before each dot. */
        private static List<String> parents(String name) {
            List<String> parents = new ArrayList<>();
            for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
                parents.add(name.substring(0, dot));
            }
            return parents;
        }
    }

    /** The column of one component in the current batch. */
    @SuppressWarnings("UnusedMethod") // the getters are called through method handles
    private static final class Cell {
        private static final Column NONE = Column.nulls(ColumnType.BOOLEAN, 0);

        private final Origin origin;
        private final ValueReader reader;
        private final Column[] owners;
        private Column column = NONE;

        Cell(Origin origin, JavaType type) {
            this.origin = origin;
            this.reader = valueReader(origin.type, type);
            this.owners = new Column[origin.ownerPaths.length];
        }

        void load(Function<int[], Column> columns) {
            column = origin.isMissing() ? NONE : columns.apply(origin.path);
            Arrays.setAll(owners, i -> columns.apply(origin.ownerPaths[i]));
        }

        boolean isOwnerNull(int depth, int row) {
            return origin.isMissing() || owners[depth - 1].isNull(row);
        }

        /** Throws {@link IllegalArgumentException} where a primitive would be null. */
        @Nullable
        Object get(int row) {
            try {
                return origin.isMissing() ? null : reader.read(column, row);
            } catch (IllegalArgumentException e) {
                throw Values.inColumn(origin.name, e);
            }
        }

        @Nullable
        String getString(int row) {
            if (column instanceof Column.Strings strings) {
                return strings.isNull(row) ? null : strings.getString(row);
            }
            return (String) get(row);
        }

        int getInt(int row) {
            return column instanceof Column.Ints ints && !ints.isNull(row)
                    ? ints.getInt(row)
                    : (Integer) requireNonNull(get(row));
        }

        long getLong(int row) {
            return column instanceof Column.Longs longs && !longs.isNull(row)
                    ? longs.getLong(row)
                    : (Long) requireNonNull(get(row));
        }

        double getDouble(int row) {
            return column instanceof Column.Doubles doubles && !doubles.isNull(row)
                    ? doubles.getDouble(row)
                    : (Double) requireNonNull(get(row));
        }

        @Nullable
        Integer getBoxedInt(int row) {
            return (Integer)
                    (column instanceof Column.Ints ints ? (ints.isNull(row) ? null : ints.box(row)) : get(row));
        }

        @Nullable
        Long getBoxedLong(int row) {
            return (Long)
                    (column instanceof Column.Longs longs ? (longs.isNull(row) ? null : longs.box(row)) : get(row));
        }

        @Nullable
        Double getBoxedDouble(int row) {
            return (Double)
                    (column instanceof Column.Doubles doubles
                            ? (doubles.isNull(row) ? null : doubles.box(row))
                            : get(row));
        }
    }
}
