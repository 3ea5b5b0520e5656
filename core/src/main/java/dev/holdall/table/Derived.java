package dev.holdall.table;

import dev.holdall.spi.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table made from one other. Batches carry their schema, so most steps can be planned before it is known. */
abstract class Derived implements TableSource {
    final TableSource input;
    /** The input's columns that the user has named, which must exist. */
    final List<String> named;

    private volatile @Nullable Schema known;

    Derived(TableSource input, List<String> named) {
        this.input = input;
        this.named = named;
    }

    /** What it takes from the input to give these columns. */
    abstract Projection needs(Projection wanted);

    /** Its columns, given the input's or some of them. */
    Schema derive(Schema columns) {
        return columns;
    }

    @Override
    public final @Nullable Schema knownSchema() {
        Schema columns = known == null ? input.knownSchema() : null;
        if (columns != null) {
            known = checked(columns);
        }
        return known;
    }

    @Override
    public final Schema schema(Job job, Projection wanted) {
        Schema whole = known;
        if (whole != null) {
            return whole;
        }
        Schema columns = input.schema(job, needs(wanted.eager()).with(involved(wanted)));
        // A message about a missing column is to list all the others.
        return checked(named.stream().allMatch(columns::has) ? columns : input.schema(job, Projection.ALL));
    }

    @Override
    public boolean infersOnDemand(Job job) {
        return input.infersOnDemand(job);
    }

    /** The names that {@link #derive} must see to give these columns, if the input has them. */
    List<String> involved(Projection wanted) {
        return named;
    }

    private Schema checked(Schema columns) {
        named.forEach(columns::path);
        return derive(columns);
    }
}
