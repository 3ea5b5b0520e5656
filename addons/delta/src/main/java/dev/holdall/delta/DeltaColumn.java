package dev.holdall.delta;

import dev.holdall.table.Batches;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Schema;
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

/**
 * A column of a Delta table, or a part of one, in a form that a plan can carry.
 *
 * @param storedName its name in files and partition values, which differs from {@code name} under column mapping
 * @param id its number in files, if the table finds columns by that
 * @param parts a struct's members, a list's element, or a map's key and value
 */
record DeltaColumn(
        String name,
        String storedName,
        @Nullable Integer id,
        ColumnType type,
        boolean nullable,
        boolean isVariant,
        List<DeltaColumn> parts)
        implements Serializable {
    private static final Map<Class<? extends DataType>, ColumnType> SCALARS = Map.ofEntries(
            Map.entry(BooleanType.class, ColumnType.BOOLEAN),
            Map.entry(ByteType.class, ColumnType.INT),
            Map.entry(ShortType.class, ColumnType.INT),
            Map.entry(IntegerType.class, ColumnType.INT),
            Map.entry(LongType.class, ColumnType.LONG),
            Map.entry(FloatType.class, ColumnType.FLOAT),
            Map.entry(DoubleType.class, ColumnType.DOUBLE),
            Map.entry(StringType.class, ColumnType.STRING),
            Map.entry(VariantType.class, ColumnType.STRING),
            Map.entry(BinaryType.class, ColumnType.BYTES),
            Map.entry(GeometryType.class, ColumnType.BYTES),
            Map.entry(GeographyType.class, ColumnType.BYTES),
            Map.entry(DateType.class, ColumnType.DATE),
            Map.entry(TimestampType.class, ColumnType.INSTANT),
            Map.entry(TimestampNTZType.class, ColumnType.TIMESTAMP));

    /** {@code mapping} is the table's mode of column mapping: "none", "name" or "id". */
    static List<DeltaColumn> of(StructType struct, String mapping) {
        return struct.fields().stream().map(field -> of(field, mapping, true)).toList();
    }

    static Schema schema(List<DeltaColumn> columns) {
        return Schema.of(
                columns.stream().map(DeltaColumn::name).toList(),
                columns.stream().map(DeltaColumn::type).toList());
    }

    private static DeltaColumn of(StructField field, String mapping, boolean isNamed) {
        String mode = isNamed ? mapping : "none";
        String stored = mode.equals("none") ? null : field.getMetadata().getString("delta.columnMapping.physicalName");
        Long id = mode.equals("id") ? field.getMetadata().getLong("delta.columnMapping.id") : null;
        DataType type = field.getDataType();
        List<DeltaColumn> parts = parts(type).stream()
                .map(part -> of(part, mapping, type instanceof StructType))
                .toList();
        return new DeltaColumn(
                field.getName(),
                stored == null ? field.getName() : stored,
                id == null ? null : Math.toIntExact(id),
                type(type, parts),
                field.isNullable(),
                type instanceof VariantType,
                parts);
    }

    static List<StructField> parts(DataType type) {
        if (type instanceof StructType struct) {
            return struct.fields();
        } else if (type instanceof ArrayType array) {
            return List.of(array.getElementField());
        }
        return type instanceof MapType map ? List.of(map.getKeyField(), map.getValueField()) : List.of();
    }

    private static ColumnType type(DataType type, List<DeltaColumn> parts) {
        if (type instanceof StructType) {
            // Parquet cannot store a struct without members.
            return parts.isEmpty() ? Batches.NO_VALUES : ColumnType.structOf(schema(parts));
        } else if (type instanceof ArrayType) {
            return ColumnType.listOf(parts.get(0).type);
        } else if (type instanceof MapType) {
            return ColumnType.mapOf(parts.get(0).type, parts.get(1).type);
        } else if (type instanceof DecimalType decimal) {
            return ColumnType.decimal(decimal.getPrecision(), decimal.getScale());
        }
        ColumnType scalar = SCALARS.get(type.getClass());
        if (scalar == null) {
            throw new IllegalArgumentException("it has a column of the unsupported type " + type);
        }
        return scalar;
    }
}
