package dev.holdall.parquet.internal.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.function.Condition;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.table.PartitionFolders;
import dev.holdall.parquet.internal.format.Notes;
import dev.holdall.spi.format.InputFile;
import dev.holdall.table.ColumnType;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses files by the value of one {@code key=value} folder above them. */
public sealed interface FolderFilter {
    String column();

    /** Tests a folder's text, given the type that all folders of this key hold. */
    boolean accepts(@Nullable String text, ColumnType type);

    default boolean accepts(InputFile file, Map<String, ColumnType> types) {
        Map<String, @Nullable String> folders = PartitionFolders.of(file.name());
        if (!folders.containsKey(column())) {
            throw new HoldallException(
                    "Cannot choose a partition: " + file + " is not in a folder named " + column() + "=..."
                            + (folders.isEmpty() ? "" : ", but in " + Names.list(List.copyOf(folders.keySet())))
                            + ". To filter on a column that is stored in the files, use where(...)");
        }
        return accepts(folders.get(column()), types.getOrDefault(column(), ColumnType.STRING));
    }

    record OneOf(String column, List<@Nullable Object> values) implements FolderFilter {
        @Override
        public boolean accepts(@Nullable String text, ColumnType type) {
            boolean any = false;
            for (Object value : values) {
                any |= value == null ? text == null : matches(value, text, type);
            }
            return any;
        }

        private boolean matches(Object value, @Nullable String text, ColumnType type) {
            if (value instanceof Collection || value instanceof Object[]) {
                throw new HoldallException("Give the values for " + column + " one by one, or use partitionWhere");
            }
            Object typed = type.equals(ColumnType.STRING) ? value : Notes.parse(value.toString(), type.valueClass());
            if (typed instanceof String && !type.equals(ColumnType.STRING)) {
                throw new HoldallException("Cannot choose a partition: the folders for " + column + " hold " + type
                        + ", and " + Excerpt.quoted(value.toString()) + " is not of that type");
            } else if (text == null) {
                return false;
            } else if (typed instanceof Number
                    && Notes.parse(typed.toString(), BigDecimal.class) instanceof BigDecimal wanted) {
                return Notes.parse(text, BigDecimal.class) instanceof BigDecimal found && found.compareTo(wanted) == 0;
            }
            return text.equals(typed.toString()) || typed.equals(Notes.parse(text, typed.getClass()));
        }
    }

    record Where<T>(String column, Class<T> type, Condition<? super T> keep, String label) implements FolderFilter {
        @Override
        public boolean accepts(@Nullable String text, ColumnType held) {
            if (text == null) {
                return false;
            }
            Object value = Notes.parse(text, type);
            if (!type.isInstance(value)) {
                throw new HoldallException("Cannot choose a partition: the folder for " + column + " holds "
                        + Excerpt.quoted(text) + ", which is not a valid " + type.getSimpleName());
            }
            try {
                return keep.test(type.cast(value));
            } catch (Exception e) {
                throw new HoldallException(label + " failed on " + column + " = " + text + ": " + e, e);
            }
        }
    }
}
