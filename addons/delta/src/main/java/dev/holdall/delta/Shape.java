package dev.holdall.delta;

import dev.holdall.table.ColumnType;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.GeographyType;
import io.delta.kernel.types.GeometryType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.delta.kernel.types.VariantType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Delta type, in a form that a plan can carry. */
sealed interface Shape extends Serializable {
    Map<Class<? extends DataType>, ColumnType> SCALARS = Map.ofEntries(
            Map.entry(BooleanType.class, ColumnType.BOOLEAN),
            Map.entry(ByteType.class, ColumnType.INT),
            Map.entry(ShortType.class, ColumnType.INT),
            Map.entry(IntegerType.class, ColumnType.INT),
            Map.entry(LongType.class, ColumnType.LONG),
            Map.entry(FloatType.class, ColumnType.FLOAT),
            Map.entry(DoubleType.class, ColumnType.DOUBLE),
            Map.entry(StringType.class, ColumnType.STRING),
            Map.entry(BinaryType.class, ColumnType.BYTES),
            Map.entry(GeometryType.class, ColumnType.BYTES),
            Map.entry(GeographyType.class, ColumnType.BYTES),
            Map.entry(DateType.class, ColumnType.DATE),
            Map.entry(TimestampType.class, ColumnType.INSTANT),
            Map.entry(TimestampNTZType.class, ColumnType.TIMESTAMP));

    record Scalar(ColumnType type) implements Shape {}

    record Struct(List<Field> fields) implements Shape {}

    record ListOf(Shape element) implements Shape {}

    record MapOf(Shape key, Shape value) implements Shape {}

    record Variant() implements Shape {}

    /**
     * A member of a struct.
     *
     * @param storedName its name in files and among partition values, which column mapping sets apart from its own
     * @param id its number in files, if the table finds columns by that
     */
    record Field(String name, String storedName, @Nullable Integer id, Shape shape) implements Serializable {}

    /** The type of a column that holds this shape as it is, or null if only JSON text can. */
    default @Nullable ColumnType columnType() {
        if (this instanceof ListOf list) {
            ColumnType element = list.element().columnType();
            return element == null ? null : ColumnType.listOf(element);
        }
        return this instanceof Scalar scalar ? scalar.type() : null;
    }

    /** {@code mapping} is the table's mode of column mapping: "none", "name" or "id". */
    static List<Field> fields(StructType struct, String mapping) {
        return struct.fields().stream().map(field -> field(field, mapping)).toList();
    }

    private static Field field(StructField field, String mapping) {
        String stored =
                mapping.equals("none") ? null : field.getMetadata().getString("delta.columnMapping.physicalName");
        Long id = mapping.equals("id") ? field.getMetadata().getLong("delta.columnMapping.id") : null;
        return new Field(
                field.getName(),
                stored == null ? field.getName() : stored,
                id == null ? null : Math.toIntExact(id),
                of(field.getDataType(), mapping));
    }

    private static Shape of(DataType type, String mapping) {
        if (type instanceof StructType struct) {
            return new Struct(fields(struct, mapping));
        } else if (type instanceof ArrayType array) {
            return new ListOf(of(array.getElementType(), mapping));
        } else if (type instanceof MapType map) {
            return new MapOf(of(map.getKeyType(), mapping), of(map.getValueType(), mapping));
        } else if (type instanceof VariantType) {
            return new Variant();
        } else if (type instanceof DecimalType decimal) {
            return new Scalar(ColumnType.decimal(decimal.getPrecision(), decimal.getScale()));
        }
        ColumnType scalar = SCALARS.get(type.getClass());
        if (scalar == null) {
            throw new IllegalArgumentException("it has a column of the unsupported type " + type);
        }
        return new Scalar(scalar);
    }
}
