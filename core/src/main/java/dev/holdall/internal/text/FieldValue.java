package dev.holdall.internal.text;

import static dev.holdall.internal.text.DigitsColumn.NOT_DIGITS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.types.ValueSource;
import org.jspecify.annotations.Nullable;

/** One component's values in the rows that have just been marked. Failures name the component. */
final class FieldValue implements ValueSource {
    private static final int CONSTANT_BITS = 5;

    private final String name;
    private final Class<?> type;
    private final Marks marks;
    private final int width;
    private final int mark;
    private final boolean usual;
    private final boolean isEnum;
    private final FieldConversion conversion;
    private final StringTable.Field strings;

    // An enum's constants by their text, where that fits a word, as a log's levels do.
    private final long[] words = new long[1 << CONSTANT_BITS];
    private final @Nullable Object[] constants = new Object[1 << CONSTANT_BITS];

    // What reads the field of all rows at once, if its type allows that.
    private final @Nullable StringColumn texts;
    private final @Nullable DigitsColumn numbers;

    FieldValue(FieldBinding<?> binding, int component, Marks marks, int slot, @Nullable FieldConversion own) {
        this.name = binding.model().names().get(component);
        this.type = binding.typeOf(component);
        this.marks = marks;
        this.width = marks.width;
        this.mark = 2 * slot;
        this.usual = own == null;
        this.isEnum = type.isEnum();
        this.conversion = own != null ? own : FieldConversion.to(binding.model().type(component), binding.notation());
        this.strings = marks.strings.newField();
        this.texts = type == String.class ? new StringColumn(marks, mark, usual ? strings : null, this::single) : null;
        boolean isWhole = type == int.class || type == long.class || type == Integer.class || type == Long.class;
        this.numbers = usual && isWhole ? new DigitsColumn(marks, mark) : null;
    }

    private int from(int row) {
        return marks.at[marks.first + row * width + mark];
    }

    private int to(int row) {
        return marks.at[marks.first + row * width + mark + 1];
    }

    @Override
    public boolean isNull(int row) {
        return from(row) == Marks.ABSENT;
    }

    public @Nullable String getString(int row) {
        return requireNonNull(texts).get(row);
    }

    private @Nullable String single(int row) {
        if (!usual) {
            return (String) get(row);
        }
        int to = to(row);
        int from = from(row);
        if (from < 0) {
            return from == Marks.ABSENT ? null : marks.replacements[to];
        }
        return marks.plain ? strings.getPlain(marks.bytes, from, to) : strings.get(marks.bytes, from, to);
    }

    /** Call it once the rows have been marked. */
    void load() {
        if (texts != null) {
            texts.load();
        } else if (numbers != null) {
            numbers.load();
        }
    }

    public int getInt(int row) {
        int digits = digits(row);
        return digits != NOT_DIGITS ? digits : (int) requireNonNull(converted(row));
    }

    public long getLong(int row) {
        int digits = digits(row);
        return digits != NOT_DIGITS ? digits : (long) requireNonNull(converted(row));
    }

    public double getDouble(int row) {
        return (double) requireNonNull(converted(row));
    }

    public @Nullable Object get(int row) {
        int digits = digits(row);
        if (digits == NOT_DIGITS) {
            return isEnum ? constant(row) : converted(row);
        } else if (type == Long.class) {
            return (long) digits;
        }
        return digits;
    }

    private int digits(int row) {
        return numbers == null ? NOT_DIGITS : numbers.get(row);
    }

    private @Nullable Object constant(int row) {
        int from = from(row);
        int length = to(row) - from;
        if (from < 0 || length < 1 || length >= Long.BYTES) {
            return converted(row);
        }
        long word = (Bytes.word(marks.bytes, from) << (8 * (Long.BYTES - length))) | length;
        int index = (int) ((word * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - CONSTANT_BITS));
        if (words[index] != word) {
            constants[index] = converted(row);
            words[index] = word;
        }
        return constants[index];
    }

    private @Nullable Object converted(int row) {
        Object value;
        try {
            if (isNull(row)) {
                value = null;
            } else if (from(row) >= 0) {
                value = conversion.apply(marks.bytes, from(row), to(row));
            } else {
                byte[] text = requireNonNull(marks.replacements[to(row)]).getBytes(UTF_8);
                value = conversion.apply(text, 0, text.length);
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
        if (value == null && type.isPrimitive()) {
            throw new IllegalArgumentException(
                    name + " has no value, which " + type + " cannot hold. Declare it with a boxed type to get null");
        }
        return value;
    }
}
