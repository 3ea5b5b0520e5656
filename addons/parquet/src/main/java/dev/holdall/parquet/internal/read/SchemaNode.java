package dev.holdall.parquet.internal.read;

import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
import java.io.Serializable;
import java.util.List;
import org.apache.parquet.format.Type;

/** A part of a file's schema, with the many ways to spell lists and maps made one. */
public sealed interface SchemaNode extends Serializable {
    int NO_ID = -1;

    String name();

    /** The field id, by which table formats follow a column that is renamed, or {@link #NO_ID}. */
    int id();

    /** The definition level from which a value is not null. */
    int defined();

    /** The type that holds it as it is stored. */
    ColumnType type();

    SchemaNode withName(String other);

    /** The fields directly below it. */
    default List<SchemaNode> parts() {
        return List.of();
    }

    record Struct(String name, int id, int defined, List<SchemaNode> parts) implements SchemaNode {
        /** In place of a level, for columns that are taken together: the struct is null where they all are. */
        public static final int GATHERED = -1;

        @Override
        public ColumnType type() {
            return ColumnType.structOf(Schema.of(
                    parts.stream().map(SchemaNode::name).toList(),
                    parts.stream().map(SchemaNode::type).toList()));
        }

        @Override
        public SchemaNode withName(String other) {
            return new Struct(other, id, defined, parts);
        }
    }

    /** A list, whose one part is its element, or a map, with a key and a value. */
    record Sequence(String name, int id, int defined, List<SchemaNode> parts) implements SchemaNode {
        @Override
        public ColumnType type() {
            ColumnType first = parts.get(0).type();
            return parts.size() == 1
                    ? ColumnType.listOf(first)
                    : ColumnType.mapOf(first, parts.get(1).type());
        }

        @Override
        public SchemaNode withName(String other) {
            return new Sequence(other, id, defined, parts);
        }
    }

    /** Values of any shape, in the parts {@code metadata}, {@code value} and {@code typed_value}. */
    record Variant(String name, int id, int defined, List<SchemaNode> parts) implements SchemaNode {
        /** JSON text. */
        @Override
        public ColumnType type() {
            return ColumnType.STRING;
        }

        @Override
        public SchemaNode withName(String other) {
            return new Variant(other, id, defined, parts);
        }
    }

    /**
     * A stored column.
     *
     * @param column its index among the chunks of a row group
     * @param repeated how many lists and maps it lies in
     * @param width the bytes of a value, or 0 for booleans and where they vary
     * @param scale the stored digits after the point of a decimal, or of a second
     */
    record Leaf(
            String name,
            int id,
            int defined,
            int repeated,
            int column,
            Type physical,
            int width,
            Meaning meaning,
            int scale,
            ColumnType type)
            implements SchemaNode {
        @Override
        public SchemaNode withName(String other) {
            return new Leaf(other, id, defined, repeated, column, physical, width, meaning, scale, type);
        }
    }

    /** A column whose one value is among the footer's {@link Footer#keys}. */
    record Key(String name, int id, int defined, ColumnType type) implements SchemaNode {
        @Override
        public SchemaNode withName(String other) {
            return new Key(other, id, defined, type);
        }
    }

    /** What a leaf's numbers or bytes stand for. */
    enum Meaning {
        ITSELF,
        NOTHING,
        UNSIGNED,
        DECIMAL,
        DATE,
        TIME,
        UTC_TIME,
        TIMESTAMP,
        INT96,
        TEXT,
        UUID,
        FLOAT16,
        INTERVAL
    }
}
