package dev.holdall.duckdb;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Engines;
import dev.holdall.spi.Job;
import dev.holdall.spi.format.Bags;
import dev.holdall.table.Batch;
import dev.holdall.table.Batches;
import dev.holdall.table.Schema;
import dev.holdall.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table that DuckDB reads. Thread-safe. */
final class Feed {
    final Precision precision = new Precision();

    private final Table table;
    private volatile @Nullable Table fixed;

    Feed(Table table) {
        this.table = table;
    }

    /** The table with a precision for each decimal. The first call may run a job. */
    private Table fixed() {
        Table known = fixed;
        if (known == null) {
            table.schema(); // so that only a table with decimals gets a step for them
            known = Batches.fixDecimals(table);
            fixed = known;
        }
        return known;
    }

    /**
     * Batches with at least these columns.
     *
     * @param inTask whether one of an engine's tasks is blocked until they have been read
     */
    Cursor<Batch> open(List<String> columns, boolean inTask) {
        Bag<Batch> batches = Batches.of(fixed().select(columns.toArray(String[]::new)));
        Job job = Engines.start(Bags.engine(batches), "SQL", Bags.plan(batches));
        return new Cursor<Batch>() {
            private @Nullable Cursor<Batch> stream;

            @Override
            public boolean advance() {
                if (stream == null) {
                    stream = inTask ? job.streamAsWorker(Bags.plan(batches)) : job.stream(Bags.plan(batches));
                }
                return stream.advance() && emit(stream.current());
            }

            @Override
            public void close() {
                job.close();
            }
        };
    }

    Bound bind() {
        Schema schema = fixed().schema();
        if (schema.size() == 0) {
            throw new HoldallException("DuckDB cannot take a table without columns");
        }
        Map<String, InColumn> columns = new LinkedHashMap<>();
        addColumns(schema, "", columns);
        return new Bound(this, List.copyOf(columns.values()));
    }

    private void addColumns(Schema schema, String prefix, Map<String, InColumn> columns) {
        for (int i = 0; i < schema.size(); i++) {
            String name = prefix + schema.names().get(i);
            InColumn column = new InColumn(name, schema.type(i), precision.hasNanoseconds(name));
            InColumn twin = columns.put(Sql.key(name), column);
            if (twin != null) {
                throw new HoldallException((twin.name().equals(name) ? "SQL" : "DuckDB ignores case, so it")
                        + " cannot tell the columns \"" + twin.name() + "\" and \"" + name
                        + "\" apart. Rename or drop one");
            } else if (column.isStruct()) {
                addColumns(column.type().members(), name + ".", columns);
            }
        }
    }

    /**
     * A feed with the column types that were declared to one statement.
     *
     * @param columns each struct is followed by its members
     */
    record Bound(Feed feed, List<InColumn> columns) {
        /** The scan's name for a column. */
        static String carrier(int column) {
            return "holdall_" + column;
        }

        /** The indexes of the {@linkplain Precision open} columns, and of those declared in microseconds that turned out to be finer. */
        IntStream doubtful() {
            return IntStream.range(0, columns.size()).filter(i -> isOpen(i) || isTooCoarse(i));
        }

        boolean isOpen(int column) {
            return feed.precision.isOpen(columns.get(column));
        }

        boolean isTooCoarse(int column) {
            return !columns.get(column).nanoseconds()
                    && feed.precision.hasNanoseconds(columns.get(column).name());
        }

        /** Each column and member under its dotted name, and for a struct its flag. */
        String selectFlat(String scan) {
            StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + scan);
            addFlat(0, columns.size(), true, select);
            return select.toString();
        }

        /**
         * The table's columns. Where {@code statement} has a member's dotted name in quotes, that struct is given
         * flattened, and also whole if the statement names it.
         */
        String select(String scan, String statement) {
            String text = Sql.key(statement);
            StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + scan);
            for (int i = 0; i < columns.size(); i = end(i)) {
                String name = columns.get(i).name();
                String rest = text;
                for (InColumn member : columns.subList(i + 1, end(i))) {
                    rest = rest.replace(Sql.key(Sql.name(member.name())), " ");
                }
                boolean flat = rest.length() < text.length();
                if (!flat || mentions(rest, Sql.key(name))) {
                    select.add(value(i) + " AS " + Sql.name(name));
                }
                if (flat) {
                    addFlat(i, end(i), false, select);
                }
            }
            return select.toString();
        }

        private static boolean mentions(String text, String name) {
            return Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "(?!\\w)")
                    .matcher(text)
                    .find();
        }

        private void addFlat(int from, int to, boolean withFlags, StringJoiner select) {
            for (int i = from; i < to; i++) {
                InColumn column = columns.get(i);
                if (withFlags || !column.isStruct()) {
                    select.add(column.expression(carrier(i)) + " AS " + Sql.name(column.name()));
                }
            }
        }

        private String value(int index) {
            InColumn column = columns.get(index);
            if (!column.isStruct()) {
                return column.expression(carrier(index));
            }
            StringJoiner members =
                    new StringJoiner(", ", "CASE WHEN " + carrier(index) + " THEN struct_pack(", ") END");
            int member = index + 1;
            for (String name : column.type().members().names()) {
                members.add(Sql.name(name) + " := " + value(member));
                member = end(member);
            }
            return members.toString();
        }

        /** The index after a column and its members. */
        private int end(int index) {
            InColumn column = columns.get(index);
            int end = index + 1;
            for (int i = 0; column.isStruct() && i < column.type().members().size(); i++) {
                end = end(end);
            }
            return end;
        }
    }
}
