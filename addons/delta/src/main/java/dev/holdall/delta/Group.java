package dev.holdall.delta;

import java.util.List;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;

/** What Parquet calls before, for and after the fields of a group. It calls nothing for a null. */
final class Group extends GroupConverter {
    private final List<Converter> fields;
    private final Runnable before;
    private final Runnable after;

    Group(List<Converter> fields, Runnable before, Runnable after) {
        this.fields = fields;
        this.before = before;
        this.after = after;
    }

    @Override
    public Converter getConverter(int field) {
        return fields.get(field);
    }

    @Override
    public void start() {
        before.run();
    }

    @Override
    public void end() {
        after.run();
    }
}
