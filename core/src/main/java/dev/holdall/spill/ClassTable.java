package dev.holdall.spill;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives classes small numbers, so that no class name is written for each value. Safe for many threads. */
public final class ClassTable implements Serializable {
    private final List<Class<?>> classes = new CopyOnWriteArrayList<>();

    public ClassTable() {}

    synchronized int id(Class<?> type) {
        if (!classes.contains(type)) {
            classes.add(type);
        }
        return classes.indexOf(type);
    }

    Class<?> type(int id) {
        return classes.get(id);
    }
}
