package dev.holdall.internal.text;

import dev.holdall.internal.convert.FieldParser;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.fusion.Binder;
import dev.holdall.internal.fusion.RecordCode;
import dev.holdall.internal.types.FlatModel;
import dev.holdall.spi.format.BlockCursor;
import dev.holdall.spi.format.Format;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Builds a user's record or bean from {@link Marks}. Every reader of text and logs binds its fields this way. */
public record FieldBinding<R>(Class<R> type, Notation notation) implements Serializable {
    private static final Binder<FieldValue> BINDER = new Binder<>(MethodHandles.lookup(), FieldValue.class, true);

    /** Throws {@link IllegalArgumentException} if text cannot make this type. */
    public FieldBinding {
        FieldParser.requireSupported(FlatModel.of(type));
        var unused = BINDER.codeFor(type);
    }

    public FlatModel model() {
        return FlatModel.of(type);
    }

    public Class<?> typeOf(int component) {
        return model().type(component).raw();
    }

    /**
     * The field of each component, ignoring case and punctuation. Throws {@link IllegalArgumentException} if one has none.
     *
     * @param fields the names of each. A field's first name counts before another's second.
     */
    public int[] slotsAmong(List<List<String>> fields) {
        int[] slots = new int[model().size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = find(model().names().get(i), fields);
            if (slots[i] < 0) {
                List<String> names =
                        fields.stream().map(each -> each.get(0)).distinct().toList();
                throw new IllegalArgumentException(
                        "The log has no field for " + model().describe(i) + ". It has " + String.join(", ", names));
            }
        }
        return slots;
    }

    /** Like {@link #slotsAmong} for one name, with -1 for none. */
    public static int find(String name, List<List<String>> fields) {
        String wanted = Names.loose(name);
        int found = -1;
        for (int i = 0; i < fields.size(); i++) {
            int rank = fields.get(i).stream().map(Names::loose).toList().indexOf(wanted);
            if (rank == 0) {
                return i;
            }
            found = found < 0 && rank > 0 ? i : found;
        }
        return found;
    }

    /** The conversion of a component that takes a log's time, or null where that is the usual one. */
    public @Nullable FieldConversion timeConversion(int component) {
        Class<?> wanted = typeOf(component);
        return wanted == LocalDateTime.class || wanted == LocalDate.class
                ? FieldConversion.toLogTime(wanted, notation)
                : null;
    }

    /**
     * Says which of the marks the components are made of.
     *
     * @param slots that of each component
     * @param conversions that of each component, or null for the usual one
     */
    public void bind(Marks marks, int[] slots, IntFunction<@Nullable FieldConversion> conversions) {
        FieldValue[] values = new FieldValue[slots.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = new FieldValue(this, i, marks, slots[i], conversions.apply(i));
        }
        marks.values = values;
    }

    /** The records of a format that gives marks that have been {@linkplain #bind bound}, from a {@link BlockCursor}. */
    public Format<R> records(Format<Marks> fields) {
        return new RecordsOfFields<>(fields, this);
    }

    RecordCode code() {
        return BINDER.codeFor(type);
    }

    /** For {@code explain()}. */
    @Override
    public String toString() {
        return "builds " + String.join(", ", model().names());
    }
}
