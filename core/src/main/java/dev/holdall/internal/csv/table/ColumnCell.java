package dev.holdall.internal.csv.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.ShortNumber;
import dev.holdall.internal.csv.rows.Cell;
import dev.holdall.internal.csv.rows.TypedCell;
import dev.holdall.internal.csv.scan.FieldGrid;
import dev.holdall.internal.types.JavaType;
import dev.holdall.table.BatchBuilder;
import dev.holdall.table.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one field of each row into a column of a batch. */
final class ColumnCell {
    final int column;

    private final TypedCell typed;
    private final Cell cell;
    private final ColumnType.Kind kind;

    /** Whether the type has no path of its own. */
    private final boolean boxed;

    /** Whether it holds maps or structs, which are written as JSON. */
    private final boolean nested;

    ColumnCell(TypedCell typed, int column, ColumnType type) {
        this.typed = typed;
        this.cell = typed.cell;
        this.column = column;
        this.kind = type.kind();
        this.nested = hasNamedParts(type);
        this.boxed = switch (kind) {
            case STRING, INT, LONG, DOUBLE, DATE -> false;
            case BOOLEAN, FLOAT, DECIMAL, BYTES, TIMESTAMP, INSTANT, LIST, STRUCT, MAP -> !nested;
            case JSON -> throw new HoldallException("CSV holds JSON values as text, so declare the column as STRING");
        };
        if (boxed) {
            typed.as(javaType(type));
        }
    }

    private static boolean hasNamedParts(ColumnType type) {
        return type.kind() == ColumnType.Kind.LIST
                ? hasNamedParts(type.element())
                : !type.children().isEmpty();
    }

    private static JavaType javaType(ColumnType type) {
        return new JavaType(
                type.valueClass(), type.kind() == ColumnType.Kind.LIST ? List.of(javaType(type.element())) : List.of());
    }

    /** Throws {@link IllegalArgumentException} if the field is not of the column's type. */
    void fill(BatchBuilder row) {
        if (cell.isEmpty()) {
            return;
        } else if (boxed) {
            row.set(column, typed.get());
        } else if (nested) {
            fillNested(row);
        } else if (kind == ColumnType.Kind.STRING) {
            String text = typed.getString();
            if (text != null) {
                row.setString(column, text);
            }
        } else {
            try {
                fillNumber(row, row.size());
            } catch (IllegalArgumentException e) {
                throw typed.failure(e);
            }
        }
    }

    /** Whether {@link #fillLastRows} serves its type. */
    boolean fillsByColumn() {
        return !boxed && !nested && kind != ColumnType.Kind.DATE;
    }

    /** Sets the rows that were ended last, which are the grid's. Inference has shown that their values fit. */
    void fillLastRows(BatchBuilder batch, FieldGrid grid, Notation inferred) {
        if (cell.isAbsent()) {
            return;
        } else if (kind == ColumnType.Kind.STRING) {
            fillStrings(batch, grid);
        } else {
            fillNumbers(batch, grid, inferred.decimalMark() != Notation.DecimalMark.COMMA);
        }
    }

    private void fillStrings(BatchBuilder batch, FieldGrid grid) {
        int first = batch.size() - grid.size();
        for (int row = 0; row < grid.size(); row++) {
            if (!grid.isEmpty(row, cell.field)) {
                grid.show(row, cell.field);
                String text = typed.getString();
                if (text != null) {
                    batch.setString(column, first + row, text);
                }
            }
        }
    }

    private void fillNumbers(BatchBuilder batch, FieldGrid grid, boolean decimalPoint) {
        int first = batch.size() - grid.size();
        for (int row = 0; row < grid.size(); row++) {
            if (grid.isEmpty(row, cell.field)) {
                continue;
            }
            long number = cell.shortNumber(grid, row);
            boolean whole = ShortNumber.isWhole(number);
            if (kind == ColumnType.Kind.DOUBLE && (decimalPoint ? number != ShortNumber.NONE : whole)) {
                batch.setDouble(column, first + row, ShortNumber.toDouble(number));
            } else if (kind == ColumnType.Kind.INT && whole) {
                batch.setInt(column, first + row, ShortNumber.toInt(number));
            } else if (kind == ColumnType.Kind.LONG && whole) {
                batch.setLong(column, first + row, ShortNumber.toInt(number));
            } else {
                grid.show(row, cell.field);
                fillNumber(batch, first + row);
            }
        }
    }

    /** What {@link #fill} would set, for a type that can be inferred. */
    @Nullable
    Object value() {
        if (cell.isEmpty()) {
            return null;
        } else if (boxed) {
            return typed.get();
        } else if (kind == ColumnType.Kind.STRING) {
            return typed.getString();
        } else if (kind == ColumnType.Kind.DOUBLE ? !typed.hasReal() : !typed.hasValue()) {
            return null;
        }
        return switch (kind) {
            case INT -> typed.values.numbers.toInt(cell.bytes, cell.from, cell.to);
            case LONG -> typed.values.numbers.toLong(cell.bytes, cell.from, cell.to);
            case DOUBLE -> typed.values.numbers.toDouble(cell.bytes, cell.from, cell.to);
            default -> typed.values.times().toDate(cell.bytes, cell.from, cell.to);
        };
    }

    private void fillNested(BatchBuilder row) {
        try {
            if (typed.hasValue()) {
                row.parse(column, cell.found());
            }
        } catch (IllegalArgumentException e) {
            throw typed.failure(e);
        }
    }

    private void fillNumber(BatchBuilder row, int at) {
        if (kind == ColumnType.Kind.DOUBLE) {
            if (typed.hasReal()) {
                row.setDouble(column, at, typed.values.numbers.toDouble(cell.bytes, cell.from, cell.to));
            }
        } else if (!typed.hasValue()) {
            return;
        } else if (kind == ColumnType.Kind.INT) {
            row.setInt(column, at, typed.values.numbers.toInt(cell.bytes, cell.from, cell.to));
        } else if (kind == ColumnType.Kind.LONG) {
            row.setLong(column, at, typed.values.numbers.toLong(cell.bytes, cell.from, cell.to));
        } else {
            row.setDate(
                    column,
                    typed.values.times().toDate(cell.bytes, cell.from, cell.to).toEpochDay());
        }
    }
}
