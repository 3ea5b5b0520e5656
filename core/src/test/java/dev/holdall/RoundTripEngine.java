package dev.holdall;

import dev.holdall.engine.Cursor;
import dev.holdall.engine.Engine;
import dev.holdall.engine.Job;
import dev.holdall.engine.Plan;
import dev.holdall.local.LocalEngine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.UUID;

/** Runs a serialized copy of each plan, as a cluster would. */
public final class RoundTripEngine implements Engine {
    @Override
    public Job start(String action, Plan<?> plan) {
        Job job = LocalEngine.shared().start(action, plan);
        return new Job() {
            @Override
            public <T> List<T> collect(Plan<T> results) {
                return job.collect(copy(results));
            }

            @Override
            public <T> Cursor<T> stream(Plan<T> results) {
                return job.stream(copy(results));
            }

            @Override
            public long badRecords() {
                return job.badRecords();
            }

            @Override
            public void close() {
                job.close();
            }
        };
    }

    @Override
    public boolean inProcess() {
        return false;
    }

    @Override
    public void unpersist(UUID id) {
        LocalEngine.shared().unpersist(id);
    }

    @SuppressWarnings("unchecked")
    private static <T> Plan<T> copy(Plan<T> plan) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(plan);
            }
            return (Plan<T>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
