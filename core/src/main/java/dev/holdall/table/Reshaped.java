package dev.holdall.table;

import dev.holdall.spi.Cursor;
import dev.holdall.spi.Plan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The same rows with columns chosen or renamed. No value is copied. */
abstract class Reshaped extends Derived {
    private final String step;

    private Reshaped(String step, TableSource input, List<String> named) {
        super(input, named);
        this.step = step;
    }

    static TableSource select(TableSource input, List<String> columns) {
        Schema.of(columns, columns.stream().map(name -> ColumnType.STRING).toList()); // refuses a repeated name
        return new Reshaped("select", input, columns) {
            @Override
            Projection needs(Projection wanted) {
                return Projection.NONE.with(
                        columns.stream().filter(wanted::touches).toList());
            }

            @Override
            Selection choose(Schema given) {
                return Selection.named(given, columns);
            }

            @Override
            boolean keeps(String name) {
                return columns.stream().anyMatch(column -> Schema.isWithin(name, column));
            }
        };
    }

    static TableSource drop(TableSource input, List<String> columns) {
        return new Reshaped("drop", input, columns) {
            @Override
            Projection needs(Projection wanted) {
                return wanted.without(columns);
            }

            @Override
            Selection choose(Schema given) {
                return Selection.without(given, columns);
            }
        };
    }

    static TableSource rename(TableSource input, String from, String to) {
        return new Reshaped("rename", input, List.of(from)) {
            @Override
            Projection needs(Projection wanted) {
                Projection others = wanted.without(involved(wanted)).notExcluding(to::equals);
                return wanted.touches(to) ? others.with(named) : others;
            }

            @Override
            List<String> involved(Projection wanted) {
                return List.of(from, to);
            }

            @Override
            Selection choose(Schema given) {
                return Selection.renamed(given, from, to);
            }
        };
    }

    static TableSource flatten(TableSource input) {
        return new Reshaped("flatten", input, List.of()) {
            @Override
            Projection needs(Projection wanted) {
                return wanted.notExcluding(name -> true);
            }

            @Override
            Selection choose(Schema given) {
                return Selection.flat(given);
            }

            @Override
            boolean keeps(String name) {
                return false; // it depends on whether the name is a struct's
            }
        };
    }

    /** Its columns, given the input's or some of them. */
    abstract Selection choose(Schema given);

    /** Whether a name surely means what it does in the input. */
    boolean keeps(String name) {
        return involved(Projection.ALL).stream().noneMatch(column -> Schema.overlap(name, column));
    }

    @Override
    final Schema derive(Schema given) {
        return choose(given).schema();
    }

    @Override
    public final Plan<Batch> read(Projection wanted) {
        PerSchema<Selection> selections = new PerSchema<>(this::choose);
        Map<String, Boolean> kept = new ConcurrentHashMap<>();
        return new Plan.Step<Batch, Batch>(
                step,
                input.read(wanted.map(this::needs)),
                (batches, task) -> new Cursor<Batch>() {
                    @Override
                    public boolean advance() {
                        return batches.advance()
                                && emit(batches.current()
                                        .map(all -> selections
                                                .get(all.schema())
                                                .apply(all)
                                                .peekingOnly(this::isKept)));
                    }

                    private boolean isKept(String name) {
                        Boolean known = kept.get(name);
                        return known != null ? known : kept.computeIfAbsent(name, Reshaped.this::keeps);
                    }
                },
                true);
    }
}
