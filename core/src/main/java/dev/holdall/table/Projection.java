package dev.holdall.table;

import dev.holdall.internal.convert.Names;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a job needs of a table, told by name since the schema may not be known yet. It may include names
 * that the table lacks. A struct's name stands for all its members, and a dotted name for one. Immutable. For writers of formats.
 */
public final class Projection implements Serializable {
    public static final Projection ALL = new Projection(Set.of(), Set.of(), Set.of(), true, false, null);
    public static final Projection NONE = new Projection(Set.of(), Set.of(), Set.of(), false, false, null);

    private final Set<String> included;
    private final Set<String> excluded;
    /** Names that count in any spelling. */
    private final Set<String> loose;

    private final boolean others;

    /** Whether a dotted name counts wherever a struct that it begins with does. */
    private final boolean relatives;

    /** What comes before a dot in an included or excluded name. */
    private transient volatile @Nullable Set<String> parents;

    /** The part that will surely be read, or null if all will. */
    private final @Nullable Projection certain;

    private Projection(
            Set<String> included,
            Set<String> excluded,
            Set<String> loose,
            boolean others,
            boolean relatives,
            @Nullable Projection certain) {
        this.certain = certain;
        this.included = included;
        this.excluded = excluded;
        this.loose = loose;
        this.others = others;
        this.relatives = relatives;
    }

    /** The columns that {@link RecordType#match} could take for these names. */
    static Projection matching(List<String> names) {
        Set<String> loose = new LinkedHashSet<>(names.stream().map(Names::loose).toList());
        return new Projection(Set.of(), Set.of(), loose, false, false, null);
    }

    /** Whether the column of this name is needed. For a table that may have structs, use {@link #of} or {@link #touches}. */
    public boolean includes(String column) {
        return includes(column, others);
    }

    /** @param inherited whether the struct that it is a member of is included */
    boolean includes(String name, boolean inherited) {
        return included.contains(name)
                || (!excluded.contains(name)
                        && (inherited
                                || (!loose.isEmpty() && loose.contains(Names.loose(name)))
                                || (relatives && isRelative(name))));
    }

    private boolean isRelative(String name) {
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            String struct = name.substring(0, dot);
            if (included.contains(struct) || beginsLooseName(struct)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it includes columns that it does not name. */
    public boolean includesOthers() {
        return others;
    }

    /** Whether it includes no column. */
    public boolean isEmpty() {
        return !others && included.isEmpty() && loose.isEmpty();
    }

    /** Whether anything of the column or member with this dotted name may be needed, whatever its type turns out to be. */
    public boolean touches(String name) {
        if (includes(name) || namesMembersOf(name)) {
            return true;
        }
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            if (!excluded.contains(name) && includes(name.substring(0, dot), false)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the members of a struct with this name may fare otherwise than it does. */
    boolean namesMembersOf(String name) {
        if (parents == null) {
            Set<String> found = new HashSet<>();
            for (String member : plus(included, excluded)) {
                for (int dot = member.indexOf('.'); dot >= 0; dot = member.indexOf('.', dot + 1)) {
                    found.add(member.substring(0, dot));
                }
            }
            parents = found;
        }
        return parents.contains(name) || beginsLooseName(name);
    }

    private boolean beginsLooseName(String name) {
        if (loose.isEmpty()) {
            return false;
        }
        String start = Names.loose(name + "x");
        return loose.stream().anyMatch(whole -> whole.regionMatches(0, start, 0, start.length() - 1));
    }

    /** The included columns of a schema, in its order. A struct keeps only its included members. */
    public Schema of(Schema schema) {
        return Selection.of(schema, this).schema();
    }

    /**
     * The columns that will surely be read. A function may ask for the others, so a source that can build those on
     * demand gives them through {@link Batches#lazy}.
     */
    public Projection certain() {
        return certain == null ? this : certain;
    }

    /** Whether some columns are not {@link #certain}. */
    public boolean isLazy() {
        return certain != null;
    }

    /** All columns, of which only these are certain. */
    Projection andOthersOnDemand() {
        Projection sure = certain();
        return sure.others && sure.excluded.isEmpty()
                ? ALL
                : new Projection(Set.of(), Set.of(), Set.of(), true, false, sure);
    }

    /** The same columns, all certain. */
    Projection eager() {
        return new Projection(included, excluded, loose, others, relatives, null);
    }

    /**
     * With all that decides the shape of the included structs when tables are put together: their other members, and
     * the dotted columns that stand for members. All are certain.
     */
    Projection withRelatives() {
        return new Projection(included, notExcluding(name -> name.contains(".")).excluded, loose, others, true, null);
    }

    /** For an input in which these names mean something else, such as a struct whose members are still wanted. */
    Projection notExcluding(Predicate<String> names) {
        Set<String> still = new LinkedHashSet<>(excluded);
        still.removeIf(names);
        return new Projection(
                included, still, loose, others, relatives, certain == null ? null : certain.notExcluding(names));
    }

    /** Changes the possible columns and the certain ones alike. */
    Projection map(UnaryOperator<Projection> change) {
        Projection all = change.apply(eager());
        return certain == null
                ? all
                : new Projection(
                        all.included, all.excluded, all.loose, all.others, all.relatives, change.apply(certain));
    }

    Projection with(Collection<String> columns) {
        Set<String> still = minus(excluded, columns);
        still.removeIf(name -> columns.stream().anyMatch(column -> name.startsWith(column + ".")));
        return new Projection(
                plus(included, columns),
                still,
                loose,
                others,
                relatives,
                certain == null ? null : certain.with(columns));
    }

    Projection without(Collection<String> columns) {
        return new Projection(
                minus(included, columns),
                plus(excluded, columns),
                loose,
                others,
                relatives,
                certain == null ? null : certain.without(columns));
    }

    private static Set<String> plus(Set<String> names, Collection<String> more) {
        Set<String> all = new LinkedHashSet<>(names);
        all.addAll(more);
        return all;
    }

    private static Set<String> minus(Set<String> names, Collection<String> fewer) {
        Set<String> rest = new LinkedHashSet<>(names);
        fewer.forEach(rest::remove);
        return rest;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Projection that
                && included.equals(that.included)
                && excluded.equals(that.excluded)
                && loose.equals(that.loose)
                && others == that.others
                && relatives == that.relatives
                && Objects.equals(certain, that.certain);
    }

    @Override
    public int hashCode() {
        return Objects.hash(included, excluded, loose, others, relatives, certain);
    }

    /** For {@code explain()}: "all", "none", "all but a, b" or "a, b". */
    @Override
    public String toString() {
        if (certain != null) {
            String sure = certain.toString();
            return sure.equals("none") ? "those that are read" : sure + ", and others when they are read";
        } else if (others) {
            return excluded.isEmpty() ? "all" : "all but " + Names.list(List.copyOf(excluded));
        }
        Set<String> names = plus(included, loose);
        return names.isEmpty() ? "none" : Names.list(List.copyOf(names));
    }
}
