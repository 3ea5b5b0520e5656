package dev.holdall.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.types.FlatModel;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The names and types of a table's columns, or of a struct's members, in order. Names are exact, and differ from each
 * other. Where no column has a name such as {@code address.city}, it means the member of a struct. Immutable.
 */
public final class Schema implements Serializable {
    /**
     * The maximum number of columns that are made from a record type, or inferred by a reader that is not told
     * otherwise.
     */
    public static final int MAX_COLUMNS = FlatModel.MAX_COLUMNS;

    private final List<String> names;
    private final @Nullable ColumnType[] types;
    /** Gives the types that are still null. */
    private final transient @Nullable IntFunction<ColumnType> pending;

    private final transient Map<String, int[]> columns = new HashMap<>();
    private final transient Map<String, int[]> members = new ConcurrentHashMap<>();
    private transient int hash;

    private Schema(List<String> names, @Nullable ColumnType[] types, @Nullable IntFunction<ColumnType> pending) {
        this.names = List.copyOf(names);
        this.types = types;
        this.pending = pending;
        for (String name : this.names) {
            if (columns.put(name, new int[] {columns.size()}) != null) {
                throw repeated(name);
            }
        }
    }

    static HoldallException repeated(String name) {
        return new HoldallException("Two columns are named " + Excerpt.quoted(name));
    }

    /** Columns of these names, each with the type at the same index. */
    public static Schema of(List<String> names, List<ColumnType> types) {
        if (names.size() != types.size()) {
            throw new IllegalArgumentException(names.size() + " names, but " + types.size() + " types");
        }
        return new Schema(names, List.copyOf(types).toArray(new ColumnType[0]), null);
    }

    /** Columns whose types are asked for one by one, when they are first needed. */
    static Schema lazy(List<String> names, IntFunction<ColumnType> types) {
        return new Schema(names, new ColumnType[names.size()], types);
    }

    /** Columns whose types follow from this schema's, and wait if those do. */
    Schema derive(List<String> newNames, IntFunction<ColumnType> newTypes) {
        return pending != null
                ? lazy(newNames, newTypes)
                : of(
                        newNames,
                        IntStream.range(0, newNames.size()).mapToObj(newTypes).toList());
    }

    /** The number of columns. A struct is one. */
    public int size() {
        return names.size();
    }

    public List<String> names() {
        return names;
    }

    public List<ColumnType> types() {
        return IntStream.range(0, size()).mapToObj(this::type).toList();
    }

    /** Whether a column or a struct's member has this name. */
    public boolean has(String name) {
        return find(name) != null;
    }

    /** The type of a column or a struct's member. Throws a {@link HoldallException} that suggests names if there is none. */
    public ColumnType type(String name) {
        return type(path(name));
    }

    /** The type of the column at an index from 0. */
    public ColumnType type(int index) {
        ColumnType type = types[index];
        if (type == null) {
            type = Objects.requireNonNull(pending).apply(index);
            types[index] = type;
        }
        return type;
    }

    ColumnType type(int[] path) {
        ColumnType type = type(path[0]);
        for (int i = 1; i < path.length; i++) {
            type = type.members().type(path[i]);
        }
        return type;
    }

    /**
     * A column's index from 0. Throws a {@link HoldallException} if there is no such column. A struct's member has an
     * index only in the {@link #flattened} schema.
     */
    public int indexOf(String name) {
        int[] path = path(name);
        if (path.length > 1) {
            throw new HoldallException(Excerpt.quoted(name) + " is a member of the struct "
                    + Excerpt.quoted(names.get(path[0])) + ", and has no index. Use its name, or flatten() the table");
        }
        return path[0];
    }

    /** Replaces each struct by its members, under dotted names. Structs inside lists and maps are kept. */
    public Schema flattened() {
        return Selection.flat(this).schema();
    }

    /** The column's index, and then that of each member on the way down. */
    int[] path(String name) {
        int[] path = find(name);
        if (path == null) {
            throw noColumn(name);
        }
        return path;
    }

    HoldallException noColumn(String name) {
        return new HoldallException(Names.noColumn(name) + hint(name));
    }

    /** What to tell someone who asked for a name that is not here. */
    String hint(String missing) {
        return Names.hint(missing, pending != null ? names : Selection.leafNames(this));
    }

    int @Nullable [] find(String name) {
        int[] path = columns.get(name);
        path = path != null ? path : members.get(name);
        return path != null ? path : findMember(name);
    }

    /** A name may have dots of its own, so each dot is tried. */
    private int @Nullable [] findMember(String name) {
        for (int dot = name.lastIndexOf('.'); dot >= 0; dot = name.lastIndexOf('.', dot - 1)) {
            int[] column = columns.get(name.substring(0, dot));
            int[] rest = column != null && type(column).kind() == ColumnType.Kind.STRUCT
                    ? type(column).members().find(name.substring(dot + 1))
                    : null;
            if (column != null && rest != null) {
                int[] path = IntStream.concat(Arrays.stream(column), Arrays.stream(rest))
                        .toArray();
                members.put(name, path);
                return path;
            }
        }
        return null;
    }

    /** Whether a name is that of a column, or could be that of one of its members. */
    static boolean isWithin(String name, String column) {
        return name.startsWith(column) && (name.length() == column.length() || name.charAt(column.length()) == '.');
    }

    static boolean overlap(String name, String other) {
        return isWithin(name, other) || isWithin(other, name);
    }

    /** With this type for the column or member of that name, or else with such a column at the end. */
    Schema with(String name, ColumnType type) {
        int[] path = find(name);
        if (path != null) {
            return with(path, 0, type);
        }
        List<String> more = new ArrayList<>(names);
        more.add(name);
        return derive(more, i -> i == size() ? type : type(i));
    }

    private Schema with(int[] path, int depth, ColumnType type) {
        ColumnType changed = depth == path.length - 1
                ? type
                : ColumnType.structOf(type(path[depth]).members().with(path, depth + 1, type));
        return derive(names, i -> i == path[depth] ? changed : type(i));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Schema that
                        && names.equals(that.names)
                        && hashCode() == that.hashCode()
                        && Arrays.equals(types, that.types));
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = 31 * names.hashCode() + types().hashCode();
        }
        return hash;
    }

    /** A tree with a line for each column and member. Neighbours with a dotted prefix in common share a branch. */
    @Override
    public String toString() {
        return SchemaTree.of(this);
    }

    private Object writeReplace() {
        return pending == null ? this : of(names, types());
    }

    private Object readResolve() {
        return new Schema(names, types, null);
    }
}
