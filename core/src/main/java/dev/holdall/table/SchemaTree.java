package dev.holdall.table;

import dev.holdall.internal.messages.Excerpt;
import java.util.List;

/** Draws a schema. Only ASCII is added to the names, so that it survives any terminal's encoding. */
final class SchemaTree {
    private static final int MAX_DEPTH = 32;

    private final List<String> names;
    private final Schema schema;
    private final StringBuilder text;

    private SchemaTree(Schema schema, StringBuilder text) {
        this.names = schema.names();
        this.schema = schema;
        this.text = text;
    }

    static String of(Schema schema) {
        StringBuilder text = new StringBuilder("root");
        new SchemaTree(schema, text).branches(0, schema.size(), 0, "", 0);
        return text.toString();
    }

    /** Draws a range of columns, whose first {@code drawn} characters stand above them already. */
    private void branches(int from, int to, int drawn, String indent, int depth) {
        for (int first = from, end; first < to; first = end) {
            String name = names.get(first);
            int dot = name.indexOf('.', drawn);
            boolean branch = depth < MAX_DEPTH && dot > drawn && dot < name.length() - 1 && name.charAt(dot + 1) != ' ';
            end = first + 1;
            while (branch && end < to && names.get(end).regionMatches(0, name, 0, dot + 1)) {
                end++;
            }
            text.append('\n').append(indent).append(end == to ? "`-- " : "|-- ");
            text.append(Excerpt.escaped(name.substring(drawn, branch ? dot : name.length())));
            String below = indent + (end == to ? "    " : "|   ");
            if (branch) {
                branches(first, end, dot + 1, below, depth + 1);
            } else if (schema.type(first).kind() == ColumnType.Kind.STRUCT) {
                Schema members = schema.type(first).members();
                new SchemaTree(members, text).branches(0, members.size(), 0, below, depth + 1);
            } else {
                text.append(": ").append(schema.type(first));
            }
        }
    }
}
