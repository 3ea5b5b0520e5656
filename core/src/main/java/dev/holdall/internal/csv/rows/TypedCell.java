package dev.holdall.internal.csv.rows;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.convert.FieldParser;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.types.JavaType;
import dev.holdall.internal.types.ValueSource;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A {@link Cell} as the value that a record or a table asks for. Failures name the column. */
public final class TypedCell implements ValueSource {
    /** The types that have a path of their own, which the JIT can inline. */
    private static final Set<Class<?>> DIRECT =
            Set.of(String.class, int.class, long.class, double.class, Integer.class, Long.class, Double.class);

    public final Cell cell;
    public final TextValues values;

    private final StringTable.Field strings;
    private Class<?> type = double.class;
    private @Nullable FieldParser parser;

    public TypedCell(Cell cell, TextValues values, StringTable strings) {
        this.cell = cell;
        this.values = values;
        this.strings = strings.newField();
    }

    /** Sets the type for {@link #get}, which serves those without a getter of their own. */
    public TypedCell as(JavaType wanted) {
        type = wanted.raw();
        parser = DIRECT.contains(type) ? null : new FieldParser(wanted);
        return this;
    }

    /** Finds the cell, and tells whether it holds something other than null, NA or NaN. */
    public boolean hasValue() {
        return hasReal() && !TextValues.isNaN(cell.bytes, cell.from, cell.to);
    }

    /** The same for a float or a double, of which NaN is one. */
    public boolean hasReal() {
        return cell.findValue() && !cell.isMissing();
    }

    @Override
    public boolean isNull(int row) {
        return !cell.find() || (cell.from == cell.to && NullRow.hasNoEmptyValue(type));
    }

    public @Nullable String getString() {
        return cell.text(strings);
    }

    public int getInt() {
        try {
            require(hasValue());
            return values.numbers.toInt(cell.bytes, cell.from, cell.to);
        } catch (IllegalArgumentException e) {
            throw failure(e);
        }
    }

    public long getLong() {
        try {
            require(hasValue());
            return values.numbers.toLong(cell.bytes, cell.from, cell.to);
        } catch (IllegalArgumentException e) {
            throw failure(e);
        }
    }

    public double getDouble() {
        try {
            require(hasReal());
            return values.numbers.toDouble(cell.bytes, cell.from, cell.to);
        } catch (IllegalArgumentException e) {
            throw failure(e);
        }
    }

    public @Nullable Object get() {
        try {
            if (parser != null) {
                Object value = findText() ? parser.parse(values, cell.bytes, cell.from, cell.to) : null;
                require(value != null || !type.isPrimitive());
                return value;
            } else if (type == Double.class) {
                return hasReal() ? values.numbers.toDouble(cell.bytes, cell.from, cell.to) : null;
            } else if (type == Integer.class) {
                return hasValue() ? values.numbers.toInt(cell.bytes, cell.from, cell.to) : null;
            }
            return hasValue() ? values.numbers.toLong(cell.bytes, cell.from, cell.to) : null;
        } catch (IllegalArgumentException e) {
            throw failure(e);
        }
    }

    /** A {@code char} may be a space and a {@code byte[]} may be empty, so neither is trimmed. */
    private boolean findText() {
        boolean found = (type == char.class || type == Character.class || type == byte[].class)
                ? cell.find()
                : cell.findValue();
        if (found) {
            cell.unescape();
        }
        return found;
    }

    private static void require(boolean present) {
        if (!present) {
            throw new IllegalArgumentException(
                    "there is no value, which a primitive cannot hold. Declare the component with a boxed type, such as Integer, to get null");
        }
    }

    public IllegalArgumentException failure(IllegalArgumentException cause) {
        return new IllegalArgumentException("column " + Excerpt.quoted(cell.name) + ": " + cause.getMessage(), cause);
    }
}
