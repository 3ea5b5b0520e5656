package dev.holdall.duckdb;

import dev.holdall.engine.HoldallException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Parquet file's columns: the fields that DuckDB gives, and the leaves in which they are stored. */
record Layout(List<SqlType.Field> fields, List<Leaf> leaves) implements Serializable {
    /** What {@link SparseCopy#relation} makes of an INT96. As one of DuckDB's times, it would lose digits or years. */
    private static final String INT96_PARTS = "STRUCT(date DATE, \"time\" TIME_NS)";

    /**
     * @param field the index of the field that it is a part of
     * @param lossy its type, if DuckDB would round its values
     */
    record Leaf(int field, @Nullable String lossy) implements Serializable {}

    /** A group or a leaf. The file lists them depth first. */
    private record Node(
            String name,
            long children,
            @Nullable String stored,
            @Nullable String lossy,
            boolean misread) {}

    static Layout read(Call call, SparseCopy copy) {
        List<Node> nodes = call.list(
                """
                SELECT name, num_children, type,
                       CASE WHEN precision > 38 AND duckdb_type LIKE 'DOUBLE%' THEN 'decimals of ' || precision || ' digits'
                            WHEN logical_type LIKE 'TimeType(isAdjustedToUTC=1%NanoSeconds%'
                            THEN 'times of day in UTC with nanoseconds' END,
                       converted_type = 'INTERVAL' AND duckdb_type <> 'INTERVAL'
                FROM parquet_schema(?) WHERE column_id > 0 ORDER BY column_id
                """,
                Parameters.of(copy.path().toString()),
                row -> new Node(
                        row.getString(1), row.getLong(2), row.getString(3), row.getString(4), row.getBoolean(5)));
        List<String> names = new ArrayList<>();
        List<Leaf> leaves = new ArrayList<>();
        long below = 0;
        for (Node node : nodes) {
            if (below == 0) {
                names.add(node.name);
                below++;
            }
            below += node.children - 1;
            if (node.misread) {
                // It takes them for nulls, and then crashes on their statistics.
                throw new HoldallException("its column \"" + names.get(names.size() - 1)
                        + "\" holds intervals in a form that DuckDB cannot read");
            }
            if (node.children == 0 && node.stored != null) {
                leaves.add(new Leaf(names.size() - 1, node.lossy));
            }
        }
        boolean hasInt96 = nodes.stream().anyMatch(node -> "INT96".equals(node.stored));
        List<SqlType.Field> fields = new ArrayList<>();
        for (SqlType.Field field : call.describe("FROM " + copy.relation(), Parameters.NONE)) {
            // DuckDB renames a column whose name differs from another's only in case.
            String name = names.get(fields.size());
            boolean isOwn = name.equals(field.name()) || (!name.isEmpty() && Collections.frequency(names, name) == 1);
            String type = field.type().text();
            fields.add(new SqlType.Field(
                    isOwn ? name : field.name(),
                    new SqlType(hasInt96 ? type.replace(INT96_PARTS, SqlType.INT96) : type)));
        }
        return new Layout(fields, leaves);
    }
}
