package dev.holdall.table;

import dev.holdall.internal.convert.Formatter;
import dev.holdall.internal.messages.TextGrid;
import dev.holdall.internal.messages.TextGrid.Cells;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws the first rows of a table. */
final class Preview {
    private static final int MAX_LINE_WIDTH = 120;
    private static final int MAX_CELL_WIDTH = 32;
    /** A column takes the shortest type's name, two spaces and a bar at least. */
    private static final int MAX_COLUMNS = MAX_LINE_WIDTH / 6;

    private Preview() {}

    static String of(Table table, int maxRows) {
        List<String> names =
                Selection.leafNames(table.schema()).stream().distinct().toList();
        Table front = table.head((int) Math.min(Integer.MAX_VALUE, maxRows + 1L))
                .select(names.stream().limit(MAX_COLUMNS).toArray(String[]::new));
        List<Row> found = front.rows().toList();
        List<Row> rows = found.subList(0, Math.min(maxRows, found.size()));

        List<Cells> columns = new ArrayList<>();
        int width = 1;
        for (String name : front.schema().names()) {
            Cells cells = cells(name, front.schema().type(name), rows);
            width += cells.width() + 3;
            if (width > MAX_LINE_WIDTH) {
                break;
            }
            columns.add(cells);
        }

        StringBuilder text = new StringBuilder(columns.isEmpty() ? "" : TextGrid.draw(columns, rows.size()));
        text.append(found.size() > maxRows ? "first " : "").append(counted(rows.size(), "row"));
        text.append(", ").append(counted(names.size(), "column"));
        if (columns.size() < names.size()) {
            String hidden = String.join(", ", names.subList(columns.size(), names.size()));
            text.append('\n').append(TextGrid.cut("not shown: " + hidden, MAX_LINE_WIDTH));
        }
        return text.toString();
    }

    private static Cells cells(String name, ColumnType type, List<Row> rows) {
        List<String> lines = new ArrayList<>(List.of(name, type.toString()));
        rows.forEach(row -> lines.add(show(row.get(name))));
        lines.replaceAll(line -> TextGrid.cut(line, MAX_CELL_WIDTH));
        return new Cells(lines, lines.stream().mapToInt(TextGrid::width).max().orElse(0), type.isNumber());
    }

    /** Text is quoted where it could be taken for null, for nothing, or for the same text without its spaces. */
    private static String show(@Nullable Object value) {
        boolean unclear =
                value instanceof String text && (text.isEmpty() || text.equals("null") || !text.equals(text.strip()));
        return unclear ? "\"" + value + "\"" : Formatter.display(value);
    }

    private static String counted(int count, String thing) {
        return count + " " + thing + (count == 1 ? "" : "s");
    }
}
